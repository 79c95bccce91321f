"""An interval for the mean score of games, where a win is 1, a draw 1/2 and a loss 0.

Games may come in sets, such as two with the same opening. Only the sets are independent, so the
standard error comes from how much the sets differ. The interval imagines about two more sets that
were won and two that were lost, as Agresti and Coull's (1998) does for a proportion.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mclab.workshop.arguments import as_count


class Result(NamedTuple):
    """So many `sets` each earned these `points`, from this number of `games`."""

    points: float
    games: float
    sets: float


def count_games(counts: Mapping[tuple[float, int], int]) -> int:
    """The number of games in all the sets, which must be at least one."""
    n = 0
    for (_, games), sets in counts.items():
        n += games * sets
    return as_count(n, "The number of games")


def score_interval(
    counts: Mapping[tuple[float, int], int], n: int, z: float
) -> tuple[float, float, float, float]:
    """The mean score of `n` games, its standard error, and the two ends of its interval.

    `counts` says how many sets had each (points, games), and `z` is the critical value.
    """
    real = []
    for (points, games), sets in counts.items():
        real.append(Result(points, games, sets))
    mean, stderr = _mean_and_stderr(real, n)

    games_in_a_set = n / sum(counts.values())
    won = Result(points=games_in_a_set, games=games_in_a_set, sets=z**2 / 2)
    lost = Result(points=0, games=games_in_a_set, sets=z**2 / 2)
    centre, adjusted_stderr = _mean_and_stderr([*real, won, lost], n + games_in_a_set * z**2)
    low = max(centre - z * adjusted_stderr, 0.0)
    high = min(centre + z * adjusted_stderr, 1.0)
    return mean, stderr, low, high


def _mean_and_stderr(results: Sequence[Result], n: float) -> tuple[float, float]:
    total = 0.0
    for result in results:
        total += result.sets * result.points
    mean = total / n

    squares = 0.0
    for result in results:
        surplus = result.points - mean * result.games
        squares += result.sets * surplus**2
    return mean, math.sqrt(squares) / n
