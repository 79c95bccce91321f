"""When a search stops: after so many simulations, or after so many seconds."""

import math
import time
from collections.abc import Iterator

from mclab.search._guards import check_seconds
from mclab.workshop.arguments import as_count


def budget(
    simulations: int | None, seconds: float | None, usual: int, most: int, batch: int = 1
) -> Iterator[int]:
    """The size of each batch of simulations, until either limit is reached. There is at least one.

    With neither limit, there are the `usual` number. No more than `most` fit in memory.

    >>> list(budget(25, None, usual=100, most=1_000, batch=10))
    [10, 10, 5]
    """
    check_seconds(seconds)
    if simulations is None:
        simulations = usual if seconds is None else most
    left = as_count(simulations, "simulations (each takes memory)", most=most)
    deadline = math.inf
    if seconds is not None:
        deadline = time.perf_counter() + seconds

    while left > 0:
        yield min(batch, left)
        left -= batch
        if time.perf_counter() >= deadline:
            return
