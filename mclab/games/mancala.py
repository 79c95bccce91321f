"""Mancala, by the rules of Kalah."""

from dataclasses import dataclass, field
from typing import Self, TypeAlias

from mclab.games._set_up import as_pits_and_stones, check_same_start, check_sides
from mclab.games.state import Returns, changed, require_legal, returns_for_lead, win_draw_loss

Side: TypeAlias = tuple[int, ...]
"""The stones in each of a player's pits, in sowing order, and then in their store."""


@dataclass(frozen=True, repr=False)
class Mancala:
    """Empty one of your pits, numbered from 0 in sowing order, and sow its stones one by one.

    Sowing skips the opponent's store. Ending in your own store earns another turn. Ending in an
    empty pit of your own captures that stone and those opposite, if there are any. When either
    side is empty, the leftovers go to their owner, and the fuller store wins.

    A position prints as each side's pits and store, and then whose turn it is, counted from 1.

    >>> Mancala().play(5)
    444440 1 555444 0 | 2
    """

    pits: int = 6
    stones: int = 4  # in each pit, at the start
    sides: tuple[Side, ...] = field(default=(), kw_only=True)  # of players 0 and 1
    player: int = field(default=0, kw_only=True)
    finished: bool = field(default=False, init=False)
    dealt: Side = field(default=(), kw_only=True, compare=False)  # what each side started with

    def __post_init__(self) -> None:
        pits, stones = as_pits_and_stones(self.pits, self.stones)
        full_side = (stones,) * pits + (0,)
        # `dataclasses.replace(Mancala(), pits=4)` hands on the old sides, which must be dealt anew.
        is_new_game = self.sides in [(), (self.dealt, self.dealt)]
        if is_new_game:
            sides: tuple[Side, ...] = (full_side, full_side)
        else:
            sides = tuple(tuple(side) for side in self.sides)
            check_same_start(self.dealt, full_side)
        check_sides(sides, pits, self.player)

        fields = vars(self)  # a frozen dataclass refuses `self.sides = ...`, even here
        fields.update(pits=pits, stones=stones, sides=sides, dealt=full_side, finished=False)
        if not is_new_game and not self.legal_moves():
            fields.update(sides=self.swept().sides, finished=True)

    @property
    def is_over(self) -> bool:
        return self.finished

    def legal_moves(self) -> tuple[int, ...]:
        mine = self.sides[self.player]
        their_pits = self.sides[1 - self.player][:-1]
        if self.is_over or not any(their_pits):
            return ()
        return tuple([pit for pit in range(self.pits) if mine[pit]])

    def play(self, move: int) -> Self:
        require_legal(self, move)
        ring, hole = self.sown(int(move))
        store = self.pits  # its place in the ring
        opposite = store + (store - hole)  # facing pits are equally far from the store
        if hole < store and self.captures(ring[hole], ring[opposite]):
            ring[store] += ring[hole] + ring[opposite]
            ring[hole] = 0
            ring[opposite] = 0

        opponent = 1 - self.player
        their_store = self.sides[opponent][-1]
        mine = tuple(ring[: store + 1])
        theirs = (*ring[store + 1 :], their_store)
        sides = (mine, theirs) if self.player == 0 else (theirs, mine)
        next_player = self.player if self.earns_another_turn(hole) else opponent
        child = changed(self, sides=sides, player=next_player)
        if not child.legal_moves():
            return changed(child.swept(), finished=True)
        return child

    def sown(self, pit: int) -> tuple[list[int], int]:
        """The ring of holes after sowing `pit`, and the hole where the last stone landed.

        The ring is the mover's pits, the mover's store, and then the opponent's pits.
        """
        mine = self.sides[self.player]
        their_pits = self.sides[1 - self.player][:-1]
        ring = list(mine + their_pits)
        in_hand = ring[pit]
        ring[pit] = 0
        hole = pit
        for _ in range(in_hand):
            hole = (hole + 1) % len(ring)
            ring[hole] += 1
        return ring, hole

    def captures(self, own: int, opposite: int) -> bool:
        """Whether to capture, when the last stone has landed in a pit of the mover's.

        That pit now holds `own` stones, counting the last one. The pit facing it holds `opposite`.
        """
        return own == 1 and opposite > 0

    def earns_another_turn(self, hole: int) -> bool:
        """`hole` is where the last stone landed, counting round from the mover's pit 0."""
        return hole == self.pits  # the mover's store

    def swept(self) -> Self:
        """The end of the game: the stones left on each side go to that side's store."""
        empty_pits = (0,) * self.pits
        sides = [(*empty_pits, sum(side)) for side in self.sides]
        return changed(self, sides=tuple(sides))

    @win_draw_loss
    def returns(self) -> Returns:
        if not self.is_over:
            return 0, 0
        first, second = self.sides
        return returns_for_lead(first[-1] - second[-1])

    def __repr__(self) -> str:
        first, second = self.sides
        fullest_pit = max(first[:-1] + second[:-1])
        gap = "," if fullest_pit > 9 else ""
        texts = []
        for *pits, store in self.sides:
            digits = gap.join(str(stones) for stones in pits)
            texts.append(f"{digits} {store}")
        return f"{texts[0]} {texts[1]} | {self.player + 1}"
