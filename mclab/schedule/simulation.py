"""Run a project many times, and sum up what happened."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtr

from mclab.estimate import Estimate
from mclab.schedule._guards import check_run, check_tasks
from mclab.schedule.calendar import ROUNDING, Calendar, DateEstimate
from mclab.schedule.critical_path import TaskGraph
from mclab.schedule.dates import Date, written
from mclab.schedule.durations import Days
from mclab.schedule.lags import Lags
from mclab.schedule.tasks import Task
from mclab.workshop.arguments import Seed

_BATCH_CELLS = 20_000_000  # trials go in batches, so that memory does not grow with their number
_BATCH_TRIALS = 50_000


class Schedule:
    """A project: its `tasks`, and `notes` on how its file was read."""

    def __init__(self, tasks: Sequence[Task], notes: Sequence[str] = ()) -> None:
        check_tasks(tasks)
        self.tasks, self.notes = tuple(tasks), tuple(notes)
        self.graph = TaskGraph(self.tasks)

    def simulate(
        self,
        trials: int = 10_000,
        rng: Seed = None,
        correlation: float = 0.0,
        calendar: Calendar | None = None,
    ) -> "Run":
        """Run the project `trials` times. `rng` is a seed or a generator.

        `correlation`, from 0 to 1, ties together the durations of the tasks in each group. With a
        `calendar`, the results and their charts come in dates.
        """
        trials = check_run(self.tasks, trials, correlation, calendar)
        seed = int(np.random.default_rng(rng).integers(2**63))
        return Run(self, trials, seed, correlation, calendar)

    @property
    def is_certain(self) -> bool:
        """Whether every task takes the same time in every trial."""
        ends = np.array([0.01, 0.99])
        for task in self.tasks:
            if task.duration is None or task.probability == 0:
                continue
            shortest, longest = task.duration.quantile(ends)
            if shortest != longest or task.probability < 1:
                return False
        return True

    def changed(self, name: str, **changes: Any) -> Self:
        """A copy in which one task differs: `plan.changed("Design", duration=Fixed(30))`."""
        names = [task.name for task in self.tasks]
        if name not in names:
            (nearest,) = get_close_matches(str(name), names, n=1, cutoff=0)
            raise ValueError(f"There is no task called {name!r}. The nearest is {nearest!r}.")
        tasks = [replace(task, **changes) if task.name == name else task for task in self.tasks]
        return type(self)(tasks, self.notes)

    def table(self) -> pd.DataFrame:
        """The tasks as they were understood."""
        rows = {}
        for task in self.tasks:
            rows[task.name] = {
                "days": str(task.duration or "summary"),
                "after": "; ".join(map(str, task.links)),
                "probability": f"{task.probability:g}" if task.probability < 1 else "",
                "group": task.group,
                "part of": task.parent or "",
                "status": "" if task.status == "waiting" else task.status,
            }
        table = pd.DataFrame.from_dict(rows, orient="index")
        is_used = (table != "").any()
        return table.loc[:, is_used]

    def __repr__(self) -> str:
        return "\n".join([self.table().to_string(max_rows=60), *self.notes])


class Run:
    """The trials of one simulation. `finish` holds the day on which each one ended.

    `assumptions` says what was taken for each lag that follows a finished task. Anything more
    detailed replays the same trials from their seed, when it is first asked for.
    """

    def __init__(
        self,
        schedule: Schedule,
        trials: int,
        seed: int,
        correlation: float,
        calendar: Calendar | None = None,
    ) -> None:
        self.calendar = calendar
        self.schedule = schedule
        self.trials = trials
        self.correlation = correlation
        self._seed = seed
        lags = Lags(schedule.tasks, calendar)
        self.assumptions = tuple(lags.assumptions)
        self._graph = TaskGraph(lags.tasks) if self.assumptions else schedule.graph
        self._names = pd.Index([task.name for task in self._graph.work], name="task")
        self.finish: Days = np.concatenate([self._ends(days) for days in self._days()])

    def _ends(self, days: Days) -> Days:
        """In each trial, the project ends when its last task does."""
        finishes = self._graph.forward(days)
        return np.asarray(finishes[: len(self._names)].max(axis=0))

    def chance_by(self, deadline: float | Date) -> Estimate:
        """The chance of finishing on or before `deadline`: a number of working days, or a date."""
        on_time = self.finish <= self.days_until(deadline) + ROUNDING
        return Estimate.of_proportion(int(np.sum(on_time)), self.trials)

    def days_until(self, deadline: float | Date) -> float:
        """A deadline in working days, whether it was given so or as a date."""
        if isinstance(deadline, Date):
            return self._calendar().days(deadline)
        if not hasattr(deadline, "__float__") or math.isnan(deadline):
            raise ValueError(f"The deadline must be a number of days or a date, not {deadline!r}.")
        return float(deadline)

    def date(self, chance: float) -> DateEstimate:
        """The date that is met with this `chance`: 0.8 gives P80."""
        days = Estimate.of_quantile(self.finish, chance)
        if self.schedule.is_certain:
            days = replace(days, low=days.value, high=days.value)
        return self._calendar().dates(days)

    def _calendar(self) -> Calendar:
        if self.calendar is None:
            raise ValueError(
                "A date needs a calendar, as in simulate(calendar=Calendar('2027-01-04')). "
                "Without one, a deadline is a number of working days."
            )
        return self.calendar

    @property
    def varies(self) -> bool:
        """Whether the trials finished at different times."""
        return bool(np.ptp(self.finish) > ROUNDING)

    @cached_property
    def criticality(self) -> pd.Series:
        """For each task, the share of trials in which it was on a critical path."""
        counts = np.zeros(self._graph.size)
        for days in self._days():
            counts += self._graph.critical(days, self._graph.forward(days)).sum(axis=1)
        shares = counts[: len(self._names)] / self.trials
        return pd.Series(shares, self._names, name="criticality")

    @cached_property
    def durations(self) -> pd.DataFrame:
        """Days taken, with a column for each task and a row for each trial of the first batch."""
        return self._frame(next(self._days()))

    @cached_property
    def task_finish(self) -> pd.DataFrame:
        """The day on which each task ended, in the same trials as `durations`."""
        return self._frame(self._graph.forward(next(self._days())))

    def _frame(self, rows: Days) -> pd.DataFrame:
        return pd.DataFrame(rows[: len(self._names)].T, columns=self._names)

    def _days(self) -> Iterator[Days]:
        """Every task's duration, one batch of trials at a time."""
        work = self._graph.work
        # A stream for each task: changing one estimate leaves the others' draws as they were.
        shared, *streams = np.random.default_rng(self._seed).spawn(1 + len(work))
        groups = dict.fromkeys(task.group for task in work if self.correlation)
        batch = min(_BATCH_TRIALS, _BATCH_CELLS // self._graph.size)
        for done in range(0, self.trials, batch):
            n = min(batch, self.trials - done)
            days = np.zeros((self._graph.size, n))
            shared_factors = {group: shared.standard_normal(n) for group in groups}
            for row, task in enumerate(work):
                days[row] = self._draw(task, n, streams[row], shared_factors)
            yield days

    def _draw(
        self, task: Task, n: int, rng: np.random.Generator, shared_factors: dict[str, Days]
    ) -> Days:
        """One task's durations in `n` trials."""
        assert task.duration is not None
        if self.correlation and task.group:
            # A Gaussian copula: mix the group's normal number with the task's own. Then make the
            # result uniform, so that the task keeps its distribution.
            shared = math.sqrt(self.correlation) * shared_factors[task.group]
            own = math.sqrt(1 - self.correlation) * rng.standard_normal(n)
            normal = (shared + own).clip(-8, 8)
            days = task.duration.quantile(ndtr(normal))
        else:
            days = task.duration.sample(n, rng)
        if task.probability < 1:
            happens = rng.random(n) < task.probability
            days = days * happens
        return days

    def __repr__(self) -> str:
        return "\n".join([self._summary(), *self.assumptions])

    def _summary(self) -> str:
        if self.trials < 2:
            return f"One trial, which finished on day {self.finish[0]:g}"
        if not self.varies:
            date = f", on {written(self.calendar.date(self.finish[0]))}" if self.calendar else ""
            return f"Every trial finished after {self.finish[0]:g} working days{date}"
        if self.calendar:
            lines = [f"P{q}   {self.date(q / 100)}" for q in (10, 50, 80, 95)]
            return "\n".join([f"Finish, counting from {written(self.calendar.start)}", *lines])
        lines = [f"mean  {Estimate.of_mean(self.finish)}"]
        for q in (10, 50, 80, 95):
            day = Estimate.of_quantile(self.finish, q / 100)
            shared = f"{day:g} (many trials finished at just this time)"
            lines.append(f"P{q}   {day if day.high - day.low > ROUNDING else shared}")
        return "\n".join(["Finish, in working days from the start", *lines])
