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
        return f"{type(self).__name__.lower()}({', '.join(f'{x:.4g}' for x in astuple(self))})"

    @property
    def typical(self) -> float:
        """The one number that a planner would write down: the mode, the mean or the middle."""
        stated = getattr(self, "mode", getattr(self, "mean", None))
        return float(self.quantile(np.array([0.5]))[0] if stated is None else stated)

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
        return (self.mode - self.low) / (self.high - self.low) if self.high > self.low else 0.5


class Triangular(_ThreePoint):
    """Most likely near `mode`, falling in straight lines to `low` and `high`."""

    def quantile(self, u: Days) -> Days:
        peak = self._peak
        share = np.where(u < peak, np.sqrt(u * peak), 1 - np.sqrt((1 - u) * (1 - peak)))
        return self.low + (self.high - self.low) * share

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        return self.low + (self.high - self.low) * rng.triangular(0, self._peak, 1, n)


class Pert(_ThreePoint):
    """A smooth hump from `low` to `high`, whose mean is (low + 4 mode + high) / 6."""

    def quantile(self, u: Days) -> Days:
        share: Days = betaincinv(1 + 4 * self._peak, 5 - 4 * self._peak, u)
        return self.low + (self.high - self.low) * share

    def sample(self, n: int, rng: np.random.Generator) -> Days:
        share = rng.beta(1 + 4 * self._peak, 5 - 4 * self._peak, n)
        return self.low + (self.high - self.low) * share


@dataclass(frozen=True)
class Normal(Duration):
    """A bell curve, cut off at zero because no task takes negative time.

    One so wide that this would move its mean is refused: that calls for a `Lognormal`.
    """

    mean: float
    sd: float

    def __post_init__(self) -> None:
        check_normal(self.mean, self.sd)

    def quantile(self, u: Days) -> Days:
        kept = ndtr(self.mean / self.sd) if self.sd else 1  # the share of the bell above zero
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
        variance = math.log1p((self.sd / self.mean) ** 2)
        z: Days = ndtri(np.maximum(u, 1e-300))
        return self.mean * np.exp(math.sqrt(variance) * z - variance / 2)


@dataclass(frozen=True)
class Percentiles(Duration):
    """A bell curve, stretched to pass through each pair of a percentile and its days.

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
        z, knots = ndtri(np.maximum(u, 1e-300)), ndtri(percents / 100)
        slopes = np.diff(days) / np.diff(knots)
        above, below = np.maximum(z - knots[-1], 0), np.minimum(z - knots[0], 0)
        shrink = np.exp(slopes[0] * below / (days[0] or 1))  # so that it never goes below zero
        stretched: Days = np.interp(z, knots, days) * shrink + slopes[-1] * above
        return stretched
