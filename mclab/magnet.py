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
    left = np.roll(spins, 1, axis=-1)
    above = np.roll(spins, 1, axis=-2)
    agreement = spins * (left + above)  # this counts each pair of neighbours once
    return np.asarray(-agreement.mean(axis=(-2, -1)))


def sweep(spins: ArrayLike, temperature: float, rng: Seed = None) -> NDArray[np.int8]:
    """The grid after every one of its `spins` has been drawn afresh, given its neighbours.

    This is Gibbs sampling (Geman and Geman, 1984). The black squares of a chessboard have only
    white neighbours, so they can all be drawn at once, and then all the white ones.
    """
    grid = as_spins(spins, chessboard=True)
    temperature = as_positive(temperature, "temperature")
    rng = np.random.default_rng(rng)
    possible_sums = np.arange(-4, 5)  # of a spin's four neighbours
    chance_up = (1 + np.tanh(possible_sums / temperature)) / 2
    row, column = np.indices(grid.shape)
    black = (row + column) % 2 == 0
    uniforms = rng.random(grid.shape)

    for squares in [black, ~black]:
        places = _sum_of_neighbours(grid) + 4  # in `possible_sums`
        is_up = uniforms < chance_up.take(places)
        np.copyto(grid, np.where(is_up, 1, -1), where=squares)
    return grid


def _sum_of_neighbours(grid: NDArray[np.int8]) -> NDArray[np.int8]:
    total = np.zeros_like(grid)
    for axis, size in enumerate(grid.shape):
        places = np.arange(size)
        total += grid.take(places - 1, axis, mode="wrap")
        total += grid.take(places + 1, axis, mode="wrap")
    return total


def endless_magnetisation(temperature: float) -> float:
    """The exact size of the mean spin on an endless grid, by the formula of Yang (1952)."""
    if as_positive(temperature, "temperature") >= CRITICAL:
        return 0.0
    coupling = min(2 / temperature, 100)  # any more would overflow, and change nothing
    return float((1 - math.sinh(coupling) ** -4) ** (1 / 8))
