"""A boat in fog on the lake, for lesson 14: its log, and the exact answer to where it is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mclab import lake
from mclab._worlds import as_legs, as_positive
from mclab.workshop.arguments import Seed, as_count

DRIFT = 0.05
"""The standard deviation of a leg's error, east and north, in km."""
NOISE = 1.5
"""The standard deviation of a sounding's error, in metres."""
FREAK = 1e-9
"""The likelihood of a freak sounding, which says nothing of the depth. A perfect fit has 1."""
EAST, NORTH, WEST, SOUTH = (0.3, 0.0), (0.0, 0.3), (-0.3, 0.0), (0.0, -0.3)
"""One leg in each direction, in km east and km north."""


@dataclass(frozen=True)
class Log:
    """For each leg: the course steered, the sounding at its end, and where that really was."""

    courses: NDArray[np.float64]
    soundings: NDArray[np.float64]
    positions: NDArray[np.float64]

    def __getitem__(self, legs: slice) -> "Log":
        return Log(self.courses[legs], self.soundings[legs], self.positions[legs])

    def __add__(self, later: "Log") -> "Log":
        courses = np.concatenate([self.courses, later.courses])
        soundings = np.concatenate([self.soundings, later.soundings])
        positions = np.concatenate([self.positions, later.positions])
        return Log(courses, soundings, positions)


def sail(start: ArrayLike, courses: ArrayLike, rng: Seed = None, noise: float = NOISE) -> Log:
    """The log of a boat that steers `courses` from `start`. Soundings have this sd of `noise`."""
    rng = np.random.default_rng(rng)
    legs = as_legs(courses)
    moves = rng.normal(legs, DRIFT)
    positions = np.add(start, np.cumsum(moves, axis=0))
    east, north = positions.T
    soundings = rng.normal(lake.depth(east, north), noise)
    return Log(legs, soundings, positions)


def foggy_morning(rng: Seed = None) -> Log:
    """The voyage of lesson 14. Reading on is peeking."""
    return sail((2.2, 4.2), [EAST] * 6 + [NORTH] * 3 + [WEST] * 5, rng)


def after_a_tow(rng: Seed = None) -> Log:
    """The same voyage. Then the boat is put somewhere else, with no note in the log."""
    rng = np.random.default_rng(rng)
    return foggy_morning(rng) + sail((6.6, 7.8), [SOUTH] * 7 + [EAST] * 5, rng)


def mayday() -> Log:
    """The log of lesson 14's exercise, whose soundings have errors of 4 metres."""
    return sail((5.4, 6.3), [EAST] * 8 + [SOUTH] * 3, rng=0, noise=4)


@dataclass(frozen=True)
class Belief:
    """The chance that the boat is in each cell of a grid, whose middles are at `x`, `y`."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    chance: NDArray[np.float64]

    def mean(self, values: ArrayLike) -> float:
        """The average of a value for each cell, by chance. Of true and false, a probability."""
        return float(np.sum(self.chance * np.asarray(values)))


def grid_filter(log: Log, cells: int = 250, noise: float = NOISE) -> list[Belief]:
    """Where the boat may be after each sounding in the `log`, whose errors have an sd of `noise`.

    This is the Bayes filter, worked out on a grid of `cells` by `cells`. It has no sampling error.
    """
    cells = as_count(cells, "cells", least=100, most=2_000)  # larger cells would hide the drift
    legs = as_legs(log.courses, log.soundings)
    noise = as_positive(noise, "noise")
    middles = (np.arange(cells) + 0.5) * 10 / cells
    gaps = middles[:, np.newaxis] - middles  # from each row or column of cells to each other
    x, y = np.meshgrid(middles, middles)
    depth = lake.depth(x, y)

    chance = lake.is_water(x, y).astype(float)  # the prior: anywhere on the water
    beliefs = []
    for (east, north), sounding in zip(legs, log.soundings, strict=True):
        # Predict: move each cell's chance along the course, and blur it by the drift.
        eastward = _normal_density(gaps - east, DRIFT)
        northward = _normal_density(gaps - north, DRIFT)
        chance = northward @ chance @ eastward.T
        # Update: multiply by the likelihood of the sounding, and normalise.
        chance *= _normal_density(depth - sounding, noise) + FREAK
        chance /= chance.sum()
        beliefs.append(Belief(x, y, chance))
    return beliefs


def _normal_density(error: NDArray[np.float64], sd: float) -> NDArray[np.float64]:
    """Unnormalised: it is 1 where the error is 0."""
    exponent = (error / sd) ** 2 / 2
    # e to the -200 is far below any chance that matters. Smaller numbers are slow to multiply.
    return np.asarray(np.exp(-exponent.clip(max=200)))
