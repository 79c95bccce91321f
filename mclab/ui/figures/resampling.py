"""Figures and widgets for lesson 11, the bootstrap."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mclab.estimate import Estimate
from mclab.ui.figures.pasted import read_numbers as read_numbers
from mclab.ui.kit import Live, Luck, Picture, choice, plots, slider, steps
from mclab.ui.kit.style import BLUE, GREY, INK, PALE, RED, SKY, canvas, headline, label, subtitle
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array, as_samples

_UNIT = "eighths of an inch"


def _bar(share: Estimate) -> str:
    return f"(95% interval {share.low:.0%} to {share.high:.0%})"


def plants(differences: Array) -> Picture:
    """A bar for each of Darwin's pairs."""
    figure, (ax,) = canvas(height=3.4, left=1.0, right=1.1)
    pairs = np.arange(1, len(differences) + 1)
    ax.bar(pairs, differences, color=[BLUE if d > 0 else RED for d in differences])
    ax.axhline(0, color=GREY, lw=1)
    plots.reference(ax, differences.mean(), f"mean {differences.mean():.1f}")
    ax.set(xticks=pairs, xlabel="pair of plants", ylabel=f"crossed minus selfed\n({_UNIT})")
    ax.set_title(f"The crossed plant is taller in {np.sum(differences > 0)} of {len(pairs)} pairs")
    return Picture.of(figure, "A bar for each pair. Two of them point far down.")


def resamples(data: Array, resample: Callable[..., Array], rng: Seed = None) -> Live:
    """The latest resample of Darwin's data, and a statistic of each one so far."""
    luck, ordered = Luck(rng), np.sort(data)
    statistics: dict[str, Callable[..., Array]] = {"mean": np.mean, "median": np.median}

    def draw(times: int, name: str) -> Picture:
        rows = resample(data, times, np.random.default_rng(luck.seed))
        found = statistics[name](rows, axis=1)
        figure, (picks, pile) = canvas(2, 4.0, top=0.75, width_ratios=[1, 2.6], wspace=0.35)
        counts = [int(np.sum(rows[-1] == value)) for value in ordered]
        dots = [(k + 1, y) for y, count in enumerate(counts) for k in range(count)]
        picks.plot(*np.transpose(dots), "o", color=RED)
        picks.set_yticks(range(len(data)), [f"{value:g}" for value in ordered], size=9)
        picks.set(xlim=(0.4, max(4, *counts) + 0.6), ylim=(-0.7, len(data) - 0.3))
        picks.set(xticks=range(1, max(4, *counts) + 1), xlabel="times drawn", ylabel="difference")
        subtitle(picks, "The latest resample")
        top = plots.pile(pile, found, np.arange(-29, 68, 2))
        pile.plot(found[-1], 0, "^", color=RED, ms=10, clip_on=False, zorder=5)
        pile.set(xlabel=f"{name} ({_UNIT})", ylabel="resamples", ylim=(0, max(5, top) * 1.05))
        subtitle(pile, f"Its {name} (triangle), among all so far")
        title = f"The latest resample has a {name} of {found[-1]:.1f}"
        if times >= 100:
            low, high = np.quantile(found, [0.025, 0.975])
            pile.vlines([low, high], 0, top, INK, "--", lw=1.2)
            title = f"The middle 95% of {times:,} {name}s run from {low:.1f} to {high:.1f}"
        headline(figure, title)
        return Picture.of(figure, "How often each value was drawn, and a histogram of the results.")

    times = steps("Resamples", 1_000, [1, 10, 100, 1_000, 10_000])
    name = choice("Statistic", list(statistics))
    return Live(draw, {"Draw again": luck.renew}, times=times, name=name)


def chance_alone(means: Array, observed: float) -> Picture:
    """The means that flipped signs give, with those as extreme as `observed` marked."""
    figure, (ax,) = canvas(height=3.4, left=1.0)
    extreme, edges = abs(means) >= observed, np.linspace(-2, 2, 49) * observed
    plots.histogram(ax, means[~extreme], edges)
    plots.histogram(ax, means[extreme], edges * (1 - 1e-9), RED, hatch="//")
    top = ax.get_ylim()[1]
    ax.vlines([-observed, observed], 0, 0.7 * top, INK, "--", lw=1.2)
    label(ax, observed, 0.65 * top, f"Darwin's {observed:.1f}")
    label(ax, -observed, 0.65 * top, "as far the other way", xytext=(-6, 0), ha="right")
    ax.set(xlabel=f"mean difference, with random signs ({_UNIT})", ylabel="trials")
    ax.set_title(f"Chance alone gives a mean as far from zero in {extreme.mean():.1%} of trials")
    return Picture.of(figure, "A bell-shaped histogram around zero, with both tails marked.")


