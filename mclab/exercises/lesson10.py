"""Checks for lesson 10, when Monte Carlo fails."""

import math

import numpy as np
from scipy.stats import binom, norm, poisson

from mclab.estimate import Estimate
from mclab.exercises.feedback import LUCK, Function, compare, estimate, require


def gain_from_one_more(answer: Function) -> str:
    got, exact = estimate(answer(10_000, np.random.default_rng(0))), 3 * poisson.sf(100, 100) - 1
    require(got.n == 10_000, "Use the number of trials that you are given.")
    require(got.stderr < 0.02, f"The error bar is still wide: {got}.")
    compare(got.value, exact, "Take profit(101, ...) minus profit(100, ...).", within=LUCK * 0.015)
    return f"You found {got}, and the exact gain is {exact:.3f}."


def best_score(answer: object) -> str:
    got, exact = estimate(answer), np.sum(1 - binom.cdf(range(100), 100, 0.5) ** 20) / 100
    require(got.n != 20, "That is each program's best. Take each contest's: the other axis.")
    require(got.value <= 1, "That is the number of wins. A score is a share of the 100 games.")
    require(got.n >= 2_000, "Hold at least 2,000 contests.")
    compare(
        got.value,
        exact,
        "That is too far from the truth. In each contest, take the best of 20 scores out of 100.",
        (0.5, "That is the mean of all the programs. Take only each contest's best."),
        within=0.004,
    )
    return f"The winner averages {exact:.3f}, and it is no better than the rest."


def overload(answer: object) -> str:
    got, exact = estimate(answer), norm.sf(10 / math.sqrt(3))
    require(got.value > 0, "No hits. Draw from a proposal in which the sum often passes 10.")
    require(got.value < 1e-3, "Far too large. A hit counts as its weight: a product of three.")
    require(
        got.stderr < 0.03 * got.value,
        "The error is over 3%. Centre the sum on 10, or use more trials.",
    )
    compare(got, exact, "That is off. Is each weight the real pdf over the proposal's?", within=0)
    return f"The exact chance is {exact:.3e}. Plain sampling would need 300 billion trials."


def mean_of_walks(answer: Function) -> str:
    rng = np.random.default_rng(0)
    walks = rng.normal(size=(8, 500)).cumsum(axis=1)
    got, right = estimate(answer(walks)), Estimate.of_mean(walks.mean(axis=1))
    require(got.n == 8, f"I gave you 8 walks, so there are 8 independent numbers, not {got.n:,}.")
    compare(got.value, right.value, "Use the mean of each whole walk.")
    return "When in doubt, repeat the whole experiment, and see how much the answers differ."
