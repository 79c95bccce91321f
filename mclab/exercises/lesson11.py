"""Checks for lesson 11, the bootstrap."""

import math
from itertools import combinations

import numpy as np
from scipy.stats import binom

from mclab.exercises.feedback import LUCK, Function, compare, estimate, number, require

_DARWIN = np.array([49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48])


def median_error(answer: object) -> str:
    # A resample's median is at most the kth value if 8 or more of its 15 draws are.
    chances, values = np.diff(binom.sf(7, 15, np.arange(16) / 15)), np.sort(_DARWIN)
    exact = math.sqrt(chances @ values**2 - (chances @ values) ** 2)
    got = number(answer)
    require(got > 2.5, "The spread of the medians is the standard error already. Don't divide it.")
    compare(
        got,
        exact,
        "Take the standard deviation of the medians of 10,000 resamples.",
        (9.4, "That is the standard error of the mean. Use np.median."),
        (24, "That is the median itself. How much does it vary between resamples?"),
        (chances @ values, "That is the mean of the medians. How much do they vary?"),
        within=0.45,
    )
    return f"Endless resampling gives {exact:.2f}. The two wild pairs hardly move a median."


def mean_changes(answer: Function) -> str:
    rng = np.random.default_rng(0)
    before = rng.normal(300, 40, 20)
    change = rng.normal(-5, 2, 20)
    got = np.asarray(answer(before, before + change, 5_000, rng), dtype=float)
    require(got.shape == (5_000,), "Return one mean change for each resample.")
    error = change.std() / math.sqrt(20)
    says = f"Your mean changes have an sd of {got.std():.1f}, and it should be {error:.1f}."
    require(got.std() < 2 * error, says)
    require(abs(got.std() / error - 1) < 0.1, "Draw as many people as there are, with replacement.")
    compare(got.mean(), change.mean(), "A change is `after` minus `before`.", within=0.1)
    return "Resample the things that were sampled: here, people."


def two_group_test(answer: Function) -> str:
    remark = shuffle_test(answer)
    a, b = np.array([2.0, 2.5, 2.6, 2.1]), np.array([2.8, 2.6, 3.0, 3.0])
    tied = estimate(answer(a, b, 10_000, np.random.default_rng(0)))
    says = f"On {a} and {b} you find {tied:.3f}, and not 0.057."
    require(tied.value > 0.047, f"{says} Ties count as extreme, and they need the slack.")
    return remark


def shuffle_test(answer: Function) -> str:
    """The part with no ties, which is all that older hand-outs must pass."""
    a, b = np.array([12.0, 19, 23, 31]), np.array([18.0, 25, 28, 29, 34, 37, 20, 41])
    pool = np.concatenate([a, b])
    sums = np.array([sum(group) for group in combinations(pool, len(a))])
    gaps, seen = sums / len(a) - (pool.sum() - sums) / len(b), abs(a.mean() - b.mean())
    exact = np.mean(abs(gaps) >= seen)
    got = estimate(answer(a, b, 10_000, np.random.default_rng(0)))
    require(got.n == 10_000, "Shuffle `times` times, and count the hits among them.")
    require(got.value < 0.8, "Nearly every shuffle counts. Compare the sizes of the gaps, by abs.")
    compare(
        got.value,
        exact,
        "That is off. Shuffle the pool, without replacement, and cut it after len(a) items.",
        (np.mean(gaps >= seen), "That is one tail. A gap in either direction counts: use abs."),
        within=LUCK * math.sqrt(exact * (1 - exact) / 10_000),
    )
    return f"On my two groups you found {got}. All {len(sums)} ways to deal them give {exact:.3f}."


def pairs_needed(answer: object) -> str:
    got = number(answer)
    require(got > 1, "That looks like a power. Give the number of pairs.")
    require(got >= 92, "That is too few. Is the effect 12, and the power 90% rather than 80%?")
    require(got <= 127, "That is more than you need. Find where the power first reaches 90%.")
    return "It takes about 110 pairs, over seven times as many as Darwin grew."
