"""A Gomoku position as numbers, worked out from the rules alone.

A line is any k cells in a row. It is still winnable for a player if the other has no stone in it.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mclab.games import Gomoku
from mclab.games.grid import DIRECTIONS, owners
from mclab.learn.network import Array


def features(states: Sequence[Gomoku]) -> Array:
    """By [state, cell], 4k + 1 numbers, which are all 0 unless the cell is empty.

    For the player to move and then for the opponent: how many winnable lines through the cell hold
    0 to k - 1 of their stones, and then in how many directions the fullest such line holds 0 to
    k - 1. The last number is 1. None depends on the board's size, or on which way up it is.

    >>> from mclab.games import TicTacToe
    >>> features([TicTacToe().play(0)])[0, 4]
    array([3, 0, 0, 3, 0, 0, 3, 1, 0, 3, 1, 0, 1], dtype=uint8)
    """
    size = states[0].size
    k = states[0].k
    lines, lines_through = _lines(size, k)
    n_states = len(states)
    n_cells = size * size

    all_boards = "".join([state.board for state in states])
    owner = owners(all_boards).reshape(n_states, n_cells).T  # by [cell, state]; -1 if it is empty
    movers = np.array([state.player for state in states])
    is_movers = owner == movers
    is_opponents = owner == 1 - movers
    stones = np.stack([is_movers, is_opponents], axis=1).astype(np.int8)  # by [cell, side, state]

    # By [line, side, state]: that side's stones in the line, or -1 if it can't win there.
    held = stones[lines].sum(axis=1, dtype=np.int8)
    is_blocked = held[:, ::-1] > 0  # the other side has a stone in it
    held[is_blocked] = -1
    no_line = np.full_like(held[:1], -1)
    held = np.concatenate([held, no_line])  # so that line -1, which is off the board, can't be won

    held_through = held[lines_through]  # by [direction, place in the line, cell, side, state]
    fullest = held_through.max(axis=1)  # by [direction, cell, side, state]
    line_counts = []
    direction_counts = []
    for n in range(k):
        line_counts.append(np.sum(held_through == n, axis=(0, 1), dtype=np.uint8))
        direction_counts.append(np.sum(fullest == n, axis=0, dtype=np.uint8))
    counts = np.array(line_counts + direction_counts)  # by [count, cell, side, state]
    counts = counts.transpose(3, 1, 2, 0)  # by [state, cell, side, count]

    x = np.ones((n_states, n_cells, 4 * k + 1), np.uint8)
    x[..., :-1] = counts.reshape(n_states, n_cells, -1)
    is_full = owner.T >= 0
    x[is_full] = 0
    return x


def symmetries(grid: Array) -> list[Array]:
    """The ways to turn and mirror a board, or a policy laid out like one: 8 if it is square.

    >>> [image.tolist() for image in symmetries(np.array([[1, 2, 3]]))]
    [[[1, 2, 3]], [[3, 2, 1]]]
    """
    is_square = grid.shape[0] == grid.shape[1]
    n_turns = 4 if is_square else 1
    images = []
    for side in (grid, np.fliplr(grid)):
        for quarter_turns in range(n_turns):
            images.append(np.rot90(side, quarter_turns))
    return images


@cache
def _lines(size: int, k: int) -> tuple[Array, Array]:
    """The cells of every line, and the lines through every cell.

    The second array says, by [direction, place in the line, cell], which line has that cell in that
    place, or -1 if the line would run off the board.
    """
    lines: list[list[int]] = []
    lines_through = np.full((len(DIRECTIONS), k, size * size), -1)
    for direction, (down, across) in enumerate(DIRECTIONS):
        for row, column in np.ndindex(size, size):
            last_row = row + (k - 1) * down
            last_column = column + (k - 1) * across
            if last_row >= size or not 0 <= last_column < size:
                continue
            cells = []
            for place in range(k):
                cell = (row + place * down) * size + column + place * across
                lines_through[direction, place, cell] = len(lines)
                cells.append(cell)
            lines.append(cells)
    return np.array(lines), lines_through
