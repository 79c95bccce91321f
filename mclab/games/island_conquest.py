"""Island Conquest: small enough to draw whole, and a model for a game of your own."""

from dataclasses import dataclass
from typing import Self

from mclab.games.state import Returns, changed, require_legal, win_draw_loss

ISLANDS = (1, 2, 3, 4)
WINNING = [{1, 2}, {1, 4}]
LOSING = [{2, 3}, {3, 4}]


@dataclass(frozen=True)
class IslandConquest:
    """Take turns to claim an island. Some pairs win at once, and some lose at once.

    >>> IslandConquest().play(1).play(3).play(2).returns()
    (1, -1)
    """

    claimed: tuple[int, ...] = ()  # in order, so player 0 has the first and the third

    @property
    def player(self) -> int:
        return len(self.claimed) % 2

    @property
    def is_over(self) -> bool:
        if len(self.claimed) == len(ISLANDS):
            return True
        return self._first_players_islands() in WINNING + LOSING

    def legal_moves(self) -> list[int]:
        if self.is_over:
            return []
        return [island for island in ISLANDS if island not in self.claimed]

    def play(self, move: int) -> Self:
        require_legal(self, move)
        claimed = (*self.claimed, int(move))
        return changed(self, claimed=claimed)

    @win_draw_loss
    def returns(self) -> Returns:
        # Player 0 gets a pair first. If it decides nothing, then neither does the other pair.
        pair = self._first_players_islands()
        if pair in WINNING:
            return 1, -1
        if pair in LOSING:
            return -1, 1
        return 0, 0

    def _first_players_islands(self) -> set[int]:
        return set(self.claimed[::2])
