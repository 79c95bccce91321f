"""The intervals of differences, ratios, tails and chains' quantiles hold a known truth."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from mclab import Estimate

Z = stats.norm.ppf(0.95)


def coverage(recipe, truth, runs=1_500):
    rng = np.random.default_rng(0)
    return np.mean([recipe(rng).covers(truth) for _ in range(runs)])


@pytest.mark.parametrize("n", [200, 2_000])
@pytest.mark.parametrize(
    ("source", "q", "truth"),
    [
        (lambda rng, n: rng.normal(size=n), 0.05, -stats.norm.pdf(Z) / 0.05),
        (lambda rng, n: rng.lognormal(size=n), 0.95, math.exp(0.5) * stats.norm.cdf(1 - Z) / 0.05),
        (lambda rng, n: rng.exponential(size=n), 0.9, 1 + math.log(10)),
    ],
    ids=["normal", "lognormal", "exponential"],
)
def test_a_tail_mean_covers(source, q, truth, n):
    def recipe(rng):
        return Estimate.of_tail_mean(source(rng, n), q, upper=q > 0.5)

    assert 0.93 <= coverage(recipe, truth) <= 0.975


def exact_coverage(chances, estimates, truth):
    return sum(p for p, found in zip(chances, estimates, strict=True) if found.covers(truth))


@pytest.mark.filterwarnings("ignore:All or nearly")
@pytest.mark.parametrize(("up", "down"), [(0.01, 0.01), (0.03, 0.01), (0.05, 0.05), (0.02, 0.1)])
def test_paired_differences_cover(up, down):
    counts = [(i, j, 100 - i - j) for i in range(25) for j in range(30)]
    chances = stats.multinomial.pmf(counts, 100, [up, down, 1 - up - down])
    estimates = [Estimate.of_mean(np.repeat([1, -1, 0], count)) for count in counts]
    assert exact_coverage(chances, estimates, up - down) >= 0.94


@pytest.mark.filterwarnings("ignore:All or nearly")
@pytest.mark.parametrize("n", [50, 100, 500])
@pytest.mark.parametrize("kind", [int, float])
def test_hits_given_as_numbers_cover_at_every_rate(n, kind):
    hits = np.arange(n + 1)
    estimates = [Estimate.of_mean((np.arange(n) < k).astype(kind)) for k in hits]
    rates = np.geomspace(0.001, 0.5, 200)
    covered = [exact_coverage(stats.binom.pmf(hits, n, p), estimates, p) for p in rates]
    assert min(covered) >= 0.93 and np.mean(covered[-30:]) < 0.965
    assert estimates[1].high < 6 / n


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.995])
@pytest.mark.parametrize("unit", [1, 0.1, 1_000])
def test_a_ratio_of_rare_events_covers(rate, unit):
    def recipe(rng):
        return Estimate.of_ratio(unit * rng.binomial(3, rate, 100), [3] * 100)

    assert coverage(recipe, unit * rate, runs=300) >= 0.93


def test_a_ratio_of_rare_differences_covers():
    def recipe(rng):
        differences = rng.choice([1, -1, 0], 100, p=[0.01, 0.01, 0.98])
        return Estimate.of_ratio(differences, rng.uniform(1, 3, 100))

    assert coverage(recipe, 0, runs=300) >= 0.93


def test_a_rare_value_that_was_never_drawn_leaves_an_open_end():
    assert Estimate.of_ratio([0] * 100, [3] * 100).high == math.inf
    lowest = Estimate.of_tail_mean([100] * 1_000, 0.05)
    highest = Estimate.of_tail_mean([100] * 1_000, 0.95, upper=True)
    assert (lowest.low, lowest.high, highest.low, highest.high) == (-math.inf, 100, 100, math.inf)


@pytest.mark.parametrize("rate", [0.001, 0.005, 0.02, 0.045, 0.06])
def test_the_tail_mean_of_a_rare_loss_covers(rate):
    losses = np.arange(120)
    samples = [np.where(np.arange(1_000) < k, -900, 100) for k in losses]
    estimates = [Estimate.of_tail_mean(sample, 0.05) for sample in samples]
    truth = 100 - 1_000 * min(rate / 0.05, 1)
    assert exact_coverage(stats.binom.pmf(losses, 1_000, rate), estimates, truth) >= 0.93


def test_a_tail_takes_only_its_share_of_tied_outcomes():
    outcomes = [-10] * 20 + [0] * 980
    assert Estimate.of_tail_mean(outcomes, 0.05).value == pytest.approx(-4)


@pytest.mark.parametrize("n", [30, 500])
@pytest.mark.parametrize(
    ("pairs", "truth"),
    [
        (lambda rng, n: rng.exponential([[3], [2]], (2, n)), 1.5),
        (lambda rng, n: (rng.lognormal(size=n), rng.uniform(1, 3, n)), math.exp(0.5) / 2),
        (lambda rng, n: ((y := rng.lognormal(size=n)) * rng.exponential(size=n), y), 1),
        (lambda rng, n: (rng.normal(5, 1, n), rng.normal(-1, 2, n)), -5),
    ],
    ids=["exponential", "skewed top", "dependent", "unsure bottom"],
)
def test_a_ratio_covers(pairs, truth, n):
    assert 0.93 <= coverage(lambda rng: Estimate.of_ratio(*pairs(rng, n)), truth) <= 0.985


def test_a_ratio_has_no_ends_if_its_bottom_could_be_zero():
    assert Estimate.of_ratio([1, 2, 3], [-1, 1, 1]).high == math.inf


@pytest.mark.parametrize("n", [20, 500])
def test_a_difference_covers(n):
    def of_shares(rng):
        a, b = (Estimate.of_proportion(rng.binomial(n, p), n) for p in (0.2, 0.02))
        return Estimate.of_difference(a, b)

    def of_means(rng):
        a, b = (Estimate.of_mean(rng.exponential(mean, n)) for mean in (3, 2))
        return Estimate.of_difference(a, b)

    assert coverage(of_shares, 0.18) >= 0.93 and coverage(of_means, 1) >= 0.93


@pytest.mark.filterwarnings("ignore:.*trust the error bar")
@pytest.mark.parametrize(("n", "q"), [(500, 0.5), (3_000, 0.9)])
def test_the_quantile_of_a_skewed_chain_covers(n, q):
    def recipe(rng):
        walk = signal.lfilter([math.sqrt(1 - 0.9**2)], [1, -0.9], rng.normal(size=n + 100))
        return Estimate.of_quantile(np.exp(walk[100:]), q, chain=True)

    assert 0.92 <= coverage(recipe, math.exp(stats.norm.ppf(q)), runs=1_000) <= 0.975


def test_copies_add_nothing_to_the_quantile_of_chains():
    ratios = []
    for draws in np.random.default_rng(0).normal(size=(30, 1_000)):
        copied = Estimate.of_quantile(np.repeat(draws, 5).reshape(4, -1), 0.8, chain=True)
        ratios.append(copied.stderr / Estimate.of_quantile(draws, 0.8).stderr)
    assert copied.n == 5_000 and 0.85 < np.mean(ratios) < 1.35


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda: Estimate.of_tail_mean(range(100), 0.05), "Take 200 samples"),
        (lambda: Estimate.of_tail_mean(range(100), 5), "between 0 and 1"),
        (lambda: Estimate.of_ratio([1, 2, 3], [1, 2]), "3 numerators and 2 denominators"),
        (lambda: Estimate.of_ratio(s := pd.Series([1, 2, 3]), s[::-1]), "different indexes"),
        (lambda: Estimate.of_ratio(*np.ma.masked_less([[0, 1, 2], [1, 0, 2]], 1)), "masked"),
        (lambda: Estimate.of_ratio([1, 2], [1, -1]), "is zero"),
        (lambda: Estimate.of_difference([1, 2], [3, 4]), "two Estimates"),
    ],
)
def test_bad_input_is_named(mistake, says):
    with pytest.raises(ValueError, match=says):
        mistake()
