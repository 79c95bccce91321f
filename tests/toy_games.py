"""Tiny games with answers that can be worked out on paper."""

from dataclasses import dataclass

from mclab.games import CHANCE
from mclab.games.state import require_legal


@dataclass(frozen=True)
class Gamble:
    """Player 0 takes a draw (0), a die that wins on 2 faces (1), or one that wins on 4 (2)."""

    moves: tuple = ()

    @property
    def player(self):
        return CHANCE if self.moves else 0

    @property
    def is_over(self):
        return self.moves == (0,) or len(self.moves) == 2

    def legal_moves(self):
        return range(0 if self.is_over else 6 if self.moves else 3)

    def play(self, move):
        require_legal(self, move)
        return type(self)((*self.moves, move))

    def returns(self):
        if self.moves == (0,):
            return 0, 0
        return (1, -1) if self.moves[1] < 2 * self.moves[0] else (-1, 1)