def promise(experiment: Callable[..., Any], cases: Mapping[str, Any], rng: Seed = None) -> Live:
    """Bootstrap intervals, a hundred at a time, from samples of a world whose truth is known."""
    luck, tallies = Luck(rng), defaultdict[tuple[str, int], dict[int, int]](dict)

    def hundred(case: str, n: int) -> Array:
        rng, (world, statistic, truth) = np.random.default_rng(luck.seed), cases[case]
        bounds = np.array([experiment(world, statistic, n, rng) for _ in range(100)])
        tallies[case, n][luck.seed] = np.sum((bounds[:, 0] <= truth) & (truth <= bounds[:, 1]))
        return bounds

    def draw(case: str, n: int) -> Picture:
        bounds, truth, tally = hundred(case, n), cases[case][2], tallies[case, n]
        figure, (ax,) = canvas(right=0.7, top=0.75)
        held, low = plots.coverage(ax, bounds, truth, "truth"), np.sum(bounds[:, 1] < truth)
        subtitle(ax, f"The latest 100: {low} are too low, and {100 - held - low} too high")
        ax.set_ylabel(case)
        share = Estimate.of_proportion(sum(tally.values()), 100 * len(tally))
        headline(figure, f"Of {share.n:,} so far, {share:.0%} hold the truth {_bar(share)}")
        return Picture.of(figure, "A hundred intervals side by side, and a line at the truth.")

    for _ in range(9):  # so that the first verdict does not rest on one lucky hundred
        hundred(list(cases)[1], 30)
        luck.renew()
    case = choice("Estimate the", list(cases), list(cases)[1])
    n = steps("Sample size", 30, [5, 10, 30, 100])
    return Live(draw, {"New samples": luck.renew}, case=case, n=n)


def power(study: Callable[..., tuple[float, float]], rng: Seed = None) -> Live:
    """What each of 400 imagined studies finds, and whether its p-value is at most 0.05."""
    luck = Luck(rng)

    def draw(effect: int, pairs: int) -> Picture:
        rng = np.random.default_rng(luck.seed)
        means, p = np.transpose([study(effect, pairs, rng) for _ in range(400)])
        found, x = p <= 0.05, np.arange(1, 401)
        figure, (ax,) = canvas(left=1.0, right=1.3, top=0.75)
        ax.axhline(0, color=PALE, lw=1)
        ax.plot(x[~found], means[~found], "x", color=GREY, ms=4, mew=0.8)
        ax.plot(x[found], means[found], "o", color=BLUE, ms=4)
        plots.reference(ax, effect, "true effect")
        ax.locator_params(nbins=4)
        ax.set(xlim=(0, 400), ylim=(-45, 85), ylabel=f"mean found\n({_UNIT})")
        ax.set_xlabel("study (dots: p at most 0.05; crosses: the rest)")
        if found.any():
            claim = f"The dots average {means[found].mean():.1f}, and the true effect is {effect}"
            subtitle(ax, claim)
        share = Estimate.of_proportion(int(found.sum()), 400)
        headline(figure, f"{share:.0%} of studies report an effect {_bar(share)}")
        return Picture.of(figure, "The mean found by each of 400 studies, around the true effect.")

    effect, pairs = slider("True effect", 20, 0, 40), steps("Pairs", 15, [8, 15, 30, 45, 60, 120])
    return Live(draw, {"New studies": luck.renew}, effect=effect, pairs=pairs)


def own_numbers(data: ArrayLike, found: ArrayLike) -> Picture:
    """A sample, beside the statistics of its resamples."""
    data, found = as_samples(data), as_samples(found)
    figure, (left, right) = canvas(2, height=3.4, top=0.55)
    _pile(left, data, GREY, f"your {len(data):,} numbers", "how many")
    _pile(right, found, SKY, "the statistic of each resample", "resamples")
    low, high = np.quantile(found, [0.025, 0.975])
    right.vlines([low, high], 0, right.get_ylim()[1], INK, "--", lw=1.2)
    shown = Estimate(float(found.mean()), float(found.std()), low, high, len(data)).rounded
    headline(figure, f"The 95% bootstrap interval runs from {shown(low)} to {shown(high)}")
    return Picture.of(figure, "A histogram of the sample, and one of the bootstrap's results.")


def _pile(ax: Axes, values: Array, colour: str, xlabel: str, ylabel: str) -> None:
    plots.histogram(ax, values, min(30, len(values)), colour)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.locator_params(axis="x", nbins=5)
    ax.locator_params(axis="y", integer=True)
