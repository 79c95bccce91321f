"""Figures and widgets for lesson 07, Camel Up."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from mclab.arena import match
from mclab.estimate import Estimate
from mclab.games import CamelUp
from mclab.games.camel_up import COLOURS, leg_odds, simulated_leg_odds
from mclab.learn.camel_up import Examples, Recipe, Student, simple_teacher
from mclab.ui.boards.track import FILLS, track
from mclab.ui.kit import Live, Luck, Picture, choice, plots, slider, steps, style, svg, switch
from mclab.ui.kit.controls import button, row
from mclab.ui.kit.panel import Panel, text_html
from mclab.ui.kit.picture import Bundle
from mclab.ui.kit.style import GREY, INK, RED, canvas, headline, percent_axis, subtitle
from mclab.workshop.arguments import Seed


def odds_lab(state: CamelUp, rng: Seed = None) -> Live:
    """Set up a position, and compare simulated with exact odds of leading the leg."""
    luck, controls = Luck(rng), {}
    for camel, name in enumerate(COLOURS):
        controls[name] = slider(f"{name} on", state.spaces[state.order.index(camel)], 1, 16)
    controls["legs"] = steps("Simulated legs", 25, [5, 25, 100, 1_000, 10_000])
    for camel, name in enumerate(COLOURS):
        controls[f"{name}_die"] = switch(f"{name} die is left", camel in state.dice_left)

    def draw(legs: int, **values: int) -> svg.Drawing:
        stacks: dict[int, list[int]] = {}
        for camel in state.order[::-1]:
            stacks.setdefault(values[COLOURS[camel]], []).append(camel)
        dice = [camel for camel in range(5) if values[f"{COLOURS[camel]}_die"]]
        if not dice:
            return _finished_leg(CamelUp.from_stacks(stacks))
        position = CamelUp.from_stacks(stacks, dice)
        exact = leg_odds(position).first
        shares = simulated_leg_odds(position, legs, luck.seed).first
        miss = abs(shares - exact).max()
        heading = f"Who leads after this leg? {legs:,} simulated legs are off by up to {miss:.0%}"
        parts = [svg.title(heading), svg.tag("g", *track(position), transform="translate(0 36)")]
        for camel, name in enumerate(COLOURS):
            found, y = Estimate.of_proportion(round(shares[camel] * legs), legs), 206 + 30 * camel
            told = f"exact {exact[camel]:.1%}, simulated {found.value:.1%}"
            parts += [
                svg.left(14, y, name),
                svg.rect(80, y - 11, 420 * exact[camel], 22, FILLS[camel], stroke=GREY),
                svg.line(80 + 420 * found.low, y, 80 + 420 * found.high, y, INK, 2),
                svg.circle(80 + 420 * found.value, y, 5, INK),
                svg.text(736, y, told, 13, text_anchor="end"),
            ]
        key = "Bars are exact. Dots are simulated, with their 95% intervals."
        parts.append(svg.caption(360, key))
        return svg.Drawing.of(750, 376, parts, f"{heading}. A track, and a bar for each camel.")

    return Live(draw, {"Simulate again": luck.renew}, **controls)


def _finished_leg(position: CamelUp) -> svg.Drawing:
    heading = f"No dice are left, so the leg is over, and {COLOURS[position.order[0]]} leads"
    no_dice = replace(position, dice_left=())
    parts = [svg.title(heading), svg.tag("g", *track(no_dice), transform="translate(0 36)")]
    return svg.Drawing.of(750, 376, parts, f"{heading}. A track.")


@dataclass(frozen=True, repr=False)
class Rung:
    """A trained student and its metrics. It shows itself as a loss curve and a confusion matrix."""

    student: Student
    agreement: Estimate
    balanced_agreement: Estimate  # the mean, over the actions, of the agreement on that action
    score: Estimate
    confusion: np.ndarray  # for each action of the teacher's, the share of each of the student's
    name: str

    @property
    def balanced(self) -> float:
        return self.balanced_agreement.value

    @cached_property
    def picture(self) -> Picture:
        figure, (curve, grid) = canvas(2, 3.9, top=0.8, bottom=0.75, right=1.15, wspace=0.5)
        last = _losses(curve, self.student)
        curve.set(xlabel="training steps", ylabel="loss", ylim=0)
        subtitle(curve, f"The loss ends at {last:.2f}")
        _confusion(grid, self.confusion)
        _colour_scale(grid)
        subtitle(grid, f"Balanced agreement {_share(self.balanced_agreement)}")
        metrics = f"agreement {_share(self.agreement)}, score {_share(self.score)}"
        headline(figure, f"{self.name}: {metrics}")
        return Picture.of(figure, "A loss curve, and a confusion matrix of the 16 actions.")

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return self.picture._repr_mimebundle_()

    def __repr__(self) -> str:
        metrics = f"agreement {_share(self.agreement)}, balanced {_share(self.balanced_agreement)}"
        return f"{metrics}, score {_share(self.score)}"


def report(
    name: str,
    student: Student,
    test: Examples,
    games: int = 200,
    rng: Seed = 7,
    n_jobs: int | None = None,
) -> Rung:
    """Test a student on games that it has not seen, and play it against the simple teacher."""
    # First, while its layers hold only a small batch: they are sent to the other processes.
    score = match(CamelUp(), student, simple_teacher(25), games, rng, n_jobs=n_jobs).score
    with warnings.catch_warnings(action="ignore"):  # one that always rolls is truly always alike
        agreement, balanced = student.agreement(test), student.agreement(test, balanced=True)
    counts = student.confusion(test)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    return Rung(student, agreement, balanced, score, shares, name)


def repairs(rungs: Mapping[str, Rung], title: str) -> Picture:
    """Several students side by side: each one's loss, above its confusion matrix."""
    count = len(rungs)
    figure, axes = canvas(
        count,
        4.2,
        left=1.0,
        right=1.0,
        top=0.75,
        rows=2,
        hspace=0.45,
        wspace=0.15,
        height_ratios=[1, 1.7],
    )
    for i, (name, rung) in enumerate(rungs.items()):
        curve, grid = axes[i], axes[count + i]
        _losses(curve, rung.student)
        curve.set(ylim=(0, 1), xticks=[0, len(rung.student.losses)])
        curve.set_xlabel("steps", labelpad=-10)
        subtitle(curve, name)
        _confusion(grid, rung.confusion)
        grid.tick_params(labelsize=8)
        grid.set_xlabel("student")
        if i:
            curve.set_yticklabels([])
            grid.set(yticks=[], ylabel="")
    axes[0].set_ylabel("loss")
    _colour_scale(axes[-1])
    headline(figure, title)
    return Picture.of(figure, f"A loss curve and a confusion matrix for: {'; '.join(rungs)}.")


