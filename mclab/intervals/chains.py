"""An interval for a quantile of dependent draws, by Woodruff's method (1952) with batch means.

The share of draws below the quantile is a mean, so we find an interval for that share first. The
quantiles at its two ends are the ends of the interval that we want. For the share's standard
error, we cut the draws into a few long batches, which are nearly independent of each other.
"""

import math

import numpy as np
from numpy.typing import NDArray

from mclab.intervals.critical import t_score
from mclab.workshop.samples import Array

BATCHES = 10


def are_below(chains: Array, quantile: float) -> NDArray[np.bool_]:
    """Which draws are at or below `quantile`. If that would be all of them, ties are left out."""
    if quantile < chains.max():
        return chains <= quantile
    return chains < quantile


def quantile_interval(chains: Array, q: float, level: float) -> tuple[float, float]:
    """The ends of the interval for the quantile `q`. An end is open if it is beyond the draws."""
    if np.ptp(chains) == 0:
        return -math.inf, math.inf
    below = are_below(chains, np.quantile(chains, q)).ravel()
    batches = np.array_split(below, min(BATCHES, len(below)))
    shares = [batch.mean() for batch in batches]
    stderr = np.std(shares, ddof=1) / math.sqrt(len(batches))
    margin = t_score(level, len(batches) - 1) * stderr

    low, high = -math.inf, math.inf
    if q - margin > 0:
        low = float(np.quantile(chains, q - margin))
    if q + margin < 1:
        high = float(np.quantile(chains, q + margin))
    return low, high
