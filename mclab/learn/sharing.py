"""A convolutional network for boards, which shares its weights between all the cells.

Its trunk is three convolutions (see convolution.py). The first reads every run of four cells, the
second every square of four, and the third every run again. So a cell can learn of a threat, then
that it lies beside another, and then tell the cell where both would be made.

Each convolution's output is added to what the cell already holds. This is a residual connection
(He and others, 2016), and it gives the gradient a short way back.

At last each cell votes for the value, and for the move `cell % n_moves`, which is its own if the
moves are the cells or the columns. A dense head, which sees the whole board, corrects those votes,
and learns any other numbering of the moves.
"""

import numpy as np

from mclab.games.grid import DIRECTIONS
from mclab.learn.convolution import Convolution, patches, small_network
from mclab.learn.heads import Heads
from mclab.learn.network import Array, Dense, Network, ReLU
from mclab.workshop.arguments import Seed

# The numbers that a cell holds are its channels.
PLACE_CHANNELS = 2  # added to the planes, so that a cell can learn what is special about its place
TRUNK_CHANNELS = 16
VOTE_CHANNELS = 4  # at the end: a vote for its move, one for each value, and the rest for the head
HEAD_SCALE = 0.2  # slows the dense head, which would overfit
MOST_CELLS = 400  # a larger board is too slow to learn in this way


def suits_sharing(shape: tuple[int, ...]) -> bool:
    """Whether features of this `shape` are the planes of a board that is small enough."""
    if len(shape) != 3:
        return False
    _, rows, columns = shape
    return rows * columns <= MOST_CELLS


class SharedHeads(Heads):
    """From features by [position, plane, row, column], `n_moves` scores and `n_values` values.

    The features of some `typical` positions tell it the board's shape, and each plane's size.
    """

    def __init__(self, typical: Array, n_moves: int, n_values: int = 1, rng: Seed = None) -> None:
        rng = np.random.default_rng(rng)
        self.n_moves = n_moves
        self.n_values = n_values
        _, n_planes, rows, columns = typical.shape
        n_cells = rows * columns
        self.n_cells = n_cells
        in_channels = n_planes + PLACE_CHANNELS

        runs = runs_of_four(rows, columns)
        squares = squares_of_four(rows, columns)
        self.runs = Convolution(runs, n_cells, in_channels, TRUNK_CHANNELS, rng, ReLU)
        self.squares = Convolution(squares, n_cells, TRUNK_CHANNELS, TRUNK_CHANNELS, rng)
        self.runs_again = Convolution(runs, n_cells, TRUNK_CHANNELS, TRUNK_CHANNELS, rng)

        # The first layer starts by copying each plane to a channel, and shrinks any large ones.
        largest = abs(typical).max(axis=(0, 2, 3))
        scale = 1 / largest.clip(min=1)
        copy_planes = np.eye(n_planes, in_channels)
        self.planes = linear_layer(2 * scale[:, None] * copy_planes)
        # A position embedding: each cell has a row of weights, which is added to its channels.
        self.places = linear_layer(np.zeros((n_cells, in_channels)))
        # The first residual connection needs a projection, since the number of channels changes.
        self.projection = Network.random([in_channels, TRUNK_CHANNELS], rng).shrink_last_layer(0.5)
        self.voter = small_network(TRUNK_CHANNELS, VOTE_CHANNELS, rng)
        self.head = small_network(n_cells * VOTE_CHANNELS, n_moves + n_values, rng)
        self.head.shrink_last_layer()

        # By [cell, move], 1 if that cell votes for that move.
        move_of_cell = np.arange(n_cells) % n_moves
        self._votes_for = np.equal.outer(move_of_cell, range(n_moves)).astype(np.float32)

        self.parts = {  # by their names in a saved file
            "planes": self.planes,
            "places": self.places,
            "own": self.projection,
            "runs": self.runs.network,
            "squares": self.squares.network,
            "again": self.runs_again.network,
            "cells": self.voter,
            "head": self.head,
        }

    def forward(self, x: Array) -> tuple[Array, Array]:
        n_positions = len(x)
        x = x.reshape(n_positions, -1, self.n_cells)
        x = x.transpose(2, 0, 1)  # [cell, position, plane]
        embedding = self.places(np.eye(self.n_cells))
        x = self.planes(x) + embedding[:, None]

        # The trunk: three convolutions, each with a residual connection.
        x = self.projection(x) + self.runs(x)
        x = x + self.squares(x)
        x = x + self.runs_again(x)

        votes = self.voter(x).swapaxes(0, 1)  # [position, cell, channel]
        move_votes = votes[..., 0]
        value_votes = votes[..., 1 : 1 + self.n_values]
        whole_board = votes.reshape(n_positions, -1)
        corrections = self.head(HEAD_SCALE * whole_board)
        scores = corrections[:, : self.n_moves] + move_votes @ self._votes_for
        values = corrections[:, self.n_moves :] + value_votes.mean(axis=1)
        return scores, values

    def backpropagate(self, score_gradient: Array, value_gradient: Array) -> None:
        """The steps of `forward`, from the last to the first."""
        n_positions = len(score_gradient)
        correction_gradient = np.hstack([score_gradient, value_gradient])
        board_gradient = self.head.backward(correction_gradient) * HEAD_SCALE

        # The votes were used twice, by the head and directly, so their two gradients add up.
        vote_gradient = board_gradient.reshape(n_positions, self.n_cells, VOTE_CHANNELS)
        vote_gradient[..., 0] += score_gradient @ self._votes_for.T
        vote_gradient[..., 1 : 1 + self.n_values] += value_gradient[:, None] / self.n_cells
        gradient = self.voter.backward(vote_gradient.swapaxes(0, 1))

        # At a residual connection, the gradient goes both around the convolution and through it.
        gradient = gradient + self.runs_again.backward(gradient)
        gradient = gradient + self.squares.backward(gradient)
        gradient = self.projection.backward(gradient) + self.runs.backward(gradient)

        self.places.backward(gradient.sum(axis=1))  # one embedding served all the positions
        self.planes.backward(gradient)


def runs_of_four(rows: int, columns: int) -> Array:
    """The cells of every run: across, down and diagonal. On a tiny board the runs are shorter."""
    length = min(4, max(rows, columns))
    shapes = []
    for down, across in DIRECTIONS:
        shapes.append([(i * down, i * across) for i in range(length)])
    return patches(rows, columns, shapes)


def squares_of_four(rows: int, columns: int) -> Array:
    """The cells of every 2 x 2 block. On a board that is one cell wide, so are the blocks."""
    height = min(2, rows)
    width = min(2, columns)
    square = list(np.ndindex(height, width))
    return patches(rows, columns, [square])


def linear_layer(weights: Array) -> Network:
    """One dense layer, which starts with these `weights` and with biases of 0."""
    biases = np.zeros(weights.shape[1], np.float32)
    return Network([Dense(weights.astype(np.float32), biases)])
