"""Figures for any model's inputs and outcomes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rc_context

from mclab.model import main_effects
from mclab.ui.kit import Picture, style
from mclab.ui.kit.style import GREY, canvas, percent_axis
from mclab.workshop.digits import as_typed, percent
from mclab.workshop.samples import Samples, as_samples

_as_typed = rc_context({"text.parse_math": False})  # a $ in a name is not a formula


@_as_typed
def s_curve(outcomes: Any, unit: str = "outcome", mark: float = 0) -> Picture:
    """The chance of each outcome or less: of an array, or of each column of a dict or DataFrame."""
    figure, (ax,) = canvas()
    columns, chances = pd.DataFrame(outcomes), np.linspace(0.002, 0.998, 499)
    several, shares = columns.shape[1] > 1, []
    for i, (name, column) in enumerate(columns.items()):
        values = as_samples(column)
        ax.plot(np.quantile(values, chances), chances, ls=style.DASHES[i % 6], label=str(name))
        shares.append(percent(float(np.mean(values < mark))) + f" ({name})" * several)
    if ax.get_xlim()[0] < mark < ax.get_xlim()[1]:
        ax.axvline(mark, color=GREY, lw=1)
    if several:
        ax.legend(loc="lower right")
    ax.set(ylim=(0, 1), xlabel=unit, ylabel="chance of this or less")
    ax.grid(color=style.PALE)
    percent_axis(ax, "y")
    ax.set_title(f"The share of outcomes below {as_typed(mark)} is {', '.join(shares)}", wrap=True)
    return Picture.of(figure, "The chance climbs from 0 to 100%, from the lowest outcome up.")


@_as_typed
def ranking(table: Any, outcomes: Samples) -> Picture:
    """The ten largest main effects. Their error bars come from ten batches, of 1,000 rows up."""
    values = as_samples(outcomes)
    shares = main_effects(table, outcomes if isinstance(outcomes, pd.Series) else values).head(10)
    frame, errors = pd.DataFrame(table), None
    batches = [(frame.iloc[i::10], values[i::10]) for i in range(10)]
    if len(values) >= 1_000 and all(np.ptp(y) for _, y in batches):
        errors = (
            2.26 * pd.DataFrame([main_effects(*batch) for batch in batches]).sem()[shares.index]
        )
    names = [f"{name!s:.28}" for name in shares.index]
    left = 0.4 + 0.1 * max(map(len, names))
    figure, (ax,) = canvas(height=1.4 + 0.35 * len(shares), left=left)
    bars = ax.barh(range(len(names)), shares, xerr=errors, color=style.SKY, tick_label=names)
    ax.bar_label(bars, [f"{share:.0%}" for share in shares], padding=4)
    ax.invert_yaxis()
    ax.set(xlim=(0, max(0.6, 1.15 * shares.max())), xlabel="share of the outcome's variance")
    percent_axis(ax, "x")
    style.headline(figure, f"Knowing {names[0]} would remove {shares.max():.0%} of the variance")
    return Picture.of(figure, f"A bar for each input. In order: {', '.join(names)}.")
