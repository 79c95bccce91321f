"""Checks for lesson 17, random walks and prices."""

import numpy as np

from mclab.exercises.feedback import Function, compare, estimate, number, require


def evening_length(answer: object) -> str:
    got = estimate(answer, widest=10)
    compare(
        got,
        125,
        "That is too far from the truth. Is the wheel fair, with a start of 5 and a goal of 30?",
        (_mean_spins(5, 30, 18 / 37), "That is for the casino's wheel. Make p exactly 0.5."),
        (5 / 30, "That is the chance of winning. Count the spins."),
    )
    return "The exact mean is 125: the distance to ruin times the distance to the goal."


def _mean_spins(start: int, goal: int, p: float) -> float:
    """On an unfair wheel: the mean loss in an evening, over the mean loss in a spin."""
    r = (1 - p) / p
    chance_of_goal = (r**start - 1) / (r**goal - 1)
    return (start - goal * chance_of_goal) / (1 - 2 * p)


def price_after(answer: Function) -> str:
    for years in (4, 0.25):
        prices = answer(years, 200_000, np.random.default_rng(0))
        sd = np.log(prices).std()
        says = f"After {years} years, the logarithm of your prices has an sd of {sd:.2f}."
        compare(
            sd,
            0.2 * years**0.5,
            f"{says} That is not what Brownian motion gives.",
            (0.2, f"{says} That is the sd after one year, but it should depend on the time."),
            within=0.005,
        )
        bank = 100 * np.exp(0.05 * years)
        says = f"After {years} years, your mean price is {prices.mean():.1f}, and not {bank:.1f}."
        compare(prices.mean(), bank, says, within=0.6)
    return "Variances add up, so the sd grows as the square root of the time."


def spins(answer: object) -> str:
    """For hand-outs of release 0.3, as is `year_end`."""
    compare(
        estimate(answer, widest=10),
        100,
        "That is too far from the truth. Is the wheel fair, with a start of 10 and a goal of 20?",
        (0.5, "That is the chance of winning. Count the spins."),
    )
    return "The exact mean is 100: the distance to ruin times the distance to the goal."


def year_end(answer: Function) -> str:
    for volatility in (0.2, 0.5):
        prices = answer(volatility, 400_000, np.random.default_rng(0))
        spread, mean = np.log(prices).std(), prices.mean()
        compare(spread, volatility, "The logarithm's sd should be the volatility.", within=0.01)
        says = f"At a volatility of {volatility}, your mean price is {mean:.1f}, and not 105.1."
        compare(mean, 100 * np.exp(0.05), says, within=0.45)
    return "The known mean is a check that costs one line."


def touches(answer: object) -> str:
    require(
        estimate(answer).value <= 1,
        "A chance can't be above 1. Measure distances below 120, and make any negative ones 0.",
    )
    got = estimate(answer, widest=0.01)
    compare(
        got,
        0.4127,
        "That is too far from the truth. Do you allow for paths that touch 120 between two looks?",
        (1 - 0.4127, "That is the chance of never touching it."),
        (0.4127 * np.exp(-0.05), "A chance is not money, so don't discount it."),
    )
    return "The exact chance is 0.4127."


def safe_spending(answer: object) -> str:
    require(number(answer) < 500, "Give it in thousands of euros a year.")
    # With growth g each year, savings last if they cover every withdrawal, discounted to today.
    growth = np.random.default_rng(0).lognormal(0.03, 0.12, (100_000, 29)).cumprod(axis=1)
    most = 500 / (1 + (1 / growth).sum(axis=1))
    chance = np.mean(most >= number(answer))
    says = f"The savings then last in {chance:.1%} of lives, so you"
    best = float(np.quantile(most, 0.1))
    require(number(answer) <= best + 0.5, f"{says} must spend less.")
    require(number(answer) >= best - 0.5, f"{says} can spend more.")
    return f"The most is about {best:.1f} thousand a year."
