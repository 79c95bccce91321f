"""A neural network: layers that pass numbers forward, and blame backward.

Calling a layer takes an array whose last axis holds the features, with any axes before it. Its
`backward` takes the gradient of the loss with respect to that output, notes the `gradients` of its
own `parameters`, and returns the gradient with respect to its input.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.workshop.arguments import Seed, as_count

Array: TypeAlias = NDArray[Any]


class Dense:
    """Each output is a weighted sum of the inputs, plus a bias."""

    def __init__(self, weights: Array, biases: Array) -> None:
        self.parameters = [weights, biases]
        self.gradients = [np.zeros_like(weights), np.zeros_like(biases)]

    def __call__(self, x: Array) -> Array:
        weights, biases = self.parameters
        if x.shape[-1:] != weights.shape[:1]:
            raise ValueError(f"This layer takes rows of {len(weights)} numbers, not {x.shape}.")
        self._rows = x.reshape(-1, len(weights)).astype(weights.dtype, copy=False)
        out: Array = self._rows @ weights
        out += biases
        return out.reshape(*x.shape[:-1], len(biases))

    def backward(self, upstream: Array) -> Array:
        weights, biases = self.parameters
        rows = upstream.reshape(-1, len(biases)).astype(weights.dtype, copy=False)
        ones = np.ones(len(rows), rows.dtype)  # a bias is a weight whose input is always 1
        self.gradients = [self._rows.T @ rows, ones @ rows]
        to_input: Array = rows @ weights.T
        return to_input.reshape(*upstream.shape[:-1], len(weights))


class Sigmoid:
    """Squash each number into the range 0 to 1."""

    parameters = gradients = ()

    def __call__(self, x: Array) -> Array:
        self._out = np.asarray(0.5 + 0.5 * np.tanh(x / 2))  # 1 / (1 + exp(-x)), with no overflow
        return self._out

    def backward(self, upstream: Array) -> Array:
        return np.asarray(upstream * self._out * (1 - self._out))


class ReLU:
    """Replace each negative number by 0."""

    parameters = gradients = ()

    def __call__(self, x: Array) -> Array:
        self._out: Array = x.clip(0, np.inf)
        return self._out

    def backward(self, upstream: Array) -> Array:
        return upstream * (self._out > 0)


class LeakyReLU(ReLU):
    """Shrink each negative number to a tenth. Some blame always gets through, so no neuron dies."""

    def __call__(self, x: Array) -> Array:
        self._out = np.maximum(x, 0.1 * x)
        return self._out

    def backward(self, upstream: Array) -> Array:
        return np.asarray(upstream * ((self._out > 0) * np.float32(0.9) + np.float32(0.1)))


Layer: TypeAlias = Dense | Sigmoid | ReLU


class Trainable(Protocol):
    """What an optimiser needs: arrays to adjust, and the latest gradient of each."""

    @property
    def parameters(self) -> Sequence[Array]: ...

    @property
    def gradients(self) -> Sequence[Array]: ...


class Network:
    """Layers, one after another.

    >>> network = Network.random([27, 20, 16], rng=0)
    >>> network
    Network(27 -> 20, ReLU, 20 -> 16): 896 parameters
    >>> network(np.ones((8, 3, 27))).shape
    (8, 3, 16)
    """

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = list(layers)

    @classmethod
    def random(
        cls,
        sizes: Sequence[int],
        rng: Seed = None,
        *,
        hidden: type[Sigmoid | ReLU] = ReLU,
        last: type[Sigmoid | ReLU] | None = None,
        spread: float | None = None,
    ) -> Self:
        """Dense layers between `sizes`, with `hidden` after each but the last, and `last` there.

        Weights and biases are uniform within ±`spread`. Without one, they follow He's rule, which
        keeps the signal the same size from layer to layer.
        """
        as_count(len(sizes), "The number of sizes", least=2)
        rng, layers = np.random.default_rng(rng), list[Layer]()
        for inputs, outputs in pairwise(as_count(size, "A layer's size") for size in sizes):
            if spread is None:
                weights = rng.normal(0, np.sqrt(2 / inputs), (inputs, outputs))
            else:
                weights = rng.uniform(-spread, spread, (inputs, outputs))
            biases = rng.uniform(-1, 1, outputs) * (spread or 0)
            layers += [Dense(weights.astype(np.float32), biases.astype(np.float32)), hidden()]
        return cls(layers[:-1] + ([last()] if last else []))

    def quiet(self, share: float = 0.05) -> Self:
        """Shrink the last layer's weights, so that the network starts with no strong opinions."""
        self.parameters[-2] *= share
        return self

    def __call__(self, x: Array) -> Array:
        x = np.asarray(x)
        for layer in self.layers:
            x = layer(x)
        return x

    def backward(self, upstream: Array) -> Array:
        for layer in reversed(self.layers):
            upstream = layer.backward(upstream)
        return upstream

    @property
    def parameters(self) -> list[Array]:
        return [array for layer in self.layers for array in layer.parameters]

    @property
    def gradients(self) -> list[Array]:
        return [array for layer in self.layers for array in layer.gradients]

    def __repr__(self) -> str:
        names = [
            "{} -> {}".format(*x.parameters[0].shape) if isinstance(x, Dense) else type(x).__name__
            for x in self.layers
        ]
        return f"Network({', '.join(names)}): {sum(p.size for p in self.parameters):,} parameters"
