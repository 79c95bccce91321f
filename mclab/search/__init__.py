"""Ways to choose a move. Each takes a state and gives a Decision.

>>> from mclab.games import IslandConquest
>>> mcts(IslandConquest(), 1_000, rng=0).move
1
"""

from mclab.search.decision import Bot, Decision, random_agent
from mclab.search.exact import minimax
from mclab.search.fast import fast_mcts
from mclab.search.flat import flat_monte_carlo, playout
from mclab.search.selection import puct, uct
from mclab.search.tree_search import mcts, mcts_many, trace

__all__ = [
    "Bot",
    "Decision",
    "fast_mcts",
    "flat_monte_carlo",
    "mcts",
    "mcts_many",
    "minimax",
    "playout",
    "puct",
    "random_agent",
    "trace",
    "uct",
]
