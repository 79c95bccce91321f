"""Several jars and a limited number of draws: the multi-armed bandit.

A policy looks at the `reds` and `draws` so far, arrays whose last axis is the jar, and gives each
jar a score. The highest score is drawn from next.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
        one_for_each_run = (*reds.shape[:-1], 1)
        explore = rng.random(one_for_each_run) < epsilon
        random_scores = rng.random(reds.shape)
        return np.where(explore, random_scores, reds / draws)

    return policy


def ucb1(c: float = 2**0.5) -> Policy:
    """The jar with the highest upper confidence bound: UCB1, of Auer and others (2002).

    A jar's score is its mean, plus a bonus that is large if it has seldom been tried. The
    exploration constant `c` sets the size of that bonus.
    """

    def policy(reds: Array, draws: Array, rng: np.random.Generator) -> Array:
        total = draws.sum(axis=-1, keepdims=True)
        bonus: Array = np.sqrt(np.log(total) / draws)
        return reds / draws + c * bonus

    return policy


def regret(
    policy: Policy, shares: ArrayLike, draws: int = 1_000, runs: int = 200, rng: Seed = None
) -> Array:
    """The expected reds lost so far by not drawing from the best jar.

    The result has a row for each of the `runs`, and a column for each of its `draws`. `shares`
    holds each jar's true share of red. Every run tries each jar once, and then asks `policy`.

    >>> regret(greedy, [0, 1], draws=4, runs=1, rng=0)
    array([[1., 1., 1., 1.]])
    """
    policy, shares, draws, runs = checked_bandit(policy, shares, draws, runs)
    rng = np.random.default_rng(rng)
    jars = len(shares)
    reds = np.zeros((runs, jars))
    counts = np.zeros((runs, jars))
    every_run = np.arange(runs)
    losses = np.empty((draws, runs))

    for turn in range(draws):
        if turn < jars:
            chosen = np.full(runs, turn)
        else:
            chosen = _best_jars(policy(reds, counts, rng), rng)
        is_red = rng.random(runs) < shares[chosen]
        counts[every_run, chosen] += 1
        reds[every_run, chosen] += is_red
        losses[turn] = shares.max() - shares[chosen]
    return np.cumsum(losses, axis=0).T


def _best_jars(scores: Array, rng: np.random.Generator) -> NDArray[np.intp]:
    """For each run, the jar with the highest score. Chance breaks a tie."""
    every_run = np.arange(len(scores))
    highest = scores[every_run, scores.argmax(axis=1)]
    is_best = scores == highest[:, np.newaxis]
    # True counts as 1, so a random fraction can only change the order among the best.
    return np.asarray(np.argmax(is_best + rng.random(scores.shape), axis=1))
