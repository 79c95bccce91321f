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


def simple_teacher(rollouts: int = 25) -> Agent:
    """Two rules of thumb for the overall bets, and `rollouts` simulated legs for the tiles."""
    rollouts = as_count(rollouts, "rollouts")

    def teacher(state: CamelUp, rng: Seed = None) -> int:
        require_choice(state)
        legal, spaces, order = state.legal_moves(), state.spaces, state.order
        if spaces[0] > 10 and spaces[0] - spaces[1] >= 4 and WINNER + order[0] in legal:
            return WINNER + order[0]
        if spaces[3] - spaces[4] >= 4 and LOSER + order[4] in legal:
            return LOSER + order[4]
        p = simulated_leg_odds(state, rollouts, rng).first.tolist()
        worth = {TILE + c: p[c] * value - (1 - p[c]) for c, value in _tiles_on_offer(state)}
        best = max(worth, key=worth.__getitem__, default=ROLL)
        return best if worth.get(best, 0) > 1.2 + 1e-9 else ROLL  # rounding must not break a tie

    return teacher


def strong_teacher() -> Agent:
    """The most expected coins by exact odds, with an overall bet only at a chance of 0.6."""

    def teacher(state: CamelUp, rng: Seed = None) -> int:
        require_choice(state)
        first, second, _ = (chances.tolist() for chances in leg_odds(state))
        worth = {ROLL: 1.0}
        for c, value in _tiles_on_offer(state):
            worth[TILE + c] = first[c] * value + second[c] - (1 - first[c] - second[c])
        race, legal = race_odds(state), state.legal_moves()
        for kind, chances in [(WINNER, race.first.tolist()), (LOSER, race.last.tolist())]:
            # We can't see an earlier bet, so we assume that it is on the same camel.
            prize = BET_PRIZES[kind in state.bets_of(1 - state.turn)]
            for c in CAMELS:
                if chances[c] >= 0.6 and kind + c in legal:
                    worth[kind + c] = chances[c] * prize - (1 - chances[c])
        return max(worth, key=worth.__getitem__)

    return teacher


def _tiles_on_offer(state: CamelUp) -> list[tuple[int, int]]:
    """Each camel that has a tile left, with the value of its top one."""
    return [(c, TILE_VALUES[n]) for c, n in enumerate(state.tiles_taken) if n < len(TILE_VALUES)]
