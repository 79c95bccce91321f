"""Matches and tournaments. An agent is any function from (state, rng) to a move."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

import numpy as np
from joblib import Parallel, delayed

from mclab.estimate import Estimate
from mclab.games._contract import LONGEST_GAME
from mclab.games._playing import (
    Forfeit,
    Unplayable,
    endless,
    faults_of,
    has_dice,
    moves_of,
    only_win_or_lose,
    require_opponent,
    require_start,
    result_of,
)
from mclab.games.state import (
    CHANCE,
    Returns,
    State,
    has_secrets,
    pick,
    require_legal,
    roll_dice,
    view,
)
from mclab.search.decision import Agent
from mclab.search.flat import count_players, tally
from mclab.standings import Game, Match, Tournament, priced, range_of
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.parallel import draws_from_a_copy, safe_jobs
from mclab.workshop.progress import progress

__all__ = ["Match", "Tournament", "match", "solo", "tournament"]
T = TypeVar("T")


class Fixture(NamedTuple):
    """A game to be played."""

    names: tuple[str, ...]  # of its one or two agents
    seat: int  # the player that the first of them will be
    luck: int  # the seed of the opening and the dice
    seed: int  # the seed of the agents' own generators


def match(
    state: State,
    agent_a: Agent,
    agent_b: Agent,
    games: int = 100,
    rng: Seed = None,
    *,
    opening: int = 0,
    n_jobs: int | None = None,
    **rules: Any,
) -> Match:
    """Play `games` from `state`, with the agents taking turns to be player 0.

    Each pair of games starts with the same `opening` random moves, taken from `opening_moves` if
    given; without them, two agents that never vary would repeat the same two games. Every game has
    its own seed, so `n_jobs`, joblib's number of processes, does not change the result. An agent
    that raises or plays an illegal move stops the match, or with `forfeits` only loses that game.

    The result has the first agent's `score`, its share of the wins, and its `mean_return`, which
    is what counts in a game for scores.
    """
    if count_players(require_start(state)) == 1:
        raise ValueError("This game has one player, so there is no match. Use mclab.arena.solo.")
    require_opponent(state)
    play = partial(one_game, state, {"a": agent_a, "b": agent_b}, opening=opening, **rules)
    todo = fixtures([("a", "b")], games, rng, paired=opening > 0)
    played = _play_here(play, todo, n_jobs)
    if any(game.forfeit for game in played):
        worst, best = range_of(played, random_results(state))
        played = [priced(game, worst, best) for game in played]
    return Match(tuple(played))


def solo(
    state: State, agent: Agent, games: int = 1_000, rng: Seed = None, *, n_jobs: int | None = None
) -> Estimate:
    """The mean score of `agent`, in a game for one. The same `rng` seed gives the same dice."""
    if count_players(require_start(state)) == 2:
        raise ValueError("This game has two players, so it needs an opponent. Use `match`.")
    todo = fixtures([("a",)], as_count(games, "games", least=2), rng)
    played = _play_here(partial(one_game, state, {"a": agent}), todo, n_jobs)
    return Match(tuple(played), alone=True).score


def tournament(
    state: State,
    agents: Mapping[str, Agent],
    games: int = 100,
    rng: Seed = None,
    *,
    opening: int = 0,
    n_jobs: int | None = None,
    **rules: Any,
) -> Tournament:
    """A `match` between every pair of the named agents. One that misbehaves forfeits that game.

    An odd number of `games` is rounded up, so that nobody has an extra start. In a game for one,
    each agent plays alone, and all get the same dice. A game for scores is ranked by mean return.
    """
    todo = draw_up(state, list(agents), games, rng, opening)
    rules.setdefault("forfeits", True)
    play = partial(one_game, state, agents, opening=opening, **rules)
    return standings(state, zip(todo, _play_here(play, todo, n_jobs), strict=True))


def draw_up(
    state: State, names: Sequence[str], games: int, rng: Seed, opening: int
) -> list[Fixture]:
    """The fixtures of a tournament."""
    as_count(len(names), "The number of agents", least=2)
    games = as_count(games, "games")
    if count_players(require_start(state)) == 2:
        require_opponent(state)
        return fixtures(combinations(names, 2), games + games % 2, rng, paired=opening > 0)
    same_dice = fixtures([("",)], as_count(games, "games", least=2), rng)
    return [fixture._replace(names=(name,)) for name in names for fixture in same_dice]


def fixtures(
    meetings: Iterable[tuple[str, ...]], games: int, rng: Seed, paired: bool = False
) -> list[Fixture]:
    """So many `games` for each meeting. If they are `paired`, both seats get the same luck."""
    games, rng, todo = as_count(games, "games", most=10**7), np.random.default_rng(rng), []
    for names in meetings:
        seeds = rng.integers(2**63, size=games).tolist()
        for i, seed in enumerate(seeds):
            seat = i % len(names)
            todo.append(Fixture(names, seat, seeds[i - seat] if paired else seed, seed))
    return todo


def play_all(
    play: Callable[[Fixture], T],
    todo: Iterable[Fixture],
    count: int,
    n_jobs: int | None,
    **how: Any,
) -> Iterator[T]:
    """The result of each fixture, in order, however many processes share the work."""
    results = Parallel(n_jobs, return_as="generator", **how)(map(delayed(play), todo))
    return progress(results, count, "game")


def _play_here(
    play: Callable[[Fixture], Game], todo: list[Fixture], n_jobs: int | None
) -> list[Game]:
    """`play_all`, for agents that are functions of ours. They might use a generator of ours too."""

    def try_each_meeting() -> None:
        for fixture in {fixture.names: fixture for fixture in todo}.values():
            play(fixture)

    n_jobs = safe_jobs(n_jobs, lambda: draws_from_a_copy(try_each_meeting))
    return list(play_all(play, todo, len(todo), n_jobs))


def standings(
    state: State,
    results: Iterable[tuple[Fixture, Game]],
    withdrawn: Mapping[str, str] | None = None,
) -> Tournament:
    """The tournament that these games make."""
    named = [(fixture.names, game) for fixture, game in results]
    return Tournament.of(named, withdrawn or {}, random_results(state))


def random_results(state: State) -> list[Returns]:
    """Some of the ways in which a game can end, which show what it is played for."""
    if hasattr(state.returns, "win_draw_loss"):
        return [(1, -1), (0, 0), (-1, 1)]
    return list(tally(state, 100, np.random.default_rng(0)))


def usual_opening(state: State) -> int:
    """How many random moves to start with, when nobody has said: two, so that the games differ.

    They would throw away points or give away cards, so a game with scores or secrets has none if
    its dice make the games differ anyway. Nor has a game for one, or one that is over too soon.
    """
    if count_players(state) == 1:
        return 0
    if has_dice(state) and (has_secrets(state) or not only_win_or_lose(random_results(state))):
        return 0
    try:
        _open(state, 2, None, np.random.default_rng(0))
    except ValueError:
        return 0
    return 2


def one_game(
    start: State,
    agents: Mapping[str, Agent],
    fixture: Fixture,
    opening: int = 0,
    opening_moves: Collection[int] | None = None,
    forfeits: bool = False,
) -> Game:
    """Play a fixture. The agents have generators of their own, so they can't foresee the dice."""
    names, seat, luck, seed = fixture
    dice, minds = _stream(luck, 0), [_stream(seed, 1 + who) for who in range(len(names))]
    state, moves, turns, varied = start, list[int](), [0, 0], bool(opening)
    unused = [mind.bit_generator.state for mind in minds]
    if as_count(opening, "opening", least=0):
        state = _open(start, opening, opening_moves, dice)
    with faults_of(start):
        while not state.is_over:
            if len(moves) >= LONGEST_GAME:
                raise endless(start, LONGEST_GAME)
            legal = moves_of(state)
            if state.player == CHANCE:
                move, varied = pick(legal, dice), True
            else:
                who = int(state.player != seat)
                seen = view(state, minds[who])
                try:
                    if (move := agents[names[who]](seen, minds[who])) not in legal:
                        require_legal(state, move)
                except (Exception, SystemExit) as error:
                    failure = error
                    # Was it a fault in the rules? We look for ourselves, and see what was at stake.
                    endings = tally(state, 10, dice)
                    break
                move, turns[who] = legal[legal.index(move)], turns[who] + 1  # a 3, for NumPy's 3.0
            state = state.play(move)
            moves.append(move)
        else:
            returns = result_of(state)
            returns = returns[::-1] if seat else returns  # the first agent's comes first
            result = returns[0] if len(names) == 1 else (returns[0] - returns[1]) / 2
            line = None if varied else tuple(moves)
            certain = not varied and unused == [mind.bit_generator.state for mind in minds]
            return Game(seat, result, "", luck, line, tuple(turns), returns, certain)
    if not forfeits or isinstance(failure, Unplayable):
        raise failure
    kind = "" if isinstance(failure, Forfeit) else f"{type(failure).__name__}: "
    game = Game(seat, 1 if who else -1, f"{kind}{failure}", luck, turns=tuple(turns))
    scores = [x for ending in endings for x in ending]
    return priced(game, min(scores), max(scores), alone=len(names) == 1)


def _stream(seed: int, number: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[number]))


def _open(
    start: State, length: int, allowed: Collection[int] | None, rng: np.random.Generator
) -> State:
    """A position `length` random moves in, that still has a game in it."""
    for _ in range(1_000):
        state = roll_dice(start, rng)
        for _ in range(length):
            moves = [move for move in state.legal_moves() if allowed is None or move in allowed]
            if not moves:
                break
            state = roll_dice(state.play(pick(moves, rng)), rng)
        else:
            if not state.is_over:
                return state
    raise ValueError(f"Found no opening of {length} moves after which the game goes on.")
