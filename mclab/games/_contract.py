"""The game contract, tested on random games.

The searches, the arena and the boards hold a game only to the part that they need.
"""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np

from mclab.games._twins import MEMBERS
from mclab.games.state import CHANCE, Returns, State, has_secrets, pick, view
from mclab.workshop.arguments import Seed, as_count

LONGEST_GAME = 10_000
QUICK_LOOK = 200  # the moves of each random game that a guard looks at, unless it is strict
_MOVES_UNTIL_OVER = "there must be no legal moves when is_over is True, and only then"
_TWO_AT_MOST = "games have at most two players"


def check_game(start: State, games: int = 50, rng: Seed = 0) -> str:
    """Play random games, and raise a ValueError at the first breach of the State contract.

    It plays so many `games` from `start`, with moves that are drawn from `rng`.

    >>> from mclab.games import IslandConquest
    >>> check_game(IslandConquest())
    'IslandConquest kept the contract in 50 random games.'
    """
    games = as_count(games, "games")
    try:
        try_out(start, games, np.random.default_rng(rng), strict=True)
    except Breach as breach:
        raise ValueError(str(breach)) from None
    return f"{type(start).__name__} kept the contract in {games:,} random games."


class Breach(ValueError):
    """A rule of the contract that a game has broken."""


def try_out(start: State, games: int, rng: np.random.Generator, strict: bool) -> set[int]:
    """Check every position and move of some random games. Returns the players who had a turn."""
    if isinstance(start, type):
        raise Breach(f"Give a position, such as {start.__name__}(), not the class itself.")
    for member in MEMBERS:
        _require(member in dir(start) or hasattr(start, member), f"A game needs `{member}`.")
    players = set()
    lengths = set()  # of the returns
    for _ in range(games):
        state = start
        played: list[int] = []
        try:
            while _goes_on(state, rng, strict):
                if not strict and len(played) >= QUICK_LOOK:
                    break
                _require(len(played) < LONGEST_GAME, "the game never seems to end")
                players.add(state.player)
                move = pick(list(state.legal_moves()), rng)
                state = _checked_move(state, move, strict)
                played.append(move)
            if state.is_over:
                returns = as_returns(state.returns())
                lengths.add(len(returns))
                for_two = lengths == {2}
                for_one = lengths == {1} and 1 not in players
                _require(for_two or for_one, "returns() must always give a number for each player")
        except Breach as breach:
            raise Breach(f"After the moves {played[:60]}: {breach}.") from None
    return players


def as_returns(result: Any) -> Returns:
    """What `returns()` gave, as a tuple. A game for one may give a bare number."""
    scores = np.atleast_1d(np.asarray(result, object))
    are_numbers = scores.ndim == 1 and all(isinstance(x, Real | np.bool_) for x in scores)
    if are_numbers and len(scores) > 2:
        raise Breach(f"returns() gave {len(scores)} numbers, but {_TWO_AT_MOST}")
    if not are_numbers or len(scores) == 0 or not np.isfinite(scores.astype(float)).all():
        raise Breach(f"returns() must give a number for each player, not {result!r}")

    returns: list[float] = []
    for score in scores:
        if isinstance(score, Integral):
            returns.append(int(score))
        else:
            returns.append(float(score))
    return tuple(returns)


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise Breach(rule)


def _goes_on(state: State, rng: np.random.Generator, strict: bool) -> bool:
    _require(not callable(state.is_over), "is_over must be a property: put @property above it")
    if strict:
        _check_strictly(state)
    if state.is_over:
        return False
    moves = state.legal_moves()
    player = state.player
    _require(isinstance(moves, Iterable), f"legal_moves() must return a list, not {moves!r}")
    moves = list(moves)
    _require(moves, _MOVES_UNTIL_OVER)
    _require(not callable(player), "player must be a property: put @property above it")
    if type(player) is not type(CHANCE):
        _require(
            player in (0, 1),
            f"player is {player!r}, but {_TWO_AT_MOST}, numbered 0 and 1. "
            "For dice, use mclab.games.CHANCE",
        )
        if strict:
            _require(len(set(moves)) == len(moves), "only chance may list a move twice")
        if has_secrets(state):
            _check_view(view(state, rng), player, moves)
    return True


def _check_view(seen: State, player: int, moves: list[int]) -> None:
    _require(hasattr(seen, "legal_moves"), "seen_by() must return a state")
    _require(not seen.is_over and seen.player == player, "seen_by() must keep whose turn it is")
    _require(list(seen.legal_moves()) == moves, "seen_by() must keep the legal moves")


def _check_strictly(state: State) -> None:
    """The parts of the contract that only some of mclab relies on."""
    _require(isinstance(state.is_over, bool | np.bool_), "is_over must be True or False")
    try:
        hash(state)
    except TypeError:
        raise Breach("a state must be hashable: use a frozen dataclass of tuples") from None
    moves = state.legal_moves()
    _require(hasattr(moves, "__getitem__"), "legal_moves() must return a list, tuple or range")
    _require(all(isinstance(move, Integral) for move in moves), "moves must be whole numbers")
    _require(state.is_over == (len(moves) == 0), _MOVES_UNTIL_OVER)
    try:
        state.play(max(moves, default=0) + 1)
    except ValueError:
        return
    raise Breach("play() must raise ValueError for a move that is not legal")


def _checked_move(state: State, move: int, strict: bool) -> State:
    before = _snapshot(state, strict)
    child = state.play(move)
    after = _snapshot(state, strict)
    _require(after == before, "play() changed the old state, but must make a new one")
    _require(hasattr(child, "legal_moves"), "play() must return the new state")

    again = state.play(move)
    if strict:
        are_equal = child == again
    else:
        are_equal = _plain_fields(child) == _plain_fields(again) and _turn(child) == _turn(again)
    _require(
        are_equal,
        "the same move from a state must give equal states. For dice, use mclab.games.CHANCE",
    )
    return child


def _snapshot(state: State, strict: bool) -> object:
    """Something that would differ, if the state were changed."""
    if strict:
        return hash(state), repr(state), _turn(state)
    return _turn(state)


def _turn(state: State) -> object:
    """Whose turn it is and what they may play, or None if the game is over."""
    if state.is_over:
        return None
    return state.player, list(state.legal_moves())


def _plain_fields(state: State) -> list[int | str]:
    """The fields that can be compared even in a class that has no `==`."""
    fields = getattr(state, "__dict__", {})
    return [value for value in fields.values() if isinstance(value, int | str)]
