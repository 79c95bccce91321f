"""A neural network: layers that pass numbers forward, and gradients backward.

Calling a layer takes an array whose last axis holds the features, with any axes before it. Its
`backward` takes the upstream gradient, which is that of the loss with respect to the layer's
output. It notes the `gradients` of its own `parameters`, and returns the gradient with respect to
its input. Doing this from the last layer to the first is backpropagation (Rumelhart, Hinton and
Williams, 1986).
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.workshop.arguments import Seed, as_count

Array: TypeAlias = NDArray[Any]


class Dense:
    """Each output is a weighted sum of the inputs, plus a bias.

    `weights` has a row for each input and a column for each output. `biases` has one number for
    each output.
    """

    def __init__(self, weights: Array, biases: Array) -> None:
        self.parameters = [weights, biases]
        self.gradients = [np.zeros_like(weights), np.zeros_like(biases)]

    def __call__(self, x: Array) -> Array:
        weights, biases = self.parameters
        n_inputs, n_outputs = weights.shape
        if x.shape[-1:] != (n_inputs,):
            raise ValueError(f"This layer takes rows of {n_inputs} numbers, not {x.shape}.")
        rows = x.reshape(-1, n_inputs)
        self._inputs = rows.astype(weights.dtype, copy=False)  # `backward` needs them
        outputs: Array = self._inputs @ weights
        outputs += biases
        return outputs.reshape(*x.shape[:-1], n_outputs)

    def backward(self, upstream: Array) -> Array:
        weights = self.parameters[0]
        n_inputs, n_outputs = weights.shape
        rows = upstream.reshape(-1, n_outputs)
        output_gradient = rows.astype(weights.dtype, copy=False)
        weight_gradient = self._inputs.T @ output_gradient
        ones = np.ones(len(rows), weights.dtype)  # a bias is a weight whose input is always 1
        bias_gradient = ones @ output_gradient
        self.gradients = [weight_gradient, bias_gradient]
        input_gradient: Array = output_gradient @ weights.T
        return input_gradient.reshape(*upstream.shape[:-1], n_inputs)


class Sigmoid:
    """An activation that squashes each number into the range 0 to 1."""

    parameters = gradients = ()

    def __call__(self, x: Array) -> Array:
        self._out = np.asarray(0.5 + 0.5 * np.tanh(x / 2))  # 1 / (1 + exp(-x)), with no overflow
        return self._out

    def backward(self, upstream: Array) -> Array:
        return np.asarray(upstream * self._out * (1 - self._out))


class ReLU:
    """An activation that replaces each negative number by 0."""

    parameters = gradients = ()

    def __call__(self, x: Array) -> Array:
        self._out: Array = x.clip(0, np.inf)
        return self._out

    def backward(self, upstream: Array) -> Array:
        return upstream * (self._out > 0)


class LeakyReLU(ReLU):
    """An activation that shrinks each negative number to a tenth.

    Some of the gradient always gets through, so no neuron stops learning.
    """

    def __call__(self, x: Array) -> Array:
        self._out = np.maximum(x, 0.1 * x)
        return self._out

    def backward(self, upstream: Array) -> Array:
        is_positive = self._out > 0
        slope = is_positive * np.float32(0.9) + np.float32(0.1)  # 1 or 0.1
        return np.asarray(upstream * slope)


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
        """A new network of dense layers, with random weights.

        - `sizes` gives the number of inputs, and then the number of neurons in each layer.
        - `rng` is a seed or a generator.
        - `hidden` is the activation after each layer but the last.
        - `last` is the activation after the last layer, which by default has none.
        - `spread` makes the weights and biases uniform within ±`spread`. Without it they follow
          He's rule, which keeps the signal the same size from layer to layer (He and others, 2015).
        """
        as_count(len(sizes), "The number of sizes", least=2)
        sizes = [as_count(size, "A layer's size") for size in sizes]
        rng = np.random.default_rng(rng)
        layers: list[Layer] = []
        for n_inputs, n_outputs in pairwise(sizes):
            if layers:
                layers.append(hidden())
            shape = (n_inputs, n_outputs)
            if spread is None:
                weights = rng.normal(0, np.sqrt(2 / n_inputs), shape)
                bias_spread = 0.0
            else:
                weights = rng.uniform(-spread, spread, shape)
                bias_spread = spread
            biases = rng.uniform(-1, 1, n_outputs) * bias_spread
            layers.append(Dense(weights.astype(np.float32), biases.astype(np.float32)))
        if last is not None:
            layers.append(last())
        return cls(layers)

    def shrink_last_layer(self, factor: float = 0.05) -> Self:
        """Multiply the last weights by `factor`, so that the network starts with outputs near 0."""
        last_weights = self.parameters[-2]  # the biases come after them
        last_weights *= factor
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
        parameters: list[Array] = []
        for layer in self.layers:
            parameters += layer.parameters
        return parameters

    @property
    def gradients(self) -> list[Array]:
        gradients: list[Array] = []
        for layer in self.layers:
            gradients += layer.gradients
        return gradients

    def __repr__(self) -> str:
        names = []
        for layer in self.layers:
            if isinstance(layer, Dense):
                n_inputs, n_outputs = layer.parameters[0].shape
                names.append(f"{n_inputs} -> {n_outputs}")
            else:
                names.append(type(layer).__name__)
        n_parameters = sum(array.size for array in self.parameters)
        return f"Network({', '.join(names)}): {n_parameters:,} parameters"
