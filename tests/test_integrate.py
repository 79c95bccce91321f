import math
import random

import numpy as np
import pytest
from sampling import SIGMAS, assert_near, assert_share

from mclab import lake
from mclab.integrate import METHODS, integrate

AREA, TAU = 4 * math.pi**3 / 15, 2 * math.pi


def curve(x):
    return np.sin(x) + np.cos(2 * x) + x**2 / 10


def run(method, n, rng):
    extra = {
        "control": {"control": (np.square, TAU**3 / 3)},
        "hit_or_miss": {"ymax": curve(TAU)},
    }
    return integrate(curve, 0, TAU, n, method, rng, **extra.get(method, {}))


@pytest.mark.parametrize(
    ("method", "variance"),
    [("hit_or_miss", 188.68), ("mean", 48.51), ("control", 29.95), ("antithetic", 54.21)],
)
def test_variance_per_evaluation_matches_calculus(method, variance):
    estimate = run(method, 400_000, 0)
    assert_near(estimate, AREA)
    assert estimate.stderr**2 * estimate.n == pytest.approx(variance, rel=0.02)


@pytest.mark.parametrize("method", METHODS)
def test_95_percent_intervals_cover_95_percent(method):
    rng, repeats = np.random.default_rng(0), 400
    covered = np.mean([run(method, 512, rng).covers(AREA) for _ in range(repeats)])
    assert_share(min(covered, 0.95) if method == "sobol" else covered, 0.95, repeats)


@pytest.mark.parametrize("method", ["mean", "hit_or_miss", "antithetic", "stratified", "sobol"])
@pytest.mark.parametrize(
    ("f", "a", "b", "exact"),
    [
        (lambda x: x**2 - 1, 0, 2, 2 / 3),
        (lambda x: x**2, 3, 0, -9),
        (lambda x: 2.5, 1, 5, 10),
        (lambda x: x if x < 1 else math.exp(1 - x), 0, 2, 1.5 - 1 / math.e),
        (lambda x: x[:, 0] * x[:, 1], [0, 1], [2, 3], 8),
        (lambda x: x[0] * x[1], [0, 1], [2, 3], 8),
        (lambda x: np.sum(x**2), [0] * 10, [1] * 10, 10 / 3),
        (lambda x: (x**2).sum(axis=1) < 1, [-1] * 3, [1] * 3, 4 * math.pi / 3),
    ],
)
@pytest.mark.filterwarnings("ignore:All or nearly")  # the constant
def test_awkward_integrands(f, a, b, exact, method):
    estimate = integrate(f, a, b, 4_096, method, rng=0)
    assert abs(estimate.value - exact) <= SIGMAS * (estimate.high - estimate.low) / 3 + 1e-9
    assert estimate.n == 4_096


def test_a_constant_shows_no_error_and_sampling_cannot_vouch_for_it():
    with pytest.warns(UserWarning, match="are alike"):
        estimate = integrate(lambda x: 2.5, 1, 5, rng=0)
    assert (estimate.value, estimate.stderr) == (10, 0)


def test_as_many_points_as_dimensions_are_not_transposed():
    assert 10 <= integrate(lambda x: x[1], [0, 10], [1, 11], n=2, rng=0).value <= 11


def test_stratified_points_get_the_error_of_their_replicates():
    exact = math.sqrt(1 / (12 * 64**3) / 16)  # 16 sets, each with a point in each of 64 slices
    errors = [integrate(lambda x: x, 0, 1, 1_024, "stratified", seed).stderr for seed in range(50)]
    assert np.mean(errors) == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize(
    ("f", "options", "cause"),
    [
        (lambda x: 3 * x**2, {"method": "hit_or_miss", "ymax": 1}, "leaves the box"),
        (lambda x: np.sqrt(x - 1), {}, r"non-finite.*x = 0\."),
        (lambda x: math.sqrt(x - 1), {}, r"fails at x = 0\."),
        (lambda x: np.ma.sqrt(x - 1), {}, r"masked.*x = 0\."),
        (lambda x: np.ma.sqrt(float(x) - 1), {}, "masked"),
        (np.sum, {"a": [0] * 400, "b": [0.1] * 400}, "Change the units"),
        (lambda x: 1j * x, {}, "one real number"),
        (np.sin, {"b": math.inf}, "finite"),
        (np.sin, {"b": [1, 2]}, "same length"),
        (np.sin, {"n": 1}, "at least 2"),
        (np.sin, {"n": 10**10}, "limited to"),
        (np.sin, {"method": "magic"}, "one of"),
        (np.sin, {"method": "control"}, "go together"),
        (np.sin, {"ymax": 2}, "hit_or_miss"),
    ],
)
def test_bad_input_names_its_cause(f, options, cause):
    with pytest.raises(ValueError, match=cause):
        integrate(f, **{"a": 0, "b": 2, "rng": 0} | options)


