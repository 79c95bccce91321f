"""An interval for a mean, when most of the samples are equal.

Student's interval fails here, because the few samples that differ say too little about the
variance. Suppose that 99 differences are 0 and one is +1. The next could as well be -1. So we
imagine two more samples, one on each side of the common value. For differences of 0, +1 and -1,
this is the adjusted Wald interval for paired proportions, of Bonett and Price (2012), with
Student's t as its critical value.
"""

import math

import numpy as np

from mclab.workshop.samples import Array, Sample


def are_mostly_equal(values: Array) -> bool:
    """Whether over half of the values are the same number."""
    is_common = values == np.median(values)
    return bool(is_common.mean() > 0.5)


def typical_step(values: Array) -> float:
    """How far the rare values lie from the common one, as a root mean square. 0 if none do."""
    distances = np.abs(values - np.median(values))
    largest = distances.max()
    if largest == 0:
        return 0.0
    shrunk = distances[distances > 0] / largest  # so that no square overflows
    return float(largest * np.sqrt(np.mean(shrunk**2)))


def widened(low: float, high: float, sample: Sample, n: float, t: float) -> tuple[float, float]:
    """The interval from `low` to `high`, widened where it must be to hold the adjusted one."""
    adjusted_low, adjusted_high = adjusted_wald(sample, n, t)
    return min(low, adjusted_low), max(high, adjusted_high)


def adjusted_wald(sample: Sample, n: float, t: float) -> tuple[float, float]:
    """The ends of the interval, for an effective sample size `n` and a critical value `t`.

    If all the samples are equal, they say nothing about the size of a rare value, so the interval
    has no ends. But integers that are all 0, or all 1, are taken for counts, which step by 1.
    """
    values = sample.values
    step = 1.0 if sample.is_zero_or_one else typical_step(values)
    if step == 0:
        return -math.inf, math.inf
    common = float(np.median(values))
    steps = (values - common) / step

    # The imagined samples, +1 and -1, add 2 to the count and to the sum of squares.
    mean = n * float(np.mean(steps)) / (n + 2)
    mean_square = (n * float(np.mean(steps**2)) + 2) / (n + 2)
    variance = mean_square - mean**2
    margin = t * math.sqrt(variance / (n + 2))
    return common + step * (mean - margin), common + step * (mean + margin)
