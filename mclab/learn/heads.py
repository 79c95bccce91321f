"""A network with two heads: a score for each move, and the value of the position."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from mclab.games._playing import only_win_or_lose
from mclab.games.state import Returns
from mclab.learn.network import Array, Dense, Network
from mclab.workshop.arguments import Seed


class Stakes(NamedTuple):
    """How a value head speaks of a game's returns.

    In a game that is won or lost it gives one number, for the mover, from -1 to 1. In a game for
    `scores` it gives each player's, the mover's first, as so many `unit`s above a `centre`.
    """

    scores: int = 0  # how many players have one
    centre: float = 0.0
    unit: float = 1.0

    @classmethod
    def of(cls, results: Sequence[Returns]) -> Self:
        low, high = float(np.min(results)), float(np.max(results))
        if only_win_or_lose(results):
            return cls()
        return cls(len(results[0]), (low + high) / 2, (high - low) / 2 or abs(high) or 1)

    def values(self, returns: Returns, mover: int) -> list[float]:
        movers_first = returns[::-1] if mover else returns
        return [(x - self.centre) / self.unit for x in movers_first[: self.scores or 1]]

    def returns(self, values: list[float], mover: int) -> Returns:
        both = (
            [self.centre + self.unit * x for x in values]
            if self.scores
            else [values[0], -values[0]]
        )
        return tuple(both[::-1] if mover else both)


class Heads:
    """What `SelfPlay` needs of a network. A subclass has `parts`, which are saved, and says how
    numbers go `forward` through them, and how `blame` goes back."""

    parts: dict[str, Network]
    bounded = True  # whether the value must lie between -1 and 1

    def forward(self, x: Array) -> tuple[Array, Array]:
        raise NotImplementedError

    def blame(self, to_scores: Array, to_value: Array) -> None:
        raise NotImplementedError

    def __call__(self, x: Array) -> tuple[Array, Array]:
        """For each position: a row of scores, and a column with its value to the mover."""
        scores, value = self.forward(x)
        self._value = np.tanh(value) if self.bounded else value  # tanh is a bend from -1 to 1
        return scores, self._value

    def backward(self, to_scores: Array, to_value: Array) -> None:
        """Work out the gradients, from the blame for the last outputs."""
        self.blame(to_scores, to_value * (1 - self._value**2) if self.bounded else to_value)

    @property
    def parameters(self) -> list[Array]:
        return [array for part in self.parts.values() for array in part.parameters]

    @property
    def gradients(self) -> list[Array]:
        return [array for part in self.parts.values() for array in part.gradients]

    def __repr__(self) -> str:
        return "\n".join(f"{name:7} {part}" for name, part in self.parts.items())


class DenseHeads(Heads):
    """An ordinary `network`, whose last outputs are values. By default it has two layers of 128.

    A first layer that never learns centres the features, and shrinks any that are large, going by
    some `typical` positions.
    """

    def __init__(
        self, typical: Array, n_moves: int, values: int, network: Network | None, rng: Seed
    ) -> None:
        rows, self.n_moves = typical.reshape(len(typical), -1), n_moves
        if network is None:
            network = Network.random([rows.shape[1], 128, 128, n_moves + values], rng).quiet()
        if (outputs := network(rows).shape[1]) != n_moves + values:
            raise ValueError(
                f"The network needs {n_moves + values} outputs, one for each move and {values} for "
                f"the value, but it has {outputs}."
            )
        # Kept as a layer, so that it is saved: its one row of weights scales, and its biases shift.
        scale = 1 / rows.std(axis=0, keepdims=True).clip(1)
        scaling = Network([Dense(scale, -rows.mean(axis=0) * scale[0])])
        self.parts = {"scaling": scaling, "network": network}

    def forward(self, x: Array) -> tuple[Array, Array]:
        scale, shift = self.parts["scaling"].parameters
        outputs = self.parts["network"](x.reshape(len(x), -1) * scale + shift)
        return outputs[:, : self.n_moves], outputs[:, self.n_moves :]

    def blame(self, to_scores: Array, to_value: Array) -> None:
        self.parts["network"].backward(np.hstack([to_scores, to_value]))

    @property
    def parameters(self) -> list[Array]:
        return self.parts["network"].parameters

    @property
    def gradients(self) -> list[Array]:
        return self.parts["network"].gradients
