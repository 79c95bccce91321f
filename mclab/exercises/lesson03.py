"""Checks for lesson 03, the area under a curve."""

import math

import numpy as np

from mclab.exercises.feedback import LUCK, Function, compare, estimate, number, require
from mclab.exercises.lesson15 import points_in_ring as points_in_ring  # stored hand-outs ask here
from mclab.workshop.samples import Array


def ball_volume(answer: object) -> str:
    exact = 4 * math.pi / 3
    compare(
        number(answer),
        exact,
        "That is too far from the truth. Did you throw 100,000 darts, with three coordinates each?",
        (exact / 8, "That is the share of hits. Multiply it by the volume of the cube."),
        (exact / 2, "The square's area was 4, but the cube's volume is 2 × 2 × 2."),
        (2 * math.pi, "That is a cylinder. Do all three coordinates take part in the test?"),
        within=LUCK * 4 / math.sqrt(100_000),
    )
    return f"The exact volume is 4π/3 = {exact:.3f}."


def signed_area(answer: Function) -> str:
    for f, a, b, bottom, top, exact, dropped in [
        (lambda x: x**2 - 1, 0, 2, -1, 3, 2 / 3, 4 / 3),
        (np.sin, 0, 2 * math.pi, -2, 1, 0, 2),
        (lambda x: x**2 - 2, 1, 2, -1, 2, 1 / 3, 0.552),
    ]:
        compare(
            number(answer(f, a, b, bottom, top, 400_000, np.random.default_rng(0))),
            exact,
            "Fill the box from `bottom` to `top`. Hits below the axis must count as negative.",
            (dropped, "Area below the axis is left out, but it should be subtracted."),
            (exact - (b - a) * bottom, "That is the area down to `bottom`. Take off the rest."),
            (exact + a * bottom, "The rectangle below the axis is b - a wide, and not b."),
            within=0.07,
        )
    return "The mean-value method, next, handles negative values with no special care."


def mean_value(answer: Function) -> str:
    got = estimate(answer(np.square, 2, 5, 100_000, np.random.default_rng(0)))
    compare(
        got.value,
        39,
        f"The area under x² from 2 to 5 is 39, but you found {got.value:.1f}.",
        (13, "That is the mean height. Multiply by the width."),
        (65, "The width is b - a, not b."),
        (25, "Draw x between a and b, not from 0."),
        within=0.3,
    )
    fewer = estimate(answer(np.square, 2, 5, 500, np.random.default_rng(0)))
    require((got.n, fewer.n) == (100_000, 500), "Use n points.")
    require(0.05 < got.stderr < 0.07, "The error bar must be for the area: scale the samples.")
    return "No box, no darts, and a smaller error."


def root_area(answer: Function) -> str:
    n = 40_000
    got = estimate(answer(n, np.random.default_rng(0)))
    plain_error = math.sqrt(1 / 18 / n)
    require(got.n == n, "Use n points, and give all n samples to Estimate.of_mean.")
    compare(
        got,
        2 / 3,
        f"You found {got}, which is off. Does what you subtract have an expectation of zero?",
        within=LUCK * plain_error,
    )
    share = got.stderr / plain_error
    says = f"Your standard error is {share:.0%} of the mean-value method's."
    require(share < 1.1, f"{says} Subtract the control's error, and don't add it.")
    require(
        share < 1 / 3,
        f"{says} Is c the covariance over the control's variance? If so, try another control.",
    )
    require(share > 0.001, "The curve can't be its own control: its area is what we don't know.")
    runs = [estimate(answer(1_000, np.random.default_rng(seed))) for seed in range(100)]
    require(
        sum(run.covers(2 / 3) for run in runs) >= 80,
        "Your intervals miss too often. Subtract the control's true mean, and not its sample mean.",
    )
    return f"{says} The exact area is 2/3."


def two_strata(answer: Function) -> str:
    for split in (0.1, 0.7):
        left, right = split / 2, (1 + split) / 2  # the mean heights of f(x) = x
        compare(
            number(answer(lambda x: x, split, 100_000, np.random.default_rng(0))),
            0.5,
            f"For f(x) = x and a split of {split}, the area should be 0.5.",
            ((left + right) / 2, "The two strata still count equally, though one is narrower."),
            ((1 - split) * left + split * right, "The two widths are the wrong way round."),
            (0.25, "Add the two areas, and don't divide by 2."),
            within=0.006,
        )
    counts_left = []

    def count_points(x: Array) -> Array:
        counts_left.append(np.sum(x < 0.1))
        return x

    answer(count_points, 0.1, 1_000, np.random.default_rng(0))
    require(sum(counts_left) == 500, "Keep half of the points in each stratum.")
    return "Put the points wherever you like, as long as each stratum counts by its width."


def two_balls(answer: object) -> str:
    got = estimate(answer, widest=0.1)
    # Each ball is 8 pi^2 / 15. Their overlap is two caps, whose slices are 4-dimensional balls.
    exact = 2 * 8 * math.pi**2 / 15 - math.pi**2 * 53 / 480
    compare(
        got,
        exact,
        "That is off. Does your box hold both balls whole, and do you multiply by its volume?",
        (16 * math.pi**2 / 15, "The overlap is counted twice. Use | for 'in either'."),
        (math.pi**2 * 53 / 480, "That is the overlap alone. Use | for 'in either'."),
        within=0.0225,
    )
    return f"Calculus gives {exact:.3f}, after a good deal more work."
