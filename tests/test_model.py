"""Inputs keep their margins and correlations, effects match formulas, and runs repeat."""

import math
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from extras import on_a_dask_cluster
from sampling import assert_share
from scipy import stats

from mclab import Estimate, replicate
from mclab.model import between, draw, main_effects
from mclab.ui.figures import decisions

THREE = dict.fromkeys("abc", between(0, 1))


@pytest.mark.parametrize("shape", ["normal", "lognormal"])
def test_a_range_holds_nine_draws_in_ten(shape):
    assert between(2, 30, shape).cdf([2, 30]) == pytest.approx([0.05, 0.95])


def test_margins_and_rank_correlations_are_as_asked():
    inputs = {"old": stats.expon(), "new": stats.Normal(mu=3), "count": stats.poisson(4)}
    inputs |= {"data": pd.Series([9, 1, 1, 1], index=list("wxyz")), "tax": 0.2}
    table = draw(inputs, 40_000, 0, {("old", "new"): -0.6, ("data", "count"): 0.3})
    assert_share(np.mean(table["old"] > 2), math.exp(-2), 40_000)
    assert_share(np.mean(table["new"] < 2), stats.norm.cdf(-1), 40_000)
    assert_share(np.mean(table["count"] == 0), math.exp(-4), 40_000)
    assert_share(np.mean(table["data"] == 9), 0.25, 40_000)
    ranks = table.drop(columns="tax").corr("spearman")
    assert ranks["old"].tolist() == pytest.approx([1, -0.6, 0, 0], abs=0.016)
    assert set(table["tax"]) == {0.2} and ranks["data"]["count"] > 0.15


def test_a_range_of_numpy_integers_does_not_overflow():
    low, high = np.array([4_000_000_000, 9_000_000_000])
    assert between(low, high, "lognormal").median() == pytest.approx(6e9)
    assert between(np.int32(2e9), np.int32(2.1e9)).mean() == pytest.approx(2.05e9)


def test_true_and_false_stay_as_they_are():
    table = draw({"rain": [True, False, False, False], "open": True}, 4_000, 0)
    assert list(table.dtypes) == [bool, bool]
    assert_share(np.mean(~table["rain"] & table["open"]), 0.75, 4_000)


def test_a_matrix_of_correlations_does_what_its_pairs_do():
    inputs = THREE | {"tax": 0.2}
    matrix = draw(inputs, 500, 1, {("a", "c"): -0.6}).corr("spearman")
    pairs = {(a, b): matrix.loc[a, b] for a, b in ["ab", "ac", "bc"]}
    expected = draw(inputs, 50, 0, pairs)
    for given in (matrix, matrix.to_numpy(), matrix.loc[list("cab"), list("bca")]):
        assert np.allclose(draw(inputs, 50, 0, given), expected)


def test_correlations_at_the_edge_of_the_possible_are_nearly_met():
    table = draw(THREE, 50_000, 0, {("a", "b"): 0.7, ("a", "c"): 0.7})
    ranks = table.corr("spearman").to_numpy()[np.triu_indices(3, 1)]
    assert ranks == pytest.approx([0.7, 0.7, 0], abs=0.025)
    assert table.std().tolist() == pytest.approx([THREE["a"].std()] * 3, rel=0.015)


