"""Several jars and a limited number of draws: the multi-armed bandit.

A policy looks at the `reds` and `draws` so far, arrays whose last axis is the jar, and gives each
jar a score. The highest score is drawn from next.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mclab._worlds import checked_bandit
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array

Policy: TypeAlias = Callable[[Array, Array, np.random.Generator], Array]


def greedy(reds: Array, draws: Array, rng: np.random.Generator) -> Array:
    """The jar that looks best."""
    return reds / draws


def epsilon_greedy(epsilon: float = 0.1) -> Policy:
    """Greedy, except for a share `epsilon` of the draws, which go to any jar."""

    def policy(reds: Array, draws: Array, rng: np.random.Generator) -> Array:
        explore = rng.random((*reds.shape[:-1], 1)) < epsilon
        return np.where(explore, rng.random(reds.shape), reds / draws)

    return policy


def ucb1(c: float = 2**0.5) -> Policy:
    """The jar that could be best, given how little we know of it."""

    def policy(reds: Array, draws: Array, rng: np.random.Generator) -> Array:
        bonus: Array = np.sqrt(np.log(draws.sum(axis=-1, keepdims=True)) / draws)
        return reds / draws + c * bonus

    return policy


def regret(
    policy: Policy, shares: ArrayLike, draws: int = 1_000, runs: int = 200, rng: Seed = None
) -> Array:
    """The expected reds lost so far by not drawing from the best jar: a row a run, a column a draw.

    `shares` holds each jar's true share of red. Every run tries each jar once, then asks `policy`.

    >>> regret(greedy, [0, 1], draws=4, runs=1, rng=0)
    array([[1., 1., 1., 1.]])
    """
    policy, shares, draws, runs = checked_bandit(policy, shares, draws, runs)
    rng = np.random.default_rng(rng)
    (reds, counts), each = np.zeros((2, runs, len(shares))), np.arange(runs)
    chosen = np.empty((draws, runs))
    for turn in range(draws):
        if turn < len(shares):
            jar = np.full(runs, turn)
        else:
            scores = policy(reds, counts, rng)
            best = scores == scores[each, scores.argmax(axis=1), None]
            jar = np.argmax(best + rng.random(reds.shape), axis=1)  # chance breaks ties
        counts[each, jar] += 1
        reds[each, jar] += rng.random(runs) < shares[jar]
        chosen[turn] = shares[jar]
    return np.cumsum(shares.max() - chosen, axis=0).T
