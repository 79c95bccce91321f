"""Figures and widgets for lesson 03, the area under a curve."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import qmc

from mclab import lake
from mclab._integrands import Function
from mclab.estimate import Estimate
from mclab.integrate import METHODS, integrate
from mclab.ui.kit import Live, Luck, Picture, choice, plots, steps, style
from mclab.ui.kit.style import BLUE, INK, RED, SKY, canvas, label, log_axis, subtitle
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array


def _scatter_darts(ax: Axes, x: Array, y: Array, hit: Any) -> None:
    size = float(np.clip(130 / np.sqrt(len(x)), 1, 6))
    ax.plot(x[hit], y[hit], "o", color=BLUE, ms=size, mew=0)
    ax.plot(x[~hit], y[~hit], "x", color=RED, ms=size, mew=size / 5)


def darts(rng: Seed = None) -> Live:
    """Throw darts at a circle in a square, and watch the estimate of pi."""
    luck = Luck(rng)

    def draw(n: int) -> Picture:
        x, y = np.random.default_rng(luck.seed).uniform(-1, 1, (n, 2)).T
        hit = x**2 + y**2 <= 1
        figure, (board, trace) = canvas(2, left=0.55, right=0.4, top=0.55, width_ratios=[1, 1.25])
        _scatter_darts(board, x, y, hit)
        angle = np.linspace(0, 2 * np.pi, 200)
        board.plot(np.cos(angle), np.sin(angle), color=INK, lw=1.2)
        board.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[-1, 0, 1], yticks=[-1, 0, 1], aspect="equal")
        board.set_xlabel("dots hit, crosses miss")
        board.spines[:].set_visible(True)
        counts, hits = plots.log_steps(1, n, 100), hit.cumsum()
        found = [Estimate.of_proportion(int(hits[k - 1]), int(k)).scaled(4) for k in counts]
        plots.band(trace, counts, found)
        plots.reference(trace, np.pi, "π")
        log_axis(trace, "x")
        trace.set(xlim=(1, n), ylim=(2, 4.05), xlabel="darts thrown", ylabel="4 × share of hits")
        pi = found[-1]
        title = f"{hits[-1]:,} hits in {n:,} darts: π is about {pi:.2f}"
        style.headline(figure, f"{title} (95% interval {pi.low:.2f} to {pi.high:.2f})")
        return Picture.of(figure, "Darts on a circle in a square, and the estimate closing on pi.")

    n = steps("Darts", 1_000, [10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000])
    return Live(draw, {"Throw again": luck.renew}, n=n)


def hit_or_miss(f: Function, x: Array, y: Array, top: float) -> Picture:
    """Darts under and over a curve on [0, 2 pi]."""
    figure, (ax,) = canvas()
    grid, hit = np.linspace(0, 2 * np.pi, 300), y < f(x)
    ax.fill_between(grid, f(grid), color=SKY, alpha=0.2)
    _scatter_darts(ax, x, y, hit)
    ax.plot(grid, f(grid), color=INK)
    ax.set(xlim=(0, 2 * np.pi), ylim=(0, top), xlabel="x", ylabel="y")
    ax.spines[:].set_visible(True)
    ax.set_title(f"{hit.sum():,} of {len(x):,} darts land under the curve")
    return Picture.of(figure, "A wavy curve in a box, with dots below it and crosses above.")


def errors(sizes: Sequence[int], found: Mapping[str, Sequence[Any]], title: str) -> Picture:
    """Error against cost on log axes. Each entry is one error, or the errors of many runs."""
    figure, (ax,) = canvas(left=1.05, right=1.4)
    log_axis(ax, "xy")
    ax.grid(color=style.PALE)
    ax.set(xlabel="evaluations of the function", ylabel="typical error (band: 95%)", title=title)
    plots.lines(ax, sizes, {k: [plots.typical_error(run) for run in v] for k, v in found.items()})
    return Picture.of(figure, f"Error against cost on log axes, for: {', '.join(found)}.")


def race(f: Function, area: float, rng: Seed = None) -> Live:
    """Every method on the same curve over [0, 2 pi], at the same cost."""
    luck = Luck(rng)
    curves = {
        "the lesson's curve": (f, area),
        "a steady climb: exp(x / 2)": (lambda x: np.exp(x / 2), 2 * np.expm1(np.pi)),
        "a narrow spike": (lambda x: np.exp(-200 * (x - 2) ** 2), np.sqrt(np.pi / 200)),
        "a cliff: 1 if x < 2": (lambda x: x < 2, 2.0),
    }

    def draw(curve: str, n: int) -> Picture:
        (g, exact), seed = curves[curve], luck.seed
        figure, (ax,) = canvas(left=1.2, right=1.3)
        found, margins = {}, {}
        for y, method in enumerate(METHODS):
            control = (np.square, (2 * np.pi) ** 3 / 3) if method == "control" else None
            with warnings.catch_warnings(record=True, action="always") as warned:
                found[method] = integrate(g, 0, 2 * np.pi, n, method, seed + y, control=control)
            margins[method] = (found[method].high - found[method].low) / 2
            words = f"± {margins[method]:.2g}" + "\n(warning)" * bool(warned)
            label(ax, 1, y, words, xycoords=("axes fraction", "data"))
        ax.axvline(exact, color=INK, ls="--", lw=1.2)
        label(ax, exact, -0.6, "exact")
        plots.intervals(ax, found)
        ax.set(ylim=(len(METHODS) - 0.5, -0.9), xlabel="estimated area, with 95% interval")
        best = min(margins, key=margins.__getitem__)
        but = "" if found[best].covers(exact) else ", but misses"
        ax.set_title(f"At {n:,} evaluations, {best} has the smallest error bar{but}")
        return Picture.of(figure, "An estimate and its interval for each of six methods.")

    n = steps("Evaluations", 1_024, [2**k for k in range(6, 17, 2)])
    return Live(draw, {"Race again": luck.renew}, curve=choice("Curve", list(curves)), n=n)


def lake_map(x: Array, y: Array) -> Picture:
    """The lake, alone and with darts on it."""
    figure, axes = canvas(2, height=4.1, left=0.6, top=0.55, wspace=0.1)
    grid = np.linspace(0, 10, 400)
    water = lake.is_water(*np.meshgrid(grid, grid))
    for ax in axes:
        ax.contourf(grid, grid, water, [-1, 0.5, 2], colors=[style.SAND, "#BFE2F5"])
        ax.set(aspect="equal", xlabel="km east", ylabel="km north")
    hit = lake.is_water(x, y)
    _scatter_darts(axes[1], x, y, hit)
    style.headline(figure, f"{hit.sum():,} of {len(x):,} random points on the map are wet")
    return Picture.of(figure, "A map of a ragged lake with an island, and the same with darts.")


def point_sets(rng: Seed = None) -> Picture:
    """Random points beside Sobol points."""
    rng = np.random.default_rng(rng)
    figure, axes = canvas(2, height=4.1, left=0.6, top=0.8, wspace=0.1)
    sets = {"random": rng.random((256, 2)), "Sobol": qmc.Sobol(2, rng=rng).random(256)}
    for ax, (name, points) in zip(axes, sets.items(), strict=True):
        ax.plot(*points.T, "o", ms=4)
        ax.set(aspect="equal", xlim=(0, 1), ylim=(0, 1), xlabel="x", ylabel="y")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        subtitle(ax, f"256 {name} points")
        ax.spines[:].set_visible(True)
    style.headline(figure, "Random points clump and leave gaps; Sobol points spread out")
    return Picture.of(figure, "Two squares of dots, the second much more even.")
