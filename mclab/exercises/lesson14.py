"""Checks for lesson 14, the particle filter."""

import numpy as np

from mclab import boat, lake
from mclab.exercises.feedback import Function, compare, estimate, number, require


def chance_west(answer: Function) -> str:
    cloud = np.array([[2.0, 6], [3, 4], [7, 4], [8, 6], [4.5, 7]])
    compare(
        number(answer(cloud, np.array([0.05, 0.1, 0.4, 0.3, 0.15]))),
        0.3,
        "Add up the weights of the particles that are less than 5 km east.",
        (0.6, "That is the share of the particles. Each should count by its weight."),
        (0.7, "That is the eastern half."),
        (0.5, "That is the southern half. Km east is column 0."),
        (0.1, "That is the mean of their weights. Take the sum."),
        (0.06, "The weights already add up to 1, so take a sum, not a mean."),
    )
    return "Any question about the boat is a weighted count of particles."


def weigh_twice(answer: Function) -> str:
    cloud = np.array([(3.4, north) for north in np.linspace(4.2, 4.8, 7)])
    depths = lake.depth(*cloud.T)
    first, second = (np.exp(-((depths - z) ** 2) / (2 * boat.NOISE**2)) for z in (25.0, 22.0))
    got = np.asarray(answer(cloud, 25.0, 22.0), dtype=float)
    require(got.shape == (7,), "Return one weight for each particle.")
    require(abs(got.sum() - 1) < 1e-6, "The weights must add up to 1.")
    added = first + second
    compare(
        got,
        first * second / np.sum(first * second),
        "Those weights are wrong. What is the chance of both soundings, for each particle?",
        (
            added / added.sum(),
            "A particle that fits one sounding, but not the other, still does well.",
        ),
        (first / first.sum(), "That uses only one of the soundings."),
        (second / second.sum(), "That uses only one of the soundings."),
        within=1e-4,
    )
    return "The likelihoods of independent evidence multiply."


def next_cloud(answer: Function) -> str:
    """For hand-outs of releases 0.2 and 0.3."""
    start = np.tile([5.0, 6.3], (5_000, 1))  # on the flat bed
    got = np.asarray(answer(start, boat.EAST, 12.0, np.random.default_rng(0)), dtype=float)
    require(got.shape == start.shape, "Return a cloud of the same shape as the one you are given.")
    require(got.std(axis=0).min() > 1e-6, "I gave it 5,000 copies, and they are still one point.")
    require(abs(np.corrcoef(got.T)[0, 1]) < 0.5, "Push east and north by separate amounts.")
    compare(got.std(axis=0), [boat.DRIFT] * 2, "The pushes should be of boat.DRIFT.", within=0.01)
    compare(got.mean(axis=0), start[0] + boat.EAST, "Sail the course as well.", within=0.03)
    return "Resampling only ever removes variety. The random pushes put it back."


def is_lost(answer: Function) -> str:
    def alarm(fitting: int, n: int, error: float = 0) -> bool:
        cloud = np.array([(3.4, 4.2)] * fitting + [(5.6, 3.0)] * (n - fitting))
        said = answer(cloud, float(lake.depth(3.4, 4.2)) + error)
        require(isinstance(said, bool | np.bool_), "Return one True or False.")
        return bool(said)

    require(
        alarm(0, 50) != alarm(50, 50),
        "It says the same for a perfect cloud and a hopeless one. Use likelihoods before scaling.",
    )
    require(alarm(0, 50), "That is the wrong way round: True means lost.")
    require(alarm(5, 1_000), "A few lucky particles silence it. Use the mean likelihood.")
    require(not alarm(15, 1_000), "It rings too soon. Is the mean likelihood compared with 0.01?")
    require(
        alarm(50, 50, 4.8) and not alarm(50, 50, 4.3),
        "Use the same likelihood as `weigh`, with boat.NOISE.",
    )
    return "One alarm may be a freak sounding. Several in a row mean that the model is wrong."


def rescue_west(answer: object) -> str:
    got = estimate(answer)
    right = boat.grid_filter(boat.mayday(), noise=4)[-1]
    exact = right.mean(right.x < 5)
    require(got.n < 1_000, "Particles are not independent. Take one number from each whole run.")
    require(got.n >= 10, "Make at least ten runs.")
    require(got.value > 0.25, "That is too low. Do you trust the soundings too much? Pass noise=4.")
    sd_of_a_run = got.stderr * got.n**0.5
    require(
        sd_of_a_run < 0.3,
        "Your runs disagree wildly. Small clouds are biased, however many runs you make. "
        "Use thousands of particles, and don't trust the soundings too much: pass noise=4.",
    )
    require(
        got.high - got.low <= 0.1,
        "Your interval is wider than 0.1. Runs disagree if they have too few particles, or if "
        "they trust the soundings too much. Is the noise 4?",
    )
    compare(
        got,
        exact,
        "That is too far from the exact answer. Is the noise 4, with thousands of particles?",
        (1 - exact, "That is the eastern half."),
        within=0.0675,
    )
    return f"The grid gives {exact:.3f}, so start in the east. Plot a last cloud to see where."


def resample_evenly(answer: Function) -> str:
    rng = np.random.default_rng(0)
    cloud, weights = np.arange(20.0).repeat(2).reshape(20, 2), rng.dirichlet(np.ones(20))
    clouds = np.array([answer(cloud, weights, rng) for _ in range(400)])
    require(clouds.shape[1:] == cloud.shape, "Return the new cloud: n rows, picked from the old.")
    copies = (clouds[:, :, :1] == np.arange(20)).sum(axis=1)
    require(
        np.all(abs(copies - 20 * weights) < 1),
        "Some particle got too many copies, or too few. One random number shifts the whole comb.",
    )
    require(
        np.all(abs(copies.mean(axis=0) - 20 * weights) < 0.12),
        "On average, each should get n times its weight in copies. Shift the comb at random.",
    )
    return "With equal weights, every particle now survives."
