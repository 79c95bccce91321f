"""A game's positions and moves as arrays, with a clear error for whatever doesn't fit."""

import reprlib
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mclab.games._playing import moves_of, require_game, require_hashable
from mclab.games.state import CHANCE, Returns, State, pick, view
from mclab.search.flat import playout

Features: TypeAlias = Callable[[Any], ArrayLike]
Array: TypeAlias = NDArray[Any]
GAMES = 20  # played at random, to get to know a game


class Sample(NamedTuple):
    """What some random games showed."""

    positions: list[State]  # as the player to move saw them
    results: list[Returns]
    length: float  # the mean number of choices in a game
    dice: bool


def sample_of(start: State, longest: int = 200) -> Sample:
    require_game(start)
    require_hashable(start)
    rng, positions, dice = np.random.default_rng(0), list[State](), False
    for _ in range(GAMES):
        state, end = start, len(positions) + longest
        while not state.is_over and len(positions) < end:
            if state.player == CHANCE:
                dice = True
            else:
                positions.append(view(state, rng))
            state = state.play(pick(moves_of(state), rng))
    if not positions:
        raise ValueError("The game is over before anyone has a move, so it can't be learned.")
    results = [playout(start, rng) for _ in range(10 * GAMES)]
    return Sample(positions, results, len(positions) / GAMES, dice)


def stacked(features: Features, states: Sequence[State], shape: tuple[int, ...] | None) -> Array:
    """The features of each state, which must all have this `shape`, or with none, the first's."""
    rows = [_numbers(features(state)) for state in states]
    shape = shape or rows[0].shape
    for state, row in zip(states, rows, strict=True):
        if row.shape != shape:
            raise ValueError(
                "features must have the same length in every position, but their shape is "
                f"{shape} at the start, and {row.shape} here:\n{state}"
            )
    x = np.array(rows)
    if not np.isfinite(x).all():
        state = states[np.argwhere(~np.isfinite(x))[0, 0]]
        raise ValueError(f"features gave NaN, None or an infinite number here:\n{state}")
    return x


def _numbers(given: Any) -> Array:
    try:
        return np.asarray(given, np.float32)
    except (TypeError, ValueError):
        raise ValueError(
            f"features must give a list of numbers, not {reprlib.repr(given)}. "
            "Join parts of different sizes with np.hstack([board.ravel(), count])."
        ) from None


def legal_mask(states: Sequence[State], n_moves: int) -> Array:
    """By [state, move], whether that move is legal."""
    moves = [moves_of(state) for state in states]
    every = [move for some in moves for move in some]
    for move in set(every):
        if not (isinstance(move, int | Integral) and 0 <= int(move) < n_moves):
            raise ValueError(
                f"The game has the move {move!r}, but n_moves={n_moves} allows only the "
                f"whole numbers 0 to {n_moves - 1}. Raise n_moves, or renumber the moves."
            )
    legal = np.zeros((len(states), n_moves), bool)
    legal[np.arange(len(states)).repeat(list(map(len, moves))), np.array(every, int)] = True
    return legal


def images(x: Array, policy: Array, symmetries: Any) -> list[tuple[Array, Array]]:
    """An example and its images under `symmetries`, if there are any."""
    if symmetries is None:
        return [(x, policy)]
    pairs = list(symmetries(x, policy))
    if not pairs or any(list(map(np.size, pair)) != [x.size, policy.size] for pair in pairs):
        raise ValueError(
            "symmetries(x, policy) must give a list of pairs (x, policy), with "
            f"{x.size} features and {policy.size} moves in each."
        )
    return [(np.reshape(image, x.shape), np.ravel(turned)) for image, turned in pairs]


def require_bounded(results: Sequence[Returns]) -> None:
    """Refuse a prize so rare that the random games took this for a game of wins and losses."""
    for result in results:
        if len(result) != 2 or result[0] != -result[1] or abs(result[0]) > 1:
            raise ValueError(
                f"A game ended in {result}, but random ones end only in a win, a draw or a loss. "
                "To have them learned as scores, multiply all the returns by 2."
            )
