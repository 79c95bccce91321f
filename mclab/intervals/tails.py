"""The expected shortfall: the mean of the outcomes beyond a quantile.

We use the formula of Rockafellar and Uryasev (2000): the quantile, plus the mean excess over it,
divided by the tail's share. It is right even when outcomes tie at the quantile. A small error in
the quantile leaves it almost unchanged, so it can be treated as the mean of independent terms.
Those terms are very skewed, so they get Hall's interval.
"""

import math

import numpy as np

from mclab.intervals.skew import hall_interval
from mclab.workshop.samples import Array, check_tail, mean_and_sd


def tail_mean(
    values: Array, q: float, level: float, upper: bool
) -> tuple[float, float, float, float]:
    """The mean of the tail, its standard error, and the two ends of its interval."""
    quantile = np.quantile(values, q, method="inverted_cdf")
    if upper:
        share = 1 - q
        excess = np.maximum(values - quantile, 0)
    else:
        share = q
        excess = np.minimum(values - quantile, 0)
    check_tail(len(values), share)

    terms = quantile + excess / share
    mean, sd = mean_and_sd(terms)
    stderr = sd / math.sqrt(len(terms))
    low, high = hall_interval(terms, level)
    return mean, stderr, low, high
