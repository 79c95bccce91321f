"""The guards of estimates and chains: samples as people hold them, and doubts about them."""

import warnings
from collections.abc import Iterable, Iterator, ValuesView
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mclab.workshop.arguments import as_count

Array: TypeAlias = NDArray[np.float64]
Samples: TypeAlias = ArrayLike | Iterable[float]
Chains: TypeAlias = Samples | Iterable[Samples]
SHORTEST_CHAIN = 20  # the fewest draws from which a chain's dependence can be judged
SHORTEST_TAIL = 10


def as_share(value: float, name: str, example: str) -> float:
    """`value`, if it is above 0 and below 1."""
    if not 0 < value < 1:
        raise ValueError(f"{name} must be between 0 and 1 ({example}), not {value!r}.")
    return value


def as_hits(hits: int, n: int) -> tuple[int, int]:
    """A count of hits, and the count of trials that they are among."""
    n, hits = as_count(n, "n"), as_count(hits, "hits", least=0)
    if hits > n:
        raise ValueError(f"There cannot be {hits:,} hits in only {n:,} trials.")
    return hits, n


def check_error_bar(stderr: float, low: float, high: float) -> None:
    """Refuse an error bar that is backwards, or is not a number."""
    if not (stderr >= 0 and low <= high):
        raise ValueError(
            "An Estimate needs a stderr of 0 or more, and an interval from low up to high, "
            f"not a stderr of {stderr:g} and an interval from {low:g} to {high:g}."
        )


class Sample(NamedTuple):
    """Samples as floats, with what their type said about them."""

    values: Array
    is_true_or_false: bool
    is_zero_or_one: bool  # as integers


def as_samples(samples: Any) -> Array:
    """A flat array of at least two finite numbers. Masked values are left out."""
    return as_sample(samples).values


def as_sample(samples: Any) -> Sample:
    """The same, without forgetting whether they were True and False, or integers."""
    if isinstance(samples, np.ma.MaskedArray) and samples.ndim == 1:
        samples = samples.compressed()
    if isinstance(samples, Iterator | ValuesView):
        samples = list(samples)
    given = np.asarray(samples)
    if given.dtype == object:  # such as a column of True and False that once had gaps
        given = np.asarray(given.tolist())
    try:
        if given.dtype.kind in "mMc":
            raise TypeError("these are times, or complex")
        values = given.astype(float)
    except TypeError as error:
        raise ValueError(
            "samples must be a list of real numbers. From a dict, take .values(). Divide lengths "
            "of time by a unit, such as np.timedelta64(1, 'D') or timedelta(days=1). From dates, "
            "subtract a starting date first."
        ) from error
    if values.ndim != 1:
        raise ValueError(f"samples must be a flat list of numbers, not of shape {values.shape}.")
    if len(values) < 2:
        raise ValueError(f"An error bar needs at least 2 samples, not {len(values)}.")
    if not np.isfinite(values).all():
        raise ValueError("samples must be finite, but some are NaN or infinite.")
    is_integer = given.dtype.kind in "iu"
    return Sample(values, given.dtype == bool, is_integer and are_hits(values))


def mean_and_sd(values: Array) -> tuple[float, float]:
    """The mean and the standard deviation, of numbers however huge or tiny."""
    # Measured from the first, identical values have a standard deviation of exactly zero.
    first = values.flat[0]
    unit = np.ptp(values) or 1
    offsets = (values - first) / unit
    mean = first + unit * offsets.mean()
    sd = unit * offsets.std(ddof=1)
    return float(mean), float(sd)


def as_pairs(numerators: Any, denominators: Any) -> tuple[Array, Array]:
    """The two halves of a ratio, which must belong together item by item."""
    x, y = as_samples(numerators), as_samples(denominators)
    if len(x) != len(y):
        raise ValueError(
            f"A ratio needs pairs, not {len(x):,} numerators and {len(y):,} denominators."
        )
    are_series = hasattr(numerators, "iloc") and hasattr(denominators, "iloc")
    if are_series and not numerators.index.equals(denominators.index):
        raise ValueError(
            "The two Series have different indexes, so they are not pairs. "
            "Take both from the same rows of one table, in the same order."
        )
    if np.ma.is_masked(numerators) or np.ma.is_masked(denominators):
        masks = np.ma.getmaskarray(numerators), np.ma.getmaskarray(denominators)
        if not np.array_equal(*masks):
            raise ValueError("Different items are masked in the two arrays, so they are not pairs.")
    if y.mean() == 0:
        raise ValueError("The mean of the denominators is zero, so there is no ratio.")
    return x, y


