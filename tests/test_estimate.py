import math
import subprocess
import sys
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from sampling import assert_near, assert_share
from scipy import stats

from mclab import Estimate, data_path
from mclab.jar import Jar, mystery_jar

DATES = pd.date_range("2020-01-01", periods=5, tz="UTC")


@pytest.mark.parametrize(("hits", "n"), [(60, 100), (0, 50), (50, 50), (1, 3), (7, 10**6)])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_proportion_matches_scipys_wilson_interval(hits, n, level):
    ours = Estimate.of_proportion(hits, n, level)
    theirs = stats.binomtest(hits, n).proportion_ci(level, method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))
    assert 0 <= ours.low <= ours.value <= ours.high <= 1


def test_mean_matches_scipys_t_interval():
    samples = np.random.default_rng(0).normal(1e9, 3, 12)
    ours, theirs = Estimate.of_mean(samples), stats.ttest_1samp(samples, 0).confidence_interval()
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=1e-5)


@pytest.mark.parametrize("q", [0.1, 0.5, 0.8])
def test_quantile_matches_scipys_order_statistics(q):
    samples = np.random.default_rng(0).exponential(size=300)
    ours = Estimate.of_quantile(samples, q)
    assert (ours.low, ours.high) == tuple(stats.quantile_test(samples, p=q).confidence_interval())


def test_a_quantile_beyond_the_samples_has_an_open_end():
    assert Estimate.of_quantile(range(20), 0.99).high == math.inf


@pytest.mark.parametrize(
    ("make", "truth"),
    [
        (lambda rng: Estimate.of_mean(rng.normal(3, 2, 5)), 3),
        (lambda rng: Estimate.of_proportion(rng.binomial(1_000, 0.3), 1_000), 0.3),
        (lambda rng: Estimate.of_quantile(rng.exponential(size=2_000), 0.8), -math.log(0.2)),
    ],
)
def test_95_percent_intervals_cover_95_percent(make, truth):
    rng = np.random.default_rng(0)
    assert_share(np.mean([make(rng).covers(truth) for _ in range(2_000)]), 0.95, 2_000)


@pytest.mark.parametrize(
    ("value", "margin", "shown"),
    [
        (191.87512, 0.29, "191.88"),
        (123456.7, 2500, "123,500"),
        (2.8665e-7, 1.3e-8, "2.87e-07"),
        (6.587e-9, 9.1e-9, "6.6e-09"),
        (-0.0001, 0.5, "0.00"),
        (10, 0, "10"),
    ],
)
def test_prints_only_the_digits_that_the_error_supports(value, margin, shown):
    assert str(Estimate(value, margin / 2, value - margin, value + margin, 9)).split()[0] == shown


def test_the_coverages_quoted_in_lesson_01():
    hits = np.arange(51)
    chance, share = stats.binom.pmf(hits, 50, 0.02), hits / 50
    simple = abs(share - 0.02) <= 1.96 * np.sqrt(share * (1 - share) / 50)
    wilson = [Estimate.of_proportion(k, 50).covers(0.02) for k in hits]
    assert (round(chance @ simple, 3), round(chance @ wilson, 3)) == (0.635, 0.922)
    assert Estimate.of_proportion(59, 100).covers(0.5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Estimate.of_mean([1]), "at least 2"),
        (lambda: Estimate.of_mean([1, math.nan]), "finite"),
        (lambda: Estimate.of_mean([[1, 2], [3, 4]]), "flat"),
        (lambda: Estimate.of_mean([1, 2], level=95), "0.95"),
        (lambda: Estimate.of_proportion(5, 4), "5 hits"),
        (lambda: Estimate.of_proportion(0.6, 100), "whole number"),
        (lambda: Estimate.of_proportion(0, 0), "at least 1"),
        (lambda: Estimate.of_quantile([1, 2], 80), "0.8"),
        (lambda: Estimate.with_error(1, -0.1, 10, 9), "stderr of 0 or more"),
        (lambda: Estimate(1, 0.1, 2, 0, 10), "from 2 to 0"),
        (lambda: Jar({}), "number of marbles"),
        (lambda: data_path("nothing.csv"), "no data file"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_jar_gives_each_colour_its_share():
    drawn = mystery_jar().draw(50_000, rng=0)
    for colour, count in mystery_jar().reveal().items():
        assert_near(Estimate.of_mean(drawn == colour), count / 200)


def test_importing_mclab_loads_nothing_heavy():
    code = "import sys, mclab; print({'numba', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "samples", [[0] * 997 + [1, 5, 2], [3.0, 3.0], np.exp(-(np.arange(999.0) ** 2))]
)
def test_samples_that_are_nearly_all_alike_bring_a_warning(samples):
    with pytest.warns(UserWarning, match="are alike"):
        Estimate.of_mean(samples)


