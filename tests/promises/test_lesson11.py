"""What lesson 11 tells the reader to try, on seeds other than its own."""

import numpy as np
import pytest
from promises.lesson_code import code_of
from sampling import assert_near
from scipy import stats

from mclab.ui.figures import resampling

lesson = code_of("11", "darwin", "cases", "lsat", "gpa")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_the_exact_figures_in_the_text():
    one, sums = np.bincount(lesson.darwin + 67) / 15, [1]
    for _ in range(15):
        sums = np.convolve(sums, one)
    ends = np.searchsorted(np.cumsum(sums), [0.025, 0.975]) / 15 - 67
    assert ends.round(2).tolist() == [1.40, 38.13]
    n = np.array([15, 30, 45])
    power = stats.nct.sf(stats.t.ppf(0.975, n - 1), n - 1, 20 / 38 * np.sqrt(n))
    assert power.round(2).tolist() == [0.48, 0.80, 0.93]


def test_the_law_schools_give_their_published_figures(rng):
    assert lesson.correlation(lesson.lsat, lesson.gpa) == pytest.approx(0.7764, abs=5e-5)
    rows = rng.integers(0, 15, (20_000, 15))
    found = stats.pearsonr(lesson.lsat[rows], lesson.gpa[rows], axis=1).statistic
    assert found.std() == pytest.approx(0.134, abs=0.005)
    assert np.quantile(found, [0.025, 0.975]) == pytest.approx([0.46, 0.96], abs=0.02)


def test_the_histogram_of_resamples(rng):
    rows = lesson.resample(lesson.darwin, 10_000, rng)
    means = rows.mean(axis=1)
    assert np.mean((rows[means < 10] < 0).sum(axis=1) > 1) > 0.95
    assert means.std() == pytest.approx(means[:100].std(), rel=0.3)
    assert set(np.median(rows, axis=1)) <= set(lesson.darwin)


def test_the_misses_of_the_bootstrap(rng):
    def misses(case, n, runs):
        world, statistic, truth = lesson.cases[case]
        low, high = np.transpose([lesson.experiment(world, statistic, n, rng) for _ in range(runs)])
        return high < truth, low > truth, high - low

    short, over, width = misses("mean of a lognormal", 30, 300)
    assert short.sum() > 3 * over.sum() and width[short].mean() < 0.7 * width.mean()
    assert 0.2 < np.mean(sum(misses("mean of a lognormal", 5, 300)[:2])) < 0.42
    assert np.mean(sum(misses("mean of a lognormal", 100, 200)[:2])) < 0.15
    assert misses("maximum of a uniform", 100, 20)[0].all()


def test_small_studies_that_succeed_exaggerate(rng):
    def reported(effect, pairs):
        means, p = np.transpose([lesson.study(effect, pairs, rng) for _ in range(400)])
        return means[p <= 0.05]

    assert 0.015 < len(reported(0, 15)) / 400 < 0.1
    assert reported(10, 15).mean() > 20
    assert reported(10, 120).mean() < 12


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-15, 0), (0.1, 299_792)])
def test_ties_in_decimal_data_count(unit, shift, rng):
    a, b = shift + unit * np.array([[2.0, 2.5, 2.6, 2.1], [2.8, 2.6, 3.0, 3.0]])
    assert_near(lesson.two_group_test(a, b, 5_000, rng), 4 / 70)
    assert_near(lesson.p_value(unit * np.array([0.1, 0.2, -0.3, 0.7]), 5_000, rng), 10 / 16)


@pytest.mark.parametrize(
    ("pasted", "numbers"),
    [
        ("31 28 35\n34 29.5 -6e1", [31, 28, 35, 34, 29.5, -60]),
        ("1 250\r\n980\r\n\r\n12\u202f000.5", [1250, 980, 12000.5]),
        ("1,250\t2,000,000\t.5", [1250, 2e6, 0.5]),
        ("$12.50\n-$3\n$ 1,000\n4", [12.5, -3, 1000, 4]),
        ("12%\n−7.5 %", [12, -7.5]),
        ("120, 250, 310", [120, 250, 310]),
        ("\n120\t135\t150\n", [120, 135, 150]),
        ("120\t\n135\t\n", [120, 135]),
        ("1, 2, 3,\n4, 5", [1, 2, 3, 4, 5]),
        ("120,135\n98,500", [120_135, 98_500]),
        ("331,449,281\n308,745,538", [331_449_281, 308_745_538]),
    ],
)
def test_numbers_are_read_as_a_spreadsheet_shows_them(pasted, numbers):
    assert resampling.read_numbers(pasted).tolist() == numbers


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("31 28 1 250", "one number or two"),
        ("120 250\n310 400", "one number or two"),
        ("12,5\n1,250", "decimals with a point"),
        ("0,125\n0,250", "decimals with a point"),
        ("Minutes\n31\n28", "'Minutes' is not a number"),
        ("12%\n0.3", "same unit"),
        ("1\t31\n2\t28\n3\t35", "2 columns"),
        ("31\t\n\t28", "2 columns"),
        ("1;31;5;6\n2;28;7;8", "4 columns"),
        ("1 31\n2 28\n3 35", "2 columns"),
        ("1, 31\n2, 28", "2 columns"),
        ("1 120\n2 135\n3 150", "one number or two"),
        ("120,135,150,142,138", "one number or several"),
        ("120,135", "one number or several"),
        ("31,28,35", "one number or several"),
        ("120,135,150,142\n138,131", "one number or several"),
    ],
)
def test_doubtful_numbers_are_refused(pasted, cause):
    with pytest.raises(ValueError, match=cause):
        resampling.read_numbers(pasted)


def test_a_narrow_interval_far_from_zero_keeps_its_digits():
    found = np.linspace(299_792.44, 299_792.48, 41)
    assert "299,792.441 to 299,792.479" in resampling.own_numbers(found, found).alt
