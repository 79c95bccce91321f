"""Figures and widgets for lesson 01, the marble jar."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.patches import FancyBboxPatch
from numpy.typing import ArrayLike

from mclab.jar import Jar
from mclab.ui.kit import Live, Luck, Picture, choice, plots, slider, steps, style, switch
from mclab.ui.kit.style import BLUE, GREY, INK, canvas, label, percent_axis, subtitle
from mclab.workshop.arguments import Seed

# Each colour has its own mark too, for readers who cannot tell the colours apart.
_MARKS = {"red": "", "blue": "+", "yellow": "_", "green": "x"}
_PAINT = {"red": "#C4161C", "blue": BLUE, "yellow": style.YELLOW, "green": style.GREEN}


def _paint(colour: str) -> str:
    return _PAINT.get(colour, colour if is_color_like(colour) else GREY)


def scatter_marbles(ax: Axes, x: ArrayLike, y: ArrayLike, colours: ArrayLike, size: float) -> None:
    """Draw a marble of each colour at each (x, y)."""
    for colour in np.unique(np.asarray(colours)):
        here = np.asarray(colours) == colour
        xs, ys = np.asarray(x)[here], np.asarray(y)[here]
        ax.scatter(xs, ys, size, _paint(colour), edgecolors=INK, linewidths=0.4, zorder=3)
        if mark := _MARKS.get(colour):
            ink = INK if colour == "yellow" else "white"
            ax.scatter(xs, ys, size / 4, ink, marker=mark, linewidths=1, zorder=4)


def _draw_jar(ax: Axes, jar: Jar, revealed: bool) -> None:
    ax.set(xlim=(-1, 14), ylim=(-1, 19), aspect="equal")
    ax.axis("off")
    fill = "#E6F2F9" if revealed else "#D9BF94"
    ax.add_patch(FancyBboxPatch((1, 1), 11, 14, "round,pad=1.3", fc=fill, ec=GREY, lw=2))
    ax.add_patch(FancyBboxPatch((2.5, 16.6), 8, 1, "round,pad=0.3", fc=GREY, ec=INK))
    if not revealed:
        ax.text(6.5, 8, "?", size=64, ha="center", va="center", color="#7A5C2E", weight="bold")
        return
    shown = [colour for colour in jar.reveal() for _ in range(round(200 * jar.share(colour)))]
    rows, columns = np.divmod(np.random.default_rng(0).permutation(len(shown)), 12)
    scatter_marbles(ax, 0.75 + columns + rows % 2 / 2, 0.7 + 0.87 * rows, shown, 95)


def drawing(jar: Jar, rng: Seed = None) -> Live:
    """Draw marbles by clicking, watch the tally, and unwrap the jar when you have a guess."""
    generator = np.random.default_rng(rng)
    drawn: list[str] = list(jar.draw(10, generator))

    def draw(revealed: bool) -> Picture:
        grid: Any = {"width_ratios": [1.15, 0.85, 1.3], "wspace": 0.15}
        figure, (glass, tray, bars) = canvas(3, left=0.1, right=0.85, top=0.8, bottom=0.75, **grid)
        style.headline(figure, "What share of this jar is red?")
        _draw_jar(glass, jar, revealed)
        latest = drawn[-100:]
        rows, columns = np.divmod(np.arange(len(latest)), 8)
        scatter_marbles(tray, columns, -rows, latest, 130)
        tray.set(xlim=(-0.7, 7.7), ylim=(-12.7, 0.7))
        subtitle(tray, "Last 100 draws" if len(drawn) > 100 else "Your draws")
        tray.axis("off")
        colours = [colour for colour in jar.reveal() if revealed or colour in drawn]
        for x, colour in enumerate(colours):
            count = drawn.count(colour)
            share = count / max(len(drawn), 1)
            bars.bar(x, share, color=_paint(colour), ec=INK, lw=0.4)
            height = max(share, jar.share(colour)) if revealed else share
            label(bars, x, height, f"{share:.0%}", xytext=(0, 9), ha="center")
            if revealed:
                bars.hlines(jar.share(colour), x - 0.5, x + 0.5, INK, "--")
        names = [f"{c}\n{jar.share(c):.0%}" if revealed else c for c in colours]
        bars.set_xticks(range(len(colours)), names)
        bars.set(xlim=(-0.6, max(len(colours), 4) - 0.4), ylim=(0, 1.1), ylabel="share of draws")
        bars.set_xlabel("the true shares (dashed)" if revealed else "")
        subtitle(bars, f"All {len(drawn):,} draws")
        percent_axis(bars, "y")
        bars.yaxis.set(ticks_position="right", label_position="right")
        bars.spines["left"].set_visible(False)
        truth = f" The true share is {jar.share('red'):.0%}." if revealed else ""
        tally = f"{drawn.count('red')} of {len(drawn)} red"
        return Picture.of(figure, f"A jar, and a tally: {tally}.{truth}")

    def take(n: int) -> None:
        drawn.extend(jar.draw(n, generator))

    buttons = {f"Draw {n}": partial(take, n) for n in (1, 10, 100)}
    return Live(draw, {**buttons, "Start again": drawn.clear}, revealed=switch("Unwrap the jar"))


def running_estimate(running: ArrayLike, truth: float) -> Picture:
    """One estimate after each draw, beside the truth."""
    figure, (ax,) = canvas(right=1.1)
    n = np.arange(1, np.size(running) + 1)
    plots.running(ax, n, running, truth, f"truth: {truth:.0%}", color=_PAINT["red"])
    percent_axis(ax, "y")
    ax.set(ylim=(-0.02, 1.02), xlabel="draws so far", ylabel="share red")
    ax.set_title("The estimate swings at first, then settles on the truth")
    return Picture.of(figure, "A line of the share of red against the number of draws.")


def spread(estimates: ArrayLike, truth: float, n: int) -> Picture:
    """A histogram of many estimates, each from `n` draws."""
    values = np.asarray(estimates)
    sd = float(values.std())
    figure, (ax,) = canvas()
    plots.histogram(ax, values, (np.arange(n + 2) - 0.5) / n)
    top = 1.03 * ax.get_ylim()[1]
    ax.vlines(truth, 0, top, INK, "--", lw=1.2)
    ax.errorbar(truth, top, xerr=sd, color=INK, capsize=5, marker="o")
    label(ax, truth + sd, top, f"truth ± {sd:.3f}")
    ax.set(xlim=(truth - 4.5 * sd, truth + 4.5 * sd), ylim=(0, 1.08 * top))
    ax.set(xlabel=f"share of red in {n:,} draws", ylabel="number of experiments")
    ax.set_title(f"The estimates gather around the truth, typically {sd:.2f} away")
    return Picture.of(figure, f"A bell-shaped histogram of {len(values):,} estimates.")


def funnel(jar: Jar, rng: Seed = None) -> Live:
    """Several running estimates, inside the band of two standard errors around the truth."""
    luck = Luck(rng)

    def draw(draws: int, runs: int, colour: str) -> Picture:
        p = jar.share(colour)
        n = plots.log_steps(10, draws, 150)
        # Only the plotted points are needed, so draw the hits between them in one go.
        hits = np.random.default_rng(luck.seed).binomial(np.diff(n, prepend=0), p, (runs, len(n)))
        paths, error = hits.cumsum(axis=1) / n, np.sqrt(p * (1 - p) / n)
        inside = int((abs(paths[:, -1] - p) <= 2 * error[-1]).sum())
        figure, (ax,) = canvas(right=1.5)
        ax.fill_between(n, p - 2 * error, p + 2 * error, color=style.PALE)
        ink = style.ORANGE if colour == "yellow" else _paint(colour)
        words = f"truth: {p:.0%}\nfunnel: ±{2 * error[-1]:.2%}"
        plots.running(ax, n, paths, p, words, color=ink, lw=0.7)
        ax.plot(n, np.transpose([p - 2 * error, p + 2 * error]), color=INK, lw=1.2)
        percent_axis(ax, "y")
        ax.set(ylim=(max(p - 3 * error[0], 0), min(p + 3 * error[0], 1)))
        ax.set(xlabel="draws so far", ylabel=f"share {colour}")
        ax.set_title(f"{inside} of {runs} runs end within two standard errors of the truth")
        return Picture.of(figure, "Running estimates wander inside a narrowing funnel.")

    return Live(
        draw,
        draws=steps("Draws", 1_000, [100, 400, 1_000, 4_000, 10_000, 100_000, 1_000_000]),
        runs=slider("Runs", 20, 1, 100),
        colour=choice("Colour", list(jar.reveal())),
        buttons={"New runs": luck.renew},
    )


def intervals(bounds: Sequence[tuple[float, float]], truth: float) -> Picture:
    """Many intervals side by side, with those that miss the truth marked."""
    figure, (ax,) = canvas(right=1.1)
    held = plots.coverage(ax, bounds, truth, f"truth: {truth:.0%}")
    percent_axis(ax, "y")
    ax.set(ylabel="interval for the share of red")
    ax.set_title(f"{held} of {len(bounds)} intervals hold the truth; crosses mark misses")
    return Picture.of(figure, "Vertical intervals, most of which cross a line at the true share.")
