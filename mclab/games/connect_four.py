"""Connect Four."""

from dataclasses import dataclass, field
from typing import Self

from mclab.games import grid
from mclab.games._set_up import check_no_disc_floats
from mclab.games.state import Returns, changed, require_legal, win_draw_loss

COLUMNS = 7
ROWS = 6


@dataclass(frozen=True, repr=False)
class ConnectFour:
    """Take turns to drop a disc into one of the columns 0 to 6, and get four in a line.

    >>> ConnectFour().play(3).play(4).board[-7:]
    '...XO..'
    """

    board: str = grid.EMPTY * ROWS * COLUMNS  # row after row from the top, of "X", "O" and "."
    winner: int | None = field(default=None, init=False)
    finished: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        grid.set_up(self, ROWS, COLUMNS)
        check_no_disc_floats(self, self.board, COLUMNS, grid.EMPTY)

    @property
    def player(self) -> int:
        moves_made = len(self.board) - self.board.count(grid.EMPTY)
        return moves_made % 2

    @property
    def is_over(self) -> bool:
        return self.finished

    def legal_moves(self) -> tuple[int, ...]:
        if self.is_over:
            return ()
        # A column has room if its top cell is empty.
        return tuple([column for column in range(COLUMNS) if self.board[column] == grid.EMPTY])

    def play(self, move: int) -> Self:
        require_legal(self, move)
        column = int(move)
        row = self.board[column::COLUMNS].rindex(grid.EMPTY)  # it falls to the lowest empty cell
        cell = row * COLUMNS + column
        child = changed(self, board=grid.put(self.board, cell, self.player))
        if child.wins_at(cell):
            return changed(child, winner=self.player, finished=True)
        if not child.legal_moves():  # the board is full, so it is a draw
            return changed(child, finished=True)
        return child

    def wins_at(self, cell: int) -> bool:
        """Whether the disc in `cell` is part of a winning line."""
        line = grid.longest_line(self.board, COLUMNS, cell)
        return len(line) >= 4

    @win_draw_loss
    def returns(self) -> Returns:
        if self.winner == 0:
            return 1, -1
        if self.winner == 1:
            return -1, 1
        return 0, 0

    @property
    def cells(self) -> grid.Cells:
        """The rows from the top down: the player whose disc is in each cell, or -1."""
        return grid.owners(self.board).reshape(ROWS, COLUMNS)

    def __repr__(self) -> str:
        return grid.text(self.board, COLUMNS)
