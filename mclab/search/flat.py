"""Playouts, which finish a game at random, and flat Monte Carlo, which judges each move by them."""

from collections import Counter

import numpy as np

from mclab.estimate import Estimate
from mclab.games._playing import (
    endless,
    faults_of,
    moves_of,
    only_win_or_lose,
    require_choice,
    require_game,
    result_of,
)
from mclab.games._twins import twin_of
from mclab.games.state import Returns, State, has_secrets, opponents_return, pick, view
from mclab.search.decision import Decision, best
from mclab.workshop.arguments import Seed, as_count

LONGEST_PLAYOUT = 100_000


def playout(state: State, rng: Seed = None) -> Returns:
    """The result of one game, finished from `state` with random moves that are drawn from `rng`."""
    require_game(state)
    rng = np.random.default_rng(rng)
    twin = twin_of(state)  # the same rules in machine code, for a built-in game
    if twin:
        return tuple(twin.playout(state, rng))
    for _ in range(LONGEST_PLAYOUT):
        if state.is_over:
            return result_of(state)
        move = pick(moves_of(state), rng)
        state = state.play(move)
    raise endless(state, LONGEST_PLAYOUT)


def count_players(state: State) -> int:
    """One or two: as many as there are numbers in a game's returns."""
    with faults_of(state):
        return len(playout(state, rng=0))


def tally(state: State, playouts: int, rng: np.random.Generator) -> Counter[Returns]:
    """How often each result comes up, in many playouts."""
    twin = twin_of(state)
    if twin:
        return Counter(twin.tally(state, playouts, rng))
    return Counter(playout(state, rng) for _ in range(playouts))


def tally_after(
    state: State, move: int, playouts: int, rng: np.random.Generator
) -> Counter[Returns]:
    """`tally`, after `move`. Each playout draws afresh whatever the mover can't see."""
    if not has_secrets(state):
        return tally(state.play(move), playouts, rng)
    counts: Counter[Returns] = Counter()
    for _ in range(playouts):
        redrawn = view(state, rng)
        returns = playout(redrawn.play(move), rng)
        counts[returns] += 1
    return counts


def flat_monte_carlo(
    state: State, playouts: int = 1_000, rng: Seed = None, choose: str = "mean"
) -> Decision:
    """Finish the game at random `playouts` times after each move, and choose the best move.

    `choose` says which is best: the one with the highest "mean" return, or the one with the
    "fewest_losses". `rng` is a seed or a generator. Each value has an error bar, in `.estimates`.
    """
    require_choice(state)
    playouts = as_count(playouts, "playouts", most=10**9)
    if choose not in ("mean", "fewest_losses"):
        raise ValueError(f'choose must be "mean" or "fewest_losses", not {choose!r}.')
    rng = np.random.default_rng(rng)
    me = state.player

    tallies = {}
    seen: list[Returns] = []  # the results that came up, after any move
    for move in moves_of(state):
        tallies[move] = tally_after(state, move, playouts, rng)
        seen.extend(tallies[move])

    values = {}
    estimates = {}
    scores = {}
    for move, counts in tallies.items():
        values[move] = _total_return(counts, me) / playouts
        estimates[move] = _mean_return(counts, me, seen)
        if choose == "mean":
            scores[move] = values[move]
        else:
            scores[move] = -_count_losses(counts, me)
    visits = dict.fromkeys(tallies, playouts)
    return Decision(best(scores, rng), values, visits, estimates=estimates)


def _total_return(counts: Counter[Returns], player: int) -> float:
    return sum(n * returns[player] for returns, n in counts.items())


def _count_losses(counts: Counter[Returns], player: int) -> int:
    """A loss is a score below the other player's, or in a game for one, below 0."""
    losses = 0
    for returns, n in counts.items():
        if returns[player] < opponents_return(returns, player):
            losses += n
    return losses


def _mean_return(counts: Counter[Returns], player: int, seen: list[Returns]) -> Estimate:
    """One move's mean return, with an interval that has some width even if the playouts agree."""
    if only_win_or_lose(seen):
        wins = _count_losses(counts, 1 - player)
        draws = counts[0, 0]
        losses = _count_losses(counts, player)
        score = Estimate.of_score(wins, draws, losses)
        return score.scaled(2, -1)  # a score runs from 0 to 1, and a return from -1 to 1

    samples = [returns[player] for returns in counts.elements()]
    n = len(samples)
    mean = _total_return(counts, player) / n
    lowest = min(returns[player] for returns in seen)
    highest = max(returns[player] for returns in seen)
    if lowest == highest:  # then nothing says how large a rare prize might be
        sd = np.inf
    else:
        # We imagine, as `of_score` does, two more of the worst result and two more of the best.
        imagined = [lowest, highest, lowest, highest]
        sd = float(np.std(samples + imagined))
    stderr = float(sd / np.sqrt(n))
    return Estimate.with_error(mean, stderr, n, freedom=n + 3)
