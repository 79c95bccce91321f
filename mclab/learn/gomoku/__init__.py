"""Lesson 09: a network guides the tree search, and the search trains the network."""

from mclab.learn.gomoku.features import features, symmetries
from mclab.learn.gomoku.heads import TwoHeads
from mclab.learn.gomoku.learner import GomokuLearner

__all__ = ["GomokuLearner", "TwoHeads", "features", "symmetries"]
