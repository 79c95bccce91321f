"""The Ising magnet of lesson 13: a square grid of spins, +1 or -1, whose edges wrap round."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mclab._worlds import as_positive, as_spins
from mclab.workshop.arguments import Seed

CRITICAL = 2 / math.log(1 + math.sqrt(2))
"""The temperature above which an endless grid is not magnetic."""


def energy(grids: ArrayLike) -> NDArray[np.float64]:
    """The energy per spin of a grid, or of each of many: -1 for a pair that agrees, else +1.

    >>> float(energy(np.ones((4, 4))))
    -2.0
    """
    spins = as_spins(grids)
    pairs = spins * (np.roll(spins, 1, axis=-1) + np.roll(spins, 1, axis=-2))
    return np.asarray(-pairs.mean(axis=(-2, -1)))


def sweep(spins: ArrayLike, temperature: float, rng: Seed = None) -> NDArray[np.int8]:
    """The grid after every spin has been drawn afresh, given its neighbours: Gibbs sampling.

    The black squares of a chessboard have only white neighbours, so they can all go at once.
    """
    grid, rng = as_spins(spins, chessboard=True), np.random.default_rng(rng)
    temperature = as_positive(temperature, "temperature")
    chance_up = (1 + np.tanh(np.arange(-4, 5) / temperature)) / 2  # for each sum of neighbours
    black, luck = np.indices(grid.shape).sum(axis=0) % 2 == 0, rng.random(grid.shape)
    rows, columns = map(np.arange, grid.shape)
    for squares in [black, ~black]:
        around = grid.take(rows - 1, 0) + grid.take(rows + 1, 0, mode="wrap")
        around += grid.take(columns - 1, 1) + grid.take(columns + 1, 1, mode="wrap")
        np.copyto(grid, np.where(luck < chance_up.take(around + 4), 1, -1), where=squares)
    return grid


def endless_magnetisation(temperature: float) -> float:
    """The exact size of the mean spin on an endless grid, by Onsager's and Yang's formula."""
    if as_positive(temperature, "temperature") >= CRITICAL:
        return 0.0
    return float((1 - math.sinh(min(2 / temperature, 100)) ** -4) ** (1 / 8))
