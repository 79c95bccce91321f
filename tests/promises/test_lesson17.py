"""Lesson 17's functions, on other problems than its own."""

import numpy as np
import pytest
from promises.lesson_code import code_of

lesson = code_of("17", "RATE", "VOLATILITY", "DRIFT", "ONE_DATE")


@pytest.mark.parametrize("start", [46, 90])
def test_a_put_that_starts_out_of_the_money_matches_a_binomial_tree(start):
    up = np.exp(0.2 * np.sqrt(1 / 1_000))
    chance = (np.exp(0.06 / 1_000) - 1 / up) / (up - 1 / up)
    worth = np.maximum(40 - start * up ** np.arange(-1_000, 1_001, 2.0), 0)
    for step in range(999, -1, -1):
        worth = np.exp(-0.06 / 1_000) * (chance * worth[1:] + (1 - chance) * worth[:-1])
        if step and step % 20 == 0:
            worth = np.maximum(worth, 40 - start * up ** np.arange(-step, step + 1, 2.0))

    rng = np.random.default_rng(0)
    growth = np.exp(0.01 * np.arange(1, 51) / 50)
    rule = lesson.learn_rule(lesson.prices(50, 20_000, rng, start=start) * growth)
    cash = lesson.put(lesson.prices(50, 20_000, rng, start=start) * growth, rule)
    assert cash.mean() == pytest.approx(worth[0], abs=0.05)
