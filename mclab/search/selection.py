"""Selection rules: how much a tree search wants to try a move next.

A rule scores a move from its mean value q, its visits n, its parent's visits, and its prior.
"""

from collections.abc import Callable
from functools import cache
from math import inf, log, sqrt
from typing import TypeAlias

from mclab.games.state import Returns
from mclab.search._guards import require_constant

Rule: TypeAlias = Callable[[float, int, int, float], float]
UCT_C = sqrt(2)


@cache  # so that a search can tell `uct()` from a rule whose c was chosen
def uct(c: float = UCT_C) -> Rule:
    """The mean, plus a bonus for doubt. A move that was never tried comes first.

    >>> round(uct()(8 / 10, 10, 27, 1), 2)
    1.61
    """
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        return q + c * sqrt(log(parent_visits) / n) if n else inf

    return score


@cache
def puct(c: float = 1.25) -> Rule:
    """The mean, plus a bonus in proportion to the prior."""
    require_constant(c)

    def score(q: float, n: int, parent_visits: int, prior: float) -> float:
        # With no visits yet, a square root of 0 would hide the prior.
        return q + c * prior * sqrt(parent_visits or 1) / (1 + n)

    return score


class Yardstick:
    """The usual constants suit returns from -1 to 1. This measures any others, as they turn up.

    A player's `unit` is half the range of their returns. Counted in it, a game is searched alike
    whether it is played for pennies or for millions.

    >>> yardstick = Yardstick()
    >>> for returns in [(30,), (10,), (50,)]:
    ...     yardstick.note(returns, exact=True)
    >>> yardstick.unit[0]
    20.0
    """

    def __init__(self) -> None:
        self.unit, self._seen, self._scores = [1.0, 1.0], set[Returns](), False
        self._low, self._high = [inf, inf], [-inf, -inf]

    def note(self, returns: Returns, exact: bool) -> None:
        """Take in the `exact` result of a game, or else an evaluator's guess at one."""
        if exact:
            if returns in self._seen:
                return
            self._seen.add(returns)
        for player, x in enumerate(returns):
            self._scores = self._scores or (x not in (-1, 0, 1) if exact else abs(x) > 1)
            self._low[player] = min(self._low[player], x)
            self._high[player] = max(self._high[player], x)
        if self._scores:
            self.unit = [(b - a) / 2 or 1 for a, b in zip(self._low, self._high, strict=True)]
