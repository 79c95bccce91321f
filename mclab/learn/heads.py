"""A network with two heads: a policy head that scores each move, and a value head.

The scores are logits, which softmax turns into priors. One network does both jobs, as in AlphaGo
Zero (Silver and others, 2017).
"""

import numpy as np

from mclab.learn import _guards as guard
from mclab.learn.network import Array, Dense, Network
from mclab.workshop.arguments import Seed


class Heads:
    """What `SelfPlay` needs of a network.

    A subclass has `parts`, which are saved, and writes `forward` and `backpropagate`. This class
    adds the value's activation.
    """

    parts: dict[str, Network]
    bounded = True  # whether tanh keeps the value between -1 and 1

    def forward(self, x: Array) -> tuple[Array, Array]:
        """The scores, and the values before their activation."""
        raise NotImplementedError

    def backpropagate(self, score_gradient: Array, value_gradient: Array) -> None:
        """Give each part its gradients, from those of the two outputs of `forward`."""
        raise NotImplementedError

    def __call__(self, x: Array) -> tuple[Array, Array]:
        """For each position: a row of scores, and a row that begins with its value to the mover."""
        scores, values = self.forward(x)
        if self.bounded:
            values = np.tanh(values)
        self._values = values
        return scores, values

    def backward(self, score_gradient: Array, value_gradient: Array) -> None:
        """Work out the `gradients`, from the loss's gradient with respect to the last outputs."""
        if self.bounded:
            tanh_slope = 1 - self._values**2
            value_gradient = value_gradient * tanh_slope
        self.backpropagate(score_gradient, value_gradient)

    @property
    def parameters(self) -> list[Array]:
        parameters = []
        for part in self.parts.values():
            parameters += part.parameters
        return parameters

    @property
    def gradients(self) -> list[Array]:
        gradients = []
        for part in self.parts.values():
            gradients += part.gradients
        return gradients

    def __repr__(self) -> str:
        lines = [f"{name:7} {part}" for name, part in self.parts.items()]
        return "\n".join(lines)


class DenseHeads(Heads):
    """An ordinary `network`, whose outputs are `n_moves` scores and then `n_values` values.

    By default it has two hidden layers of 128 neurons. Before it comes a layer that never learns,
    and standardises the features, going by those of some `typical` positions.
    """

    def __init__(
        self, typical: Array, n_moves: int, n_values: int, network: Network | None, rng: Seed
    ) -> None:
        self.n_moves = n_moves
        rows = typical.reshape(len(typical), -1)
        if network is None:
            sizes = [rows.shape[1], 128, 128, n_moves + n_values]
            network = Network.random(sizes, rng).shrink_last_layer()
        guard.require_outputs(network(rows), n_moves, n_values)

        sd = rows.std(axis=0, keepdims=True)
        scale = 1 / sd.clip(min=1)  # large features shrink, but small ones don't grow
        shift = -rows.mean(axis=0) * scale[0]
        # Kept as a layer, so that it is saved: its one row of weights scales, and its biases shift.
        scaling = Network([Dense(scale, shift)])
        self.parts = {"scaling": scaling, "network": network}

    def forward(self, x: Array) -> tuple[Array, Array]:
        scale, shift = self.parts["scaling"].parameters
        rows = x.reshape(len(x), -1)
        outputs = self.parts["network"](rows * scale + shift)
        scores = outputs[:, : self.n_moves]
        values = outputs[:, self.n_moves :]
        return scores, values

    def backpropagate(self, score_gradient: Array, value_gradient: Array) -> None:
        output_gradient = np.hstack([score_gradient, value_gradient])
        self.parts["network"].backward(output_gradient)

    @property
    def parameters(self) -> list[Array]:
        return self.parts["network"].parameters

    @property
    def gradients(self) -> list[Array]:
        return self.parts["network"].gradients
