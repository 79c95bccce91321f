"""The drawings that many lessons share. Each adds to axes that `style.canvas` made."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mclab.estimate import Estimate
from mclab.ui.kit import style
from mclab.ui.kit.style import BLUE, INK, RED, SKY, label


def columns(estimates: Iterable[Estimate]) -> Any:
    """The values, the low ends and the high ends."""
    return np.transpose([(found.value, found.low, found.high) for found in estimates])


def reference(ax: Axes, y: float, words: str, colour: str = INK) -> None:
    """A dashed line across the axes, named in the right margin."""
    ax.axhline(y, color=colour, ls="--", lw=1.2)
    label(ax, 1, y, words, colour, xycoords=("axes fraction", "data"))


def band(ax: Axes, x: Any, estimates: Iterable[Estimate], color: str = BLUE, **pen: Any) -> None:
    """A line through estimates, in the band of their intervals."""
    value, low, high = columns(estimates)
    ax.fill_between(x, low, high, color=color, alpha=0.18, lw=0)
    ax.plot(x, value, color=color, **pen)


def lines(ax: Axes, x: Any, series: Mapping[str, Sequence[Any]], marked: bool = True) -> None:
    """Lines of numbers, or bands of Estimates, named at their ends. Set scales and limits first."""
    ends = []
    for i, (name, line) in enumerate(series.items()):
        colour, marker = style.COLOURS[i % 6], style.MARKERS[i % 6] if marked else ""
        pen: dict[str, Any] = {"color": colour, "ls": style.DASHES[i % 6], "marker": marker}
        if isinstance(line[0], Estimate):
            band(ax, x[: len(line)], line, **pen)
        else:
            ax.plot(x[: len(line)], line, **pen)
        ends.append((float(line[-1]), name, colour))
    style.label_ends(ax, ends)


def log_steps(first: int, last: int, points: int) -> Any:
    """Whole numbers that are evenly spaced on a logarithmic axis."""
    return np.unique(np.geomspace(first, last, points).round().astype(int))


def running(ax: Axes, n: Any, paths: ArrayLike, truth: float, words: str, **pen: Any) -> None:
    """Estimates after `n` samples, with a row for each run, beside the truth."""
    ax.plot(n, np.transpose(paths), **pen)
    reference(ax, truth, words)
    style.log_axis(ax, "x")
    ax.set_xlim(n[0], n[-1])


def histogram(ax: Axes, values: Any, bins: Any, colour: str = SKY, **look: Any) -> None:
    """Separate bars, for a figure that is drawn once."""
    import seaborn  # slow to import, and many lessons never need it

    seaborn.histplot(x=values, bins=bins, color=colour, alpha=1, edgecolor="white", ax=ax, **look)


def pile(ax: Axes, values: Any, edges: Any, density: bool = False, **look: Any) -> float:
    """A histogram in one outline, quick enough for a live figure. Returns its height."""
    heights, edges = np.histogram(values, edges, density=density)
    ax.stairs(heights, edges, fill=True, color=look.pop("color", SKY), **look)
    return float(heights.max())


def coverage(ax: Axes, bounds: ArrayLike, truth: float, words: str) -> int:
    """Intervals (low, high) side by side, with a cross on each miss. Returns how many hold."""
    low, high = np.transpose(bounds)
    x, missed = np.arange(1, len(low) + 1), (low > truth) | (high < truth)
    ax.vlines(x, low, high, [RED if miss else SKY for miss in missed])
    ax.plot(x[missed], (low + high)[missed] / 2, "X", color=RED, mec="white", ms=9)
    reference(ax, truth, words)
    ax.set(xlim=(0, len(low) + 1), xlabel="experiment (a cross marks a miss)")
    return int(np.sum(~missed))


def intervals(ax: Axes, estimates: Mapping[str, Estimate], colour: str = BLUE) -> None:
    """A row for each named estimate, with its interval."""
    (value, low, high), rows = columns(estimates.values()), range(len(estimates))
    closed = np.isfinite(high - low)
    ax.hlines(np.flatnonzero(closed), low[closed], high[closed], colour, lw=2.5)
    for row in np.flatnonzero(~closed):  # an open interval runs from edge to edge
        ax.axhline(int(row), color=colour, ls=":", lw=1.5)
    ax.plot(value, rows, "o", color=colour, ms=7)
    ax.set_yticks(rows, list(estimates))
    ax.set_ylim(len(rows) - 0.5, -0.5)


def typical_error(misses: ArrayLike) -> Estimate:
    """The root of the mean squared error of some runs, with an interval for a logarithmic axis."""
    squares = np.square(np.atleast_1d(misses))
    size = max(float(np.sqrt(squares.mean())), 1e-16)
    # A square root halves the relative error.
    doubt = (Estimate.of_mean(squares).high / size**2 - 1) / 2 if np.ptp(squares) else 0.0
    return Estimate(
        size, size * doubt / 2, size / np.exp(doubt), size * np.exp(doubt), squares.size
    )
