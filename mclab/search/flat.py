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
from mclab.games.state import Returns, State, has_secrets, pick, view
from mclab.search.decision import Decision, best
from mclab.workshop.arguments import Seed, as_count

LONGEST_PLAYOUT = 100_000


def playout(state: State, rng: Seed = None) -> Returns:
    """The result of one game finished at random."""
    require_game(state)
    rng = np.random.default_rng(rng)
    if twin := twin_of(state):
        return tuple(twin.playout(state, rng))
    for _ in range(LONGEST_PLAYOUT):
        if state.is_over:
            return result_of(state)
        state = state.play(pick(moves_of(state), rng))
    raise endless(state, LONGEST_PLAYOUT)


def count_players(state: State) -> int:
    """One or two: as many as there are numbers in a game's returns."""
    with faults_of(state):
        return len(playout(state, rng=0))


def tally(state: State, playouts: int, rng: np.random.Generator) -> Counter[Returns]:
    """How often each result comes up, in many playouts."""
    if twin := twin_of(state):
        return Counter(twin.tally(state, playouts, rng))
    return Counter(playout(state, rng) for _ in range(playouts))


def tally_after(
    state: State, move: int, playouts: int, rng: np.random.Generator
) -> Counter[Returns]:
    """`tally`, after `move`. Each playout draws afresh whatever the mover can't see."""
    if not has_secrets(state):
        return tally(state.play(move), playouts, rng)
    return Counter(playout(view(state, rng).play(move), rng) for _ in range(playouts))


def flat_monte_carlo(
    state: State, playouts: int = 1_000, rng: Seed = None, choose: str = "mean"
) -> Decision:
    """Run `playouts` for each move. `choose` by "mean" return, or by "fewest_losses"."""
    me, playouts = require_choice(state).player, as_count(playouts, "playouts", most=10**9)
    if choose not in ("mean", "fewest_losses"):
        raise ValueError(f'choose must be "mean" or "fewest_losses", not {choose!r}.')
    rng = np.random.default_rng(rng)
    results = {move: tally_after(state, move, playouts, rng) for move in moves_of(state)}
    seen = [returns for counts in results.values() for returns in counts]
    estimates = {move: _mean_return(counts, me, seen) for move, counts in results.items()}
    values = scores = {move: _total(counts, me) / playouts for move, counts in results.items()}
    if choose == "fewest_losses":
        scores = {move: -_losses(counts, me) for move, counts in results.items()}
    return Decision(best(scores, rng), values, dict.fromkeys(results, playouts), {}, estimates)


def _total(counts: Counter[Returns], me: int) -> float:
    return sum(n * returns[me] for returns, n in counts.items())


def _losses(counts: Counter[Returns], me: int) -> int:
    """A loss is a score below the other player's, or in a game for one, below 0."""
    return sum(n for returns, n in counts.items() if returns[me] < (*returns, 0)[1 - me])


def _mean_return(counts: Counter[Returns], me: int, seen: list[Returns]) -> Estimate:
    if only_win_or_lose(seen):
        wins, losses = _losses(counts, 1 - me), _losses(counts, me)
        # A score runs from 0 to 1, and a return from -1 to 1.
        return Estimate.of_score(wins, counts[0, 0], losses).scaled(2, -1)
    # For scores we imagine, as of_score does, two more of the best and two more of the worst.
    mine, extremes = [returns[me] for returns in counts.elements()], [r[me] for r in seen]
    n, spread = len(mine), float(np.std(mine + 2 * [min(extremes), max(extremes)]))
    if min(extremes) == max(extremes):  # then nothing says how large a rare prize might be
        spread = np.inf
    return Estimate.with_error(_total(counts, me) / n, float(spread / np.sqrt(n)), n, n + 3)
