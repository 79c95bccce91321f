"""Whether work can be shared among processes without repeating its random numbers.

Each process gets a copy of the function, and so a copy of any generator that the function uses
besides its own. The copies all start in the same state, and so they give the same numbers.
"""

import io
import pickle
import random
import time
import warnings
from collections.abc import Callable
from typing import Any

import cloudpickle
import numpy as np
from joblib import effective_n_jobs

_GENERATORS = (np.random.BitGenerator, np.random.SeedSequence, random.Random)


def safe_jobs(n_jobs: int | None, repeats_draws: Callable[[], bool]) -> int | None:
    """`n_jobs`, or 1 with a warning if sharing the work would repeat draws."""
    if effective_n_jobs(n_jobs) == 1 or not repeats_draws():
        return n_jobs
    warnings.warn(
        "Your function takes random numbers from somewhere other than the `rng` that it is given. "
        "Several processes would repeat those numbers, so it is run in only one. To share the "
        "work, draw only from that `rng`. With SciPy, write d.rvs(random_state=rng).",
        stacklevel=3,
    )
    return 1


def draws_from_a_copy(job: Callable[[], object]) -> bool:
    """Whether calling `job` draws from a generator that would be sent along with it."""
    finder = _GeneratorFinder()
    try:
        finder.dump(job)
    except (TypeError, pickle.PicklingError):  # so it can't be copied, as threads don't need to
        return False
    if not finder.generators:
        return False
    before = cloudpickle.dumps(finder.generators)
    job()
    return bool(cloudpickle.dumps(finder.generators) != before)


def uses_another_generator(run: Callable[[np.random.Generator], Any]) -> bool:
    """Whether `run(rng)` takes any of its chance from somewhere other than `rng`."""
    return draws_from_a_copy(lambda: run(np.random.default_rng(0))) or _varies_on_one_stream(run)


def _varies_on_one_stream(run: Callable[[np.random.Generator], float]) -> bool:
    """Whether the same stream can give two different results.

    A yes-or-no result may agree by chance, so a quick `run` is tried on many streams.
    """
    deadline = time.perf_counter() + 0.2
    for seed in range(100):
        first = run(np.random.default_rng(seed))
        second = run(np.random.default_rng(seed))
        if not np.array_equal(first, second):
            return True
        if time.perf_counter() > deadline:
            break
    return False


class _GeneratorFinder(cloudpickle.Pickler):  # type: ignore[misc]
    """Packs an object as joblib would, and keeps a list of the generators inside it."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO())
        self.generators: list[object] = []

    def reducer_override(self, item: object) -> Any:
        if isinstance(item, _GENERATORS):
            self.generators.append(item)
        return super().reducer_override(item)
