"""Camel Up for two players, without desert tiles: its rules, and the odds of a race."""

from mclab.games.camel_up.odds import Odds, leg_odds, race_odds, simulated_leg_odds
from mclab.games.camel_up.rules import COLOURS, LOSER, ROLL, TILE, WINNER, CamelUp

__all__ = [
    "COLOURS",
    "LOSER",
    "ROLL",
    "TILE",
    "WINNER",
    "CamelUp",
    "Odds",
    "leg_odds",
    "race_odds",
    "simulated_leg_odds",
]
