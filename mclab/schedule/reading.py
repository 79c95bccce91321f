"""Make a Schedule from a file. The folder `plans` does the reading."""

import re
import warnings

from mclab.schedule.durations import (
    Duration,
    Fixed,
    Lognormal,
    Normal,
    Percentiles,
    Pert,
    Triangular,
    Uniform,
)
from mclab.schedule.plans.columns import Table, lacks
from mclab.schedule.plans.reader import read_records
from mclab.schedule.plans.records import naming_row
from mclab.schedule.simulation import Schedule
from mclab.schedule.tasks import Link, Task
from mclab.workshop.tables import File, open_table

_DISTRIBUTIONS: dict[str, type[Duration]] = {
    **dict.fromkeys(["fixed", "constant"], Fixed),
    **dict.fromkeys(["triangular", "triangle"], Triangular),
    **dict.fromkeys(["pert", "betapert"], Pert),
    **dict.fromkeys(["normal", "gaussian"], Normal),
    "uniform": Uniform,
    "lognormal": Lognormal,
}


def read_schedule(
    file: File,
    spread: float | str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    remaining: bool | None = None,
) -> Schedule:
    """Read a CSV or XLSX file, given by its path, as its bytes, or opened with "rb".

    `spread`, such as "20%", makes every task with a single duration uncertain by that much each
    way. A table that shows progress needs `remaining`: True keeps only the work that is left, and
    False the whole project. `sheet` names a workbook's sheet, if several hold tasks. `encoding`,
    such as "cp1250", is for a CSV file whose accented letters come out wrong.

    Whatever could change the finish is understood, or refused by name.
    """
    table = Table(open_table(file, lacks, encoding, sheet))
    tasks = []
    for record in read_records(table, spread, remaining):
        with naming_row(record):
            given = {**vars(record)}
            days, name = given.pop("days"), given.pop("distribution")
            given["links"] = tuple(Link(*link) for link in record.links)
            tasks.append(Task(duration=None if days is None else _duration(name, days), **given))
    if not {"links", "successors"} & set(table.units) and len(tasks) > 1:
        table.notes.insert(0, "There is no 'predecessors' column, so every task starts on day 0.")
        warnings.warn(table.notes[0], stacklevel=2)
    return Schedule(tasks, table.notes)


def _duration(name: str, given: dict[str, float]) -> Duration:
    """The named distribution. A plain duration stands in for a missing mode or mean."""
    if not given:
        raise ValueError("the duration is missing (for a milestone, write 0)")
    if not name and any(column.startswith("p") for column in given):
        return _percentiles(given)
    default = "fixed" if set(given) == {"duration"} else "triangular"
    kind = _DISTRIBUTIONS.get(re.sub(r"\W|_", "", name.casefold()) or default)
    if kind is None:
        raise ValueError(f"the distribution {name!r} is none of: {', '.join(_DISTRIBUTIONS)}")
    needed: tuple[str, ...] = kind.__match_args__  # the names of its fields
    if {"low", "mode", "high"} <= set(given) and "mode" in needed:  # the rest follow from these
        given = {column: given[column] for column in needed}
    if "duration" in given:
        stands_in_for = [column for column in ("days", "mode", "mean") if column in needed]
        given = dict.fromkeys(stands_in_for, given["duration"]) | given
    if set(given) - {"duration"} != set(needed):
        words = {"low": "min", "high": "max", "days": "duration"}
        wanted = ", ".join(words.get(column, column) for column in needed)
        got = ", ".join(words.get(column, column) for column in given)
        advice = "" if name else ". For another shape, name it in a 'distribution' column"
        raise ValueError(f"a {name or default} duration takes {wanted}, but has {got}{advice}")
    return kind(*(given[column] for column in needed))


def _percentiles(given: dict[str, float]) -> Percentiles:
    """From columns such as "p10". A most likely time stands in for a missing P50."""
    points = {}
    for column, days in given.items():
        if column.startswith("p"):
            points[int(column[1:])] = days
        elif column not in ("mode", "duration"):
            raise ValueError("percentiles go with a most likely time, and no other estimate")
    for column in ("mode", "duration"):
        if column in given:
            points.setdefault(50, given[column])
    return Percentiles(tuple(sorted(points.items())))
