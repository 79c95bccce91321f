"""Selection rules: how much a tree search wants to try a move next.

A rule scores a move from its mean value q, its visits n, its parent's visits, and its prior.
"""

from collections.abc import Callable
from math import inf, log, sqrt
from typing import TypeAlias

Rule: TypeAlias = Callable[[float, int, int, float], float]
UCT_C = sqrt(2)


def uct(c: float = UCT_C) -> Rule:
    """The mean, plus a bonus for doubt. A move that was never tried comes first.

    >>> round(uct()(8 / 10, 10, 27, 1), 2)
    1.61
    """
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        return q + c * sqrt(log(parent_visits) / n) if n else inf

    return score


def puct(c: float = 1.25) -> Rule:
    """The mean, plus a bonus in proportion to the prior."""
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        # With no visits yet, a square root of 0 would hide the prior.
        return q + c * prior * sqrt(parent_visits or 1) / (1 + n)

    return score


def require_constant(c: float) -> None:
    if not 0 <= c < inf:
        raise ValueError(f"The exploration constant c must be 0 or more, not {c!r}.")
