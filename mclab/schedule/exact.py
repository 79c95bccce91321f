"""The finish date of lesson 02's launch, found without simulation, to check the simulation."""

from typing import Any

import numpy as np
from scipy import signal, stats


def exact_launch() -> Any:
    """The distribution of the finish, with `.mean()`, `.std()`, `.cdf(day)` and `.ppf(chance)`.

    Cut each stage into steps of 0.01 days, and add up the chance of every combination of steps.
    That works only because the stages are independent and simply follow one another.

    >>> round(float(exact_launch().cdf(180)), 4)
    0.2138
    """
    step = 0.01
    edges = np.arange(-20, 130, step) - step / 2
    stages = [
        stats.norm(30, 5).cdf(edges),
        stats.triang(15 / 30, 20, 30).cdf(edges),
        stats.norm(60, 10).cdf(edges),
        stats.triang(15 / 35, 25, 35).cdf(edges),
        stats.uniform(20, 10).cdf(edges) * stats.uniform(15, 10).cdf(edges),  # both are done
    ]
    chances = np.ones(1)
    for stage in stages:
        chances = signal.fftconvolve(chances, np.diff(stage)).clip(0)
    days = -20 * len(stages) + step * (np.arange(len(chances) + 1) - 0.5)
    return stats.rv_histogram((chances, days), density=False)