def test_ordinary_samples_bring_none(recwarn):
    rng = np.random.default_rng(0)
    for n in (2, 5, 30, 10_000):
        Estimate.of_mean(rng.lognormal(size=n))
    Estimate.of_mean(rng.random(1_000) < 0.05)
    assert not recwarn


@pytest.mark.parametrize("estimate", [Estimate.of_mean, lambda x: Estimate.of_quantile(x, 0.5)])
def test_samples_come_in_any_container(estimate):
    masked = np.ma.masked_equal([1, 2, -999, 3], -999)
    for samples in (masked, iter([1, 2, 3]), {"a": 1, "b": 2, "c": 3}.values(), map(int, "123")):
        assert estimate(samples) == estimate([1, 2, 3])


@pytest.mark.parametrize(
    "samples",
    [
        np.array([1, 2], "m8[D]"),
        [timedelta(1), timedelta(2)],
        {1: 5, 2: 6},
        np.array([1j, 2]),
        DATES,
        pd.Series(DATES),
        list(DATES),
    ],
)
def test_samples_that_are_not_numbers_are_told_what_to_do(samples):
    with pytest.raises(ValueError, match=r"take \.values\(\)\. Divide lengths of time"):
        Estimate.of_mean(samples)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("hits", [0, 1, 250, 500])
@pytest.mark.parametrize("kind", [bool, object])
def test_true_and_false_get_a_proportions_interval(hits, kind):
    found = Estimate.of_mean((np.arange(500) < hits).astype(kind), level=0.9)
    wilson = stats.binomtest(hits, 500).proportion_ci(0.9, method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(wilson))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
@pytest.mark.parametrize("estimate", [Estimate.of_mean, Estimate.of_chain])
def test_the_unit_changes_nothing(estimate, unit):
    samples = np.random.default_rng(0).normal(size=200)
    assert estimate(unit * samples).high / unit == pytest.approx(estimate(samples).high)


@pytest.mark.filterwarnings("ignore:All or nearly")
def test_rare_values_get_the_same_interval_in_any_unit():
    hits = Estimate.of_mean([1] + [0] * 499).scaled(-4, 7)
    found = Estimate.of_mean([3] + [7] * 499)
    assert (found.low, found.high) == pytest.approx((hits.low, hits.high))


def test_rare_differences_get_bonett_and_prices_interval():
    up, down = (2 + 1) / 102, (1 + 1) / 102
    margin = stats.t.ppf(0.975, 99) * math.sqrt((up + down - (up - down) ** 2) / 102)
    with pytest.warns(UserWarning, match="are alike"):
        found = Estimate.of_mean([1, 1, -1] + [0] * 97)
    assert (found.low, found.high) == pytest.approx((up - down - margin, up - down + margin))


@pytest.mark.parametrize("samples", [[0.0] * 50, [100] * 50, [2.5, 2.5]])
@pytest.mark.parametrize("estimate", [Estimate.of_mean, lambda x: Estimate.of_chain(20 * x)])
def test_equal_samples_give_no_certainty(samples, estimate):
    with pytest.warns(UserWarning, match="alike"):
        found = estimate(samples)
    assert (found.low, found.value, found.high) == (-math.inf, samples[0], math.inf)
    assert found.scaled(0, 5).high == 5


def test_sets_of_games_have_the_error_bar_of_their_means():
    pairs = Estimate.of_sets({(2, 2): 30, (1, 2): 50, (0.5, 2): 20})
    means = [1] * 30 + [0.5] * 50 + [0.25] * 20
    assert (pairs.value, pairs.n) == (pytest.approx(np.mean(means)), 200)
    assert pairs.stderr == pytest.approx(np.std(means) / 10)
