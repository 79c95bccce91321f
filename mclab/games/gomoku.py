"""k in a row on a square board: Gomoku, and tic-tac-toe."""

from dataclasses import dataclass, field
from typing import Self

from mclab.games import grid
from mclab.games.state import Returns, changed, require_legal, win_draw_loss
from mclab.workshop.arguments import as_count


@dataclass(frozen=True, repr=False)
class Gomoku:
    """Take turns to fill a cell, and get `k` or more in a line. A move is `row * size + column`.

    >>> Gomoku(size=3, k=3).play(4).play(0).board
    'O...X....'
    """

    size: int = 15
    k: int = 5
    board: str = field(default="", kw_only=True)  # row after row, of "X", "O" and "."
    winner: int | None = field(default=None, init=False)
    finished: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        size = as_count(self.size, "size", most=19)
        k = as_count(self.k, "k", most=size)
        vars(self).update(size=size, k=k)  # a frozen dataclass refuses `self.k = k`, even here
        grid.set_up(self, size, size)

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
        return grid.empty_cells(self.board)

    def play(self, move: int) -> Self:
        require_legal(self, move)
        cell = int(move)
        child = changed(self, board=grid.put(self.board, cell, self.player))
        if child.wins_at(cell):
            return changed(child, winner=self.player, finished=True)
        if not child.legal_moves():  # the board is full, so it is a draw
            return changed(child, finished=True)
        return child

    def wins_at(self, cell: int) -> bool:
        """Whether the stone in `cell` is part of a winning line."""
        line = grid.longest_line(self.board, self.size, cell)
        return len(line) >= self.k

    @win_draw_loss
    def returns(self) -> Returns:
        if self.winner == 0:
            return 1, -1
        if self.winner == 1:
            return -1, 1
        return 0, 0

    @property
    def cells(self) -> grid.Cells:
        """The rows of the board: the player whose stone is in each cell, or -1."""
        return grid.owners(self.board).reshape(self.size, self.size)

    def __repr__(self) -> str:
        return grid.text(self.board, self.size)


@dataclass(frozen=True, repr=False)
class TicTacToe(Gomoku):
    """Three in a row on cells 0 to 8."""

    size: int = field(default=3, kw_only=True)
    k: int = field(default=3, kw_only=True)
