"""Checks for lesson 05, the maths of UCT."""

import math

import numpy as np

from mclab import bandits
from mclab.estimate import Estimate
from mclab.exercises.feedback import Function, compare, number, require


def my_regret(answer: object) -> str:
    compare(
        number(answer),
        5 * 0.5 + 10 * 0.3 + 10 * 0.2,
        "For each jar, multiply its draws by how far its share is below 0.7, and add these up.",
        (20.5, "Those are the reds to expect. Regret is how many more you could have had."),
        (25, "That is the number of poor draws. Each costs only the gap between the shares."),
    )
    return "Regret depends on what you chose, not on how the marbles fell."


def uct_score(answer: Function) -> str:
    for total, n, parent, c in [(3, 8, 27, math.sqrt(2)), (-1, 2, 50, 0.5)]:
        mean, log = total / n, math.log(parent)
        compare(
            number(answer(total, n, parent, c)),
            mean + c * math.sqrt(log / n),
            "The score is total / visits + c * sqrt(log(parent_visits) / visits).",
            (total + c * math.sqrt(log / n), "The first term is a mean: divide by the visits."),
            (mean + c * math.sqrt(math.log10(parent) / n), "Use the natural logarithm."),
            (mean + c * math.sqrt(math.log(parent / n)), "Take the log of N, and then divide."),
            (mean + math.sqrt(c * log / n), "c stands outside the square root."),
            (mean + math.sqrt(2 * log / n), "Use the c that you are given."),
        )
    require(answer(0, 4, 27, 1.0) != math.inf, "A total of 0 is fine. Only 0 *visits* gets inf.")
    try:
        untried = answer(0, 0, 27, 1.0)
    except ZeroDivisionError:
        untried = None
    require(untried == math.inf, "With 0 visits, return math.inf, so that the move is tried first.")
    return "That line is the heart of the next lesson."


def fading(answer: Function) -> str:
    rng = np.random.default_rng(0)
    for draws in (np.array([2, 3, 5, 10]), np.array([10, 20, 70, 100])):
        reds = np.array([0, 0, 0, 5])
        choices = [np.argmax(answer(reds, draws, rng)) for _ in range(8_000)]
        explored = np.mean(np.array(choices) != 3) * 4 / 3  # a random choice may be the best one
        right = 10 / draws.sum()
        compare(
            explored,
            right,
            f"After {draws.sum()} draws it should explore on {right:.0%} of turns, "
            f"but it does on about {explored:.0%}.",
            (1 - right, "That is the wrong way round. It should explore less and less."),
            within=0.15 * right**0.5 / 2,
        )
    return "It finds the best jar, and then wastes fewer and fewer draws."


def ucb_for_prizes(answer: Function) -> str:
    """For older hand-outs."""
    reds, draws = np.array([[1.0, 40, 3], [5, 5, 9]]), np.array([[2.0, 60, 9], [9, 8, 30]])
    rng = np.random.default_rng(0)
    right = bandits.ucb1()(reds, draws, rng)
    got = np.asarray(answer(100 * reds, draws, rng), dtype=float)
    compare(
        got / 100 if got.max() > 10 else got,
        right,
        "The means run from 0 to 100 now. The bonus must grow by the same factor.",
        (reds / draws + (right - reds / draws) / 100, "The bonus is tiny beside such means."),
    )
    return "When a search seems too greedy or too scattered, look at the scale of its rewards."


def sharper_policy(answer: bandits.Policy) -> str:
    tests = [[0.1, 0.6, 0.3, 0.4], [0.0, 0.01, 0.02, 0.06], [0.99, 0.94, 0.93, 0.95]]
    return _regret_under(14.5, answer, tests)


def my_policy(answer: bandits.Policy) -> str:
    """For older hand-outs."""
    tests = [[0.2, 0.4, 0.5, 0.7], [0.9, 0.7, 0.6, 0.4], [0.1, 0.35, 0.1, 0.05]]
    return _regret_under(25, answer, tests)


def _regret_under(limit: float, answer: bandits.Policy, tests: list[list[float]]) -> str:
    lost = Estimate.of_mean(
        np.mean([bandits.regret(answer, s, 1_000, 400, 0)[:, -1] for s in tests], axis=0)
    )
    require(
        lost.value < limit,
        f"Your mean regret is {lost}. Is your policy exploring too much, or too little?",
    )
    return f"Your mean regret is {lost}."