def test_setting_a_correlated_input_leaves_the_others_as_they_were():
    pairs = {("a", "b"): -0.6}
    assert draw(THREE, 50, 0, pairs)["b"].equals(draw(THREE | {"a": 7}, 50, 0, pairs)["b"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("low", "high"), [(2.576, np.inf), (1, 1.0208)], ids=["tail", "middle"])
def test_main_effects_see_a_rare_threshold(seed, low, high):
    table = draw(dict.fromkeys(["level", "z"], stats.norm()), 20_000, seed)
    damage = 1e3 * table["level"].between(low, high)
    effects = main_effects(table, damage + 60 * table["z"])
    share = damage.var() / (damage.var() + 60**2)
    assert effects[["level", "z"]].tolist() == pytest.approx([share, 1 - share], abs=0.06)


def test_a_perfect_correlation_is_possible():
    table = draw(THREE, 100, 0, {("a", "b"): -1})
    assert np.allclose(table["a"] + table["b"], 1)


def test_changing_one_input_leaves_the_luck_of_the_others():
    assert draw(THREE, 50, 0)["c"].equals(draw(THREE | {"a": 7}, 50, 0)["c"])


def test_main_effects_match_the_formula_for_ishigamis_function():
    x = np.random.default_rng(0).uniform(-np.pi, np.pi, (50_000, 3))
    y = np.sin(x[:, 0]) * (1 + 0.1 * x[:, 2] ** 4) + 7 * np.sin(x[:, 1]) ** 2
    first, second = (1 + 0.1 * np.pi**4 / 5) ** 2 / 2, 49 / 8
    total = first + second + 0.01 * np.pi**8 * (1 / 18 - 1 / 50)
    effects = main_effects(x, y)
    assert list(effects.index) == [1, 0, 2]
    assert effects.tolist() == pytest.approx([second / total, first / total, 0], abs=0.015)


def test_main_effects_of_long_tails_rare_events_correlations_and_constants():
    inputs = THREE | {"tail": stats.lognorm(1.5), "rare": stats.bernoulli(0.003), "fixed": 1}
    table = draw(inputs, 20_000, 0, {("a", "b"): -0.6})
    assert main_effects(table, 1e9 + table["tail"])["tail"] > 0.999
    assert main_effects(table, table["rare"])["rare"] > 0.999
    effects = main_effects(table, table["a"])
    assert effects["b"] == pytest.approx(4 * math.sin(0.1 * math.pi) ** 2, abs=0.025)
    assert effects["c"] < 0.005 and effects["fixed"] == 0


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda: between(12, 8), "backwards"),
        (lambda: between(0, 8, "lognormal"), "above 0"),
        (lambda: between(1, 8, "log"), "shape must"),
        (lambda: draw(THREE, 9, 0, {("a", "b"): 0.9, ("a", "c"): 0.9}), "impossible"),
        (lambda: draw(THREE, 9, 0, {("a", "bb"): 0.5}), "no input called 'bb'"),
        (lambda: draw(THREE, 9, 0, {("a", "b"): 60}), "from -1 to 1"),
        (lambda: draw(THREE, 9, 0, {("a", "b"): 0.1, ("b", "a"): 0.2}), "two different"),
        (lambda: draw(THREE, 9, 0, np.eye(2)), "each of the 3 inputs"),
        (lambda: draw(THREE, 9, 0, draw(THREE, 9, 0).cov()), "not covariances"),
        (lambda: draw(THREE, 9, 0, draw(THREE, 9, 0)), "data.corr"),
        (lambda: draw({"cost": [1, np.nan, 3]}, 9), "'cost'.*NaN"),
        (lambda: draw({"cost": stats.norm(0, -1)}, 9), "'cost'.*parameters"),
        (lambda: draw({"cost": (8, 12)}, 9), "'cost'.*between"),
        (lambda: main_effects(draw(THREE, 200), range(100)), "200 rows and 100 outputs"),
        (lambda: main_effects({"x": [np.nan] * 100}, range(100)), "'x'.*NaN"),
        (lambda: main_effects(t := draw(THREE, 100), t["a"].sort_values()), "indexes"),
        (lambda: replicate(lambda rng: None, 5), "one gave None"),
        (lambda: replicate(lambda rng: rng.random(2), 5), "one finite number"),
        (lambda: replicate(lambda rng: 1, 5, width=1), "either"),
        (lambda: replicate(lambda rng: {"a": rng.random()}, width=1), "with `n`"),
        (lambda: replicate(lambda rng: {rng.random(): 1}, 5), "must return the keys"),
        (lambda: replicate(lambda rng: rng.random(), width=1e-9), "wider"),
    ],
)
def test_bad_input_is_named(mistake, says):
    with pytest.raises(ValueError, match=says):
        mistake()


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_the_figures_draw_from_arrays_and_frames(kind):
    x = np.random.default_rng(0).normal(size=(2_000, 2))
    assert f"{np.mean(x[:, 0] < 1):.0%}" in decisions.s_curve(kind(x[:, 0]), mark=1).alt
    assert decisions.ranking(kind(x), x[:, 1] ** 2).alt.startswith("Knowing 1 ")


