"""A network for boards, which applies the same small layers everywhere.

A pattern that it learns in one place is then known in every place. Its arrays are laid out by
[cell, position, number].
"""

import numpy as np
from scipy.sparse import csr_array

from mclab.games.grid import DIRECTIONS
from mclab.learn.heads import Heads
from mclab.learn.network import Array, Dense, LeakyReLU, Network, ReLU
from mclab.workshop.arguments import Seed

PLACE = 2  # numbers that a cell has besides its planes, to learn what is special about its place
DEPTH = 16  # the numbers in which a cell keeps what it is told
SUMMARY = 4  # and what those are boiled down to at the end
HIDDEN = 32  # the neurons in each small network
SOFT = 0.25  # shrinks what the patches say, since a dozen of them may speak to one cell
GENTLE = 0.2  # slows the dense head, which would learn its examples by heart
MOST_CELLS = 400  # a larger board is too slow to learn in this way


def patches(rows: int, columns: int, shapes: list[list[tuple[int, int]]]) -> Array:
    """The cells under each of `shapes`, in every place where it fits on the board.

    >>> patches(2, 3, [[(0, 0), (1, 1)]]).tolist()
    [[0, 4], [1, 5]]
    """
    placed = [
        [(row + down, column + across) for down, across in shape]
        for shape in shapes
        for row, column in np.ndindex(rows, columns)
    ]
    fitting = [some for some in placed if all(0 <= r < rows and 0 <= c < columns for r, c in some)]
    return np.array([[r * columns + c for r, c in some] for some in fitting])


class Shared:
    """One small `network` reads each patch of cells, and gives some numbers to each cell in it.

    A cell adds up what it is given by all the patches that it lies in.
    """

    def __init__(
        self, patches: Array, cells: int, inputs: int, rng: Seed, bend: type[ReLU] = LeakyReLU
    ) -> None:
        self.patches, size = patches, patches.shape[1]
        # The network is also told each patch's shape, one-hot: which way a run points may matter.
        shapes, which = np.unique(patches - patches[:, :1], axis=0, return_inverse=True)
        self._shapes = np.eye(len(shapes), dtype=np.float32)[which.reshape(-1, 1)]
        self.network = _small(len(shapes) + size * inputs, size * DEPTH, rng, bend).quiet(0.25)
        # A 1 where a cell lies in a patch. A sparse matrix skips all the zeros.
        self._adder = csr_array(np.equal.outer(range(cells), patches.ravel()), dtype=np.float32)

    def __call__(self, x: Array) -> Array:
        seen = np.concatenate([self._shapes.repeat(x.shape[1], axis=1), self._cut_out(x)], axis=2)
        return SOFT * self._add_up(self.network(seen))

    def backward(self, upstream: Array) -> Array:
        """Cutting out and adding up each undo the other's blame."""
        blame = self.network.backward(self._cut_out(SOFT * upstream))
        return self._add_up(blame[..., self._shapes.shape[2] :])

    def _cut_out(self, x: Array) -> Array:
        """By [patch, position], the numbers of the patch's cells, side by side."""
        return x[self.patches].swapaxes(1, 2).reshape(len(self.patches), x.shape[1], -1)

    def _add_up(self, x: Array) -> Array:
        given = x.reshape(*x.shape[:2], self.patches.shape[1], -1).swapaxes(1, 2)
        totals: Array = self._adder @ given.reshape(self.patches.size, -1)
        return totals.reshape(len(totals), x.shape[1], -1)


class SharedHeads(Heads):
    """Every run of four cells is read, then every square of four, and then every run again.

    So a cell can learn of a threat, then that it lies beside another, and then tell the cell where
    both would be made. At last each cell votes for the value, and for the move `cell % n_moves`,
    which is its own if the moves are the cells or the columns. A dense head, which sees the whole
    board, corrects those votes, and learns any other numbering.
    """

    def __init__(self, typical: Array, n_moves: int, values: int = 1, rng: Seed = None) -> None:
        (_, planes, rows, columns), rng = typical.shape, np.random.default_rng(rng)
        cells, length = rows * columns, min(4, max(rows, columns))
        lines = [[(i * down, i * across) for i in range(length)] for down, across in DIRECTIONS]
        square = list(np.ndindex(min(2, rows), min(2, columns)))
        runs, squares = patches(rows, columns, lines), patches(rows, columns, [square])
        self.runs = Shared(runs, cells, planes + PLACE, rng, ReLU)
        self.squares = Shared(squares, cells, DEPTH, rng)
        self.again = Shared(runs, cells, DEPTH, rng)
        self._votes = np.equal.outer(np.arange(cells) % n_moves, range(n_moves)).astype(np.float32)
        scale = 1 / abs(typical).max(axis=(0, 2, 3)).clip(1)  # which shrinks any large planes
        self.parts = {
            "planes": _layer(2 * scale[:, None] * np.eye(planes, planes + PLACE)),
            "places": _layer(np.zeros((cells, planes + PLACE))),  # what is special about each cell
            "own": Network.random([planes + PLACE, DEPTH], rng).quiet(0.5),
            "runs": self.runs.network,
            "squares": self.squares.network,
            "again": self.again.network,
            "cells": _small(DEPTH, SUMMARY, rng),
            "head": _small(cells * SUMMARY, n_moves + values, rng).quiet(),
        }

    def forward(self, x: Array) -> tuple[Array, Array]:
        x = self.parts["planes"](x.reshape(*x.shape[:2], -1).transpose(2, 0, 1))
        x = x + self.parts["places"](np.eye(len(x)))[:, None]
        x = self.parts["own"](x) + self.runs(x)
        x = x + self.squares(x)
        x = self.parts["cells"](x + self.again(x)).swapaxes(0, 1)
        outputs = self.parts["head"](GENTLE * x.reshape(len(x), -1))
        scores, values = np.hsplit(outputs, [self._votes.shape[1]])
        return scores + x[..., 0] @ self._votes, values + x[..., 1 : 1 + values.shape[1]].mean(1)

    def blame(self, to_scores: Array, to_value: Array) -> None:
        blame = self.parts["head"].backward(np.hstack([to_scores, to_value])) * GENTLE
        blame = blame.reshape(len(blame), -1, SUMMARY)
        blame[..., 0] += to_scores @ self._votes.T
        blame[..., 1 : 1 + to_value.shape[1]] += to_value[:, None] / blame.shape[1]
        blame = self.parts["cells"].backward(blame.swapaxes(0, 1))
        blame = blame + self.again.backward(blame)
        blame = blame + self.squares.backward(blame)
        blame = self.parts["own"].backward(blame) + self.runs.backward(blame)
        self.parts["places"].backward(blame.sum(axis=1))
        self.parts["planes"].backward(blame)


def _small(inputs: int, outputs: int, rng: Seed, bend: type[ReLU] = LeakyReLU) -> Network:
    return Network.random([inputs, HIDDEN, outputs], rng, hidden=bend)


def _layer(weights: Array) -> Network:
    return Network([Dense(weights.astype(np.float32), np.zeros(weights.shape[1], np.float32))])
