"""Two agents that play Camel Up from the odds."""

from mclab.games._playing import require_choice
from mclab.games.camel_up import (
    LOSER,
    ROLL,
    TILE,
    WINNER,
    CamelUp,
    leg_odds,
    race_odds,
    simulated_leg_odds,
)
from mclab.games.camel_up.rules import BET_PRIZES, CAMELS, TILE_VALUES
from mclab.search.decision import Agent
from mclab.workshop.arguments import Seed, as_count

BIG_GAP = 4  # the spaces between two camels that make the simple teacher bet on the race
GOOD_TILE = 1.2  # it takes a tile only if it expects more coins than this
SURE_ENOUGH = 0.6  # the least chance at which the strong teacher bets on the race


def simple_teacher(rollouts: int = 25) -> Agent:
    """Two rules of thumb for the overall bets, and `rollouts` simulated legs for the tiles."""
    rollouts = as_count(rollouts, "rollouts")

    def teacher(state: CamelUp, rng: Seed = None) -> int:
        require_choice(state)
        legal = state.legal_moves()
        spaces = state.spaces  # from the leader down, as `state.order` is

        bet_on_leader = WINNER + state.order[0]
        lead = spaces[0] - spaces[1]
        if spaces[0] > 10 and lead >= BIG_GAP and bet_on_leader in legal:
            return bet_on_leader

        bet_on_last = LOSER + state.order[4]
        lag = spaces[3] - spaces[4]
        if lag >= BIG_GAP and bet_on_last in legal:
            return bet_on_last

        first = simulated_leg_odds(state, rollouts, rng).first.tolist()
        best_move = ROLL
        most_coins = GOOD_TILE + 1e-9  # rounding must not break a tie
        for camel, prize in _tiles_on_offer(state):
            expected_coins = first[camel] * prize - (1 - first[camel])
            if expected_coins > most_coins:
                best_move = TILE + camel
                most_coins = expected_coins
        return best_move

    return teacher


def strong_teacher() -> Agent:
    """The most expected coins by exact odds, with an overall bet only at a chance of 0.6."""

    def teacher(state: CamelUp, rng: Seed = None) -> int:
        require_choice(state)
        expected_coins = {ROLL: 1.0}

        leg = leg_odds(state)
        for camel, prize in _tiles_on_offer(state):
            first = float(leg.first[camel])
            second = float(leg.second[camel])
            neither = 1 - first - second
            expected_coins[TILE + camel] = first * prize + second - neither

        race = race_odds(state)
        legal = state.legal_moves()
        their_bets = state.bets_of(1 - state.turn)
        for kind, chances in [(WINNER, race.first), (LOSER, race.last)]:
            # We can't see an earlier bet, so we assume that it is on the same camel.
            earlier_bets = int(kind in their_bets)
            prize = BET_PRIZES[earlier_bets]
            for camel in CAMELS:
                chance = float(chances[camel])
                if chance >= SURE_ENOUGH and kind + camel in legal:
                    expected_coins[kind + camel] = chance * prize - (1 - chance)
        return max(expected_coins, key=lambda move: expected_coins[move])

    return teacher


def _tiles_on_offer(state: CamelUp) -> list[tuple[int, int]]:
    """Each camel that has a tile left, with the value of its top one."""
    tiles = []
    for camel, taken in enumerate(state.tiles_taken):
        if taken < len(TILE_VALUES):
            tiles.append((camel, TILE_VALUES[taken]))
    return tiles
