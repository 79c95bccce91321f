"""How a schedule's charts and reports write times and chances."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from mclab.estimate import Estimate
from mclab.schedule import Run
from mclab.schedule.calendar import ROUNDING
from mclab.schedule.dates import Date, written


class Timeline:
    """Writes a run's working days as hours if it is short, or as dates if it has a calendar."""

    def __init__(self, run: Run) -> None:
        self._scale = 8 if 0 < np.quantile(run.finish, 0.9) <= 3 else 1
        self._calendar = run.calendar if self._scale == 1 else None
        self.unit = "day" if self._scale == 1 else "hour"
        self.name = "date" if self._calendar else self.unit
        self.step = 1 / self._scale  # one unit, in days
        width = np.ptp(np.quantile(run.finish, [0.1, 0.9]))
        self._decimals = self._decimals_for(width) if width > ROUNDING else None

    def _decimals_for(self, days: float) -> int:
        return max(0, math.ceil(math.log10(5 / (days * self._scale))))

    def moment(self, days: float) -> str:
        """Such as "day 180", "hour 6.5" or "Fri 8 Jan 2027"."""
        if self._calendar:
            return written(self._calendar.date(days))
        return f"{self.unit} {days * self._scale:g}"

    def between(self, first: float, last: float) -> str:
        """Two moments, with enough digits to tell them apart."""
        if self._calendar or self._decimals is None:
            one, other = self.moment(first), self.moment(last)
            at = "on" if self._calendar else "at"
            return f"{at} {one}" if one == other else f"between {one} and {other}"
        one, other = (f"{days * self._scale:.{self._decimals}f}" for days in (first, last))
        return f"between {self.unit} {one} and {other}"

    def length(self, days: float) -> str:
        decimals = self._decimals_for(days) if days > ROUNDING else 0
        return f"{days * self._scale:.{decimals}f} {'working ' * bool(self._calendar)}{self.unit}s"

    def axis(self, ax: Axes, ticks: int = 5) -> None:
        """Mark an x axis that is in working days. Call it when the limits are settled."""
        low, high = (x * self._scale for x in ax.get_xlim())
        if calendar := self._calendar:
            marks = MaxNLocator(ticks, integer=True, min_n_ticks=1, steps=np.arange(1, 11))
            whole = marks.tick_values(low, high)
            days = [x for x in whole if max(low, 0) <= x <= high and x == int(x)]
            dates = {calendar.date(x): x for x in days}
            ax.set_xticks(list(dates.values()), [f"{d.day} {d:%b ’%y}" for d in dates])
            ax.tick_params("x", labelsize=12 if len(ax.figure.axes) == 1 else 10)
        elif self._scale != 1:
            hours = MaxNLocator(ticks, steps=[1, 2, 4, 5, 10]).tick_values(low, high)
            ax.set_xticks([x * self.step for x in hours if low <= x <= high])
            ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x * self._scale:g}"))


def on_time_text(run: Run, deadline: float | Date) -> str:
    """The chance of meeting a deadline. With nothing uncertain there is no interval to give."""
    on_time = run.chance_by(deadline)
    if run.schedule.is_certain:
        return f"{'yes' if on_time.value else 'no'}, since every duration is fixed"
    return chance(on_time)


def chance(estimate: Estimate) -> str:
    """A share and its interval, with enough digits that nothing doubtful looks certain.

    >>> chance(Estimate.of_proportion(0, 10_000))
    '0.00% (95% interval 0.00% to 0.04%)'
    """
    shares = (estimate.value, estimate.low, estimate.high)
    for digits in range(1, 9):
        value, low, high = (f"{share:.{digits}%}" for share in shares)
        if low != high and all(0 < round(s, digits + 2) < 1 for s in shares if 0 < s < 1):
            break
    return f"{value} (95% interval {low} to {high})"
