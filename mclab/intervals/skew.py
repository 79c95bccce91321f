"""An interval for the mean of skewed samples, by Hall's transformation (1992).

If a distribution has a long tail on the right, samples that miss the tail have both a low mean
and a small standard error. So the t statistic is skewed too, and a symmetric interval is too
often below the truth. Hall found a cubic function of t that removes this skew.
"""

import math

import numpy as np

from mclab.intervals.critical import t_score
from mclab.workshop.samples import Array, mean_and_sd


def hall_interval(values: Array, level: float) -> tuple[float, float]:
    """The ends of the interval. They are open if all the values are equal."""
    mean, sd = mean_and_sd(values)
    if sd == 0:
        return -math.inf, math.inf
    stderr = sd / math.sqrt(len(values))
    down, up = hall_scores(values, level)
    return mean - down * stderr, mean + up * stderr


def hall_scores(values: Array, level: float) -> tuple[float, float]:
    """How many standard errors the interval reaches below the mean, and how many above it."""
    n = len(values)
    mean, sd = mean_and_sd(values)
    standardised = (values - mean) / sd
    skew_of_mean = float(np.mean(standardised**3)) / math.sqrt(n)
    t = t_score(level, n - 1)
    return _inverse_cubic(t, skew_of_mean), -_inverse_cubic(-t, skew_of_mean)


def _inverse_cubic(y: float, skew: float) -> float:
    """The t for which t + skew t^2 / 3 + skew^2 t^3 / 27 + skew / 6 equals y."""
    if abs(skew) < 1e-9:
        return y
    root = math.cbrt(1 + skew * (y - skew / 6))
    return 3 * (root - 1) / skew
