"""One test for every game, yours included."""

from numbers import Integral

import numpy as np

from mclab.arguments import Seed, as_count
from mclab.games.state import CHANCE, State, pick, view

LONGEST_GAME = 10_000


def check_game(start: State, games: int = 50, rng: Seed = 0) -> str:
    """Play random games, and raise a ValueError at the first breach of the State contract.

    >>> from mclab.games import IslandConquest
    >>> check_game(IslandConquest())
    'IslandConquest kept the contract in 50 random games.'
    """
    if isinstance(start, type):
        raise ValueError(f"Give a position, such as {start.__name__}(), not the class itself.")
    for member in ("player", "is_over", "legal_moves", "play", "returns"):
        if not hasattr(start, member):
            raise ValueError(f"A game needs `{member}`, and {type(start).__name__} has none.")
    rng = np.random.default_rng(rng)
    for _ in range(as_count(games, "games")):
        state, played = start, list[int]()
        try:
            while _check_position(state, rng):
                _require(len(played) < LONGEST_GAME, "the game never seems to end")
                move = pick(state.legal_moves(), rng)
                state = _check_move(state, move)
                played.append(move)
        except _Breach as breach:
            raise ValueError(f"After the moves {played[:60]}: {breach}.") from None
    return f"{type(start).__name__} kept the contract in {games:,} random games."


class _Breach(Exception):
    pass


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise _Breach(rule)


def _check_position(state: State, rng: np.random.Generator) -> bool:
    """Whether the game goes on."""
    _require(
        isinstance(state.is_over, bool | np.bool_), "is_over must be a property, True or False"
    )
    try:
        hash(state)
    except TypeError:
        raise _Breach("a state must be hashable: use a frozen dataclass of tuples") from None
    moves = state.legal_moves()
    _require(hasattr(moves, "__getitem__"), "legal_moves() must return a list, tuple or range")
    _require(all(isinstance(move, Integral) for move in moves), "moves must be whole numbers")
    _require(len(set(moves)) == len(moves), "legal_moves() lists a move twice")
    _require(state.is_over == (len(moves) == 0), "there must be legal moves just until it is over")
    try:
        state.play(max(moves, default=0) + 1)
    except ValueError:
        pass
    else:
        raise _Breach("play() must raise ValueError for a move that is not legal")
    if state.is_over:
        results = [(1, -1), (0, 0), (-1, 1)]
        result = state.returns()
        ok = isinstance(result, tuple | list) and tuple(result) in results
        _require(ok, f"returns() must be one of {results}, not {result!r}")
        return False
    _require(state.player in (0, 1, CHANCE), f"player must be 0, 1 or CHANCE, not {state.player!r}")
    if state.player != CHANCE:
        seen = view(state, rng)
        _require(list(seen.legal_moves()) == list(moves), "seen_by() must keep the legal moves")
    return True


def _check_move(state: State, move: int) -> State:
    def snapshot() -> object:
        return hash(state), repr(state), state.player, list(state.legal_moves())

    before, child = snapshot(), state.play(move)
    _require(snapshot() == before, "play() changed the old state, but must make a new one")
    _require(hasattr(child, "legal_moves"), "play() must return the new state")
    twin = state.play(move)
    _require(child == twin, "the same move from the same state must give equal states")
    return child