def _losses(ax: Axes, student: Student) -> float:
    """Draw a smoothed loss curve, and return where it ends."""
    chunks = np.array_split(student.losses, min(100, len(student.losses)))
    ax.plot(np.cumsum([len(chunk) for chunk in chunks]), [chunk.mean() for chunk in chunks])
    return float(chunks[-1].mean())


def _share(estimate: Estimate) -> str:
    low, high = np.floor(100 * estimate.low), np.ceil(100 * estimate.high)  # never "20–20"
    return f"{estimate.value:.0%} ({max(low, 0):.0f}–{min(high, 100):.0f})"


def _confusion(ax: Axes, shares: np.ndarray) -> None:
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for edge in (0.5, 5.5, 10.5):
        ax.axhline(edge, color=GREY, lw=0.6)
        ax.axvline(edge, color=GREY, lw=0.6)
    ticks = [0, 3, 8, 13], ["roll", "tile", "winner", "loser"]
    ax.set_xticks(*ticks)
    ax.set_yticks(*ticks)
    ax.set(xlabel="the student's choice", ylabel="the teacher's choice")
    ax.spines[:].set_visible(True)


def _colour_scale(ax: Axes) -> None:
    """The key to a confusion matrix's shading, at its right."""
    strip = ax.inset_axes((1.05, 0, 0.05, 1))
    scale = ax.figure.colorbar(ax.images[0], cax=strip, ticks=[0, 0.5, 1], format="{x:.0%}")
    scale.set_label("share of the row")


def ladder(rungs: Mapping[str, Rung], title: str) -> Picture:
    """Agreement and score at every rung."""
    figure, axes = canvas(2, 1.3 + 0.3 * len(rungs), left=1.7, top=0.55, wspace=0.15)
    plots.intervals(axes[0], {name: rung.agreement for name, rung in rungs.items()})
    plots.intervals(axes[1], {name: rung.score for name, rung in rungs.items()}, RED)
    axes[0].set(xlim=(-0.03, 1), xlabel="agreement with its teacher")
    axes[1].set(xlim=(-0.03, 1), xlabel="score against the simple teacher", yticks=[])
    for ax in axes:
        ax.grid(color=style.PALE)
        percent_axis(ax, "x")
    headline(figure, title)
    return Picture.of(figure, "; ".join(f"{name}: {rung}" for name, rung in rungs.items()))


class Workshop(Panel):
    """Switch repairs on and off, and retrain. `records` has each teacher's (train, test) games."""

    def __init__(
        self, records: Mapping[str, tuple[Examples, Examples]], recipe: Recipe, rng: Seed = None
    ) -> None:
        self._records, self._rng = dict(records), np.random.default_rng(rng)
        names = {"scaled": "scaled inputs", "relu": "ReLU", "adam": "Adam", "balanced": "balanced"}
        names |= {"softmax": "softmax", "blind": "blind to their bets", "ranked": "ranked"}
        self._controls = {key: switch(words, getattr(recipe, key)) for key, words in names.items()}
        spreads = [("He's rule", 0), ("within ±1", 1), ("within ±10", 10)]
        self._controls["spread"] = choice("First weights", spreads, recipe.spread or 0)
        self._controls["width"] = steps("Width", recipe.width, sorted({5, 20, 90, recipe.width}))
        self._teacher = choice("Teacher", list(records))
        self._steps = steps("Steps", 1_000, [300, 1_000, 3_000, 10_000])
        self._image, self._button = widgets.HTML(), button("Retrain", self.retrain)
        settings = [*self._controls.values(), self._teacher, self._steps]
        rows = [row(settings[:7]), row(settings[7:])]
        self.widget = widgets.VBox([*rows, self._button, self._image])
        self.retrain()

    def retrain(self) -> None:
        values = {key: control.value for key, control in self._controls.items()}
        student = Student(Recipe(**values).but(spread=values["spread"] or None), self._rng)
        train, test = self._records[self._teacher.value]
        self._button.description = "Training..."
        try:
            student.study(train, self._steps.value, self._rng)
            self.picture = report("Yours", student, test, 100, self._rng).picture
            self._image.value = self.picture.html()
            self.keep_still()
        except ValueError as error:  # some mixtures blow up, which is worth seeing
            self._image.value = text_html(str(error))
        finally:
            self._button.description = "Retrain"
