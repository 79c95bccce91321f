"""`SelfPlay`, with features and a network that suit Gomoku on a board of any size."""

from collections.abc import Sequence
from typing import Any, Self, cast

import numpy as np

from mclab.games import Gomoku
from mclab.learn.gomoku.features import features
from mclab.learn.gomoku.heads import TwoHeads
from mclab.learn.network import Array
from mclab.learn.self_play import SelfPlay
from mclab.learn.training import Adam
from mclab.learn.weights import Saved
from mclab.workshop.arguments import Seed, as_count


class GomokuLearner(SelfPlay):
    """A `SelfPlay`. It needs no symmetries: its features are the same whichever way up it is."""

    purpose = "gomoku"

    def __init__(self, start: Gomoku, rng: Seed = None, *, width: int = 32, **options: Any) -> None:
        if not isinstance(start, Gomoku):
            raise ValueError(f"This learns Gomoku. For {type(start).__name__}, use SelfPlay.")
        rng, self.width = np.random.default_rng(rng), as_count(width, "width")
        network = TwoHeads(as_count(start.k, "k", least=3), self.width, rng)
        options = {"games": 32, "simulations": 64, "window": 8, "replays": 16} | options
        super().__init__(start, _of_one, start.size**2, rng, network=network, **options)
        self.optimiser = Adam(0.003)  # with so few weights, it needs no decay
        self.tilt = 30  # in an even game, the best move leads by very little

    @property
    def start(self) -> Gomoku:
        return cast(Gomoku, super().start)

    def inputs(self, states: Sequence[Any]) -> Array:
        """Many boards at once, which may be of another size than the one that it practises on."""
        if not isinstance(states[0], Gomoku) or states[0].k != self.start.k:
            raise ValueError(f"This agent plays only Gomoku with k={self.start.k}, of any size.")
        return features(states)

    def notes(self) -> dict[str, Any]:
        board = {"size": self.start.size, "k": self.start.k, "softness": 1}
        return board | {"learner": self.settings | {"width": self.width}, "games": self.games}

    @classmethod
    def rebuilt(cls, saved: Saved, rng: Seed = None) -> Self:  # type: ignore[override]
        networks, notes = saved
        learner = cls(Gomoku(notes["size"], notes["k"]), rng, **notes["learner"])
        learner.games = notes["games"]
        for array in networks["policy"].parameters[-2:]:  # a file's scores may be too sharp
            array /= notes.get("softness", 2)
        return learner


def _of_one(state: Gomoku) -> Array:
    return np.asarray(features([state])[0])
