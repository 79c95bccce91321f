"""Checks for lesson 13, Markov chains."""

import math

import numpy as np
from numpy.typing import NDArray

from mclab.exercises.feedback import Function, chain_share, compare, number, require

_PEOPLE = np.array([100, 700, 200, 400])
_DAYS = 40_000


def _shares(walk: Function) -> NDArray[np.float64]:
    visits = np.asarray(walk(_PEOPLE, _DAYS, np.random.default_rng(0)))
    require(visits.shape == (_DAYS,), "Return one island for each day.")
    return np.bincount(visits, minlength=len(_PEOPLE)) / _DAYS


def _long_run(up: float, factor: float) -> NDArray[np.float64]:
    """The exact shares if she proposes up with chance `up`, and scales that ratio by `factor`."""
    moves = np.zeros((len(_PEOPLE), len(_PEOPLE)))
    for here, people in enumerate(_PEOPLE):
        for way, chance in [(1, up), (-1, 1 - up)]:
            there = (here + way) % len(_PEOPLE)
            moves[here, there] = chance * min(1, _PEOPLE[there] / people * factor**way)
        moves[here, here] = 1 - moves[here].sum()
    return np.asarray(np.linalg.matrix_power(moves, 1_000)[0])


def row_walk(answer: Function) -> str:
    halved_ends = _PEOPLE * [0.5, 1, 1, 0.5]
    jumps = np.diff(answer(_PEOPLE, 2_000, np.random.default_rng(0)))
    require(abs(jumps).max() <= 1, "She goes from one end to the other. A row has no such move.")
    compare(
        _shares(answer),
        _PEOPLE / _PEOPLE.sum(),
        "The shares are wrong. Is every move proposed as often as its reverse?",
        (halved_ends / halved_ends.sum(), "The end islands still get too few days."),
        within=0.05,
    )
    return "The traffic balances again. One way is to refuse a proposal that leads nowhere."


def tidy_walk(answer: Function) -> str:
    """For hand-outs of releases 0.2 and 0.3."""
    compare(
        _shares(answer),
        _PEOPLE / _PEOPLE.sum(),
        "The shares are wrong. Keep the rule for moving, and write down where she is every day.",
        (np.array([1, 1.5, 2, 1.5]) / 6, "The small islands still get too many days."),
        within=0.04,
    )
    return "The repeats are not waste. They are how a high place gets its share."


def simple_r_hat(answer: Function) -> str:
    draws = np.random.default_rng(0).normal([[0], [1], [5]], [[1], [2], [3]], (3, 2_000))
    ratio = draws.var() / draws.var(axis=1).mean()
    compare(
        number(answer(draws)),
        math.sqrt(ratio),
        "Divide the variance of everything by the mean of the rows' variances, and take the root.",
        (ratio, "That is the ratio of the variances. Take its square root."),
        (ratio**-0.5, "That is upside down. Chains that disagree should give more than 1."),
        (draws.std() / draws.var(axis=0).mean() ** 0.5, "A chain is a row: use axis=1."),
        (draws.std() / draws.std(axis=1).mean(), "Average the variances, before any root."),
        within=0.003,
    )
    return "Try it on `early` and on `settled`."


def lasts_long(answer: object) -> str:
    got, m = chain_share(answer), np.arange(1.0005, 30, 0.001)
    require(
        got.high - got.low <= 0.03,
        "Your interval is wider than 0.03. Is the step about as large as the posterior is wide? "
        "If so, make the chain longer.",
    )
    height = np.exp(-26 / m) / m**5
    exact = height[m > 10].sum() / height.sum()
    compare(
        got,
        exact,
        "That is too far from the truth. Does each of the five lives add -t / m - log(m), and is "
        "the density zero outside 1 to 30?",
        (1 - exact, "That is the chance that m is below 10."),
        within=0.009,
    )
    return f"A fine grid gives {exact:.3f}, although the five lives average only 5.2 days."


def windy_walk(answer: Function) -> str:
    compare(
        _shares(answer),
        _PEOPLE / _PEOPLE.sum(),
        "The shares are wrong. Each way needs its own correction, as the formula shows.",
        (_long_run(0.8, 1), "The wind still bends her shares. Correct the ratio."),
        (_long_run(0.8, 4), "The correction is upside down: the way back goes on top."),
        within=0.025,
    )
    return "That is the Metropolis-Hastings algorithm, which allows almost any proposal."
