"""Error bars for the mean return of some games."""

import math
import statistics
import warnings
from collections.abc import Sequence
from dataclasses import replace

from mclab.estimate import Estimate


def exactly(value: float, n: int) -> Estimate:
    """A result that would be the same in any run, so that its interval has no width."""
    return Estimate(value, 0, value, value, n)


def mean_of_returns(returns: Sequence[float]) -> Estimate:
    """`Estimate.of_mean`, without its warning that the samples are all or nearly all alike.

    Many games nearly always end with the same score. That warning's advice is for someone who
    collects the samples, which whoever plays a match does not.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        return Estimate.of_mean(returns)


def stratified_mean(
    value: float, n: int, samples: Sequence[Sequence[float]], weights: Sequence[float]
) -> Estimate:
    """An interval around `value`, an agent's mean return in `n` games against several opponents.

    There is a list of `samples` for each match, and its weight is its share of the games. This is
    stratified sampling. Opponents differ, but they would differ alike in any run, so only the
    spread within each match counts as error.
    """
    if all(len(set(sample)) == 1 for sample in samples):  # nothing shows how far they can vary
        return Estimate(value, math.inf, -math.inf, math.inf, n)
    shortest = min(len(sample) for sample in samples)
    if len(samples) == 1 or shortest == 1:  # one sample alone has no variance
        return _pooled_mean(value, n, samples, sum(weights))

    variances = []  # what each match adds to the variance of the mean
    for weight, sample in zip(weights, samples, strict=True):
        variances.append(weight**2 * statistics.variance(sample) / len(sample))
    total = sum(variances)

    # The degrees of freedom are those of Satterthwaite (1946) and Welch (1947).
    terms = []
    for variance, sample in zip(variances, samples, strict=True):
        terms.append((variance / total) ** 2 / (len(sample) - 1))
    freedom = 1 / sum(terms)
    return Estimate.with_error(value, math.sqrt(total), n, freedom)


def _pooled_mean(
    value: float, n: int, samples: Sequence[Sequence[float]], weight: float
) -> Estimate:
    """The interval of all the samples as one list, scaled by their `weight`, around `value`."""
    together: list[float] = []
    for sample in samples:
        together.extend(sample)
    pooled = mean_of_returns(together)
    shift = value - weight * pooled.value
    return replace(pooled.scaled(weight, shift), value=value, n=n)
