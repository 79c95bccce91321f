"""A value with its error bar.

The three estimates that the course leans on come first: a proportion, a mean and a quantile.
The others leave their arithmetic to a module of their own, in `mclab/intervals/`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from mclab.intervals import chains, ratio, scores, tails, ties
from mclab.intervals.critical import binomial_quantile, t_score, tail_chance, z_score
from mclab.markov import effective_size, r_hat
from mclab.workshop import samples as guard
from mclab.workshop.arguments import as_count
from mclab.workshop.digits import as_precise_as
from mclab.workshop.samples import Array, Chains, Samples, mean_and_sd

__all__ = ["Estimate", "z_score"]


@dataclass(frozen=True, repr=False)
class Estimate:
    """A `value` found from `n` samples, its standard error, and an interval `low` to `high`.

    This is a confidence interval: it comes from a method that catches the truth in a share
    `level` of all runs. An end is infinite if the samples can't show where it lies.

    >>> red = Estimate.of_proportion(60, 100)
    >>> red
    0.600 (95% interval 0.502 to 0.691, n = 100)
    >>> red.covers(0.5)
    False

    `float`, `round` and f-strings use its value. For arithmetic, write `.value`.

    >>> f"{red:.0%}", round(red, 1)
    ('60%', 0.6)
    """

    value: float
    stderr: float
    low: float
    high: float
    n: int
    level: float = 0.95

    def __post_init__(self) -> None:
        guard.check_error_bar(self.stderr, self.low, self.high)

    @classmethod
    def of_proportion(cls, hits: int, n: int, level: float = 0.95) -> Self:
        """The share of `n` independent trials that were `hits`, with Wilson's interval (1927).

        With no hits or no misses `stderr` is zero, but the interval keeps an honest width.

        >>> Estimate.of_proportion(0, 50)
        0.000 (95% interval 0.000 to 0.071, n = 50)
        """
        hits, n = guard.as_hits(hits, n)
        share = hits / n
        stderr = math.sqrt(share * (1 - share) / n)
        low, high = wilson_interval(share, n, z_score(level))
        return cls(share, stderr, low, high, n, level)

    @classmethod
    def of_mean(cls, samples: Samples, level: float = 0.95) -> Self:
        """The mean of independent `samples`, with Student's t interval.

        Two kinds of samples need another interval. True and False are hits and misses, and get a
        proportion's. If over half of the numbers are equal, the interval is widened to allow for
        the rare ones: see `intervals/ties.py`.

        >>> Estimate.of_mean([9, 11, 10, 12, 8])
        10.0 (95% interval 8.0 to 12.0, n = 5)
        """
        sample = guard.as_sample(samples)
        values = sample.values
        n = len(values)
        if sample.is_true_or_false:
            hits = int(values.sum())
            return cls.of_proportion(hits, n, level)

        guard.warn_if_few_differ(values)
        mean, sd = mean_and_sd(values)
        stderr = sd / math.sqrt(n)
        t = t_score(level, n - 1)
        low, high = mean - t * stderr, mean + t * stderr
        if ties.are_mostly_equal(values):
            low, high = ties.widened(low, high, sample, n, t)
        return cls(mean, stderr, low, high, n, level)

    @classmethod
    def with_error(
        cls, value: float, stderr: float, n: int, freedom: float, level: float = 0.95
    ) -> Self:
        """Student's t interval around a `value` from `n` samples, whose `stderr` you know.

        `freedom` is the degrees of freedom of that standard error. For a mean, it is n - 1.
        """
        margin = t_score(level, freedom) * stderr
        return cls(value, stderr, value - margin, value + margin, n, level)

    @classmethod
    def of_quantile(
        cls, samples: Chains, q: float, level: float = 0.95, *, chain: bool = False
    ) -> Self:
        """The value that a share `q` of outcomes stay below.

        The interval runs between two of the sorted samples, which are called order statistics.
        With `chain=True` the samples may depend on each other, and are given as for `of_chain`.

        >>> Estimate.of_quantile(range(1, 101), 0.8)
        80.2 (95% interval 72.0 to 89.0, n = 100)
        """
        q = guard.as_share(q, "q", "0.8 for P80")
        if chain:
            values = guard.as_chains(samples)
            value = float(np.quantile(values, q))
            effective_n = effective_size(chains.are_below(values, value))
            guard.warn_if_unsettled(values, r_hat(values), effective_n)
            low, high = chains.quantile_interval(values, q, level)
        else:
            values = guard.as_samples(samples)
            value = float(np.quantile(values, q))
            low, high = order_statistic_interval(values, q, level)
        # A quantile has no simple standard error, so we work back from the interval's width.
        stderr = (high - low) / (2 * z_score(level))
        return cls(value, stderr, low, high, values.size, level)

    @classmethod
    def of_difference(cls, a: "Estimate", b: "Estimate") -> Self:
        """`a` minus `b`, from separate samples. For paired samples, use `of_mean(x - y)`.

        Independent errors add like the sides of a right-angled triangle. Each end is found by
        itself, so that lopsided intervals work too. This is Newcombe's method (1998).

        >>> Estimate.of_difference(Estimate.of_proportion(56, 70), Estimate.of_proportion(48, 80))
        0.20 (95% interval 0.05 to 0.33, n = 150)
        """
        are_estimates = isinstance(a, Estimate) and isinstance(b, Estimate)
        if not are_estimates or a.level != b.level:
            raise ValueError("Give two Estimates, such as Estimate.of_mean(x), of the same level.")
        value = a.value - b.value
        stderr = math.hypot(a.stderr, b.stderr)
        # The difference is lowest when a is low and b is high, and highest the other way round.
        low = value - math.hypot(a.value - a.low, b.high - b.value)
        high = value + math.hypot(a.high - a.value, b.value - b.low)
        return cls(value, stderr, low, high, a.n + b.n, a.level)

    @classmethod
    def of_chain(cls, samples: Chains, level: float = 0.95) -> Self:
        """The mean of draws that depend on those before: one chain, or a row for each chain.

        A DataFrame has a column for each chain. This is `of_mean`, with the effective sample
        size in place of the number of draws. It warns if the chains disagree, or are too short.

        >>> rolls = np.random.default_rng(0).integers(1, 7, 1_000)
        >>> Estimate.of_chain(np.repeat(rolls, 50))  # 50 copies of each roll add nothing
        3.60 (95% interval 3.50 to 3.70, n = 50,000)
        """
        sample = guard.as_chain_sample(samples)
        values = sample.values
        effective_n = effective_size(values)
        guard.warn_if_unsettled(values, r_hat(values), effective_n)

        mean, sd = mean_and_sd(values)
        stderr = sd / math.sqrt(effective_n)
        t = t_score(level, max(effective_n - 1, 1))
        low, high = mean - t * stderr, mean + t * stderr
        if sample.is_true_or_false:
            low, high = wilson_interval(mean, effective_n, t)
        elif ties.are_mostly_equal(values):
            low, high = ties.widened(low, high, sample, effective_n, t)
        return cls(mean, stderr, low, high, values.size, level)

    @classmethod
    def of_tail_mean(
        cls, samples: Samples, q: float, level: float = 0.95, *, upper: bool = False
    ) -> Self:
        """The mean of the outcomes below the quantile `q`, or with `upper` of those above it.

        This is the expected shortfall. Its interval allows for not knowing where the tail begins,
        which `of_mean` of the worst samples does not. See `intervals/tails.py`.

        >>> round(Estimate.of_tail_mean(range(1, 1_001), 0.95, upper=True), 1)
        975.5
        """
        values = guard.as_samples(samples)
        quantile = cls.of_quantile(values, q, level)
        mean, stderr, low, high = tails.tail_mean(values, q, level, upper)
        if stderr == 0:  # the whole tail is one value, so all we know is where the tail begins
            low, high = (quantile.low, math.inf) if upper else (-math.inf, quantile.high)
        return cls(mean, stderr, low, high, len(values), level)

    @classmethod
    def of_ratio(cls, numerators: Samples, denominators: Samples, level: float = 0.95) -> Self:
        """The mean of the `numerators` over the mean of the `denominators`, from independent pairs.

        The interval has no ends if the true denominator could be zero, or if every pair has the
        same ratio. See `intervals/ratio.py`.

        >>> round(Estimate.of_ratio([30, 10, 25, 15], [12, 8, 11, 9]), 1)
        2.0
        """
        x, y = guard.as_pairs(numerators, denominators)
        value = float(x.mean() / y.mean())
        stderr, low, high = ratio.ratio_interval(x, y, level)
        return cls(value, stderr, low, high, len(x), level)

    @classmethod
    def of_score(cls, wins: int, draws: int, losses: int, level: float = 0.95) -> Self:
        """The mean score of some games, where a win is 1, a draw 1/2 and a loss 0.

        Even if all were won, or all drawn, the interval leaves some doubt. See
        `intervals/scores.py`.

        >>> Estimate.of_score(200, 0, 0)
        1.000 (95% interval 0.977 to 1.000, n = 200)
        """
        wins = as_count(wins, "wins", least=0)
        draws = as_count(draws, "draws", least=0)
        losses = as_count(losses, "losses", least=0)
        return cls.of_sets({(1, 1): wins, (0.5, 1): draws, (0, 1): losses}, level)

    @classmethod
    def of_sets(cls, counts: Mapping[tuple[float, int], int], level: float = 0.95) -> Self:
        """`of_score`, for games that come in sets, such as two with the same opening.

        `counts` says how many sets had each (points, games). So {(1.5, 2): 30} means 30 pairs of
        games, each with one win and one draw.
        """
        n = scores.count_games(counts)
        mean, stderr, low, high = scores.score_interval(counts, n, z_score(level))
        return cls(mean, stderr, low, high, n, level)

    def scaled(self, factor: float, shift: float = 0.0) -> Self:
        """The estimate of `factor` times this quantity, plus `shift`."""
        if factor == 0:  # 0 times an infinite end is not a number
            return type(self)(shift, 0.0, shift, shift, self.n, self.level)
        value = factor * self.value + shift
        stderr = abs(factor) * self.stderr
        low = factor * self.low + shift
        high = factor * self.high + shift
        if factor < 0:
            low, high = high, low
        return type(self)(value, stderr, low, high, self.n, self.level)

    def covers(self, truth: float) -> bool:
        """Whether the interval holds `truth`."""
        return bool(self.low <= truth <= self.high)

    def rounded(self, x: float) -> str:
        """`x` as text, as far as the second digit of the error bar: later digits are noise."""
        return as_precise_as(x, self.low, self.high)

    def __float__(self) -> float:
        return self.value

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        value = self.rounded(self.value)
        ends = f"{self.rounded(self.low)} to {self.rounded(self.high)}"
        return f"{value} ({100 * self.level:g}% interval {ends}, n = {self.n:,})"


def wilson_interval(share: float, n: float, z: float) -> tuple[float, float]:
    """The true shares p from which the `share` that we saw is at most `z` standard errors away.

    The ends solve (share - p)^2 = z^2 p (1 - p) / n, which is a quadratic equation in p.
    """
    centre = (n * share + z**2 / 2) / (n + z**2)
    root = math.sqrt(n * share * (1 - share) + z**2 / 4)
    margin = z * root / (n + z**2)
    # With no hits or no misses, one end is exactly 0 or 1. Rounding must not move it.
    low = 0.0 if share == 0 else centre - margin
    high = 1.0 if share == 1 else centre + margin
    return low, high


def order_statistic_interval(values: Array, q: float, level: float) -> tuple[float, float]:
    """Two of the sorted `values` that enclose the true quantile `q`.

    Each sample falls below the true quantile with chance q, so the number that do is binomial.
    If exactly k do, the quantile lies between the k-th smallest sample and the next one.
    """
    n = len(values)
    tail = tail_chance(level)
    fewest_below = binomial_quantile(tail, n, q)
    most_below = binomial_quantile(1 - tail, n, q)

    # With an infinity at each end, ordered[k] is the k-th smallest sample.
    ordered = np.concatenate([[-math.inf], np.sort(values), [math.inf]])
    return float(ordered[fewest_below]), float(ordered[most_below + 1])
