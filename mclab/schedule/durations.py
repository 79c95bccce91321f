"""How long a task may take, in days.

Each distribution can `sample` days directly, or turn uniform numbers into days with `quantile`.
"""

import math
from dataclasses import astuple, dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtr, ndtri

from mclab.schedule._guards import check_days, check_normal, check_percentiles

Days: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True)
class Duration:
    """What all the distributions share."""

    def __post_init__(self) -> None:
        check_days(*vars(self).values(), in_order=hasattr(self, "low"))

    def __str__(self) -> str:
        name = type(self).__name__.lower()
        numbers = [f"{x:.4g}" for x in astuple(self)]
        return f"{name}({', '.join(numbers)})"

    @property
    def typical(self) -> float:
        """The one number that a planner would write down: the mode, the mean or the middle."""
        for name in ("mode", "mean"):
            if hasattr(self, name):
                return float(getattr(self, name))
        (median,) = self.quantile(np.array([0.5]))
        return float(median)

    def quantile(self, u: Days) -> Days:
        """The durations that the task stays below with chances `u`."""
        raise NotImplementedError

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        """`n` independent durations."""
        return self.quantile(rng.random(n))


@dataclass(frozen=True)
class Fixed(Duration):
    """Always the same."""

    days: float

    def quantile(self, u: Days) -> Days:
        return np.full(np.shape(u), float(self.days))


@dataclass(frozen=True)
class Uniform(Duration):
    """Anything from `low` to `high`, all equally likely."""

    low: float
    high: float

    def quantile(self, u: Days) -> Days:
        return self.low + (self.high - self.low) * u


@dataclass(frozen=True)
class _ThreePoint(Duration):
    low: float
    mode: float
    high: float

    @property
    def _peak(self) -> float:
        """Where the mode lies, from 0 at `low` to 1 at `high`."""
        if self.high == self.low:
            return 0.5
        return (self.mode - self.low) / (self.high - self.low)

    def _stretched(self, share: Days) -> Days:
        """From a share between 0 and 1 to days between `low` and `high`."""
        return self.low + (self.high - self.low) * share


class Triangular(_ThreePoint):
    """Most likely near `mode`, falling in straight lines to `low` and `high`."""

    def quantile(self, u: Days) -> Days:
        peak = self._peak
        rising = np.sqrt(u * peak)
        falling = 1 - np.sqrt((1 - u) * (1 - peak))
        return self._stretched(np.where(u < peak, rising, falling))

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        return self._stretched(rng.triangular(0, self._peak, 1, n))


class Pert(_ThreePoint):
    """PERT's beta distribution, from `low` to `high`, whose mean is (low + 4 mode + high) / 6."""

    @property
    def _shape(self) -> tuple[float, float]:
        """The beta distribution's two parameters."""
        return 1 + 4 * self._peak, 5 - 4 * self._peak

    def quantile(self, u: Days) -> Days:
        alpha, beta = self._shape
        return self._stretched(betaincinv(alpha, beta, u))

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        alpha, beta = self._shape
        return self._stretched(rng.beta(alpha, beta, n))


@dataclass(frozen=True)
class Normal(Duration):
    """A normal distribution, cut off at zero because no task takes negative time.

    One so wide that this would move its mean is refused: that calls for a `Lognormal`.
    """

    mean: float
    sd: float

    def __post_init__(self) -> None:
        check_normal(self.mean, self.sd)

    def quantile(self, u: Days) -> Days:
        kept = ndtr(self.mean / self.sd) if self.sd else 1  # the share of the normal above zero
        z: Days = -ndtri(kept * (1 - np.maximum(u, 1e-15)))
        return np.maximum(self.mean + self.sd * z, 0)

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        days = rng.normal(self.mean, self.sd, n)
        negative = np.flatnonzero(days < 0)
        days[negative] = self.quantile(rng.random(len(negative)))
        return days


@dataclass(frozen=True)
class Lognormal(Duration):
    """Never negative, with a long tail of overruns. `mean` and `sd` are in days."""

    mean: float
    sd: float

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mean == 0:
            raise ValueError("a lognormal duration needs a mean above 0")

    def quantile(self, u: Days) -> Days:
        variance = math.log1p((self.sd / self.mean) ** 2)  # of the logarithm
        z: Days = ndtri(np.maximum(u, 1e-300))
        return self.mean * np.exp(math.sqrt(variance) * z - variance / 2)


@dataclass(frozen=True)
class Percentiles(Duration):
    """A normal distribution, stretched to pass through each pair of a percentile and its days.

    >>> Percentiles(((10, 10), (50, 20), (90, 40))).quantile(np.array([0.1, 0.9, 0.99])).round()
    array([10., 40., 56.])
    """

    points: tuple[tuple[float, float], ...]

    def __post_init__(self) -> None:
        check_percentiles(self.points)

    def __str__(self) -> str:
        return ", ".join(f"P{percent:g} {days:.4g}" for percent, days in self.points)

    def quantile(self, u: Days) -> Days:
        percents, days = np.transpose(self.points)
        z = ndtri(np.maximum(u, 1e-300))  # ndtri is the standard normal's quantile function
        knots = ndtri(percents / 100)
        between_knots = np.interp(z, knots, days)
        slopes = np.diff(days) / np.diff(knots)

        # Past the last knot, it goes on in a straight line. Before the first, it shrinks
        # exponentially, so that it never goes below zero.
        above = np.maximum(z - knots[-1], 0)
        below = np.minimum(z - knots[0], 0)
        shrink = np.exp(slopes[0] * below / (days[0] or 1))
        stretched: Days = between_knots * shrink + slopes[-1] * above
        return stretched
