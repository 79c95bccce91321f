"""A convolution: one small network, applied to every patch of a board (LeCun and others, 1989).

The same weights serve everywhere, so a pattern that is learned in one place is known in every
place. The numbers that a cell holds are called its channels. Arrays here are laid out by
[cell, position, channel], where a position is one of the boards in a batch.
"""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from mclab.learn.network import Array, LeakyReLU, Network, ReLU
from mclab.workshop.arguments import Seed

Shape: TypeAlias = list[tuple[int, int]]
"""For each cell of a patch, how far down and how far across it lies from the first."""

HIDDEN = 32  # the neurons in a small network
OUTPUT_SCALE = 0.25  # shrinks the sum, since a cell may lie in a dozen patches


def patches(rows: int, columns: int, shapes: list[Shape]) -> Array:
    """The cells under each of `shapes`, in every place where it fits on the board.

    >>> patches(2, 3, [[(0, 0), (1, 1)]]).tolist()
    [[0, 4], [1, 5]]
    """
    found = []
    for shape in shapes:
        for first_row, first_column in np.ndindex(rows, columns):
            cells = []
            for down, across in shape:
                row = first_row + down
                column = first_column + across
                if 0 <= row < rows and 0 <= column < columns:
                    cells.append(row * columns + column)
            if len(cells) == len(shape):
                found.append(cells)
    return np.array(found)


def small_network(
    n_inputs: int, n_outputs: int, rng: Seed, activation: type[ReLU] = LeakyReLU
) -> Network:
    """A network with one hidden layer."""
    return Network.random([n_inputs, HIDDEN, n_outputs], rng, hidden=activation)


class Convolution:
    """A layer that takes `in_channels` numbers for each cell, and gives `out_channels`.

    It works in three steps. `_gather` puts the channels of each patch's cells side by side. The
    small `network` reads that row, and gives some channels for each cell of the patch. Then
    `_scatter_add` adds up, for each cell, what it got from all the patches that it lies in.
    """

    def __init__(
        self,
        patches: Array,
        n_cells: int,
        in_channels: int,
        out_channels: int,
        rng: Seed,
        activation: type[ReLU] = LeakyReLU,
    ) -> None:
        self.patches = patches  # by [patch, place in the patch], a cell
        self.n_patches, self.patch_size = patches.shape

        # The network is also told each patch's shape, one-hot: which way a run points may matter.
        offsets = patches - patches[:, :1]
        shapes, shape_of_patch = np.unique(offsets, axis=0, return_inverse=True)
        self._n_shapes = len(shapes)
        one_hot = np.eye(self._n_shapes, dtype=np.float32)
        self._shape_codes = one_hot[shape_of_patch.reshape(-1, 1)]

        n_inputs = self._n_shapes + self.patch_size * in_channels
        n_outputs = self.patch_size * out_channels
        self.network = small_network(n_inputs, n_outputs, rng, activation)
        self.network.shrink_last_layer(0.25)

        # By [cell, place in a patch], 1 if that cell lies there. A sparse matrix skips the zeros.
        lies_there = np.equal.outer(range(n_cells), patches.ravel())
        self._membership = csr_array(lies_there, dtype=np.float32)

    def __call__(self, x: Array) -> Array:
        n_positions = x.shape[1]
        shape_codes = self._shape_codes.repeat(n_positions, axis=1)
        inputs = np.concatenate([shape_codes, self._gather(x)], axis=2)
        outputs = self.network(inputs)
        return OUTPUT_SCALE * self._scatter_add(outputs)

    def backward(self, upstream: Array) -> Array:
        """The gradient with respect to the input.

        Gathering and scatter-adding are linear maps, and each is the transpose of the other. A
        gradient goes back through a linear map by its transpose, so here the two change places.
        """
        output_gradient = self._gather(OUTPUT_SCALE * upstream)
        input_gradient = self.network.backward(output_gradient)
        without_shape_codes = input_gradient[..., self._n_shapes :]
        return self._scatter_add(without_shape_codes)

    def _gather(self, x: Array) -> Array:
        """From [cell, position, channel] to [patch, position, the channels of all its cells]."""
        n_positions = x.shape[1]
        by_place = x[self.patches]  # [patch, place, position, channel]
        by_position = by_place.swapaxes(1, 2)  # [patch, position, place, channel]
        return by_position.reshape(self.n_patches, n_positions, -1)

    def _scatter_add(self, x: Array) -> Array:
        """From [patch, position, the channels of all its cells] to [cell, position, channel]."""
        n_positions = x.shape[1]
        by_position = x.reshape(self.n_patches, n_positions, self.patch_size, -1)
        by_place = by_position.swapaxes(1, 2)
        row_for_each_place = by_place.reshape(self.patches.size, -1)
        totals: Array = self._membership @ row_for_each_place
        return totals.reshape(len(totals), n_positions, -1)
