"""k in a row on a square board: Gomoku, and tic-tac-toe.

For each player, every row, column and diagonal is one integer, with a bit for each stone on it.
"""

import numpy as np

from mclab.arguments import as_count
from mclab.games.compiled import (
    GOING_ON,
    PLAYER,
    RESULT,
    Board,
    CompiledState,
    Rules,
    compiled,
    grid_text,
    random_below,
)

SIZE, K, EMPTY, LINES = 2, 3, 4, 5  # places on the board
LINES_PER_SIZE = 6  # a row, a column, and two diagonals in each direction


@compiled
def _moves(board: Board, out: Board) -> int:
    size, count = board[SIZE], 0
    for row in range(size):
        taken = board[LINES + row] | board[LINES + LINES_PER_SIZE * size + row]
        for column in range(size):
            out[count] = row * size + column
            count += 1 - (taken >> column & 1)  # keep it only if the cell is empty
    return count


@compiled
def _add_stone(board: Board, line: int, place: int) -> int:
    board[np.uint64(line)] |= 1 << place  # unsigned, to skip the check for a negative index
    return int(board[np.uint64(line)])


@compiled
def _play(board: Board, move: int) -> None:
    size, player = board[SIZE], board[PLAYER]
    row: int = np.int64(np.uint32(move) // np.uint32(size))  # type: ignore[assignment]
    column = move - row * size
    mine = LINES + LINES_PER_SIZE * size * player
    across = _add_stone(board, mine + row, column)
    down = _add_stone(board, mine + size + column, row)
    rising = _add_stone(board, mine + 2 * size + row + column, row)
    falling = _add_stone(board, mine + 5 * size + row - column, row)
    # Put lines side by side in one integer, to test them together.
    straight, slanted = across | down << 32, rising | falling << 32
    for _ in range(board[K] - 1):  # each pass shortens every run of stones by one
        straight &= straight >> 1
        slanted &= slanted >> 1
    board[EMPTY] -= 1
    board[PLAYER] = 1 - player
    if straight | slanted:
        board[RESULT] = 1 - 2 * player
    elif board[EMPTY] == 0:
        board[RESULT] = 0


@compiled
def _playout(board: Board, out: Board, seed: int) -> int:
    left = _moves(board, out)
    while board[RESULT] == GOING_ON:
        choice = random_below(left, seed + left)
        _play(board, out[choice])
        left -= 1
        out[choice] = out[left]
    return int(board[RESULT])


def cells_of(boards: Board) -> Board:
    """For packed boards of one size, by [board, row, column]: whose stone is there, or -1."""
    size = boards[0, SIZE]
    stones = boards[:, LINES:].reshape(len(boards), 2, -1)[..., :size, None] >> np.arange(size) & 1
    return np.asarray(stones[:, 0] + 2 * stones[:, 1] - 1)


class Gomoku(CompiledState):
    """Get `k` or more stones in a line. A move is a cell, `row * size + column`."""

    rules = Rules(_moves, _play, _playout)

    def __init__(self, size: int = 15, k: int = 5) -> None:
        size = as_count(size, "size", most=19)
        board = np.zeros(LINES + 2 * LINES_PER_SIZE * size, np.int64)
        board[:LINES] = 0, GOING_ON, size, as_count(k, "k", most=size), size * size
        super().__init__(board)

    @property
    def size(self) -> int:
        return int(self._board[SIZE])

    @property
    def k(self) -> int:
        return int(self._board[K])

    @property
    def cells(self) -> Board:
        """The rows of the board: the player whose stone is in each cell, or -1."""
        return np.asarray(cells_of(self._board[None])[0])

    def __repr__(self) -> str:
        return grid_text(self.cells)


class TicTacToe(Gomoku):
    """Three in a row on cells 0 to 8."""

    def __init__(self) -> None:
        super().__init__(size=3, k=3)
