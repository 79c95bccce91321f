"""Time the schedule simulator against plain NumPy, and as projects grow."""

import tracemalloc

import numpy as np
from timing import best_of

from mclab import data_path
from mclab.schedule import Link, Schedule, Task, Triangular, read_schedule


def plain_numpy(n: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    serial = rng.normal(30, 5, n) + rng.triangular(20, 35, 50, n)
    serial += rng.normal(60, 10, n) + rng.triangular(25, 40, 60, n)
    return serial + np.maximum(rng.uniform(20, 30, n), rng.uniform(15, 25, n))


def criticality(size: int) -> None:
    """Build and simulate a project in which each task waits for two of the 50 before it."""
    rng = np.random.default_rng(0)
    tasks = []
    for i in range(size):
        links = [Link(str(j)) for j in rng.integers(max(i - 50, 0), i, 2)] if i else []
        tasks.append(Task(str(i), Triangular(2, 5, 12), links))
    assert Schedule(tasks).simulate(10_000, rng=0).criticality.max() == 1


def main() -> None:
    launch = read_schedule(data_path("launch.csv"))
    ours, plain = best_of(7, lambda: launch.simulate(10**6, rng=0), lambda: plain_numpy(10**6))
    print(f"1,000,000 launches: {ours:.3f} s, plain NumPy {plain:.3f} s, ratio {ours / plain:.2f}")
    small, large = best_of(2, lambda: criticality(1_000), lambda: criticality(10_000))
    print(
        f"criticality: 1,000 tasks {small:.2f} s, 10,000 {large:.1f} s, ratio {large / small:.1f}"
    )
    for size in (1_000, 10_000):
        tracemalloc.start()
        criticality(size)
        print(f"peak allocation, {size:,} tasks: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
