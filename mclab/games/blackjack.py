"""Blackjack: a game for one, against a dealer who has no choices."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from mclab.games.state import CHANCE, Returns, changed, require_legal

STAND, HIT = 0, 1


class Hand(NamedTuple):
    """A hand is soft if it counts an ace as 11.

    >>> Hand().plus(1).plus(6), Hand().plus(1).plus(6).plus(9)
    (Hand(total=17, soft=True), Hand(total=16, soft=False))
    """

    total: int = 0
    soft: bool = False

    def plus(self, card: int) -> "Hand":
        """The hand with one more card. An ace is the card 1."""
        hard_total = self.total + card  # with every ace as 1
        if self.soft:
            hard_total -= 10
        has_ace = self.soft or card == 1
        if has_ace and hard_total + 10 <= 21:
            return Hand(hard_total + 10, soft=True)
        return Hand(hard_total, soft=False)


NO_CARDS = Hand()


@dataclass(frozen=True)
class Blackjack:
    """Stand (0) or hit (1), to end nearer 21 than the dealer does, but not above it.

    The dealer gets one card, and you are dealt cards until you have 12 or more, since below that
    no card can hurt. Each comes from the whole `deck`, as if it were put back. There is no doubling
    or splitting, and two cards that make 21 are an ordinary 21.
    """

    hand: Hand = NO_CARDS
    dealer: Hand = NO_CARDS
    player: int = CHANCE
    stood: bool = False
    deck: ClassVar[tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)

    def dealer_hits(self) -> bool:
        return self.dealer.total < 17

    @property
    def is_over(self) -> bool:
        return self.hand.total > 21 or (self.stood and not self.dealer_hits())

    def legal_moves(self) -> tuple[int, ...]:
        if self.is_over:
            return ()
        if self.player == CHANCE:
            return self.deck
        return (STAND, HIT)

    def play(self, move: int) -> Self:
        if type(self) is not Blackjack:  # a subclass may hold settings that the cache can't see
            return self._after(move)
        child: Self = _cached_after(self, move)
        return child

    def _after(self, move: int) -> Self:
        require_legal(self, move)
        if self.player != CHANCE:
            return changed(self, player=CHANCE, stood=bool(move == STAND))

        card = int(move)
        if self.stood or self.dealer.total == 0:  # the card is the dealer's
            return changed(self, dealer=self.dealer.plus(card))
        hand = self.hand.plus(card)
        if hand.total < 12:  # another card can't hurt, so it is dealt without asking
            return changed(self, hand=hand, player=CHANCE)
        return changed(self, hand=hand, player=0)

    def move_name(self, move: int) -> str:
        return "Hit" if move == HIT else "Stand"

    def returns(self) -> Returns:
        mine = self.hand.total
        theirs = self.dealer.total
        if mine > 21:
            return (-1,)
        if theirs > 21 or mine > theirs:
            return (1,)
        if mine < theirs:
            return (-1,)
        return (0,)

    def __str__(self) -> str:
        mine = str(self.hand.total)
        if self.hand.soft:
            mine = f"soft {mine}"
        if self.dealer.total == 11 and self.dealer.soft:
            return f"{mine} against an ace"
        return f"{mine} against {self.dealer.total}"


_cached_after: Any = cache(Blackjack._after)  # there are few positions, and they come up often
