"""Lesson 16's figures, and a report on any model that shows them."""

import math
from collections.abc import Callable, Mapping
from html import escape
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mclab._inputs import Correlations, as_data, as_matrix
from mclab._outputs import outcomes_by_row
from mclab.estimate import Estimate
from mclab.intervals.skew import hall_interval
from mclab.model import draw, inverse_transform
from mclab.ui.figures.outcomes import ranking, s_curve
from mclab.workshop.arguments import Seed
from mclab.workshop.digits import as_precise_as, as_typed
from mclab.workshop.files import begins_with, save_file
from mclab.workshop.samples import Array, Samples, mean_and_sd

__all__ = ["Report", "ranking", "s_curve"]

_HEAD = '<!doctype html><meta charset="utf-8"><body style="font-family: sans-serif">'
_START = '<div class="tex2jax_ignore mathjax_ignore">'


class Report:
    """One page on a `model`, which turns a table of inputs into an outcome for each row.

    `inputs`, `correlations`, `n` and `rng` are as for `draw`. The page has this `title`, gives the
    outcomes in `unit`, and says how often they fall on each side of the `threshold`.
    """

    def __init__(
        self,
        title: str,
        model: Callable[[pd.DataFrame], Samples],
        inputs: Mapping[str, Any],
        correlations: Correlations | None = None,
        unit: str = "outcome",
        n: int = 20_000,
        rng: Seed = None,
        *,
        threshold: float = 0,
    ) -> None:
        if not math.isfinite(threshold):
            raise ValueError(f"threshold must be a finite number, not {threshold}.")
        table = draw(inputs, n, rng, correlations)
        values = outcomes_by_row(model, table)
        heading = f"{title} ({unit})"
        lead, *details = _findings(values, threshold)
        self._lines = [heading, lead, *details]
        self._parts = [
            f"<h3>{escape(heading)}</h3>",
            f"<p><strong>{escape(lead)}</strong></p>",
            f"<p>{'<br>'.join(map(escape, details))}</p>",
            "<p>Each interval says how exactly the simulation has found that one figure. It is "
            "not a range of outcomes, and it does not allow for errors in the assumptions.</p>",
            s_curve(values, unit, threshold).html(),
            ranking(table, values).html(),
            "<p>The bars show what it would help to know. An input's share includes what it "
            "reveals of those correlated with it, which can cancel its own effect.</p>",
            "<h4>Assumptions</h4>",
            _assumptions(inputs, table).to_html(),
            f"<p>Rank correlations: {escape(_correlated_pairs(correlations, inputs))}.</p>",
        ]

    def save(self, path: str | Path) -> None:
        """Write one HTML file, with its pictures inside. It replaces only an earlier report."""
        page = (_HEAD + self._repr_html_()).encode(errors="replace")
        save_file(path, page, "report", lambda old: begins_with(old, _HEAD + _START))

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return f"{_START}{''.join(self._parts)}</div>"


def _findings(values: Array, threshold: float) -> list[str]:
    """The range of outcomes first, since that is what a reader is most likely to want."""
    low = Estimate.of_quantile(values, 0.05)
    high = Estimate.of_quantile(values, 0.95)
    below = Estimate.of_mean(values < threshold)
    above = Estimate.of_mean(values > threshold)
    return [
        f"9 outcomes in 10 lie between {low.rounded(low.value)} and {high.rounded(high.value)}.",
        f"1 in 20 is below: {low}",
        f"1 in 20 is above: {high}",
        f"Chance of less than {as_typed(threshold)}: {_in_percent(below)}",
        f"Chance of more than {as_typed(threshold)}: {_in_percent(above)}",
        f"Mean: {Estimate.of_mean(values)}",
        f"Standard deviation: {_standard_deviation(values)}",
        f"Mean of the lowest 5%: {Estimate.of_tail_mean(values, 0.05)}",
    ]


def _in_percent(chance: Estimate) -> str:
    found = chance.scaled(100)
    value, low, high = map(found.rounded, (found.value, found.low, found.high))
    return f"{value}% (95% interval {low}% to {high}%, n = {found.n:,})"


def _standard_deviation(values: Array) -> Estimate:
    """The variance is a mean of squares, which are skewed. Its square root gives our ends."""
    mean, sd = mean_and_sd(values)
    if sd == 0:
        return Estimate(0, 0, 0, math.inf, len(values))
    squares = ((values - mean) / sd) ** 2
    low, high = hall_interval(squares, 0.95)
    stderr = sd * squares.std() / (2 * math.sqrt(len(values)))
    return Estimate(sd, stderr, sd * math.sqrt(max(low, 0)), sd * math.sqrt(high), len(values))


def _assumptions(inputs: Mapping[str, Any], table: pd.DataFrame) -> pd.DataFrame:
    """A row for each input. The figures are the input's own, and not those of its draws."""
    rows = {}
    for name, source in inputs.items():
        low, median, high = inverse_transform(source, np.array([0.05, 0.5, 0.95])).astype(float)
        if hasattr(source, "ppf") or hasattr(source, "icdf"):
            kind = getattr(getattr(source, "dist", None), "name", type(source).__name__)
            mean = source.mean() if hasattr(source, "mean") else table[name].mean()
        else:
            kind = "constant" if np.isscalar(source) else f"{len(as_data(source)):,} data"
            mean = as_data(source).mean()
        rows[name] = [kind, *(_stated(x, low, high) for x in (low, median, high, mean))]
    return pd.DataFrame(rows, index=["drawn from", "5%", "median", "95%", "mean"]).T


def _stated(x: float, low: float, high: float) -> str:
    """A number that someone typed keeps its digits. Any other gets enough for the input's range."""
    if not math.isfinite(x):
        return "none"
    if abs(x) < 1e-12 * (high - low):
        return "0"
    short = float(f"{x:.10g}")
    if low == high or math.isclose(x, short, rel_tol=1e-13):
        return as_typed(x if low == high else short)
    margin = min(abs(x), high - low) / 100
    return as_precise_as(x, x - margin, x + margin)


def _correlated_pairs(correlations: Correlations | None, inputs: Mapping[str, Any]) -> str:
    matrix = pd.DataFrame(as_matrix(correlations, inputs), list(inputs), list(inputs))
    varying = [name for name, source in inputs.items() if not np.isscalar(source)]
    pairs = []
    for a, b in combinations(varying, 2):
        if matrix.loc[a, b]:
            pairs.append(f"{a} and {b}, {matrix.loc[a, b]:.4g}")
    return "; ".join(pairs) or "none"
