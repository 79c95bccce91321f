"""A board of cells, kept as one string: row after row, with a letter for each cell."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.games._set_up import check_board, check_one_winner

Cells: TypeAlias = NDArray[np.int64]
MARKS = "XO"  # of players 0 and 1
EMPTY = "."
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]  # each is a step (down, across)
# For the code of each character: 0 for "X", 1 for "O", and -1 for any other.
_OWNER = np.array([MARKS.find(chr(code)) for code in range(128)], np.int64)


def set_up(game: Any, rows: int, columns: int) -> None:
    """Make a new position's `winner` and `finished` agree with its `board`, which may be empty."""
    fields = vars(game)  # a frozen dataclass refuses `game.winner = ...`, so we write to its dict
    if not game.board.strip(EMPTY):
        fields.update(board=EMPTY * rows * columns, winner=None, finished=False)
        return
    check_board(game.board, rows, columns, MARKS + EMPTY)

    winners = set()
    for cell, mark in enumerate(game.board):
        if mark != EMPTY and game.wins_at(cell):
            winners.add(MARKS.index(mark))
    check_one_winner(winners)
    if winners:
        fields.update(winner=winners.pop(), finished=True)
    else:
        fields.update(winner=None, finished=False)
    fields.update(finished=not game.legal_moves())  # a full board ends the game too


def put(board: str, cell: int, player: int) -> str:
    """The board with the mark of `player` in `cell`."""
    return board[:cell] + MARKS[player] + board[cell + 1 :]


@lru_cache(maxsize=8_000)  # a search asks about each board several times
def empty_cells(board: str) -> tuple[int, ...]:
    return tuple([cell for cell, mark in enumerate(board) if mark == EMPTY])


@lru_cache(maxsize=20_000)  # enough for every move of tic-tac-toe
def longest_line(board: str, width: int, cell: int) -> tuple[int, ...]:
    """The cells of the longest unbroken line of one mark through `cell`.

    >>> sorted(longest_line("X.." "OX." "O.X", 3, 4))
    [0, 4, 8]
    """
    height = len(board) // width
    mark = board[cell]
    start_row, start_column = divmod(cell, width)
    longest = [cell]
    for down, across in DIRECTIONS:
        line = [cell]
        for way in (1, -1):  # forwards, and then backwards
            row = start_row + way * down
            column = start_column + way * across
            while 0 <= row < height and 0 <= column < width:
                neighbour = row * width + column
                if board[neighbour] != mark:
                    break
                line.append(neighbour)
                row += way * down
                column += way * across
        if len(line) > len(longest):
            longest = line
    return tuple(longest)


def owners(board: str) -> Cells:
    """For each cell, the player whose mark is there, or -1."""
    codes = np.frombuffer(board.encode(), np.uint8)
    return _OWNER.take(codes)


def text(board: str, width: int) -> str:
    """The board, with a line of text for each row."""
    lines = []
    for start in range(0, len(board), width):
        row = board[start : start + width]
        lines.append(" ".join(row))
    return "\n".join(lines)
