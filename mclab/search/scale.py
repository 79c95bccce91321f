"""The size of a game's scores, as a search finds it out."""

from math import inf

from mclab.games.state import Returns


class ReturnScale:
    """The usual exploration constants suit returns from -1 to 1. This measures any others.

    A player's `unit` is half the range of their returns so far. A search divides its values by
    that, so it treats a game alike whether it is played for pennies or for millions. The unit
    stays 1 until something other than a win, a draw or a loss turns up.

    >>> scale = ReturnScale()
    >>> for returns in [(30,), (10,), (50,)]:
    ...     scale.update(returns, exact=True)
    >>> scale.units[0]
    20.0
    """

    def __init__(self) -> None:
        self.units = [1.0, 1.0]  # by player, as are the lowest and highest returns
        self.lowest = [inf, inf]
        self.highest = [-inf, -inf]
        self.has_scores = False
        self.seen: set[Returns] = set()  # a result that comes up again can change nothing

    def update(self, returns: Returns, exact: bool) -> None:
        """Take in the `exact` result of a game, or else an evaluator's estimate of one."""
        if exact:
            if returns in self.seen:
                return
            self.seen.add(returns)

        for player, value in enumerate(returns):
            self.lowest[player] = min(self.lowest[player], value)
            self.highest[player] = max(self.highest[player], value)
            # An estimate of 0.3 may be the mean of wins and losses. A result of 0.3 is a score.
            if abs(value) > 1 or (exact and value not in (-1, 0, 1)):
                self.has_scores = True

        if self.has_scores:
            for player in (0, 1):
                half_range = (self.highest[player] - self.lowest[player]) / 2
                self.units[player] = half_range if half_range != 0 else 1
