"""Checks for lesson 16, whether to launch."""

from typing import Any

import numpy as np

from mclab.exercises.feedback import Function, compare, estimate, number, require


def repairs(answer: Any) -> str:
    require(hasattr(answer, "ppf"), "Give a distribution, made with between.")
    compare(answer.ppf([0.05, 0.95]), [5, 80], "The 90% range should run from 5 to 80.", within=0.1)
    require(answer.cdf(0) == 0, f"In {answer.cdf(0):.1%} of your draws, the repairs earn money.")
    return f"Its median is {answer.median():.0f}, but its mean is {answer.mean():.0f}."


def expected_shortfall(answer: Function) -> str:
    remark = shortfall(answer)
    tied = np.array([0.0] * 490 + [-100.0] * 20 + [0.0] * 490)
    compare(
        number(answer(tied, 0.05)),
        -40,
        "Of 1,000 outcomes, 20 are -100 and the rest are 0. The lowest 50 have a mean of -40.",
        (-2, "When many outcomes tie at the quantile, you take them all. Take only enough."),
        (-100, "When outcomes tie at the quantile, you leave them all out. Take enough of them."),
        within=1,
    )
    return remark


def shortfall(answer: Function) -> str:
    """The part with no ties, which is all that hand-outs of release 0.3 ask for."""
    outcomes = np.random.default_rng(0).permutation(np.arange(-300.0, 700))
    for share, right in [(0.05, -275.5), (0.2, -200.5)]:
        compare(
            number(answer(outcomes, share)),
            right,
            f"Average the lowest {share:.0%} of the outcomes.",
            (np.quantile(outcomes, share), "That is where the tail begins. Average what is in it."),
            (-right, "Keep the sign, so that a loss is negative."),
            (399 - right, "Those are the best outcomes."),
            within=0.6,
        )
    return "Estimate.of_tail_mean gives the same, with an error bar."


def turned_away(answer: Function) -> str:
    demand = np.random.default_rng(0).uniform(1_000, 9_000, 5_000)
    lost = np.maximum(demand - 5_000, 0)
    got = estimate(answer(demand, 5_000))
    says = f"In my own test, {lost.sum() / demand.sum():.1%} are turned away, but you say"
    compare(got.value, lost.sum() / demand.sum(), f"{says} {got:.1%}.", within=0.001)
    require(got.n == len(demand), "The futures are independent, but not the customers in one.")
    return "A mean of ratios counts every future alike. A ratio of means counts every customer."


def best_price(answer: object) -> str:
    price = number(answer)
    method = "For each price, start from the first table, and set both the price and the demand."
    require(price > 257, f"That price is too low. {method}")
    require(price < 283, f"That price is too high. {method}")
    return "The mean is highest near 270 euros, and the top of the curve is flat."
