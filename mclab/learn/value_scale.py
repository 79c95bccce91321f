"""From a game's returns to the outputs of a value head, and back."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from mclab.games._playing import only_win_or_lose
from mclab.games.state import Returns


class ValueScale(NamedTuple):
    """How returns are normalised, so that the network's targets lie from about -1 to 1.

    In a game that is won or lost, the value head gives one number: the mover's return. In a game
    for scores it gives each player's, the mover's first, as so many `unit`s above a `centre`.

    >>> scale = ValueScale.of([(0, 30), (100, 50)])
    >>> scale.to_values((100, 25), mover=1)
    [-0.5, 1.0]
    """

    n_scores: int = 0  # how many players have a score: none, in a game that is won or lost
    centre: float = 0.0
    unit: float = 1.0

    @classmethod
    def of(cls, results: Sequence[Returns]) -> Self:
        """The scale that suits the `results` of some games."""
        if only_win_or_lose(results):
            return cls()
        low = float(np.min(results))
        high = float(np.max(results))
        centre = (low + high) / 2
        unit = (high - low) / 2
        if unit == 0:  # all the scores were the same
            unit = abs(high) or 1
        n_players = len(results[0])
        return cls(n_players, centre, unit)

    @property
    def for_scores(self) -> bool:
        return self.n_scores > 0

    @property
    def n_values(self) -> int:
        """The number of outputs that the value head needs."""
        return max(self.n_scores, 1)

    def to_values(self, returns: Returns, mover: int) -> list[float]:
        """What the value head should say, if `mover` is to move and these `returns` lie ahead."""
        if mover == 1:
            returns = returns[::-1]
        return [(x - self.centre) / self.unit for x in returns[: self.n_values]]

    def to_returns(self, values: list[float], mover: int) -> Returns:
        """The returns that the value head's outputs stand for, with player 0's first."""
        if self.for_scores:
            returns = [self.centre + self.unit * value for value in values]
        else:
            returns = [values[0], -values[0]]
        if mover == 1:
            returns.reverse()
        return tuple(returns)
