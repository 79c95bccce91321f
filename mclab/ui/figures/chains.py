"""Figures and widgets for lesson 13, Markov chains."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap

from mclab import magnet
from mclab.markov import effective_size, r_hat
from mclab.ui.kit import Live, Luck, Picture, plots, slider, steps, style
from mclab.ui.kit.style import BLUE, GREY, INK, RED, SKY, canvas, headline, label, subtitle
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array


def islands(people: Array) -> Picture:
    """Islands in a ring, each with an area in proportion to its people."""
    figure, (ax,) = canvas(height=3.2, left=0.25, bottom=0.05)
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(people)) / len(people)
    ring = np.linspace(0, 2 * np.pi, 200)
    ax.plot(2 * np.cos(ring), np.sin(ring), color=GREY, ls=":", zorder=0)
    x, y = 2 * np.cos(angles), np.sin(angles)
    ax.scatter(x, y, 3_000 * people / people.max(), style.SAND, edgecolors=GREY)
    for i, count in enumerate(people):
        ax.text(x[i], y[i], str(i), ha="center", va="center", weight="bold")
        side, gap = (-1 if x[i] < -0.1 else 1), 7 + 27 * np.sqrt(count / people.max())
        offset, align = (side * gap, 9 * np.sign(y[i])), "left" if side > 0 else "right"
        label(ax, x[i], y[i], f"{count:,} people", xytext=offset, ha=align)
    ax.set(xlim=(-3.4, 3.4), ylim=(-1.4, 1.35))
    ax.set_axis_off()
    ax.set_title("A ferry runs from each island to its two neighbours")
    return Picture.of(figure, "Numbered islands of different sizes in a ring.")


def tour(walk: Callable[..., Any], people: Array, rng: Seed = None) -> Live:
    """The last days of a walk between islands, and the share of all days spent on each."""
    luck, numbers = Luck(rng), np.arange(len(people))

    def draw(days: int) -> Picture:
        visits = walk(people, days, np.random.default_rng(luck.seed))
        shares, exact = np.bincount(visits, minlength=len(people)) / days, people / people.sum()
        figure, (path, bars) = canvas(2, left=0.65, top=0.55, width_ratios=[1.3, 1], wspace=0.15)
        path.plot(np.arange(1, days + 1)[-60:], visits[-60:], ".-", lw=0.8)
        path.set(xlabel="day (the last 60 at most)", ylabel="island")
        path.locator_params(axis="x", nbins=4, integer=True)
        path.ticklabel_format(useOffset=False)
        bars.barh(numbers, shares, color=SKY)
        bars.vlines(exact, numbers - 0.45, numbers + 0.45, INK)
        bars.set(xlim=(0, max(0.6, shares.max())), xlabel="share of her days")
        style.percent_axis(bars, "x")
        for ax in (path, bars):
            ax.set(yticks=numbers, ylim=(-0.6, len(people) - 0.4))
        gap = abs(shares - exact).max()
        headline(
            figure, f"After {days:,} days, the largest gap from a bar to its line is {gap:.1%}"
        )
        return Picture.of(figure, "The doctor's route, and her days on each island as bars.")

    days = steps("Days", 300, [10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000])
    return Live(draw, {"New walk": luck.renew}, days=days)


def step_size(chain_for: Callable[..., Array], exact: Any, rng: Seed = None) -> Live:
    """A chain on the jar's posterior for any step, beside the `exact` SciPy distribution."""
    luck, grid = Luck(rng), np.linspace(0.4, 0.8, 200)

    def draw(step: float) -> Picture:
        chain = chain_for(step, np.random.default_rng(luck.seed))
        figure, (trace, pile) = canvas(2, top=0.55, width_ratios=[3, 1], wspace=0.05)
        trace.plot(chain, lw=0.8)
        trace.set(xlim=(0, len(chain)), ylim=(0.4, 0.8), xlabel="draw", ylabel="share of red")
        plots.pile(pile, chain, np.linspace(0.4, 0.8, 33), True, orientation="horizontal")
        pile.plot(exact.pdf(grid), grid, color=INK, lw=1.2)
        label(pile, exact.pdf(0.7), 0.7, "exact", xytext=(6, 6))
        pile.set(ylim=(0.4, 0.8), xlim=(0, 14), xticks=[], yticks=[], xlabel="how often")
        accepted = f"{np.mean(np.diff(chain) != 0):.0%} accepted"
        size = f"an effective sample size of {effective_size(chain):,.0f}"
        headline(figure, f"With {accepted}, {len(chain):,} draws have {size}")
        return Picture.of(figure, "The chain's trace, and its histogram beside the exact curve.")

    step = steps("Step", 0.01, [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3])
    return Live(draw, {"New chain": luck.renew}, step=step)


def traces(groups: Mapping[str, Array], title: str) -> Picture:
    """A panel for each group of chains, with its R-hat."""
    figure, axes = canvas(len(groups), top=0.8, right=0.35, wspace=0.18)
    for ax, (name, group) in zip(axes, groups.items(), strict=True):
        ax.plot(group.T, lw=0.8)
        subtitle(ax, f"{name}: R-hat {r_hat(group):.2f}")
        ax.set(xlabel="draw", xlim=(0, group.shape[1]), ylim=(0, 1))
    axes[0].set_ylabel("share of red")
    headline(figure, title)
    return Picture.of(figure, f"Traces of several chains, for: {'; '.join(groups)}.")


