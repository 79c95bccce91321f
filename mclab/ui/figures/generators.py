"""Figures and widgets for lesson 15, where random numbers come from."""

from collections.abc import Callable, Mapping
from itertools import combinations, product

import numpy as np

from mclab.ui.kit import Live, Picture, slider
from mclab.ui.kit.style import GREY, canvas, headline, subtitle
from mclab.workshop.samples import Array


def suspects(rng: int) -> Picture:
    """Pairs from RANDU, beside pairs from NumPy."""
    randu = np.array([pow(65_539, k, 2**31) for k in range(1, 4_001)]) / 2**31
    figure, axes = canvas(2, height=4.1, top=0.75)
    streams = [randu, np.random.default_rng(rng).random(4_000)]
    for ax, name, u in zip(axes, "AB", streams, strict=True):
        ax.plot(u[::2], u[1::2], ".", ms=2.5)
        ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="a number", ylabel="the next", aspect=1)
        subtitle(ax, f"generator {name}")
    headline(figure, "One of these generators is badly broken")
    return Picture.of(figure, "Two squares, each evenly sprinkled with dots. They look alike.")


def cycle(congruential: Callable[..., Array]) -> Live:
    """A generator with 256 states: its numbers in order, and each against the next."""

    def draw(a: int) -> Picture:
        x = congruential(a, 1, 256, 0, 600)
        figure, (run, pairs) = canvas(2, top=0.55, width_ratios=[1.5, 1])
        run.plot(x, ".", ms=4)
        run.set(ylim=(-5, 260), xlabel="step", ylabel="number")
        pairs.plot(x[:-1], x[1:], ".", ms=4)
        pairs.set(xlim=(-5, 260), ylim=(-5, 260), xlabel="a number", ylabel="the next")
        headline(figure, f"With a multiplier of {a}, the period is {len(set(x[-256:]))}")
        return Picture.of(figure, "The numbers repeat, and their pairs lie on a lattice.")

    return Live(draw, a=slider("Multiplier", 37, 1, 64))


def cubes(streams: Mapping[str, Array]) -> Live:
    """Each stream's numbers, three at a time, as points in a cube that turns."""
    corners = np.array(list(product([0, 1], repeat=3)))
    edges = [np.array([a, b]) for a, b in combinations(corners, 2) if abs(a - b).sum() == 1]

    def draw(degrees: int) -> Picture:
        turn, tilt = np.radians([degrees, 20])
        across = [-np.sin(turn), np.cos(turn), 0]
        up = [-np.sin(tilt) * np.cos(turn), -np.sin(tilt) * np.sin(turn), np.cos(tilt)]
        screen = np.array([across, up])
        figure, axes = canvas(2, height=4.4, left=0.2, top=0.75, bottom=0.1, wspace=0)
        for ax, (name, u) in zip(axes, streams.items(), strict=True):
            ax.plot(*screen @ (u.reshape(-1, 3) - 0.5).T, ".", ms=2)
            for edge in edges:
                ax.plot(*screen @ (edge - 0.5).T, color=GREY, lw=0.8)
            ax.set(xlim=(-0.8, 0.8), ylim=(-0.75, 0.75), aspect=1)
            ax.set_axis_off()
            subtitle(ax, name)
        finding = _what_shows(line_of_sight=np.cross(across, up))
        headline(figure, f"Turned by {degrees}°, the first cloud {finding}")
        return Picture.of(figure, "Two wire cubes, each with a cloud of dots inside.")

    return Live(draw, degrees=slider("Turn", 58, 0, 90))


def _what_shows(line_of_sight: Array) -> str:
    """What can be seen of RANDU's planes, which are at right angles to (9, -6, 1)."""
    planes_crossed = abs(line_of_sight @ [9, -6, 1])  # in looking through the whole cube
    if planes_crossed < 0.45:
        return "falls into planes"
    if planes_crossed < 0.95:
        return "shows blurred stripes"
    if planes_crossed < 2.3:
        return "has stripes only at its edges"
    return "looks much like the other"
