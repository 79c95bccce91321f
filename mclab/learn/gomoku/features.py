"""A Gomoku position as numbers, worked out from the rules alone.

A line is any k cells in a row. It is still winnable for a player if the other has no stone in it.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mclab.games import Gomoku
from mclab.games.compiled import PLAYER, compiled
from mclab.games.gomoku import cells_of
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
    boards = np.array([state.packed() for state in states])
    owners = cells_of(boards).reshape(len(boards), -1)
    return _count(owners, boards[:, PLAYER].copy(), *_lines(states[0].size, states[0].k))


def symmetries(grid: Array) -> list[Array]:
    """The ways to turn and mirror a board, or a policy laid out like one: 8 if it is square.

    >>> [image.tolist() for image in symmetries(np.array([[1, 2, 3]]))]
    [[[1, 2, 3]], [[3, 2, 1]]]
    """
    turns = range(4 if grid.shape[0] == grid.shape[1] else 1)
    return [np.rot90(side, turn) for side in (grid, np.fliplr(grid)) for turn in turns]


@cache
def _lines(size: int, k: int) -> tuple[Array, Array]:
    """The cells of every line, and the direction of each."""
    found = [
        ([(row + i * down) * size + column + i * across for i in range(k)], direction)
        for direction, (down, across) in enumerate([(0, 1), (1, 0), (1, 1), (1, -1)])
        for row, column in np.ndindex(size, size)
        if row + (k - 1) * down < size and 0 <= column + (k - 1) * across < size
    ]
    lines, directions = zip(*found, strict=True)
    return np.array(lines, np.uint32), np.array(directions, np.uint32)


@compiled
def _count(owners: Array, movers: Array, lines: Array, directions: Array) -> Array:
    (boards, cells), k = owners.shape, lines.shape[1]
    x = np.zeros((boards, cells, 4 * k + 1), np.uint8)
    for b in range(boards):
        fullest = np.full((cells, 2, 4), -1, np.int8)
        for line in range(len(lines)):
            mine = theirs = 0
            for i in range(k):
                mine += owners[b, lines[line, i]] == movers[b]
                theirs += owners[b, lines[line, i]] == 1 - movers[b]
            for side in range(2):
                held, blocked = (theirs, mine) if side else (mine, theirs)
                for i in range(0 if blocked or held == k else k):
                    cell, way = lines[line, i], directions[line]
                    x[b, cell, 2 * k * side + held] += 1
                    fullest[cell, side, way] = max(fullest[cell, side, way], held)
        for cell in range(cells):
            if owners[b, cell] >= 0:
                x[b, cell] = 0
                continue
            x[b, cell, 4 * k] = 1
            for side in range(2):
                for way in range(4):
                    if fullest[cell, side, way] >= 0:
                        x[b, cell, 2 * k * side + k + fullest[cell, side, way]] += 1
    return x