def beams() -> Picture:
    """A lighthouse off a shore, with beams at equal angles, and the letters of lesson 13."""
    along, out = 3.0, 2.0
    figure, (ax,) = canvas(height=2.9, left=0.2, bottom=0.1)
    ax.axhspan(-1.1, 0, color=style.SAND)
    landings = along + out * np.tan(np.radians(np.arange(-70, 71, 10)))
    for x in landings:
        ax.plot([along, x], [out, 0], color=SKY, lw=1)
    ax.plot(landings, np.zeros(len(landings)), "*", color=RED, ms=9)
    far = landings[-1]
    ax.plot([along, far], [out, 0], color=BLUE)
    ax.plot([along, along], [out, 0], color=INK, ls="--", lw=1.5)
    ax.plot(along, out, "^", color=INK, ms=13)
    label(ax, along, out, "lighthouse", xytext=(12, 8))
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    label(ax, along, 0.35 * out, "$b$", size=14, bbox=backing)
    label(ax, (along + far) / 2, out / 2, "$r$", BLUE, xytext=(6, 10), size=14)
    for x, name in [(0, "0"), (along, "$a$"), (far, "$x$")]:
        ax.plot([x, x], [-0.15, -0.3], color=INK, lw=1)
        label(ax, x, -0.6, name, xytext=(0, 0), ha="center", size=14)
    label(ax, -3, -0.6, "the shore", GREY)
    ax.set(xlim=(-3, 9), ylim=(-1.1, 2.7), aspect=1)
    ax.set_axis_off()
    ax.set_title("Beams at equal angles land closest together opposite the lighthouse")
    return Picture.of(figure, "Beams fan out from a point at sea, and hit a straight shore.")


def lighthouse(flashes: Array, draws: Array, x: Array, y: Array, chance: Array) -> Picture:
    """Draws of the lighthouse's place, over outlines that hold 50% and 95% of the grid's chance."""
    figure, (ax,) = canvas(height=3.8)
    ax.axhspan(-0.7, 0, color=style.SAND)
    ax.plot(*draws.T, ".", color=SKY, ms=3, zorder=1)
    ordered = np.sort(chance, axis=None)
    levels = ordered[np.searchsorted(ordered.cumsum(), [0.05, 0.5])]
    ax.contour(x, y, chance, levels, colors=INK, linewidths=1.2)
    for level, name in zip(levels, ["95% of the chance", "50%"], strict=True):
        edge = np.argmax(np.where(chance >= level, x, -np.inf))
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        label(ax, x.flat[edge], y.flat[edge], name, bbox=backing)
    ax.plot(flashes, np.zeros(len(flashes)), "*", color=RED, ms=11)
    label(ax, flashes.min(), -0.4, "flashes seen on the shore", RED, xytext=(0, 0))
    ax.set(ylim=(-0.7, 5), xlabel="km along the shore", ylabel="km out to sea")
    ax.set_title("The chain's draws (dots) fill the outlines that the grid gives")
    return Picture.of(figure, "A cloud of possible places for the lighthouse, off a shore.")


def live_magnet(rng: Seed = None) -> Live:
    """A 64 by 64 magnet, which runs on for 150 sweeps at every redraw, or 1,500 for Run on."""
    rng = np.random.default_rng(rng)
    spins = np.ones((64, 64), dtype=np.int8)
    history: list[tuple[float, float]] = []

    def scramble() -> None:
        spins[:] = rng.choice([-1, 1], spins.shape)
        history.clear()

    def run(temperature: float, sweeps: int) -> None:
        exact = magnet.endless_magnetisation(temperature)
        for _ in range(sweeps):
            spins[:] = magnet.sweep(spins, temperature, rng)
            history.append((float(spins.mean()), exact))

    def draw(temperature: float) -> Picture:
        run(temperature, 150)
        figure, (grid, trace) = canvas(2, left=0.2, top=0.55, right=0.35, width_ratios=[1, 1.2])
        grid.imshow(spins, ListedColormap([style.PALE, BLUE]), vmin=-1, vmax=1)
        grid.set(xticks=[], yticks=[], xlabel="dark: up; pale: down")
        grid.spines[:].set_visible(True)
        sweeps, (mean, size) = np.arange(len(history))[-1_500:], np.transpose(history[-1_500:])
        trace.plot(sweeps, size, sweeps, -size, color=INK, ls="--", lw=1)
        trace.plot(sweeps, mean, color=RED, lw=1.5)
        trace.set(ylim=(-1.05, 1.05), yticks=[-1, 0, 1], ylabel="magnetisation")
        trace.set_xlabel("sweep (dashed: exact, on an endless grid)")
        up = np.mean(spins > 0)
        headline(figure, f"At a temperature of {temperature:.1f}, {up:.0%} of the spins point up")
        return Picture.of(figure, "A grid of dark and pale spins, and the history of their mean.")

    heat = slider("Temperature", 2.0, 1.0, 4.0, 0.1)
    buttons = {"Run on": lambda: run(heat.value, 1_350), "Scramble": scramble}
    return Live(draw, buttons, temperature=heat)
