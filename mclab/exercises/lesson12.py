"""Checks for lesson 12, queues."""

import math
from typing import Any

import numpy as np

from mclab.exercises.feedback import Function, chain_share, compare, estimate, require


def long_waits(answer: object) -> str:
    got, exact = estimate(answer), 0.8 * math.exp(-1)
    is_one_number_a_day = 1_000 <= got.n < 50_000
    require(
        not is_one_number_a_day or got.value > exact - 0.012,
        "Short runs are mostly warm-up, so they come out too low. Make one long run.",
    )
    got = chain_share(got)
    require(got.stderr < 0.012, "The error bar is wide. Use at least 200,000 customers.")
    compare(
        got,
        exact,
        "That is too far from the truth. Is the load 0.8, and is it the wait alone that you count?",
        (1 - exact, "That is the share who wait less than five minutes."),
        within=0.027,
    )
    return f"The exact share is {exact:.3f}."


def customers_from(answer: Function) -> str:
    for per_hour, seconds in [(48, 60), (20, 90)]:
        arrivals, services = answer(per_hour, seconds, 100_000, np.random.default_rng(0))
        gap = arrivals[-1] / len(arrivals)
        compare(
            np.log(gap),
            np.log(60 / per_hour),
            f"At {per_hour} an hour, your customers come {gap:.3g} minutes apart on average.",
            (np.log(per_hour / 60), "That is customers a minute. The gap is one over that."),
            (np.log(1 / per_hour), "Your gaps are in hours, and the services in minutes."),
            within=0.02,
        )
        compare(np.mean(services), seconds / 60, "Keep the services in minutes.", within=0.03)
    return "A rate for a mean, or hours for minutes: a known case catches both."


def my_widget(answer: Any) -> str:
    require(hasattr(answer, "controls"), "Give the widget itself: my_widget = Live(...).")
    for name in ["rate", "counters"]:
        require(
            hasattr(answer.controls.get(name), "min"),
            f"Give Live a slider called {name}, as in {name}=slider(...).",
        )
    counters = answer.controls["counters"]
    require(isinstance(counters.value, int), "Counters come in whole numbers. Write 2, not 2.0.")
    require((counters.min, counters.max) == (1, 5), "Let the counters run from 1 to 5.")
    picture = answer.picture.png
    answer.redraw()
    require(answer.picture.png == picture, "It changes when nothing has moved. Is it seeded?")
    for name in ["rate", "counters"]:
        control = answer.controls[name]
        before = control.value
        try:
            control.value = control.max if before == control.min else control.min
            changed = answer.picture.png != picture
        finally:
            control.value = before
        require(changed, f"Moving {name} does not change the picture. Does your function use it?")
    return "Any simulation that you can draw, you can now put a slider on."


def share_lost(answer: object) -> str:
    def exact(room: int) -> float:
        return 0.1 * 0.9**room / (1 - 0.9 ** (room + 1))

    got = chain_share(answer, widest=0.02)
    require(got.value < 0.4, "That is far too many. Those who walk away must not join the line.")
    compare(
        got,
        exact(5),
        "That is too far from the truth. Is there one counter, and are there 0.9 a minute?",
        (exact(6), "You let a sixth person in. The one being served counts among the five."),
        (exact(4), "You turn people away when there are only four inside."),
        within=0.0045,
    )
    return f"The exact share is {exact(5):.3f}: one customer in eight."
