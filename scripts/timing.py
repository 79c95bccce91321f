"""Timing for the benchmarks."""

from collections.abc import Callable
from timeit import timeit


def best_of(rounds: int, *jobs: Callable[[], object]) -> list[float]:
    """Each job's shortest time in seconds. They take turns, so a busy spell slows them alike."""
    times = [[timeit(job, number=1) for job in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]
