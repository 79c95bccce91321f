"""A report on a user's model says what is so, and harms no file."""

import math
import os

import numpy as np
import pytest
from scipy import stats

from mclab.learn import Network, weights
from mclab.model import between
from mclab.ui.figures.decisions import Report

INPUTS = {"a": stats.norm(0, 3), "b": stats.norm(0, 1)}


def report(model=lambda x: x["a"] + x["b"], inputs=INPUTS, **options):
    return Report("Test", model, inputs, rng=0, **{"n": 2_000} | options)


def line(found, start):
    (text,) = [text for text in repr(found).splitlines() if text.startswith(start)]
    return float(text.split(": ")[1].split()[0].rstrip("%"))


def test_it_leads_with_the_range_and_gives_small_chances_beyond_a_threshold():
    found = report(lambda x: x["b"] + 150, n=40_000, threshold=147.3)
    assert repr(found).splitlines()[1].startswith("9 outcomes in 10 lie between 148.3")
    assert line(found, "Chance of less than 147.3") == pytest.approx(0.347, abs=0.13)
    assert line(found, "Standard deviation") == pytest.approx(1, abs=0.016)
    assert "outcomes below 147.3 is 0." in found._repr_html_()


def test_it_states_its_assumptions_as_they_were_given():
    inputs = {"a": between(149.5, 1_234_567.5), "b": 2.0003, "c": stats.norm(1e5, 0.05)}
    page = report(inputs=inputs)._repr_html_()
    assert all(f"<td>{x}</td>" in page for x in ["149.5", "1,234,567.5", "2.0003", "99,999.9178"])


@pytest.mark.parametrize(
    "model",
    [
        lambda x: (x["a"] + x["b"]).sort_values(),
        lambda x: x.groupby(x["b"] > 0).apply(lambda rows: rows["a"] + rows["b"]),
    ],
)
def test_rows_in_another_order_are_put_back(model):
    assert report(model)._repr_html_() == report()._repr_html_()


def test_a_model_may_have_chance_of_its_own():
    rng = np.random.default_rng(0)
    assert "Knowing a" in report(lambda x: x["a"] + rng.normal(size=len(x)))._repr_html_()


@pytest.mark.parametrize(
    ("model", "says"),
    [
        (lambda x: None, "returned nothing"),
        (lambda x: x["a"] ** 0.5, "gave NaN.*inputs {'a': -"),
        (lambda x: min(x["a"], x["b"]), "np.minimum"),
        (lambda x: min(x["a"]), "one number"),
        (lambda x: math.exp(x["a"]), "np.exp"),
        (lambda x: x, "one column"),
        (lambda x: x["a"][x["a"] > 0], "each of the 2,000 rows"),
        (lambda x: np.sort(x["a"]), "another order"),
        (lambda x: x.sort_values("b").reset_index()["a"], "another order"),
    ],
)
def test_a_faulty_model_gets_a_message_about_the_model(model, says):
    with pytest.raises(ValueError, match=f"The model.*{says}"):
        report(model)


@pytest.fixture(params=["report", "weights"])
def save(request):
    if request.param == "report":
        return report(n=200).save
    return lambda path: weights.save(path, "test", {"net": Network.random([2, 2], rng=0)})


def test_saving_replaces_only_a_file_of_the_same_kind(save, tmp_path):
    (tmp_path / "mine.csv").write_bytes(b"a,b")
    np.savez(tmp_path / "mine.npz", header=[1, 2])
    for path in [*tmp_path.iterdir(), tmp_path]:
        before = path.is_file() and path.read_bytes()
        with pytest.raises(ValueError, match="left alone"):
            save(path)
        assert before == (path.is_file() and path.read_bytes())
    save(tmp_path / "new" / "file")
    save(tmp_path / "new" / "file")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["file"]


def test_a_failed_write_leaves_the_earlier_file(save, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    save(tmp_path / "file")
    before = (tmp_path / "file").read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        save(tmp_path / "file")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
