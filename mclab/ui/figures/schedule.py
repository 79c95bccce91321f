"""Figures and widgets about when a project will finish."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mclab.schedule import Lognormal, Normal, Pert, Run, Schedule, Triangular, Uniform
from mclab.schedule.calendar import ROUNDING
from mclab.schedule.dates import Date, as_date, written
from mclab.schedule.durations import Days, Duration
from mclab.ui.figures.timeline import Timeline, on_time_text
from mclab.ui.kit import Live, Luck, Picture, choice, plots, slider, style
from mclab.ui.kit.style import BLUE, GREY, RED, canvas, label, percent_axis, subtitle
from mclab.workshop.arguments import Seed

_FINISH = "finish (working days from the start)"
_PENS = [(GREY, "--"), (BLUE, "-"), (RED, ":")]


def _bins(*samples: Any, unit: float = 1) -> Any:
    low, high = min(map(np.min, samples)), max(map(np.max, samples))
    return np.linspace(low - unit / 2, high + unit / 2, 61)


def forecast(run: Run, deadline: float | Date) -> Picture:
    """The histogram of finish days, beside their CDF."""
    on_time, day, time = run.chance_by(deadline), run.days_until(deadline), Timeline(run)
    figure, (bars, curve) = canvas(2, top=0.55, right=0.45 if run.calendar else 0.25)
    finish = np.sort(run.finish)
    edges, chances = _bins(finish, unit=time.step), np.linspace(0, 1, 401)
    plots.pile(bars, finish, edges, color=style.PALE)
    plots.pile(bars, finish[finish <= day + ROUNDING], edges, color=BLUE)
    bars.set(xlabel=f"finish {time.name}", ylabel="number of trials")
    curve.plot(finish[(chances * (len(finish) - 1)).astype(int)], chances)
    curve.plot(day, on_time.value, "o", color=RED)
    curve.axhline(on_time.value, color=RED, ls=":", lw=1)
    curve.set(xlabel=f"deadline ({time.name})", ylabel="chance of meeting it", ylim=(-0.02, 1.02))
    if not run.varies:
        curve.update_datalim([(edges[0], 0), (edges[-1], 1)])
    percent_axis(curve, "y")
    for ax in (bars, curve):
        ax.axvline(day, color=RED, ls="--", lw=1.5)
        ax.locator_params(nbins=5)
        time.axis(ax, ticks=3 if time.name == "date" else 5)
    when = written(as_date(deadline)) if isinstance(deadline, Date) else time.moment(day)
    style.headline(figure, f"Done by {when}: {on_time_text(run, deadline)}")
    return Picture.of(
        figure, "A histogram of finish days, and the CDF, which climbs from 0 to 100%."
    )


def deadline(run: Run, day: int | Date) -> Live:
    """Slide the deadline along the forecast."""
    time, start = Timeline(run), run.days_until(day)
    ends = (min(run.finish.min(), start), max(run.finish.max(), start))
    low, high = (int(end / time.step) for end in ends)
    units = start / time.step
    control = slider(f"Deadline ({time.unit})", units if units % 1 else int(units), low, high + 1)
    return Live(lambda day: forecast(run, day * time.step), day=control)


def compare(runs: dict[str, Run], deadline: float, title: str) -> Picture:
    """Two or more forecasts on one pair of axes."""
    figure, (ax,) = canvas()
    edges = _bins(*(run.finish for run in runs.values()))
    for (name, run), (colour, dash) in zip(runs.items(), _PENS, strict=False):
        text = (
            f"{name}\nmean {run.finish.mean():.0f}, sd {run.finish.std():.1f}\n"
            f"on time {run.chance_by(deadline).value:.0%}, P95 {np.quantile(run.finish, 0.95):.0f}"
        )
        density = np.histogram(run.finish, edges, density=True)[0]
        ax.plot((edges[1:] + edges[:-1]) / 2, density, color=colour, ls=dash, label=text)
    ax.axvline(deadline, color=RED, ls=":", lw=1.5)
    at = ("data", "axes fraction")
    label(ax, deadline, 0.97, "deadline", RED, xycoords=at, xytext=(-5, 0), ha="right")
    for entry in ax.legend(loc="upper right", labelcolor="linecolor", labelspacing=1).get_texts():
        entry.set_parse_math(False)
    ax.set(xlabel=_FINISH, ylabel="chance per day", ylim=(0, 1.1 * ax.get_ylim()[1]))
    ax.set_xlim(right=edges[-1] + 0.2 * np.ptp(edges))  # room for the key
    ax.yaxis.set_major_formatter("{x:.1%}")
    ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    ax.set_title(title, parse_math=False)
    return Picture.of(figure, f"The distribution of the finish day: {' and '.join(runs)}.")


def estimates(schedule: Schedule, deadline: float, rng: Seed = None) -> Live:
    """Shift one task, or make it more or less certain, and see the forecast move."""
    seed = Luck(rng).seed
    before = schedule.simulate(10_000, seed)
    durations = {task.name: task.duration for task in schedule.tasks if task.duration}

    def draw(task: str, length: int, doubt: int) -> Picture:
        edited = _Stretched(durations[task], length / 100, doubt / 100)
        after = schedule.changed(task, duration=edited).simulate(10_000, seed)
        title = f"On time: {on_time_text(after, deadline)}"
        return compare({"as planned": before, "with your change": after}, deadline, title)

    task = choice("Task", list(durations), before.durations.std().idxmax())
    length = slider("Typical time (%)", 80, 25, 200, 5)
    return Live(draw, task=task, length=length, doubt=slider("Uncertainty (%)", 100, 0, 300, 10))


@dataclass(frozen=True)
class _Stretched(Duration):
    """Another duration, with its median and its spread each scaled."""

    original: Duration
    length: float
    doubt: float

    def __post_init__(self) -> None:
        """Nothing to check: the sliders bound the scales."""

    def quantile(self, u: Days) -> Days:
        median = self.original.quantile(np.array([0.5]))
        surprise = self.original.quantile(u) - median
        return np.maximum(self.length * median + self.doubt * surprise, 0)


def correlation(schedule: Schedule, deadline: float, rng: Seed = None) -> Live:
    """Tie the tasks of each group together, and see the forecast spread."""
    seed = Luck(rng).seed
    apart = schedule.simulate(20_000, seed)

    def draw(rho: float) -> Picture:
        tied = schedule.simulate(20_000, seed, correlation=rho)
        wider = tied.finish.std() / apart.finish.std() if apart.varies else 1
        title = f"Correlation {rho:.2f} makes the forecast {wider:.1f} times as wide"
        return compare({"independent": apart, "correlated": tied}, deadline, title)

    return Live(draw, rho=slider("Correlation", 0.3, 0, 1, 0.05))


_SHAPES = {
    "normal": Normal(40, 7),
    "uniform": Uniform(25, 60),
    "triangular": Triangular(25, 40, 60),
    "PERT": Pert(25, 40, 60),
    "lognormal": Lognormal(42, 12),
}


def shapes() -> Picture:
    """Five ways to say "about 40 days"."""
    figure, axes = canvas(5, height=2.9, left=0.45, right=0.1, top=0.85, wspace=0.12)
    u = (np.arange(100_000) + 0.5) / 100_000
    for ax, (name, shape) in zip(axes, _SHAPES.items(), strict=True):
        plots.pile(ax, shape.quantile(u), np.arange(10, 90.5, 0.5), density=True)
        ax.set(xlabel="days", xticks=[20, 40, 60, 80], yticks=[], ylim=(0, 0.065))
        subtitle(ax, name)
        ax.spines["left"].set_visible(False)
    axes[0].set_ylabel("how likely")
    style.headline(figure, "Five ways to say “about 40 days”, with different room for surprise")
    return Picture.of(figure, "A bell, a block, a triangle, a hump, and a hump with a long tail.")


def inverse_transform() -> Live:
    """Follow evenly spaced uniform numbers across to a CDF and down to days."""

    def draw(shape: Duration, u: float) -> Picture:
        figure, (ax,) = canvas()
        chances, even = np.linspace(0.001, 0.999, 300), np.linspace(0.025, 0.975, 20)
        ax.hlines(even, 10, shape.quantile(even), style.PALE, lw=1)
        ax.vlines(shape.quantile(even), 0, even, style.PALE, lw=1)
        ax.plot(shape.quantile(even), 0 * even, "^", color=GREY, clip_on=False)
        ax.plot(shape.quantile(chances), chances)
        (days,) = shape.quantile(np.array([u]))
        ax.plot([10, days, days], [u, u, 0], "o--", color=RED, clip_on=False)
        ax.set(xlim=(10, 90), ylim=(0, 1), xlabel="days", ylabel="uniform number u")
        ax.set_title(f"u = {u:.2f} becomes {days:.1f} days")
        return Picture.of(figure, "Lines run across from u to a CDF, then down to days.")

    shape = choice("Distribution", list(_SHAPES.items()), _SHAPES["triangular"])
    return Live(draw, shape=shape, u=slider("Uniform number", 0.8, 0.01, 0.99, 0.01))
