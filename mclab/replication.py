"""Independent replications: many runs of a simulation that does one at a time."""

import math
import warnings
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.estimate import Estimate, z_score
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.progress import progress
from mclab.workshop.samples import are_alike, mean_and_sd

Run: TypeAlias = Callable[[np.random.Generator], Any]
Results: TypeAlias = NDArray[Any]

PILOT_RUNS = 400  # enough to meet an event with a chance of 1%, 98 times in 100
FEWEST_RUNS = 100
MOST_RUNS = 10_000_000  # that a width may ask for
MOST_ALIKE = 50_000  # runs to wait for the results to vary


def replicate(
    run: Run,
    n: int | None = None,
    rng: Seed = None,
    *,
    width: float | None = None,
    n_jobs: int | None = None,
) -> Any:
    """An array of the results of `n` calls of `run(stream)`, each with a random stream of its own.

    If `run` returns a dict of numbers, the result is a DataFrame, with a column for each key.
    `rng` is the seed or generator that the streams come from. In place of `n`, give the `width`
    that you want for the mean's 95% interval, from end to end. `n_jobs` processes share the work,
    and the results don't depend on how many there are.

    >>> len(replicate(lambda rng: rng.integers(1, 7), 200, rng=0))
    200
    """
    # These are slow to import, so we wait until they are needed.
    from joblib import Parallel, delayed

    from mclab.workshop import parallel

    if (n is None) == (width is None):
        raise ValueError("Give either n, the number of runs, or the width that you want.")
    if width is not None and not width > 0:
        raise ValueError(f"width must be above 0, not {width}.")
    parent = np.random.default_rng(rng)
    n_jobs = parallel.safe_jobs(n_jobs, lambda: parallel.uses_another_generator(run))

    def make_runs(count: int) -> list[Any]:
        streams = (parent.spawn(1)[0] for _ in range(count))
        calls = map(delayed(run), streams)
        finished = Parallel(n_jobs, return_as="generator")(calls)
        return [_as_result(result) for result in progress(finished, count, "run")]

    if width is not None:
        return _runs_to_width(lambda count: _as_array(make_runs(count)), width)
    results = make_runs(as_count(n, "n"))
    if isinstance(results[0], dict):
        return _as_table(results)
    return _as_array(results)


def _runs_to_width(make_runs: Callable[[int], Results], width: float) -> Results:
    """Two-stage sampling: a pilot decides how many runs to make, and is then thrown away.

    To stop as soon as the interval looks narrow would favour runs that have missed the extremes.
    """
    pilot = make_runs(PILOT_RUNS)
    while are_alike(pilot) or len(pilot) < _runs_needed(pilot, width) / 10:
        if are_alike(pilot) and len(pilot) > MOST_ALIKE:
            raise ValueError(
                "Nearly all runs are alike, so no width can be judged. Give n instead."
            )
        pilot = np.append(pilot, make_runs(len(pilot)))

    results = make_runs(max(_runs_needed(pilot, width), FEWEST_RUNS))
    while _width_of(results) > width:  # these runs vary more than the pilot's did
        missing = _runs_needed(results, width) - len(results)
        more = max(missing, len(results) // 20)
        results = np.append(results, make_runs(more))
    return results


def _runs_needed(results: Results, width: float) -> int:
    """The n that solves width = 2 z sd / sqrt(n)."""
    _, sd = mean_and_sd(results.astype(float))
    needed = math.ceil((2 * z_score() * sd / width) ** 2)
    if needed > MOST_RUNS:
        raise ValueError(f"A width of {width} needs about {needed:,} runs. Ask for a wider one.")
    return needed


def _width_of(results: Results) -> float:
    with warnings.catch_warnings(action="ignore"):  # only the final results deserve a warning
        mean = Estimate.of_mean(results)
    return mean.high - mean.low


def _as_array(results: list[Any]) -> Results:
    if any(isinstance(result, dict) for result in results):
        raise ValueError("Every run must return one number, or with `n`, every run a dict.")
    return np.array(results)


def _as_table(results: list[Any]) -> Any:
    import pandas as pd  # slow to import

    for result in results:
        if not isinstance(result, dict) or result.keys() != results[0].keys():
            raise ValueError(f"Every run must return the keys {list(results[0])}, unlike {result}.")
    return pd.DataFrame(results)


def _as_result(result: Any) -> Any:
    """What one run returned: a number, or a dict of numbers."""
    if isinstance(result, Mapping):
        return {key: _as_number(value) for key, value in result.items()}
    return _as_number(result)


def _as_number(result: Any) -> float:
    """True and False become 1 and 0, so that results can be subtracted."""
    is_number = np.ndim(result) == 0 and hasattr(result, "__float__")
    if not is_number or not math.isfinite(result):
        raise ValueError(f"Each run must return one finite number, but one gave {result!r:.60}.")
    if isinstance(result, Integral | np.bool_) and result in (0, 1):
        return int(result)
    return float(result)
