"""A plan's forecast, in words and numbers."""

import datetime
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from mclab.estimate import Estimate
from mclab.schedule import Calendar, Schedule, read_schedule
from mclab.schedule.calendar import ROUNDING
from mclab.schedule.dates import as_date, dates_in, weekdays_in, written
from mclab.schedule.plans.cells import Numbers
from mclab.ui.figures.timeline import Timeline, on_time_text
from mclab.workshop.tables import File

WEEK = "Mon Tue Wed Thu Fri"


class BadSetting(ValueError):
    """A `problem` with one `setting`, which the command and the form name differently."""

    def __init__(self, setting: str, problem: str) -> None:
        super().__init__(f"--{setting}: {problem}")
        self.setting, self.problem = setting, problem


@contextmanager
def _reading(setting: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise BadSetting(setting, str(error)) from None


@dataclass(frozen=True)
class Settings:
    """What a forecast depends on besides its file, as people type it."""

    start: str = ""
    holidays: str = ""
    workdays: str = WEEK
    deadline: str = ""
    remaining: bool | None = None
    spread: str = "0%"
    correlation: float = 0.0
    sheet: str | None = None
    encoding: str | None = None
    trials: int = 10_000
    seed: int = 0

    def calendar(self) -> Calendar | None:
        with _reading("holidays"):
            holidays = list(dates_in(self.holidays))
        with _reading("workdays"):
            workdays = weekdays_in(self.workdays)
        if self.start:
            with _reading("start"):
                return Calendar(self.start, holidays, self.workdays)
        if holidays or set(workdays) != set(WEEK.split()):
            raise BadSetting("start", "Holidays and working days need a start date.")
        return None


class Forecast:
    """The forecast of one file under one set of `settings`, which it always states."""

    def __init__(self, name: str, file: File, settings: Settings) -> None:
        self.name, self.settings, calendar = name, settings, settings.calendar()
        if settings.trials < 100:
            raise ValueError(f"A forecast needs at least 100 trials, not {settings.trials}.")
        with warnings.catch_warnings(action="ignore"):  # it is in the notes too
            self.plan = plan = read_schedule(
                file,
                settings.spread,
                sheet=settings.sheet,
                encoding=settings.encoding,
                remaining=settings.remaining,
            )
        self._grouped = any(task.group for task in plan.graph.work)
        if settings.correlation and not self._grouped:
            plan = Schedule([replace(task, group="all") for task in plan.tasks])
        self.run = plan.simulate(settings.trials, settings.seed, settings.correlation, calendar)
        self._time = Timeline(self.run)
        p80 = float(np.quantile(self.run.finish, 0.8))
        self.promise = math.ceil(p80 / self._time.step - ROUNDING) * self._time.step
        with _reading("deadline"):
            self.deadline = self._deadline(settings.deadline)

    def _deadline(self, text: str) -> float | datetime.date | None:
        try:
            day = float(text)
        except ValueError:
            if text and not self.run.calendar:
                raise ValueError(
                    "Give the deadline as a number of working days, such as 120, or give a start "
                    "date too."
                ) from None
            return as_date(text) if text else None
        if not 0 <= day <= 1e6:
            raise ValueError(f"The deadline {text!r} is not a usable number of working days.")
        return day

    def _title(self) -> str:
        count = len(self.run.criticality)
        return f"{self.name}: {count:,} task{'s' * (count != 1)}"

    def _promise(self) -> list[str]:
        run, day = self.run, self.promise
        when = (
            written(run.calendar.date(day)) if run.calendar else f"working {self._time.moment(day)}"
        )
        if not run.varies:
            fixed = self.plan.is_certain and any(run.finish)
            advice = "Every task has one fixed duration. Set a spread to make them uncertain."
            lines = [f"Every trial finishes by {when}.", *[advice] * fixed]
        else:
            lines = [f"Promise {when}, the P80: at least 8 trials in 10 finish by then."]
        if (due := self.deadline) is not None:
            asked = f"working day {due:g}" if isinstance(due, float) else written(due)
            lines.append(f"Done by {asked}: {on_time_text(run, due)}.")
        return lines

    def _percentiles(self) -> list[list[str]]:
        if not self.run.varies:
            return []
        dated, unit = bool(self.run.calendar), self._time.unit
        rows = [["", *["Date", "95% interval"] * dated, f"Working {unit}s", "95% interval"]]
        for q in (10, 50, 80, 95):
            row = [f"P{q}"]
            if dated:
                date = self.run.date(q / 100)
                row += [written(date.value), date.interval()]
            time = Estimate.of_quantile(self.run.finish, q / 100).scaled(1 / self._time.step)
            if (width := time.high - time.low) > ROUNDING:
                digits = f".{max(1 - math.floor(math.log10(2 * width)), 1)}f"
                row += [f"{time:{digits}}", f"{time.low:{digits}} to {time.high:{digits}}"]
            else:
                row += [f"{time:g}", "many trials take just this long"]
            rows.append(row)
        return rows

    def _assumptions(self) -> list[str]:
        given, calendar = self.settings, self.run.calendar
        if calendar:
            days = ", ".join(map(written, calendar.holidays)) or "none"
            start = "First day that the progress doesn't cover" if given.remaining else "Start"
            lines = [f"{start}: {written(calendar.start)}. Working days: {calendar.workdays}."]
            lines.append(f"Holidays: {days}.")
        else:
            lines = ["No start date: time is in working days of 8 hours."]
        if given.remaining:
            states = [task.status for task in self.plan.tasks]
            counts = f"{states.count('finished')} finished, {states.count('started')} under way"
            lines.append(f"Only the work left is forecast (tasks: {counts}).")
            lines += self.run.assumptions
        else:
            lines.append("The whole project is forecast, from scratch.")
        share = Numbers([], ",").share(given.spread)
        among = "within each group" if self._grouped else "among all tasks, as none has a group"
        return [
            *lines,
            *([f"Sheet: {given.sheet}."] if given.sheet else []),
            *([f"Encoding: {given.encoding}."] if given.encoding else []),
            f"Spread: ±{100 * share:g}% on tasks with a single duration."
            if share
            else "Spread: none added to the table's estimates.",
            f"Correlation: {given.correlation:g}, {among}."
            if given.correlation
            else "Correlation: 0, so the tasks are independent.",
            "Every task starts as early as it may, with no limit on people or equipment.",
            f"{given.trials:,} trials, from seed {given.seed}. The intervals allow for the "
            "simulation's own error, not for errors in the estimates.",
        ]

    def __repr__(self) -> str:
        table = self._percentiles()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        rows = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        shares = self.run.criticality.nlargest(5)
        critical = [f"{share:5.0%}  {name}" for name, share in shares.items() if share]
        parts = [
            [self._title(), *self._promise(), *self.plan.notes],
            rows,
            ["Most often critical", *critical] if critical else [],
            self._assumptions(),
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)
