"""Figures and widgets for lesson 17, random walks and prices."""

from collections.abc import Callable, Mapping

import numpy as np

from mclab.estimate import Estimate
from mclab.ui.kit import Live, Luck, Picture, plots, steps, style, switch
from mclab.ui.kit.style import BLUE, GREY, INK, RED, canvas, headline, label
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array


def casino(gamble: Callable[..., list[int]], exact: Callable[..., float], rng: Seed = None) -> Live:
    """Gamblers who take 20 euros to the table, and leave with 40 or nothing."""
    luck = Luck(rng)

    def draw(stake: int, fair: bool) -> Picture:
        p, stream = 0.5 if fair else 18 / 37, np.random.default_rng(luck.seed)
        paths = [np.array(gamble(20 // stake, 40 // stake, p, stream)) * stake for _ in range(400)]
        figure, (ax,) = canvas(right=0.8)
        for path in paths[:12]:
            colour = BLUE if path[-1] else RED
            ax.plot(path, color=colour, lw=0.8, marker="o", markevery=[-1])
        plots.reference(ax, 40, "goal")
        plots.reference(ax, 0, "ruin")
        ax.set(xlabel="spins (the first 12 gamblers)", ylabel="euros")
        ax.locator_params(integer=True)
        won = Estimate.of_mean([path[-1] > 0 for path in paths])
        title = f"Of 400 gamblers, {won:.0%} reach the goal ({won.low:.0%} to {won.high:.0%})"
        ax.set_title(f"{title}. Exact: {exact(20 // stake, 40 // stake, p):.1%}")
        return Picture.of(figure, "Jagged paths wander until they touch the top or the bottom.")

    stake = steps("Stake", 1, [1, 2, 5, 10, 20])
    return Live(draw, {"New gamblers": luck.renew}, stake=stake, fair=switch("Fair wheel"))


def finer(walks: Callable[..., Array], rng: Seed = None) -> Live:
    """Walks of more and smaller steps, and where they end."""
    luck = Luck(rng)

    def draw(n: int) -> Picture:
        paths = walks(n, 2_000, np.random.default_rng(luck.seed))
        figure, (run, ends) = canvas(2, top=0.55, width_ratios=[2.5, 1], wspace=0.05)
        run.plot(np.linspace(0, 1, n + 1), np.insert(paths[:6], 0, 0, axis=1).T, lw=1)
        run.set(xlim=(0, 1), ylim=(-3.5, 3.5), xlabel="time", ylabel="position")
        edges = np.arange(-n - 1, n + 2, 2) / np.sqrt(n)  # a bar for each place it can end
        plots.pile(ends, paths[:, -1], edges, density=True, orientation="horizontal")
        z = np.linspace(-3.5, 3.5, 100)
        ends.plot(np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), z, color=INK, ls="--", lw=1.2)
        ends.set(ylim=(-3.5, 3.5), xticks=[], yticks=[], xlabel="2,000 ends, and\nthe normal")
        headline(
            figure, f"Steps: {n:,}. The ends have a standard deviation of {paths[:, -1].std():.2f}"
        )
        return Picture.of(figure, "Six paths fan out from zero, beside a histogram of their ends.")

    return Live(draw, {"New walks": luck.renew}, n=steps("Steps", 4, [1, 4, 16, 64, 256, 1_024]))


def mirror() -> Picture:
    """A path that touches a barrier, and its mirror image from the first touch on."""
    path = np.array([3, 4, 3, 2, 3, 2, 1, 2, 1, 0, -1, 0, 1, 2, 1, 2, 3, 2])
    touch = int(np.argmax(path == 0))
    time = np.arange(len(path))
    figure, (ax,) = canvas(left=0.5, right=1.0)
    ax.plot(time, path, color=BLUE, label="a path that touches")
    ax.plot(time[touch:], -path[touch:], "--", color=RED, label="its mirror image")
    plots.reference(ax, 0, "barrier", GREY)
    end = time[-1]
    for x, height, name in [(0, path[0], "a"), (end, path[-1], "b"), (end, -path[-1], "b")]:
        ax.annotate("", (x, height), (x, 0), arrowprops={"arrowstyle": "<->", "color": INK})
        label(ax, x, height / 2, f"${name}$")
    ax.set(xticks=[], yticks=[], xlabel="time, within one step", ylabel="logarithm of the price")
    ax.set_title("Each path that touches has a mirror image that ends below the barrier")
    ax.legend(loc="lower left")
    return Picture.of(figure, "A path touches a line. From there on, a second path mirrors it.")


def looks(methods: Mapping[str, Mapping[int, Estimate]], exact: float, title: str) -> Picture:
    """A barrier option's price against the number of steps, by each method."""
    figure, (ax,) = canvas(right=1.2)
    for i, (name, prices) in enumerate(methods.items()):
        pen = {"color": style.COLOURS[i], "marker": style.MARKERS[i], "label": name}
        plots.band(ax, list(prices), prices.values(), **pen)
    plots.reference(ax, exact, f"exact {exact:g}", GREY)
    style.log_axis(ax, "x")
    ax.set(xlabel="steps in the year (band: 95% interval)", ylabel="price (euros)", title=title)
    ax.legend()
    return Picture.of(figure, "Each method's price, beside a dashed line at the exact one.")
