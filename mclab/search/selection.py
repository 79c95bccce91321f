"""Selection rules: how much a tree search wants to try a move next.

A rule scores a move from its mean value q, its visits n, its parent's visits, and its prior.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, log, sqrt
from typing import TypeAlias

from mclab.search._guards import require_constant

Rule: TypeAlias = Callable[[float, int, int, float], float]
UCT_C = sqrt(2)
PUCT_C = 1.25


@dataclass(frozen=True)
class ScaledRule:
    """A rule whose constant suits returns from -1 to 1. `uct()` and `puct()` give one.

    A search that gets it first scales the game's values to that range: see `scale.py`.
    """

    score: Rule

    def __call__(self, q: float, n: int, parent_visits: int, prior: float) -> float:
        return self.score(q, n, parent_visits, prior)


def uct(c: float | None = None) -> Rule:
    """UCT (Kocsis and Szepesvári, 2006): the mean value, plus a bonus for having few visits.

    `c` is the exploration constant, in the game's own unit. Without one, it is √2, and the search
    scales it to the game's scores. A move that was never tried comes first.

    >>> round(uct()(8 / 10, 10, 27, 1), 2)
    1.61
    """
    if c is None:
        return ScaledRule(uct(UCT_C))
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        if n == 0:
            return inf
        return q + c * sqrt(log(parent_visits) / n)

    return score


def puct(c: float | None = None) -> Rule:
    """PUCT, as in AlphaGo (Silver and others, 2016): the bonus is in proportion to the prior.

    `c` is the exploration constant, in the game's own unit. Without one, it is 1.25, and the
    search scales it to the game's scores.
    """
    if c is None:
        return ScaledRule(puct(PUCT_C))
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        if parent_visits == 0:  # a square root of 0 would hide the prior
            parent_visits = 1
        return q + c * prior * sqrt(parent_visits) / (1 + n)

    return score
