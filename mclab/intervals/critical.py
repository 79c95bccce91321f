"""Critical values: how many standard errors an interval reaches to each side."""

from bisect import bisect_left
from statistics import NormalDist

from scipy.special import bdtr, stdtrit

from mclab.workshop.samples import as_share


def tail_chance(level: float) -> float:
    """The chance that an interval misses on one given side: 0.025 for a `level` of 0.95."""
    level = as_share(level, "level", "0.95 for 95%")
    return (1 - level) / 2


def z_score(level: float = 0.95) -> float:
    """How many standard deviations each side of a normal distribution's mean hold `level` of it.

    >>> round(z_score(0.95), 2)
    1.96
    """
    return NormalDist().inv_cdf(1 - tail_chance(level))


def t_score(level: float, degrees_of_freedom: float) -> float:
    """The same for Student's t distribution, which allows for an estimated standard error.

    >>> round(t_score(0.95, degrees_of_freedom=4), 2)
    2.78
    """
    return float(stdtrit(degrees_of_freedom, 1 - tail_chance(level)))


def binomial_quantile(chance: float, n: int, p: float) -> int:
    """The smallest k such that `n` trials, each with chance `p`, give at most k hits with `chance`.

    It is `scipy.stats.binom.ppf`, without the second that importing `scipy.stats` takes.
    """

    def chance_of_at_most(k: int) -> float:
        return float(bdtr(k, n, p))

    return bisect_left(range(n + 1), chance, key=chance_of_at_most)
