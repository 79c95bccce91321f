"""A game's positions and moves, as the arrays that a network reads."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mclab.games._playing import moves_of
from mclab.games.state import State
from mclab.learn import _guards as guard
from mclab.learn.network import Array

Features: TypeAlias = Callable[[Any], ArrayLike]
"""From a position, the numbers that describe it, as the player to move sees it."""

Symmetries: TypeAlias = Callable[[Array, Array], Iterable[tuple[Array, Array]]]
"""From a position's features and its policy, the pair for each of its images, itself included."""


def stack_features(
    features: Features, states: Sequence[State], shape: tuple[int, ...] | None = None
) -> Array:
    """The features of each state, which must all have this `shape`, or with none, the first's."""
    rows = [guard.as_numbers(features(state)) for state in states]
    guard.require_shape(rows, states, shape or rows[0].shape)
    x = np.array(rows)
    guard.require_finite_features(x, states)
    return x


def legal_mask(states: Sequence[State], n_moves: int) -> Array:
    """By [state, move], whether that move is legal."""
    rows: list[int] = []
    columns: list[int] = []
    for row, state in enumerate(states):
        moves = moves_of(state)
        rows += [row] * len(moves)
        columns += moves
    guard.require_numbered(columns, n_moves)

    is_legal = np.zeros((len(states), n_moves), bool)
    is_legal[np.array(rows, int), np.array(columns, int)] = True
    return is_legal


def images(x: Array, policy: Array, symmetries: Symmetries | None) -> list[tuple[Array, Array]]:
    """Data augmentation: an example and its turned or mirrored images, if it has any."""
    if symmetries is None:
        return [(x, policy)]
    pairs = list(symmetries(x, policy))
    guard.require_images(pairs, x, policy)

    reshaped = []
    for turned_x, turned_policy in pairs:
        reshaped.append((np.reshape(turned_x, x.shape), np.ravel(turned_policy)))
    return reshaped