def test_the_lake_has_the_area_that_its_formula_gives():
    assert_near(integrate(lambda p: lake.is_water(*p.T), [0, 0], [10, 10], 10**6, rng=0), lake.AREA)


@pytest.mark.parametrize("method", ["mean", "antithetic", "stratified", "sobol"])
def test_a_function_for_one_point_is_not_trusted_with_an_array_that_happens_to_fit(method):
    noise = random.Random(0)
    for f, truth in [(lambda x: x * np.max([x, 1 - x]), 0.375), (lambda x: x + noise.random(), 1)]:
        found = integrate(f, 0, 1, 4_096, method, rng=0)
        assert abs(found.value - truth) < 4.5 * found.stderr < 0.04


def test_a_peak_that_was_never_hit_brings_a_warning():
    for method in METHODS:
        for width in (1e6, 5e3):  # f is exactly 0 at every point, or is tiny at a few
            with pytest.warns(UserWarning, match="are alike"):
                any_method(lambda x: np.exp(-x * x / 2), 0, width, method)


@pytest.mark.parametrize("method", ["control", "antithetic"])
@pytest.mark.parametrize("sharpness", [1e6, 1e12])
def test_a_peak_on_a_slope_that_the_method_cancels_brings_one_too(method, sharpness):
    with pytest.warns(UserWarning, match="are alike"):
        any_method(lambda x: 3 * x + np.exp(-sharpness * (x - 0.3) ** 2), 0, 1, method, n=256)


@pytest.mark.parametrize("method", ["stratified", "sobol"])
@pytest.mark.parametrize(("edge", "slope"), [(0.501, 0), (0.5025, 0), (0.501, 1), (0.51, 1)])
def test_even_points_cover_a_step_wherever_it_falls(method, edge, slope):
    def f(x):
        return slope * x + (x > edge)

    runs = [integrate(f, 0, 1, 1_024, method, seed) for seed in range(100)]
    assert sum(run.covers(slope / 2 + 1 - edge) for run in runs) >= 86


def test_a_function_of_two_arguments_is_told_how_to_take_a_point():
    def f(x, y):
        return x * y

    with pytest.raises(ValueError, match=r"lambda p: f\(\*p.T\)"):
        integrate(f, [0, 0], [1, 2])
    found = integrate(lambda p: f(*p.T), [0, 0], [1, 2], rng=0)
    assert abs(found.value - 1) < 4.5 * found.stderr


def any_method(f, a, b, method, n=1_024, rng=0):
    control = (lambda x: x.reshape(len(x), -1)[:, 0], np.prod(b) * np.ravel(b)[0] / 2)
    return integrate(f, a, b, n, method, rng, control=control if method == "control" else None)


@pytest.mark.parametrize("method", METHODS)
def test_a_function_may_change_its_argument(method):
    def f(x):
        x *= np.pi
        return np.sin(x)

    assert any_method(f, 0, 1, method) == any_method(lambda x: np.sin(np.pi * x), 0, 1, method)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", METHODS)
def test_a_tiny_region_is_covered_even_if_no_point_hits_it(method):
    def corner(p):
        return (p < 0.06).all(axis=1)

    runs = [any_method(corner, [0, 0], [2, 2], method, rng=seed) for seed in range(30)]
    assert any(run.value == 0 for run in runs) and all(run.high > 0 for run in runs)
    assert sum(run.covers(0.06**2) for run in runs) >= 24


@pytest.mark.filterwarnings("error")
def test_a_box_with_no_width_holds_exactly_nothing():
    for a, b in [(1, 1), ([0, 1], [2, 1])]:
        found = integrate(np.sum, a, b)
        assert (found.low, found.value, found.high) == (0, 0, 0)


@pytest.mark.parametrize("method", ["mean", "hit_or_miss", "stratified"])
def test_a_box_of_tiny_volume_keeps_its_error_bar(method):
    found = integrate(lambda p: (p**2).sum(axis=1), [0] * 200, [0.1] * 200, 1_024, method, rng=0)
    assert found.low < found.high
    assert_near(found.scaled(1e200), 2 / 3)
