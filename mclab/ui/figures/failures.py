"""Figures and widgets for lesson 10, when Monte Carlo fails."""

import warnings

import numpy as np
from scipy.stats import norm

from mclab.estimate import Estimate, z_score
from mclab.ui.kit import Live, Luck, Picture, plots, slider, steps, style, switch
from mclab.ui.kit.style import (
    BLUE,
    GREY,
    RED,
    canvas,
    headline,
    label,
    log_axis,
    percent_axis,
    subtitle,
)
from mclab.workshop.arguments import Seed


def running_means(tail: float, rng: Seed = None, title: str = "") -> Picture:
    """Five running means of Pareto samples."""
    samples = (1 - np.random.default_rng(rng).random((5, 100_000))) ** (-1 / tail)
    n = plots.log_steps(10, samples.shape[1], 500)
    figure, (ax,) = canvas(right=1.1)
    for i, totals in enumerate(samples.cumsum(axis=1)):
        ax.plot(n, totals[n - 1] / n, lw=1.3, ls=style.DASHES[i])
    log_axis(ax, "xy" if tail < 1.5 else "x")  # or one giant sample flattens all the other lines
    if tail < 1.5:
        ax.set_ylim(1, max(ax.get_ylim()[1], 110))
    if tail > 1:
        plots.reference(ax, tail / (tail - 1), "true mean")
    ax.set(xlabel="number of samples", ylabel=f"running mean{' (log scale)' * (tail < 1.5)}")
    percent = 100 * np.median(samples.max(axis=1) / samples.sum(axis=1))
    ax.set_title(title or f"In a typical run, the largest sample is {percent:.2g}% of the total")
    return Picture.of(figure, f"Five running means, for a tail index of {tail:g}.")


def tails(rng: Seed = None) -> Live:
    """Running means for lighter and heavier tails."""
    luck = Luck(rng)
    tail = steps("Tail index", 5, [0.7, 0.9, 1.1, 1.5, 2, 3, 5])
    return Live(lambda tail: running_means(tail, luck.seed), {"New runs": luck.renew}, tail=tail)


def peeking(rng: Seed = None) -> Live:
    """How often equal players seem to differ, if you look after every ten games."""
    runs, games = 1_000, 10 * np.arange(1, 1_001)
    wins = np.random.default_rng(rng).binomial(10, 0.5, (runs, len(games))).cumsum(axis=1)
    gaps = abs(wins - games / 2) / np.sqrt(games / 4)

    def draw(looks: int, shared: bool) -> Picture:
        z = z_score(1 - 0.05 / looks if shared else 0.95)
        counts = np.logical_or.accumulate(gaps[:, :looks] > z, axis=1).sum(axis=0)
        at = plots.log_steps(1, looks, 40)
        found = [Estimate.of_proportion(counts[look - 1], runs) for look in at]
        figure, (ax,) = canvas(right=1.2)
        plots.band(ax, at, found, RED, marker=".")
        plots.reference(ax, 0.05, "the promise")
        log_axis(ax, "x")
        percent_axis(ax, "y")
        ax.set(xlim=(0.9, 1_100), ylim=(0, 0.7), xlabel="looks so far, one every ten games")
        ax.set(ylabel="fooled so far (band: 95% interval)")
        ax.set_title(f"By look {looks:,}, {found[-1]:.0%} of testers have found a false difference")
        return Picture.of(figure, "The share who are fooled, against the number of looks.")

    looks = steps("Looks", 100, [1, 3, 10, 30, 100, 300, 1_000])
    return Live(draw, looks=looks, shared=switch("Share the 5%"))


def importance(rng: Seed = None) -> Live:
    """Estimate P(Z > 5) from any normal proposal, and look at the weights."""
    luck = Luck(rng)

    def draw(centre: float, sd: float) -> Picture:
        z = np.random.default_rng(luck.seed).normal(size=10_000)
        loads = centre + sd * z
        weights = sd * np.exp((z**2 - loads**2) / 2) * (loads > 5)  # one bell over the other
        figure, (bells, shares) = canvas(2, top=0.8, right=0.4, wspace=0.35)
        x = np.linspace(-4, 13, 600)
        bells.plot(x, norm.pdf(x), color=GREY, ls="--")
        bells.plot(x, norm.pdf(x, centre, sd), color=BLUE)
        bells.axvspan(5, 13, color=RED, alpha=0.12, lw=0)
        label(bells, 0, 0.4, "real", GREY, xytext=(-10, 8), ha="right")
        label(bells, centre, 0.4 / sd, "proposal", BLUE, xytext=(4, 8))
        bells.set(xlabel="load (shaded: failure)", ylabel="density", ylim=(0, 0.48 / min(sd, 1)))
        shares.set(xlabel="samples, heaviest first", ylabel="share of the estimate", ylim=(0, 1.03))
        log_axis(shares, "x")
        percent_axis(shares, "y")
        title = "No hits, and so an estimate of 0"
        if weights.any():
            parts = np.sort(weights)[::-1] / weights.sum()
            at = plots.log_steps(1, len(parts), 200)
            shares.plot(at, parts.cumsum()[at - 1], color=BLUE)
            subtitle(shares, f"Effective number {1 / np.sum(parts**2):,.0f}")
            with warnings.catch_warnings(action="ignore"):  # the effective number says it better
                ratio = Estimate.of_mean(weights / norm.sf(5))
            title = f"The estimate is {ratio.value:.3g} times the truth"
            title += f" (95% interval {ratio.low:.3g} to {ratio.high:.3g})"
        shares.set(xlim=(1, 10_000), xticks=[1, 100, 10_000], yticks=[0, 0.5, 1])
        bells.locator_params(nbins=4)
        headline(figure, title)
        return Picture.of(figure, "The real and proposed densities, and how the weight is shared.")

    centre = slider("Proposal's centre", 5.0, 0, 10, 0.5)
    sd = slider("Proposal's sd", 1.0, 0.05, 3, 0.05)
    return Live(draw, {"New samples": luck.renew}, centre=centre, sd=sd)
