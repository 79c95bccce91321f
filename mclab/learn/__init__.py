"""A small neural network, a learner for any game, and the course's three trained agents.

>>> from mclab.games import Gomoku, after
>>> load_agent("gomoku")(after(Gomoku(8, 5), [0, 40, 1, 42, 2, 44, 3]))
4
"""

from pathlib import Path

from mclab.learn.camel_up import Student
from mclab.learn.gomoku import GomokuLearner
from mclab.learn.mancala import MancalaLearner
from mclab.learn.network import Dense, Network, ReLU, Sigmoid
from mclab.learn.self_play import SelfPlay
from mclab.learn.training import SGD, Adam, cross_entropy, fit, softmax, squared_error
from mclab.search import Bot
from mclab.workshop.arguments import as_count
from mclab.workshop.data_files import data_path

__all__ = [
    "SGD",
    "Adam",
    "Dense",
    "Network",
    "ReLU",
    "SelfPlay",
    "Sigmoid",
    "cross_entropy",
    "fit",
    "load_agent",
    "softmax",
    "squared_error",
]


def load_agent(game: str, simulations: int = 0, path: str | Path | None = None) -> Bot:
    """The trained agent for a `game`: "camel_up", "mancala" or "gomoku".

    With no `simulations` the network plays alone. With some, it guides a tree search of that size.
    Give a `path` to play a network that you saved, in place of the one that comes with the course.
    """
    if game not in ("camel_up", "mancala", "gomoku"):
        raise ValueError(
            f'Choose "camel_up", "mancala" or "gomoku", not {game!r}. '
            "For a game of your own, use Bot(SelfPlay.load(path, start, features).think)."
        )
    simulations = as_count(simulations, "simulations", least=0)
    if path is None:
        path = data_path(f"{game}.npz")
    if game == "camel_up":
        if simulations:
            raise ValueError(
                "The Camel Up network gives no values to search by: use simulations=0."
            )
        return Bot(Student.load(path).think)
    if game == "mancala":
        return Bot(MancalaLearner.load(path).think, simulations)
    return Bot(GomokuLearner.load(path).think, simulations)