def test_a_report_keeps_a_users_words_as_text(tmp_path):
    name = r"<b>$\oops$"
    report = decisions.Report(name, lambda x: x[name], {name: between(-1, 3)}, unit=name, rng=0)
    report.save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<b>" not in page and page.count("<img") == 2 and "&lt;b&gt;" in page


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parent.parent / "docs" / "models.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), {})
    assert (tmp_path / "stall.html").exists()


def test_runs_are_the_same_on_any_number_of_cores():
    by_hand = [stream.random() for stream in np.random.default_rng(0).spawn(40)]
    for n_jobs in (1, 2):
        assert replicate(lambda rng: rng.random(), 40, 0, n_jobs=n_jobs).tolist() == by_hand


@pytest.mark.parametrize("source", ["scipy", "numpy", "python", "rare", "clock"])
def test_sharing_the_work_never_repeats_draws(source):
    frozen, other, stock = stats.norm(), np.random.default_rng(0), random.Random(0)
    run = {
        "scipy": lambda rng: frozen.rvs(),
        "numpy": lambda rng: other.random(),
        "python": lambda rng: stock.random(),
        "rare": lambda rng: rng.random() + (other.random() < 1e-6),
        "clock": lambda rng: np.random.default_rng().random(),
    }[source]
    with pytest.warns(UserWarning, match="run in only one"):
        assert len(set(replicate(run, 600, 0, n_jobs=2))) == 600


@pytest.mark.filterwarnings("error")
def test_a_generator_that_is_never_drawn_from_is_no_reason_not_to_share():
    frozen = stats.norm()
    assert len(set(replicate(lambda rng: frozen.rvs(random_state=rng), 20, 0, n_jobs=2))) == 20


@pytest.mark.parametrize("seed", range(8))
def test_runs_go_on_until_they_show_the_width(seed):
    def run(rng):
        return rng.normal(100, 10) + 2_000 * (rng.random() < 0.01)

    found = Estimate.of_mean(replicate(run, width=30, rng=seed))
    assert found.high - found.low <= 30


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_runs_that_return_a_dict_make_a_table(n_jobs):
    def run(rng):
        u = rng.random()
        return {"u": u, "low": u < 0.5}

    table = replicate(run, 30, 0, n_jobs=n_jobs)
    assert list(table) == ["u", "low"] and table["low"].tolist() == (table["u"] < 0.5).tolist()
    assert table["u"].tolist() == replicate(lambda rng: rng.random(), 30, 0).tolist()


def test_yes_or_no_results_can_be_subtracted():
    a, b = (replicate(lambda rng, p=p: rng.random() < p, 50, 0) for p in (0.6, 0.5))
    assert set(a - b) == {0, 1}


def test_runs_are_the_same_on_a_dask_cluster():
    with on_a_dask_cluster():
        shared = replicate(lambda rng: rng.normal(), 12, rng=0)
    assert np.array_equal(shared, replicate(lambda rng: rng.normal(), 12, rng=0))


def test_stopping_at_a_width_reaches_it_and_still_covers():
    runs = [replicate(lambda rng: rng.exponential(), width=0.35, rng=seed) for seed in range(200)]
    found = [Estimate.of_mean(run) for run in runs]
    assert all(0.2 < e.high - e.low <= 0.35 for e in found)
    assert_share(np.mean([e.covers(1) for e in found]), 0.95, 200)


def test_a_rare_event_does_not_stop_the_runs_early():
    found = Estimate.of_mean(replicate(lambda rng: rng.random() < 0.004, width=0.004, rng=0))
    assert 0.002 < found.high - found.low < 0.007


def test_importing_the_package_loads_nothing_slow():
    code = "import mclab, sys; print({'scipy.stats', 'pandas', 'joblib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
