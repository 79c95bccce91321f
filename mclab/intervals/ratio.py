"""An interval for one mean over another, from pairs (x, y), by Fieller's method (1954).

If r is the true ratio, then x - r y has a true mean of zero. So the interval holds every r for
which the mean of x - r y is within a few standard errors of zero. "A few" is Student's t, or
Hall's critical value on the side where skew makes that larger.
"""

import math

import numpy as np

from mclab.intervals import ties
from mclab.intervals.critical import t_score
from mclab.intervals.skew import hall_scores
from mclab.workshop.samples import Array, mean_and_sd


def ratio_interval(x: Array, y: Array, level: float) -> tuple[float, float, float]:
    """The standard error of mean(x) / mean(y), and the two ends of its interval."""
    x, y = x / y.mean(), y / y.mean()  # the same ratio, with a denominator of 1
    n = len(x)
    _, residual_sd = mean_and_sd(_residuals(x, y))
    stderr = residual_sd / math.sqrt(n)  # by the delta method

    usual_ratio, excess = _excess_over_usual(x, y)
    if not excess.any():  # nothing shows how far a rare pair might stray
        return 0.0, -math.inf, math.inf
    if ties.are_mostly_equal(excess):
        # As for a mean, imagine one more of the rare pairs on each side.
        step = ties.typical_step(excess)
        x = np.append(x, [usual_ratio - step, usual_ratio + step])
        y = np.append(y, [1, 1])

    t = t_score(level, n - 1)
    down, up = hall_scores(_residuals(x, y), level)
    low, _ = fieller_interval(x, y, max(t, down))
    _, high = fieller_interval(x, y, max(t, up))
    return stderr, low, high


def fieller_interval(x: Array, y: Array, t: float) -> tuple[float, float]:
    """The ratios r for which the mean of x - r y is within `t` standard errors of zero."""
    ratio = x.mean() / y.mean()
    covariance = np.cov(_residuals(x, y), y) / len(x)  # of the two means

    # With r = ratio + d, the ends solve a d^2 + 2 b d - c = 0.
    a = y.mean() ** 2 - t**2 * covariance[1, 1]
    b = t**2 * covariance[0, 1]
    c = t**2 * covariance[0, 0]
    if a <= 0:  # the true denominator could be zero
        return -math.inf, math.inf
    root = math.sqrt(b**2 + a * c)
    return float(ratio - (b + root) / a), float(ratio - (b - root) / a)


def _residuals(x: Array, y: Array) -> Array:
    ratio = x.mean() / y.mean()
    return np.asarray(x - ratio * y)


def _excess_over_usual(x: Array, y: Array) -> tuple[float, Array]:
    """The median of the pairs' own ratios, and how far each x is above that multiple of its y."""
    has_ratio = y != 0
    usual_ratio = float(np.median(x[has_ratio] / y[has_ratio]))
    excess = x - usual_ratio * y
    is_rounding = np.abs(excess) <= 1e-14 * np.abs(x)
    excess[is_rounding] = 0
    is_informative = has_ratio | (x != 0)  # a pair of zeros says nothing about the ratio
    return usual_ratio, excess[is_informative]
