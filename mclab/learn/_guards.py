"""Checks on what a learner is given, with a clear error for whatever doesn't fit."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NoReturn

import numpy as np

from mclab.games._playing import result_of
from mclab.games.state import State
from mclab.learn.network import Array
from mclab.workshop.arguments import as_count


def require_same_shape(outputs: Array, targets: Array) -> None:
    """Without this, broadcasting would quietly compare every output with every target."""
    if outputs.shape != targets.shape:
        raise ValueError(
            f"The outputs have shape {outputs.shape}, but the targets {targets.shape}."
        )


def require_target_for_each(x: Array, y: Array) -> None:
    if len(x) != len(y) or len(x) == 0:
        raise ValueError(f"Give one target for each row, not {len(y):,} for {len(x):,}.")


def require_finite_loss(loss: Any) -> None:
    if not np.isfinite(loss).all():
        raise ValueError("The loss is not finite. Lower the rate, or look for NaN in the data.")


def require_outputs(outputs: Array, n_moves: int, n_values: int) -> None:
    found = outputs.shape[1]
    if found != n_moves + n_values:
        raise ValueError(
            f"The network needs {n_moves + n_values} outputs, one for each move and {n_values} for "
            f"the value, but it has {found}."
        )


def as_counts(given: Mapping[str, int | None], defaults: Mapping[str, int]) -> dict[str, int]:
    """The `given` counts, by name, with the default in place of each None."""
    counts = dict(defaults)
    for name, count in given.items():
        if count is not None:
            counts[name] = as_count(count, name)
    return counts


def as_numbers(features: Any) -> Array:
    try:
        return np.asarray(features, np.float32)
    except (TypeError, ValueError):
        raise ValueError(
            f"features must give a list of numbers, not {reprlib.repr(features)}. "
            "Join parts of different sizes with np.hstack([board.ravel(), count])."
        ) from None


def require_shape(rows: Sequence[Array], states: Sequence[State], shape: tuple[int, ...]) -> None:
    for state, row in zip(states, rows, strict=True):
        if row.shape != shape:
            raise ValueError(
                "features must have the same length in every position, but their shape is "
                f"{shape} at the start, and {row.shape} here:\n{state}"
            )


def require_finite_features(x: Array, states: Sequence[State]) -> None:
    is_finite = np.isfinite(x)
    if not is_finite.all():
        first_bad_row = np.argwhere(~is_finite)[0, 0]
        state = states[first_bad_row]
        raise ValueError(f"features gave NaN, None or an infinite number here:\n{state}")


def require_numbered(moves: Iterable[Any], n_moves: int) -> None:
    for move in set(moves):
        is_whole = isinstance(move, int | Integral)
        if not is_whole or not 0 <= int(move) < n_moves:
            raise ValueError(
                f"The game has the move {move!r}, but n_moves={n_moves} allows only the "
                f"whole numbers 0 to {n_moves - 1}. Raise n_moves, or renumber the moves."
            )


def require_images(pairs: Sequence[Any], x: Array, policy: Array) -> None:
    """Refuse what a user's `symmetries` gave, unless each pair is the size of the original."""
    all_fit = len(pairs) > 0
    for pair in pairs:
        sizes = [np.size(part) for part in pair]
        if sizes != [x.size, policy.size]:
            all_fit = False
    if not all_fit:
        raise ValueError(
            "symmetries(x, policy) must give a list of pairs (x, policy), with "
            f"{x.size} features and {policy.size} moves in each."
        )


def require_some_choice(positions: Sequence[State]) -> None:
    if not positions:
        raise ValueError("The game is over before anyone has a move, so it can't be learned.")


def require_no_scores(states: Sequence[State]) -> None:
    """Refuse a prize so rare that the random games took this for a game of wins and losses."""
    for state in states:
        if not state.is_over:
            continue
        result = result_of(state)
        is_zero_sum = len(result) == 2 and result[0] == -result[1]
        if not is_zero_sum or abs(result[0]) > 1:
            raise ValueError(
                f"A game ended in {result}, but random ones end only in a win, a draw or a loss. "
                "To have them learned as scores, multiply all the returns by 2."
            )


def require_same_n_moves(n_moves: int | None, saved: int) -> None:
    if n_moves is not None and n_moves != saved:
        raise ValueError(f"It was trained with n_moves={saved}, not {n_moves}.")


def not_given(x: Array, policy: Array) -> NoReturn:
    """Stands in for the symmetries of a loaded learner, which can play without them."""
    raise ValueError(
        "This network was trained with symmetries, which a file can't hold. To train it further, "
        "pass the same `symmetries=` to `load`, or `symmetries=None` to go on without."
    )
