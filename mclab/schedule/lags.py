"""A lag after a finished task began to run on the day when that task ended."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from mclab.schedule._guards import check_ended
from mclab.schedule.calendar import Calendar
from mclab.schedule.critical_path import still_holds
from mclab.schedule.dates import written
from mclab.schedule.tasks import Link, Task


class Lags:
    """`tasks` have the days since an end taken off their lags. `assumptions` say how."""

    def __init__(self, tasks: Sequence[Task], calendar: Calendar | None) -> None:
        self._calendar = calendar
        self._named = {task.name: task for task in tasks}
        self._children: dict[str | None, list[Task]] = defaultdict(list)
        for task in tasks:
            self._children[task.parent].append(task)
        self.assumptions: list[str] = []
        self.tasks = []
        for task in tasks:
            links = [self._shortened(link, task) for link in task.links]
            self.tasks.append(replace(task, links=links))

    def _shortened(self, link: Link, task: Task) -> Link:
        before = self._named[link.after]
        if link.lag <= 0 or before.status == "waiting" or not still_holds(link, before, task):
            return link
        if link.kind[0] == "S":
            return self._from_start(link, before, task)
        if before.status == "finished":
            return self._from_end(link, before, task)
        return link

    def _from_end(self, link: Link, before: Task, task: Task) -> Link:
        """A summary with no date of its own ended when the last of its tasks did."""
        parts = [before] if before.ended else self._begun(before)
        last = min(parts, key=self._days_since_end, default=before)
        passed = self._days_since_end(last)
        self._state(link, task, "end", self._how_it_ended(last), passed)
        return replace(link, lag=link.lag - passed)

    def _from_start(self, link: Link, before: Task, task: Task) -> Link:
        """A task began as many days before its end as it was planned to take."""
        parts = self._begun(before)
        worked = max((part.worked for part in parts), default=0)
        finished = [part for part in parts if part.status == "finished"]
        if not finished or link.lag <= worked:
            return link
        first = max(finished, key=lambda part: part.worked + self._days_since_end(part))
        passed = max(worked, first.worked + self._days_since_end(first))
        how = f"{self._how_it_ended(first)}, and is taken to have lasted {_days(first.worked)}"
        self._state(link, task, "start", how, passed)
        return replace(link, lag=link.lag - passed + worked)  # the graph takes off the days worked

    def _begun(self, task: Task) -> list[Task]:
        """The task itself, or the tasks below a summary, as far as they have begun."""
        found, rest = [], [task]
        while rest:
            part = rest.pop()
            rest += self._children[part.name]
            if part.duration is not None and part.status != "waiting":
                found.append(part)
        return found

    def _dated(self, task: Task) -> Task:
        """The task or, if it has no date of completion, the nearest summary that may have one."""
        while not task.ended and task.parent is not None:
            task = self._named[task.parent]
        return task

    def _days_since_end(self, task: Task) -> int:
        dated = self._dated(task)
        if not dated.ended or not self._calendar:
            return 0
        return self._calendar.days_since(check_ended(dated, self._calendar.start))

    def _how_it_ended(self, task: Task) -> str:
        dated = self._dated(task)
        just_now = "is taken to have ended just before the forecast begins"
        if not dated.ended:
            return f"{task.name!r} has no date of completion, so it {just_now}"
        if not self._calendar:
            return f"With no start date to compare its date with, {task.name!r} {just_now}"
        date = written(check_ended(dated, self._calendar.start))
        if dated is task:
            return f"{task.name!r} ended on {date}"
        return f"{task.name!r} is taken to have ended with its summary, on {date}"

    def _state(self, link: Link, task: Task, end: str, how: str, passed: float) -> None:
        self.assumptions.append(
            f"{task.name!r} has a lag of {_days(link.lag)} from the {end} of {link.after!r}. "
            f"{how}. That leaves {_days(max(link.lag - passed, 0))} of the lag."
        )


def _days(count: float) -> str:
    return f"{count:g} working day{'' if count == 1 else 's'}"
