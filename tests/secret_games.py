"""Small games with secrets, whose values can be worked out on paper."""

from dataclasses import dataclass, replace

from mclab.games import CHANCE
from mclab.games.state import require_legal

JACK, QUEEN, KING = CARDS = 0, 1, 2
PASS, BET = 0, 1  # to pass is to check or fold, and to bet is also to call


@dataclass(frozen=True)
class Kuhn:
    """Kuhn poker: three cards, one each, a stake of 1, and at most one bet of 1."""

    cards: tuple = ()
    bets: tuple = ()
    n_moves = 2

    @property
    def player(self):
        return CHANCE if len(self.cards) < 2 else len(self.bets) % 2

    @property
    def is_over(self):
        return len(self.bets) >= 2 and self.bets != (PASS, BET)

    def legal_moves(self):
        if self.player == CHANCE:
            return [card for card in CARDS if card not in self.cards]
        return [] if self.is_over else [PASS, BET]

    def play(self, move):
        require_legal(self, move)
        if self.player == CHANCE:
            return replace(self, cards=(*self.cards, move))
        return replace(self, bets=(*self.bets, move))

    def returns(self):
        if self.bets[-2:] == (BET, PASS):
            gain = 1 if self.player == 0 else -1
        else:
            stake = 2 if BET in self.bets else 1
            gain = stake if self.cards[0] > self.cards[1] else -stake
        return gain, -gain

    def seen_by(self, player, rng):
        mine = self.cards[player]
        other = [card for card in CARDS if card != mine][rng.integers(2)]
        return replace(self, cards=(other, mine) if player else (mine, other))

    def features(self):
        card = [self.cards[self.player] == card for card in CARDS]
        return card + [self.bets == bets for bets in [(), (PASS,), (BET,), (PASS, BET)]]


# The chance of a bet with each card, in the equilibrium that bluffs a jack one time in three.
EQUILIBRIUM = {
    (): (1 / 3, 0, 1),
    (PASS,): (1 / 3, 0, 1),
    (BET,): (0, 1 / 3, 1),
    (PASS, BET): (0, 2 / 3, 1),
}


def equilibrium(state, rng):
    return int(rng.random() < EQUILIBRIUM[state.bets][state.cards[state.player]])


def always_bet(state, rng):
    return BET


TAKE, WAIT, LOOK = 0, 1, 2


@dataclass(frozen=True)
class HiddenCoin:
    """Take 0.6 now, or wait, and guess the hidden coin next turn for 1.

    A coin of None is tossed in secret after the wait. If the player `may_look`, that costs 0.1,
    and chance then announces the coin.
    """

    coin: int | None = 0
    may_look: bool = False
    choice: int | None = None
    shown: bool = False
    guess: int | None = None
    n_moves = 2

    @property
    def player(self):
        tossing = self.choice == WAIT and self.coin is None
        showing = self.choice == LOOK and not self.shown
        return CHANCE if tossing or showing else 0

    @property
    def is_over(self):
        return self.choice == TAKE or self.guess is not None

    def legal_moves(self):
        if self.is_over:
            return []
        if self.choice is None:
            return [TAKE, WAIT, LOOK] if self.may_look else [TAKE, WAIT]
        return [self.coin] if self.choice == LOOK and not self.shown else [0, 1]

    def play(self, move):
        require_legal(self, move)
        if self.choice is None:
            return replace(self, choice=move)
        if self.player == CHANCE:
            return replace(self, coin=move, shown=self.choice == LOOK)
        return replace(self, guess=move)

    def returns(self):
        if self.choice == TAKE:
            return (0.6,)
        return ((self.guess == self.coin) - 0.1 * self.shown,)

    def seen_by(self, player, rng):
        if self.shown or self.coin is None:
            return self
        return replace(self, coin=int(rng.integers(2)))

    def features(self):
        return [self.choice is None, self.choice == WAIT]


@dataclass(frozen=True)
class Trump:
    """Player 0 settles for 0.3 (move 0), or leads (1). Player 1 then gives way (0), which pays 1,
    or trumps (1), which pays -1. Trumping needs card 0, which is one of four."""

    card: int = 0
    moves: tuple = ()
    n_moves = 2

    @property
    def player(self):
        return len(self.moves) % 2

    @property
    def is_over(self):
        return self.moves == (0,) or len(self.moves) == 2

    def legal_moves(self):
        if self.is_over:
            return []
        return [0] if self.moves and self.card else [0, 1]

    def play(self, move):
        require_legal(self, move)
        return replace(self, moves=(*self.moves, move))

    def returns(self):
        gain = {(0,): 0.3, (1, 0): 1, (1, 1): -1}[self.moves]
        return gain, -gain

    def seen_by(self, player, rng):
        return self if player else replace(self, card=int(rng.integers(4)))

    def features(self):
        return [self.player, len(self.legal_moves())]


@dataclass(frozen=True)
class WhoseTurn(Trump):
    """Here the card says what follows a lead. With 0 it wins at once, with 1 player 1 chooses
    the result, and with 2 or 3 player 0 does."""

    @property
    def player(self):
        return int(self.moves == (1,) and self.card == 1)

    @property
    def is_over(self):
        return super().is_over or (self.moves == (1,) and self.card == 0)

    def legal_moves(self):
        return [] if self.is_over else [0, 1]

    def returns(self):
        return (1, -1) if self.moves == (1,) else super().returns()

    def seen_by(self, player, rng):
        if not self.moves:
            return super().seen_by(player, rng)
        return self if player else replace(self, card=int(rng.integers(2, 4)))
