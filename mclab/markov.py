"""Markov chains: a way to make one, and two ways to judge it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.fft import irfft, next_fast_len, rfft
from scipy.special import ndtri

from mclab._worlds import checked_walk
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array, Chains, as_chains


def metropolis(
    log_height: Callable[[Any], float], start: ArrayLike, step: ArrayLike, n: int, rng: Seed = None
) -> Array:
    """A walk of `n` draws that visits each place in proportion to its height.

    `log_height` gives the logarithm of the height, and -inf where the walk may not go. A place is
    a number, or an array of them. Each proposed jump is normal, with standard deviation `step`.

    >>> metropolis(lambda x: -(x**2) / 2, start=0, step=2.4, n=1_000, rng=0).shape
    (1000,)
    """
    log_height, here, steps, n = checked_walk(log_height, start, step, n)
    level, rng = log_height(here), np.random.default_rng(rng)
    chain = np.empty((n, *here.shape))
    for i, jump in enumerate(steps * rng.normal(size=chain.shape)):
        there = here + jump
        new_level = log_height(there)
        if rng.random() < math.exp(min(new_level - level, 0)):
            here, level = there, new_level
        chain[i] = here
    return chain


def r_hat(chains: Chains) -> float:
    """The spread of all the draws, over the spread within a chain: near 1 if the chains agree.

    Give one chain, a row for each, or a DataFrame with a column for each. This is the R-hat of
    Vehtari and others (2021). Chains are cut in half, so that a drift shows. Draws are replaced
    by their ranks, so that a wild one hides nothing. And their distances from the median are
    compared too, so that a chain which is too narrow shows.

    >>> round(r_hat([[1, 2, 1, 2, 1, 2, 1, 2], [8, 9, 8, 9, 8, 9, 8, 9]]), 1)
    2.0
    """
    halves = _halves(chains)
    folded = abs(halves - np.median(halves))
    return max(_spread_ratio(_bell_ranks(halves)), _spread_ratio(_bell_ranks(folded)))


def effective_size(chains: Chains) -> float:
    """How many independent draws would give as good a mean. Give chains as for `r_hat`.

    It is the number of draws, divided by the sum of a draw's correlations with itself and with
    all its neighbours, before and after. Draws that are all the same count as one.
    """
    halves = _halves(chains)
    if np.ptp(halves) == 0:
        return 1.0
    halves = (halves - halves[0, 0]) / np.ptp(halves)  # so that no square is too tiny to hold
    within, overall = _variances(halves)
    correlations = 1 - (within - _autocovariances(halves)) / overall
    correlations[0] = 1
    # Far-off correlations are mostly noise. Geyer's rule: in pairs they should be positive and
    # falling, so stop at the first pair that is not positive, and let none rise.
    pairs = correlations[:-1:2] + correlations[1::2]
    total = 2 * np.minimum.accumulate(pairs).clip(min=0).sum() - 1
    # A chain that zigzags beats independent draws, but a sum near zero is not to be believed.
    return float(halves.size / max(total, 1 / math.log10(halves.size)))


def _halves(chains: Chains) -> Array:
    rows = as_chains(chains)
    half = rows.shape[1] // 2
    return np.vstack([rows[:, :half], rows[:, -half:]])


def _bell_ranks(rows: Array) -> Array:
    """Each draw, moved to where its rank would put it on a bell curve. Ties share a rank."""
    _, which, copies = np.unique(rows, return_inverse=True, return_counts=True)
    ranks = copies.cumsum() - (copies - 1) / 2
    return np.asarray(ndtri((ranks - 3 / 8) / (rows.size + 1 / 4))[which].reshape(rows.shape))


def _spread_ratio(rows: Array) -> float:
    if not np.ptp(rows, axis=1).any():  # no chain ever moves
        return math.inf if np.ptp(rows) else 1.0
    within, overall = _variances(rows)
    return math.sqrt(overall / within)


def _variances(rows: Array) -> tuple[float, float]:
    """The variance within a row, and an estimate of the whole that adds that between rows."""
    n, within = rows.shape[1], float(rows.var(axis=1, ddof=1).mean())
    return within, within * (n - 1) / n + float(rows.mean(axis=1).var(ddof=1))


def _autocovariances(rows: Array) -> Array:
    """The mean product of deviations 0, 1, 2... draws apart. A Fourier transform is quickest."""
    n = rows.shape[1]
    padded = next_fast_len(2 * n, real=True)
    power = abs(rfft(rows - rows.mean(axis=1, keepdims=True), padded)) ** 2
    return np.asarray(irfft(power.mean(axis=0), padded)[:n] / n)
