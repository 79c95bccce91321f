"""Checks for lesson 15, where random numbers come from."""

from typing import Any

import numpy as np

from mclab.exercises.feedback import Function, compare, number, require

WINDS = 8 * np.random.default_rng(15).weibull(2, 1_000)
"""Made-up wind speeds, in metres a second, for the last exercise."""


_NOT_FITTED = "That is not fitted to WINDS. Do both lines name the same family?"
_LATE = "From 1, doubling mod 24 gives 2, 4, 8, 16, 8, 16... Count only the cycle."


class _CountedModulus(int):
    """An m that ends an endless search for the seed, by counting each `x % m`."""

    uses = 0

    def __rmod__(self, x: int) -> int:
        self.uses += 1
        require(self.uses < 100_000, f"Your loop never ends. {_LATE}")
        return x % int(self)


def period(answer: Function) -> str:
    for a, c, m, seed, right in [(5, 3, 16, 7, 16), (3, 0, 7, 1, 6), (7, 1, 16, 0, 4)]:
        got = number(answer(a, c, _CountedModulus(m), seed))
        compare(got, right, f"For {a=}, {c=}, {m=} and {seed=}, the period should be {right}.")
    compare(number(answer(2, 0, _CountedModulus(24), 1)), 2, _LATE)
    return "A generator can run for a while before it enters its cycle."


def own_luck(answer: Function) -> str:
    def runs(seed: int, n: int = 20) -> Any:
        return np.array(answer(lambda rng: rng.random(), n, seed))

    require(runs(1).shape == (20,), "Return a list with one result for each run.")
    require(len(set(runs(1))) == 20, "Some of your runs give the very same result.")
    require(np.array_equal(runs(1), runs(1)), "The same seed should give the same results again.")
    shared = set(runs(1, 2_000)) & set(runs(2))
    require(not shared, "In long experiments, seeds 1 and 2 share some runs.")
    return "No two runs share their numbers, and one seed repeats them all."


def exponential(answer: Function) -> str:
    u = np.array([0.1, 0.5, 0.9])
    got = np.asarray(answer(u, 20), dtype=float)
    compare(
        np.sort(got),  # using u in place of 1 - u is just as good
        -20 * np.log(1 - u),
        "Solve u = 1 - exp(-days / mean) for days.",
        (np.sort(20 * np.log(1 - u)), "Your days are negative: a minus sign is missing."),
        (-np.log(1 - u) / 20, "Multiply by the mean, don't divide."),
        (1 - np.exp(-u / 20), "That is the CDF itself. You need its inverse."),
    )
    return "Try exponential(np.linspace(0.001, 0.999), 20).round(): note the long tail."


def points_in_ring(answer: Function) -> str:
    points = np.asarray(answer(20_000, np.random.default_rng(0)), dtype=float)
    require(points.ndim == 2 and points.shape[1] == 2, "Return an array with a row (x, y) a point.")
    require(len(points) == 20_000, f"I asked for 20,000 points and got {len(points):,}.")
    radius = np.hypot(*points.T)
    require(radius.min() >= 0.5 and radius.max() <= 1, "Some points lie outside the ring.")
    require(radius.min() < 0.55, "The hole is too big. Is x² + y² compared with 0.5 or with 0.5²?")
    require(abs(points.mean(axis=0)).max() < 0.03, "The points should go all the way round.")
    require(
        abs(np.mean(radius < 0.75) - 5 / 12) < 0.02,
        "The points are not even. The outer part of the ring has more area, so needs more points.",
    )
    return "About 59% of the square's points survive."


def wind(answer: Any) -> str:
    require(hasattr(answer, "dist"), "Give a distribution: a family, called with its parameters.")
    require(abs(answer.median() / np.median(WINDS) - 1) < 0.2, _NOT_FITTED)
    quartiles = [0.25, 0.75]
    expected = np.quantile(WINDS, quartiles)
    require(np.allclose(answer.ppf(quartiles), expected, rtol=0.25), _NOT_FITTED)
    got, exact = answer.ppf(0.9999), 8 * np.sqrt(np.log(10_000))
    says = f"Your model's day in 10,000 has a wind of {got:.1f}. Look at the top of its Q-Q plot:"
    require(got > 0.92 * exact, f"{says} its tail is too light.")
    require(got < 1.08 * exact, f"{says} its tail is too heavy.")
    return (
        f"Your day in 10,000 has a wind of {got:.1f}. The source was a Weibull, with {exact:.1f}."
    )
