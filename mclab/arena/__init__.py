"""Matches and tournaments. An agent is any function from (state, rng) to a move.

>>> from mclab.games import TicTacToe
>>> from mclab.search import Bot, minimax, random_agent
>>> match(TicTacToe(), Bot(minimax), random_agent, games=4, rng=0).losses
0
"""

from mclab.arena.contests import match, solo, tournament
from mclab.arena.openings import usual_opening as usual_opening
from mclab.arena.results import Match
from mclab.arena.standings import Tournament
from mclab.arena.survey import random_results as random_results

__all__ = ["Match", "Tournament", "match", "solo", "tournament"]