def check_tail(n: int, share: float) -> None:
    """Refuse a tail with too few samples to show its shape."""
    if n * share < SHORTEST_TAIL - 1e-9:
        raise ValueError(
            f"Of {n:,} samples only {n * share:.3g} are in this tail, and an error bar needs "
            f"{SHORTEST_TAIL}. Take {SHORTEST_TAIL / share:,.0f} samples or more."
        )


def as_chains(samples: Any) -> Array:
    """A row for each chain, from one chain, from rows, or from the columns of a DataFrame."""
    return as_chain_sample(samples).values


def as_chain_sample(samples: Any) -> Sample:
    """The same, without forgetting whether they were True and False, or integers."""
    if hasattr(samples, "columns"):
        rows, columns = samples.shape
        turned = rows < min(columns, SHORTEST_CHAIN)  # such short columns can't be the chains
        samples = samples.to_numpy() if turned else samples.to_numpy().T
    elif isinstance(samples, Iterator | ValuesView):
        samples = list(samples)
    if isinstance(samples, list | tuple):
        several = len(samples) > 0 and np.iterable(samples[0]) and not isinstance(samples[0], str)
    else:
        several = np.ndim(samples) > 1
        samples = np.asanyarray(samples) if several else samples
    if several and any(np.ndim(row) > 1 for row in samples):
        raise ValueError("Give one quantity at a time, such as chains[:, :, 0] for the first.")
    found = [as_sample(row) for row in (samples if several else [samples])]
    chains = [row.values for row in found]
    if len(lengths := {len(chain) for chain in chains}) > 1:
        raise ValueError(f"The chains must be equally long, not of {sorted(lengths)} draws.")
    draws = max(lengths, default=0)
    if len(chains) > draws:
        raise ValueError(
            f"That is {len(chains):,} chains of only {draws:,} draws each. Give a row for each "
            "chain: if yours are in columns, pass samples.T. If each column is another quantity, "
            "pass one at a time. For many short runs, give their means to Estimate.of_mean."
        )
    if draws < 4:
        raise ValueError(f"A chain needs at least 4 draws, not {draws}.")
    return Sample(
        np.array(chains),
        is_true_or_false=all(row.is_true_or_false for row in found),
        is_zero_or_one=all(row.is_zero_or_one for row in found),
    )


def are_hits(values: Array) -> bool:
    """Whether every value is 0 or 1."""
    return bool(np.all((values == 0) | (values == 1)))


def are_alike(values: Array) -> bool:
    """Whether too few samples stand out from the rest to show how much they can vary."""
    distances = np.abs(values - np.median(values))
    return bool(np.sum(distances > distances.max() / 1e6) < min(10, len(values) / 5))


def warn_if_few_differ(values: Array) -> None:
    """No interval can allow for a rare value whose size nothing in the samples shows."""
    shows_its_step = are_hits(values) and np.ptp(values) == 1
    if are_alike(values) and not shows_its_step:
        warnings.warn(
            f"All or nearly all of the {len(values):,} samples are alike, so they can't show how "
            "large a rare value may be. Take more samples, or take them where things happen. "
            "If they are hits and misses, give them as True and False.",
            stacklevel=3,
        )


def warn_if_unsettled(chains: Array, r_hat: float, effective_n: float) -> None:
    """No interval can allow for a place that the chains have yet to find."""
    rows, draws = chains.shape
    if draws < SHORTEST_CHAIN:
        fault = f"A chain of {draws} draws is too short to judge."
    elif r_hat > 1.1:
        parts = "chains" if rows > 1 else "two halves of the chain"
        fault = f"The {parts} disagree: R-hat is {r_hat:.2f}, and should be near 1."
    elif np.ptp(chains) == 0:
        fault = "All the draws are alike, so they count as one."
    elif effective_n < 50:
        fault = f"The run is too short to judge: its effective size is only {effective_n:.0f}."
    else:
        return
    advice = "Don't trust the error bar. Plot the draws, drop any warm-up, and run for longer."
    warnings.warn(f"{fault} {advice}", stacklevel=3)
