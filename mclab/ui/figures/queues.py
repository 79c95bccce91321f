"""Figures and widgets for lesson 12, queues."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from mclab.estimate import Estimate
from mclab.ui.kit import Live, Luck, Picture, plots, slider, style, switch
from mclab.ui.kit.style import BLUE, GREY, INK, ORANGE, RED, SKY, canvas, headline, label, subtitle
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array


def timeline(arrivals: Array, waits: Array, services: Array) -> Picture:
    """A row for each of a few customers: the wait, and then the service."""
    figure, (ax,) = canvas(height=3.1)
    rows = np.arange(1, len(arrivals) + 1)
    ax.barh(rows, waits, 0.65, arrivals, color="white", ec=ORANGE, hatch="///", label="waiting")
    ax.barh(rows, services, 0.65, arrivals + waits, color=BLUE, label="being served")
    ax.plot(arrivals, rows, "o", color=INK, clip_on=False, label="arrives")
    ax.set(yticks=rows, ylim=(len(rows) + 0.6, 0.4), xlabel="minutes", ylabel="customer")
    ax.legend(loc="upper right")
    ax.set_title("One slow order, and the next three customers all wait")
    return Picture.of(figure, "A bar for each customer, from arrival to the end of service.")


def spells(waits: Array, shuffled: Array) -> Picture:
    """Waits in their real order, above the same waits shuffled."""
    figure, axes = canvas(rows=2, height=4.2, top=0.75, hspace=0.45)
    for ax, values, name in zip(axes, [waits, shuffled], ["in order", "shuffled"], strict=True):
        ax.plot(values, ".", ms=2.5)
        ax.set(xlim=(0, len(values)), ylabel="wait (minutes)")
        subtitle(ax, f"{len(values):,} waits, {name}")
    axes[0].tick_params(labelbottom=False)
    axes[1].set_xlabel("customer")
    headline(figure, "Long waits come in spells, as independent samples would not")
    return Picture.of(figure, "Above, waits rise and fall like hills. Below, they are a mist.")


def warm_up(days: Array, long_run: float) -> Picture:
    """The mean wait of the first customer of the day, the second, and so on."""
    figure, (ax,) = canvas(height=3.4, right=1.1)
    x = np.arange(2, days.shape[1] + 1)  # the first never waits
    plots.band(ax, x, map(Estimate.of_mean, days.T[1:]))
    plots.reference(ax, long_run, "long run")
    ax.set(xlim=(0, x[-1]), ylim=(0, None), xlabel="customer of the day (band: 95% interval)")
    ax.set(ylabel="mean wait (minutes)")
    ax.set_title("A café that opens empty takes a hundred customers or more to warm up")
    return Picture.of(figure, "The mean wait climbs from zero, and levels off at its long run.")


def rush(
    waits_at: Callable[..., Array], exact_wait: Callable[..., Array], rng: Seed = None
) -> Live:
    """The waits of 2,000 customers, beside the exact mean wait for every load."""
    luck = Luck(rng)

    def draw(load: float, fixed: bool) -> Picture:
        waits = waits_at(load, 2_000, np.random.default_rng(luck.seed), fixed)
        figure, (run, curve) = canvas(2, top=0.55, right=0.35, width_ratios=[1.6, 1])
        run.plot(waits, lw=0.8)
        run.set(xlim=(0, 2_000), ylim=(0, max(30, 1.05 * waits.max())))
        run.set(xlabel="customer", ylabel="wait (minutes)", xticks=[0, 1_000, 2_000])
        loads = np.linspace(0.3, 0.98, 200)
        curve.plot(loads, exact_wait(loads, fixed), color=GREY)
        curve.plot(load, min(waits.mean(), 30), "o", color=RED, clip_on=False)
        label(curve, load, min(waits.mean(), 30), "this run", RED, xytext=(-6, 9), ha="right")
        label(curve, 0.96, 22, "exact", GREY, xytext=(-6, 0), ha="right")
        style.percent_axis(curve, "x")
        curve.set(xlim=(0.3, 1), ylim=(0, 30), xlabel="load", ylabel="mean wait (minutes)")
        title = f"At {load:.0%} load these customers waited {waits.mean():.1f} minutes on average"
        headline(figure, f"{title} (long run: {exact_wait(load, fixed):.1f})")
        return Picture.of(figure, "Each customer's wait, and a curve that soars near full load.")

    load = slider("Load", 0.8, 0.4, 0.98, 0.01)
    return Live(draw, {"New customers": luck.renew}, load=load, fixed=switch("Fixed service time"))


def same_luck(panels: Mapping[str, Sequence[Array]]) -> Picture:
    """The waits under two plans, in a panel for each way of giving them customers."""
    figure, axes = canvas(rows=2, height=4.4, top=0.75, right=1.3, hspace=0.45)
    top = 1.05 * max(waits.max() for plans in panels.values() for waits in plans)
    for ax, (name, (two, fast)) in zip(axes, panels.items(), strict=True):
        ax.plot(two, color=SKY, lw=2.5)
        ax.plot(fast, color=RED, lw=0.8)
        ax.set(xlim=(0, len(two)), ylim=(0, top), ylabel="wait (minutes)")
        subtitle(ax, name)
        style.label_ends(ax, [(two[-1], "two counters", BLUE), (fast[-1], "one fast (thin)", RED)])
    axes[0].tick_params(labelbottom=False)
    axes[1].set_xlabel("customer")
    headline(figure, "Give both plans the same customers, and their waits move together")
    return Picture.of(figure, "Above, two lines wander apart. Below, they nearly coincide.")
