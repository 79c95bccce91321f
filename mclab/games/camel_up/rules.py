"""The rules of Camel Up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from mclab.games.camel_up._guards import as_camel, as_dice, check_every_camel
from mclab.games.state import (
    CHANCE,
    Returns,
    changed,
    pick,
    require_legal,
    returns_for_lead,
    win_draw_loss,
)
from mclab.workshop.arguments import Seed, as_count

CAMELS = (0, 1, 2, 3, 4)
COLOURS = ("blue", "green", "orange", "yellow", "white")
LAST_SPACE = 16

# The kinds of action. Add a camel to any but ROLL: WINNER + 2 bets that camel 2 wins the race.
ROLL = 0
TILE = 1
WINNER = 6
LOSER = 11

TILE_VALUES = (5, 3, 2)
BET_PRIZES = (8, 5)


class Bet(NamedTuple):
    """A leg tile that a player has taken, or their bet on the whole race."""

    player: int
    kind: int  # TILE, WINNER or LOSER
    camel: int


@lru_cache(maxsize=50_000)  # every turn asks several times
def _actions(tiles: tuple[Bet, ...], my_bets: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """Roll, take a tile that is left, or make one bet of each kind, on different camels."""
    actions = [ROLL]
    taken = [tile.camel for tile in tiles]
    for camel in CAMELS:
        if taken.count(camel) < len(TILE_VALUES):
            actions.append(TILE + camel)

    backed = dict(my_bets)  # the camel, by the kind of bet
    free_camels = [camel for camel in CAMELS if camel not in backed.values()]
    for kind in (WINNER, LOSER):
        if kind not in backed:
            actions += [kind + camel for camel in free_camels]
    return tuple(actions)


@dataclass(frozen=True)
class CamelUp:
    """Bet on a race of five camels, and end with the most coins.

    Action 0 rolls, 1-5 take a camel's leg tile, 6-10 bet on the overall winner, and 11-15 on the
    loser. Chance's moves are `3 * camel + face - 1`, and its first five place the camels.

    Rolling earns a coin. A leg ends when all five dice are rolled: the leader's tiles then pay
    5, 3 and 2, the runner-up's pay 1, and any other costs 1. The race ends when a camel passes
    space 16: the right overall bets then pay 8 and 5, and a wrong one costs 1.

    >>> print(CamelUp.from_stacks({1: [0, 1], 3: [2, 3, 4]}, dice_left=[0, 2]).play(0).play(1))
    3: orange yellow white blue green
    dice left: orange; coins: 4 and 3; tiles taken: 0; secret bets: 0
    """

    order: tuple[int, ...] = CAMELS  # the camels, from the leader down
    spaces: tuple[int, ...] = (0, -1, -2, -3, -4)  # where those are; at first, queueing to start
    dice_left: tuple[int, ...] = CAMELS
    coins: tuple[int, int] = (3, 3)
    tiles: tuple[Bet, ...] = ()  # taken in this leg, in order
    bets: tuple[Bet, ...] = ()  # on the whole race, in order; their camels are secret
    turn: int = 0  # who acts next
    rolling: bool = True

    @classmethod
    def from_stacks(
        cls, stacks: Mapping[int, Sequence[int]], dice_left: Iterable[int] = CAMELS
    ) -> Self:
        """A position from the camels on each space, bottom first, with player 0 to move."""
        order = []
        spaces = []
        for space in sorted(stacks):
            for camel in stacks[space]:
                spaces.append(as_count(space, "A space", most=LAST_SPACE))
                order.append(as_camel(camel))
        order.reverse()  # so that the leader comes first
        spaces.reverse()
        check_every_camel(order)
        return cls(tuple(order), tuple(spaces), as_dice(dice_left), rolling=False)

    @property
    def player(self) -> int:
        return CHANCE if self.rolling else self.turn

    @property
    def is_over(self) -> bool:
        return self.spaces[0] > LAST_SPACE

    @property
    def stacks(self) -> dict[int, list[int]]:
        """The camels on each space, bottom first."""
        stacks: dict[int, list[int]] = {}
        for space, camel in zip(reversed(self.spaces), reversed(self.order), strict=True):
            shown_at = max(space, 0)  # the camels that queue to start are all on space 0
            stack = stacks.setdefault(shown_at, [])
            stack.append(camel)
        return stacks

    @property
    def tiles_taken(self) -> list[int]:
        """How many of each camel's tiles have gone in this leg."""
        taken = [0] * len(CAMELS)
        for tile in self.tiles:
            taken[tile.camel] += 1
        return taken

    def bets_of(self, player: int) -> dict[int, int]:
        """The camel that `player` has backed as WINNER and as LOSER, if any."""
        return {bet.kind: bet.camel for bet in self.bets if bet.player == player}

    def legal_moves(self) -> list[int]:
        if self.is_over:
            return []
        if self.rolling:
            return [3 * camel + face for camel in self.dice_left for face in range(3)]
        my_bets = tuple(self.bets_of(self.turn).items())  # a cache can't take a dict
        return list(_actions(self.tiles, my_bets))

    def play(self, move: int) -> Self:
        require_legal(self, move)
        move = int(move)
        if self.rolling:
            camel, face = divmod(move, 3)
            return self._roll(camel, face + 1)

        me = self.turn
        if move == ROLL:
            coins = list(self.coins)
            coins[me] += 1
            return changed(self, coins=tuple(coins), turn=1 - me, rolling=True)
        camel = (move - 1) % len(CAMELS)
        bet = Bet(me, kind=move - camel, camel=camel)  # since an action is its kind plus a camel
        if bet.kind == TILE:
            return changed(self, tiles=(*self.tiles, bet), turn=1 - me)
        return changed(self, bets=(*self.bets, bet), turn=1 - me)

    @win_draw_loss
    def returns(self) -> Returns:
        if not self.is_over:
            return 0, 0
        return returns_for_lead(self.coins[0] - self.coins[1])

    def seen_by(self, player: int, rng: Seed = None) -> Self:
        """This position, with the opponent's secret bets put on camels chosen at random."""
        if not self.bets:
            return self
        rng = np.random.default_rng(rng)
        free_camels = list(CAMELS)  # nobody may back one camel twice
        bets = []
        for bet in self.bets:
            if bet.player == player:
                bets.append(bet)
            else:
                camel = pick(free_camels, rng)
                free_camels.remove(camel)
                bets.append(Bet(bet.player, bet.kind, camel))
        return changed(self, bets=tuple(bets))

    def _roll(self, camel: int, face: int) -> Self:
        """Use up a camel's die, move the camel, and pay out if that ends the leg or the race."""
        order, spaces = self._moved(camel, face)
        dice = tuple([die for die in self.dice_left if die != camel])
        queueing = spaces[-1] <= 0  # chance rolls on until every camel is on the track
        state = changed(self, order=order, spaces=spaces, dice_left=dice, rolling=queueing)
        if not dice or state.is_over:  # the leg has ended
            state = state._settle(self.tiles)
            state = changed(state, tiles=(), dice_left=dice or CAMELS)
        if state.is_over:
            state = state._settle(self.bets)
        return state

    def _moved(self, camel: int, steps: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The new `order` and `spaces`, once a camel has moved with all those on its back."""
        rank = self.order.index(camel)
        start = self.spaces[rank]
        end = max(start, 0) + steps
        top = self.spaces.index(start)  # the rank of the highest camel on that space
        behind = rank + 1  # the rank of the first camel that is left behind

        # The movers land on top of any camels at `end`, so only those beyond it stay ahead.
        ahead = 0
        while self.spaces[ahead] > end:
            ahead += 1
        movers = self.order[top:behind]
        overtaken = self.order[ahead:top]
        order = self.order[:ahead] + movers + overtaken + self.order[behind:]
        movers_spaces = (end,) * len(movers)
        overtaken_spaces = self.spaces[ahead:top]
        spaces = self.spaces[:ahead] + movers_spaces + overtaken_spaces + self.spaces[behind:]
        return order, spaces

    def _settle(self, bets: Sequence[Bet]) -> Self:
        """Pay out. A player's wins and losses are added up before the floor of 0 applies."""
        first, second, *_, last = self.order
        # For each right bet, the prizes that are left. The earliest bet takes the first of them.
        prizes = {
            (TILE, first): list(TILE_VALUES),
            (TILE, second): [1] * len(TILE_VALUES),
            (WINNER, first): list(BET_PRIZES),
            (LOSER, last): list(BET_PRIZES),
        }
        coins = list(self.coins)
        for player, kind, camel in bets:
            if (kind, camel) in prizes:
                coins[player] += prizes[kind, camel].pop(0)
            else:
                coins[player] -= 1
        return changed(self, coins=(max(coins[0], 0), max(coins[1], 0)))

    def __str__(self) -> str:
        stacks = [f"{space}: {_colours(camels)}" for space, camels in self.stacks.items()]
        track = "; ".join(stacks)
        return (
            f"{track}\ndice left: {_colours(self.dice_left)}; "
            f"coins: {self.coins[0]} and {self.coins[1]}; "
            f"tiles taken: {len(self.tiles)}; secret bets: {len(self.bets)}"
        )


def _colours(camels: Iterable[int]) -> str:
    return " ".join(COLOURS[camel] for camel in camels)
