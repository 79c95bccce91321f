"""What `mclab.schedule` asks of its arguments."""

import datetime
import math
from collections.abc import Sequence
from typing import Any

from mclab.schedule.dates import as_date, only_date, readings, written
from mclab.workshop.arguments import as_count

MAX_DAYS = 1e9
MAX_TASKS = 20_000
MAX_TRIALS = 10_000_000
MAX_DRAWS = 2_000_000_000  # tasks times trials


def check_days(*estimates: float, in_order: bool = False) -> None:
    for days in estimates:
        if not 0 <= days <= MAX_DAYS:
            problem = "is negative" if days < 0 else "is not a usable number of days"
            raise ValueError(f"the duration {days:g} {problem}")
    if in_order and list(estimates) != sorted(estimates):
        raise ValueError(
            f"the estimates {', '.join(f'{days:g}' for days in estimates)} are out of order: "
            "they must run from the most optimistic to the most pessimistic"
        )


def check_normal(mean: float, sd: float) -> None:
    """Cutting off a bell curve at zero raises its mean. Allow 2%."""
    check_days(mean, sd)
    z = min(mean / sd, 10) if sd else 10
    rise = sd * math.sqrt(2 / math.pi) * math.exp(-z * z / 2) / (1 + math.erf(z / math.sqrt(2)))
    if rise > 0.02 * mean:
        raise ValueError(
            f"normal({mean:g}, {sd:g}) is too often negative, and without those days its mean "
            f"would be {mean + rise:.3g}. Use a lognormal, which keeps this mean and sd"
        )


def check_percentiles(points: Sequence[tuple[float, float]]) -> None:
    percents = [0, *(percent for percent, _ in points), 100]
    if len(points) < 2 or percents != sorted(set(percents)):
        raise ValueError("give two percentiles or more, rising, and between 0 and 100")
    check_days(*(days for _, days in points), in_order=True)


def check_tasks(tasks: Sequence[Any]) -> None:
    """The tasks must have names of their own, and their links and outline must make sense."""
    if not as_count(len(tasks), "The number of tasks", least=0, most=MAX_TASKS):
        raise ValueError("The schedule has no tasks.")
    named, parents = {task.name: task for task in reversed(tasks)}, {task.parent for task in tasks}
    if len(named) < len(tasks):
        names = [task.name for task in tasks]
        twin = next(task for at, task in enumerate(tasks) if names.index(task.name) < at)
        raise ValueError(f"{twin} is a duplicate of {named[twin.name]}.")
    for task in tasks:
        for name in [task.parent, *(link.after for link in task.links)]:
            if name is not None and name not in named:
                raise ValueError(f"{task} refers to the unknown task {name!r}.")
        if (task.duration is None) != (task.name in parents):
            raise ValueError(f"{task} must have a duration or tasks below it, and not both.")
        if task.duration is None and any(link.kind[1] == "F" for link in task.links):
            raise ValueError(
                f"The summary {task} has an FF or SF link. Which of its tasks must finish late? "
                "Put the link on that one."
            )


def check_ended(task: Any, start: datetime.date) -> datetime.date:
    """The date on which a task ended, if it is beyond doubt and before the `start`."""
    try:
        if isinstance(task.ended, str):
            ended = only_date(task.ended, readings(task.ended, short_years=True).values())
        else:
            ended = as_date(task.ended)
    except ValueError as error:
        raise ValueError(f"A lag counts from the date of completion of {task}. {error}") from None
    if ended >= start:
        raise ValueError(
            f"A lag counts from the date of completion of {task}, {written(ended)}. That must be "
            f"before the first day that the progress doesn't cover, which is {written(start)}. "
            "Correct one of the two."
        )
    return ended


def check_run(tasks: Sequence[Any], trials: int, correlation: float, calendar: object) -> int:
    """The number of trials, if a simulation can be run with these arguments."""
    if calendar is not None and not hasattr(calendar, "workdays"):
        raise ValueError(f"calendar must be like Calendar('2027-01-04'), not {calendar!r}.")
    trials = as_count(trials, "trials", most=MAX_TRIALS)
    as_count(trials * len(tasks), "Tasks times trials", most=MAX_DRAWS)
    if not 0 <= correlation <= 1:
        raise ValueError(f"correlation must be between 0 and 1, not {correlation!r}.")
    if correlation and not any(task.group and task.duration for task in tasks):
        raise ValueError("correlation acts within groups, but no task has a `group`.")
    return trials
