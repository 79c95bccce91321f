"""One small network, shared by every cell, with a policy head and a value head on top."""

import numpy as np

from mclab.learn.heads import Heads
from mclab.learn.network import Array, Network, ReLU
from mclab.workshop.arguments import Seed


class TwoHeads(Heads):
    """From `features`, a score for playing in each cell, and the position's value to the mover.

    `k` is the length of a winning line, and `width` is the number of neurons in a hidden layer. The
    trunk reads one cell at a time, always with the same weights, which makes it a 1 x 1
    convolution. The value head reads a summary of all the cells, so any size of board will do.
    """

    def __init__(self, k: int, width: int = 32, rng: Seed = None) -> None:
        rng = np.random.default_rng(rng)
        n_features = 4 * k + 1
        self.trunk = Network.random([n_features, width, width], rng, last=ReLU)
        self.policy_head = Network.random([width, 1], rng).shrink_last_layer()
        self.value_head = Network.random([2 * width, width, 1], rng).shrink_last_layer()
        self.parts = {"trunk": self.trunk, "policy": self.policy_head, "value": self.value_head}

    def forward(self, x: Array) -> tuple[Array, Array]:
        n_cells = x.shape[1]
        # With the cells as the first axis, pooling over them is several times as quick.
        by_cell = x.swapaxes(0, 1).astype(np.float32, order="C")
        self._hidden = self.trunk(by_cell / 2)  # [cell, position, channel]

        scores_by_cell = self.policy_head(self._hidden)[..., 0]
        is_empty = x[..., -1] > 0
        scores = np.where(is_empty, scores_by_cell.T, -1e9)  # a full cell gets no chance

        # Global pooling: the maximum, and the mean, of each channel over the board.
        self._maximum = self._hidden.max(axis=0)
        mean = self._hidden.sum(axis=0) / n_cells
        pooled = np.concatenate([self._maximum, mean], axis=1)
        return scores, self.value_head(pooled)

    def backpropagate(self, score_gradient: Array, value_gradient: Array) -> None:
        """The trunk feeds both heads, so its gradient is the sum of what comes back from each."""
        n_cells = len(self._hidden)
        pooled_gradient = self.value_head.backward(value_gradient)
        maximum_gradient, mean_gradient = np.split(pooled_gradient, 2, axis=1)

        # A maximum's gradient is shared by the cells that reached it, and a mean's by all cells.
        is_maximum = (self._hidden == self._maximum).astype(pooled_gradient.dtype)
        from_maximum = is_maximum * (maximum_gradient / is_maximum.sum(axis=0))
        from_value = from_maximum + mean_gradient / n_cells

        from_policy = self.policy_head.backward(score_gradient.T[..., None])
        self.trunk.backward(from_value + from_policy)
