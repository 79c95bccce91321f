"""`SelfPlay`, with features and a network that suit Gomoku on a board of any size."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, cast

import numpy as np

from mclab.games import Gomoku
from mclab.learn.gomoku.features import features
from mclab.learn.gomoku.heads import TwoHeads
from mclab.learn.network import Array
from mclab.learn.self_play import SelfPlay
from mclab.learn.tuning import GOMOKU, Tuning
from mclab.learn.weights import loading
from mclab.workshop.arguments import Seed, as_count


class GomokuLearner(SelfPlay):
    """A `SelfPlay` for Gomoku. It needs no symmetries: turning a board only turns its features.

    - `start` is the board to practise on, such as `Gomoku(8, 5)`.
    - `rng` is a seed or a generator, for the first weights and for all the practice.
    - `width` is the number of neurons in each hidden layer.
    - `games` is the number of games in a round.
    - `simulations` is the size of the search for each move of those games.
    - `window` is the most rounds that the replay buffer keeps.
    - `replays` is how many examples a round trains on, for each position that it played.
    - `c` is PUCT's exploration constant.
    - `n_jobs` is the number of processes that play. Each takes 64 games at a time.
    """

    purpose = "gomoku"

    def __init__(
        self,
        start: Gomoku,
        rng: Seed = None,
        *,
        width: int = 32,
        games: int = 32,
        simulations: int = GOMOKU.simulations,
        window: int = GOMOKU.window,
        replays: int = GOMOKU.replays,
        c: float = GOMOKU.c,
        n_jobs: int | None = None,
    ) -> None:
        if not isinstance(start, Gomoku):
            raise ValueError(f"This learns Gomoku. For {type(start).__name__}, use SelfPlay.")
        rng = np.random.default_rng(rng)
        self.width = as_count(width, "width")
        k = as_count(start.k, "k", least=3)
        super().__init__(
            start,
            _features_of_one,
            start.size**2,
            rng,
            network=TwoHeads(k, self.width, rng),
            games=games,
            simulations=simulations,
            window=window,
            replays=replays,
            c=c,
            n_jobs=n_jobs,
        )

    def _tuning(self) -> Tuning:
        return GOMOKU

    @property
    def start(self) -> Gomoku:
        return cast(Gomoku, super().start)

    def inputs(self, states: Sequence[Any]) -> Array:
        """Many boards at once, which may be of another size than the one that it practises on."""
        first = states[0]
        if not isinstance(first, Gomoku) or first.k != self.start.k:
            raise ValueError(f"This agent plays only Gomoku with k={self.start.k}, of any size.")
        return features(states)

    def notes(self) -> dict[str, Any]:
        return {
            "size": self.start.size,
            "k": self.start.k,
            "softness": 1,
            "learner": self.settings | {"width": self.width},
            "games": self.games,
        }

    @classmethod
    def load(cls, path: str | Path, rng: Seed = None) -> Self:  # type: ignore[override]
        """The learner that was saved at `path`. `rng` is for any further practice."""
        with loading(path, cls.purpose) as (networks, notes):
            start = Gomoku(notes["size"], notes["k"])
            learner = cls(start, rng, **notes["learner"])
            learner.games = notes["games"]
            # A file's "softness" is the temperature by which its scores must be divided.
            temperature = notes.get("softness", 2)
            weights, biases = networks["policy"].parameters[-2:]
            weights /= temperature
            biases /= temperature
            learner.take_weights(networks)
        return learner


def _features_of_one(state: Gomoku) -> Array:
    return np.asarray(features([state])[0])
