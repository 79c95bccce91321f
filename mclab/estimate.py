"""A value with its error bar."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Self, cast

import numpy as np
from scipy.special import bdtr, stdtrit

from mclab.markov import effective_size, r_hat
from mclab.workshop import samples as guard
from mclab.workshop.arguments import as_count
from mclab.workshop.samples import Array, Chains, Samples


@dataclass(frozen=True, repr=False)
class Estimate:
    """A `value` found from `n` samples, its standard error, and an interval `low` to `high`.

    The interval comes from a recipe that catches the truth in a share `level` of all runs.

    >>> red = Estimate.of_proportion(60, 100)
    >>> red
    0.600 (95% interval 0.502 to 0.691, n = 100)
    >>> red.covers(0.5)
    False

    Where a plain number is asked for, it stands for its value.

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
    def of_mean(cls, samples: Samples, level: float = 0.95) -> Self:
        """The mean of independent samples, with Student's t interval.

        Samples that are all 0 or 1 are hits and misses, and get a proportion's interval.
        It warns if all or nearly all of any others are alike.

        >>> Estimate.of_mean([9, 11, 10, 12, 8])
        10.0 (95% interval 8.0 to 12.0, n = 5)
        """
        values = guard.as_samples(samples)
        n = len(values)
        if guard.are_hits(values):
            return cls.of_proportion(int(values.sum()), n, level)
        guard.warn_if_alike(values)
        low, gap = float(values.min()), float(np.ptp(values))
        if gap and guard.are_alike(values) and guard.are_hits(hits := (values - low) / gap):
            return cls.of_mean(hits, level).scaled(gap, low)  # rare hits, in another unit
        mean, spread = mean_and_spread(values)
        return cls.with_error(mean, spread / math.sqrt(n), n, n - 1, level)

    @classmethod
    def of_chain(cls, samples: Chains, level: float = 0.95) -> Self:
        """The mean of draws that depend on those before: one chain, or a row for each chain.

        A DataFrame has a column for each. The error bar is that of as many independent samples
        as the draws are worth, their effective size. It warns if the chains disagree, or are too
        short to judge.

        >>> rolls = np.random.default_rng(0).integers(1, 7, 1_000)
        >>> Estimate.of_chain(np.repeat(rolls, 50))  # 50 copies of each roll add nothing
        3.60 (95% interval 3.50 to 3.70, n = 50,000)
        """
        chains = guard.as_chains(samples)
        worth, (mean, spread) = effective_size(chains), mean_and_spread(chains)
        guard.warn_if_unsettled(chains, r_hat(chains), worth)
        stderr, freedom = spread / math.sqrt(worth), max(worth - 1, 1)
        if guard.are_hits(chains):
            ends = _wilson(mean, worth, float(stdtrit(freedom, 1 - _tail(level))))
            return cls(mean, stderr, *ends, chains.size, level)
        return cls.with_error(mean, stderr, chains.size, freedom, level)

    @classmethod
    def with_error(
        cls, value: float, stderr: float, n: int, freedom: float, level: float = 0.95
    ) -> Self:
        """Student's t interval, for a standard error with `freedom` degrees of freedom."""
        margin = float(stdtrit(freedom, 1 - _tail(level))) * stderr
        return cls(value, stderr, value - margin, value + margin, n, level)

    @classmethod
    def of_proportion(cls, hits: int, n: int, level: float = 0.95) -> Self:
        """The share of `n` trials that were hits, with Wilson's interval.

        With no hits or no misses `stderr` is zero, but the interval keeps an honest width.

        >>> Estimate.of_proportion(0, 50)
        0.000 (95% interval 0.000 to 0.071, n = 50)
        """
        hits, n = guard.as_hits(hits, n)
        share = hits / n
        stderr = math.sqrt(share * (1 - share) / n)
        return cls(share, stderr, *_wilson(share, n, z_score(level)), n, level)

    @classmethod
    def of_quantile(
        cls, samples: Chains, q: float, level: float = 0.95, *, chain: bool = False
    ) -> Self:
        """The value that a share `q` of outcomes stay below.

        The number of samples below the true quantile is binomial, which tells us which two of
        the sorted samples enclose it. An end is infinite if there are too few to find it.
        With `chain=True` it takes what `of_chain` takes, and counts the draws at their worth.

        >>> Estimate.of_quantile(range(1, 101), 0.8)
        80.2 (95% interval 72.0 to 89.0, n = 100)
        """
        draws = guard.as_chains(samples) if chain else guard.as_samples(cast(Samples, samples))
        values, q = np.sort(draws, axis=None), guard.as_share(q, "q", "0.8 for P80")
        value, n, tail = float(np.quantile(values, q)), len(values), _tail(level)
        if chain:
            is_below = draws <= value if value < values[-1] else draws < value
            worth = min(effective_size(is_below), effective_size(draws), n)
            guard.warn_if_unsettled(draws, r_hat(draws), worth)
            n = math.ceil(worth)
            values = values[np.arange(1, n + 1) * draws.size // (n + 1)]  # evenly spaced ranks
        below, above = (
            bisect_left(range(n + 1), chance, key=lambda k: bdtr(k, n, q))
            for chance in (tail, 1 - tail)
        )
        low = float(values[below - 1]) if below > 0 else -math.inf
        high = float(values[above]) if above < n else math.inf
        return cls(value, (high - low) / (2 * z_score(level)), low, high, draws.size, level)

    @classmethod
    def of_tail_mean(
        cls, samples: Samples, q: float, level: float = 0.95, *, upper: bool = False
    ) -> Self:
        """The mean of the outcomes below the quantile `q`, or with `upper` of those above it.

        This is the expected shortfall. Its error bar allows for not knowing where the tail
        begins, which `of_mean` of the worst samples does not.

        >>> round(Estimate.of_tail_mean(range(1, 1_001), 0.95, upper=True), 1)
        975.5
        """
        values, q = guard.as_samples(samples), guard.as_share(q, "q", "0.05 for the lowest 5%")
        share, cut = 1 - q if upper else q, np.quantile(values, q, method="inverted_cdf")
        guard.check_tail(len(values), share)
        beyond = np.maximum(values - cut, 0) if upper else np.minimum(values - cut, 0)
        return cls._of_skewed(cut + beyond / share, share * len(values) - 1, level)

    @classmethod
    def of_ratio(cls, tops: Samples, bottoms: Samples, level: float = 0.95) -> Self:
        """The mean of `tops` over the mean of `bottoms`, from independent pairs.

        The interval has no ends if the mean of `bottoms` could be zero.

        >>> round(Estimate.of_ratio([30, 10, 25, 15], [12, 8, 11, 9]), 1)
        2.0
        """
        x, y = guard.as_pairs(tops, bottoms)
        n, ratio, scaled = len(x), float(x.mean() / y.mean()), y / y.mean()
        t = float(stdtrit(n - 1, 1 - _tail(level)))
        sureness = 1 - t**2 * float(scaled.var(ddof=1)) / n
        if sureness <= 0:
            return cls(ratio, math.inf, -math.inf, math.inf, n, level)
        pulls = (x - ratio * y) / ((y.sum() - y) / (n - 1))  # of each pair: the jackknife
        found = cls._of_skewed(ratio + pulls - pulls.mean(), n - 1, level)
        # An unsure bottom shifts and widens the interval, by Fieller's formula.
        shift = -(t**2) * float(np.cov(pulls, scaled)[0, 1]) / n / sureness
        margin = math.sqrt(shift**2 + (t * found.stderr) ** 2 / sureness)
        low, high = ratio + shift - margin, ratio + shift + margin
        return replace(found, value=ratio, low=min(low, found.low), high=max(high, found.high))

    @classmethod
    def of_difference(cls, a: "Estimate", b: "Estimate") -> Self:
        """`a` minus `b`, from separate samples. For paired samples, use `of_mean(x - y)`.

        Errors add like the sides of a right-angled triangle. Each end of the interval is found
        by itself, so that lopsided intervals work too.

        >>> Estimate.of_difference(Estimate.of_proportion(56, 70), Estimate.of_proportion(48, 80))
        0.20 (95% interval 0.05 to 0.33, n = 150)
        """
        if not (isinstance(a, Estimate) and isinstance(b, Estimate) and a.level == b.level):
            raise ValueError("Give two Estimates, such as Estimate.of_mean(x), of the same level.")
        value = a.value - b.value
        low = value - math.hypot(a.value - a.low, b.high - b.value)
        high = value + math.hypot(a.high - a.value, b.value - b.low)
        return cls(value, math.hypot(a.stderr, b.stderr), low, high, a.n + b.n, a.level)

    @classmethod
    def _of_skewed(cls, values: Array, freedom: float, level: float) -> Self:
        """Student's interval for a mean, stretched on the side of the longer tail."""
        n, (mean, spread) = len(values), mean_and_spread(values)
        stderr, t = spread / math.sqrt(n), float(stdtrit(freedom, 1 - _tail(level)))
        skew = float(np.mean(((values - mean) / (spread or 1)) ** 3)) / math.sqrt(n)
        # Twice Cornish and Fisher's term, since samples mostly show less skew than their source.
        lean = skew * (2 * t**2 + 1) / 3
        down, up = t + max(-lean, 0), t + max(lean, 0)
        return cls(mean, stderr, mean - down * stderr, mean + up * stderr, n, level)

    @classmethod
    def of_score(cls, wins: int, draws: int, losses: int, level: float = 0.95) -> Self:
        """The mean score of some games, where a win is 1 and a draw 1/2.

        The interval imagines about two more wins and two more losses, as Agresti and Coull's
        does for a proportion. So even a clean sweep, or all draws, leaves some doubt.

        >>> Estimate.of_score(200, 0, 0)
        1.000 (95% interval 0.977 to 1.000, n = 200)
        """
        wins, draws, losses = (as_count(k, "A count of games", 0) for k in (wins, draws, losses))
        as_count(wins + draws + losses, "n")
        return cls.of_sets({(1, 1): wins, (0.5, 1): draws, (0, 1): losses}, level)

    @classmethod
    def of_sets(cls, counts: Mapping[tuple[float, int], int], level: float = 0.95) -> Self:
        """`of_score`, for games that come in sets, such as two with the same opening.

        `counts` says how many sets had each (points, games). Only the sets are independent, so
        the error bar comes from how much they differ, and it is whole sets that are imagined.
        """
        n, z = sum(games * k for (_, games), k in counts.items()), z_score(level)
        real, size = [(*result, k) for result, k in counts.items()], n / sum(counts.values())

        def mean_and_error(sets: Sequence[tuple[float, ...]], n: float) -> tuple[float, float]:
            mean = sum(k * points for points, _, k in sets) / n
            squares = sum(k * (points - mean * games) ** 2 for points, games, k in sets)
            return mean, math.sqrt(squares) / n

        imagined = [(size, size, z**2 / 2), (0, size, z**2 / 2)]
        centre, error = mean_and_error([*real, *imagined], n + size * z**2)
        low, high = max(centre - z * error, 0.0), min(centre + z * error, 1.0)
        return cls(*mean_and_error(real, n), low, high, n, level)

    def scaled(self, factor: float, shift: float = 0.0) -> Self:
        """The estimate of `factor` times this quantity, plus `shift`."""
        low, high = sorted([factor * self.low + shift, factor * self.high + shift])
        value, stderr = factor * self.value + shift, abs(factor) * self.stderr
        return type(self)(value, stderr, low, high, self.n, self.level)

    def covers(self, truth: float) -> bool:
        """Whether the interval holds `truth`."""
        return bool(self.low <= truth <= self.high)

    def __float__(self) -> float:
        return self.value

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        value, low, high = (self.rounded(x) for x in (self.value, self.low, self.high))
        return f"{value} ({100 * self.level:g}% interval {low} to {high}, n = {self.n:,})"

    def rounded(self, x: float) -> str:
        """`x` as far as the second digit of the error bar: later digits are noise."""
        margin = (self.high - self.low) / 2
        if not 0 < margin < math.inf:
            return f"{x:.6g}"
        decimals = 1 - math.floor(math.log10(margin))
        x = round(x, decimals)
        if not 1e-4 <= max(abs(self.low), abs(self.high)) < 1e12:
            return f"{x:.{max(decimals + math.floor(math.log10(abs(x))), 0)}e}" if x else "0"
        return f"{x:z,.{max(decimals, 0)}f}"


def z_score(level: float = 0.95) -> float:
    """How many standard errors each side of a bell curve's centre hold `level` of it.

    >>> round(z_score(0.95), 2)
    1.96
    """
    return NormalDist().inv_cdf(1 - _tail(level))


def mean_and_spread(values: Array) -> tuple[float, float]:
    """The mean and the standard deviation, of numbers however huge or tiny."""
    # Measured from the first, identical values have a spread of exactly zero.
    first, unit = values.flat[0], np.ptp(values) or 1
    offsets = (values - first) / unit
    return float(first + unit * offsets.mean()), float(unit * offsets.std(ddof=1))


def _wilson(share: float, n: float, z: float) -> tuple[float, float]:
    """The true shares from which `share` is no more than `z` standard errors away."""
    centre = (n * share + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    return centre - margin if share > 0 else 0.0, centre + margin if share < 1 else 1.0


def _tail(level: float) -> float:
    return (1 - guard.as_share(level, "level", "0.95 for 95%")) / 2
