"""Turn a table of tasks into a Schedule. docs/schedules.md describes the format."""

import difflib
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from os import PathLike
from pathlib import Path

from mclab.arguments import as_count
from mclab.schedule import durations
from mclab.schedule.cells import Numbers
from mclab.schedule.links import LinkReader
from mclab.schedule.sheet import HEADINGS, MAX_BYTES, TIMES, Sheet, read_sheet
from mclab.schedule.simulation import MAX_TASKS, Schedule
from mclab.schedule.tasks import Task

Row = dict[str, str]
_DISTRIBUTIONS: dict[str, type[durations.Duration]] = {
    **dict.fromkeys(["fixed", "constant"], durations.Fixed),
    **dict.fromkeys(["triangular", "triangle"], durations.Triangular),
    **dict.fromkeys(["pert", "betapert"], durations.Pert),
    **dict.fromkeys(["normal", "gaussian"], durations.Normal),
    "uniform": durations.Uniform,
    "lognormal": durations.Lognormal,
}


def read_schedule(
    file: str | PathLike[str] | bytes,
    spread: float | str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Schedule:
    """Read a CSV or XLSX file, given by its path or as its bytes.

    `spread`, such as "20%", makes every task with a single duration uncertain by that much each
    way. Anything doubtful raises a warning, and stays in the schedule's `notes`.
    """
    if not isinstance(file, bytes):
        try:
            with Path(file).expanduser().open("rb") as stream:
                file = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise ValueError(f"Cannot open {str(file)!r}: {error.strerror}.") from None
    table = read_sheet(file, encoding, sheet)
    reader = _Reader(table, spread)
    unused = [f"Columns not used: {', '.join(table.unused)}."] if table.unused else []
    schedule = Schedule(reader.tasks(), reader.doubts + unused)
    for doubt in reader.doubts:
        warnings.warn(doubt, stacklevel=2)
    return schedule


class _Reader:
    def __init__(self, table: Sheet, spread: float | str | None) -> None:
        self.table, self.doubts = table, list(_doubts_about_columns(table))
        self.rows = {number: row for number, row in enumerate(table.rows, table.first_row) if row}
        as_count(len(self.rows), "The number of tasks", least=0, most=MAX_TASKS)
        cells = (row.get(column, "") for row in self.rows.values() for column in TIMES)
        self.numbers = Numbers(cells, table.separator)
        self.spread = 0.0 if spread is None else self._spread(str(spread), "")

    def tasks(self) -> list[Task]:
        self._drop_total()
        if not self.rows:
            raise ValueError("The table has a header but no tasks.")
        names = self._names()
        links, parents = self._link_reader(names), self._parents()
        summaries = set(parents.values())
        self._check_shares()
        tasks = []
        for number, row in self.rows.items():
            try:
                if number in summaries:
                    self._check_summary(number)
                task = Task(
                    names[number],
                    None if number in summaries else self._duration(number),
                    tuple(links.read(row.get("links", ""))),
                    self._probability(row),
                    row.get("group", "").casefold(),
                    names.get(parents.get(number, 0)),
                    number,
                )
            except ValueError as error:
                raise ValueError(f"Row {number}, task {names[number]!r}: {error}") from None
            tasks.append(task)
        return tasks

    def _drop_total(self) -> None:
        """A spreadsheet's closing sum would pass for a task as long as all the others."""
        number = max(self.rows, default=0)
        row = self.rows.get(number, {})
        is_total = re.fullmatch(r"(grand )?(totals?|sum):?", _label(row), re.I)
        if is_total and "links" not in row:
            del self.rows[number]
            self.doubts.append(f"Row {number}, {_label(row)!r}, was left out as a total.")

    def _names(self) -> dict[int, str]:
        """A name for each row. Rows that links tell apart by number may share one."""
        cells = [row["links"] for row in self.rows.values() if "links" in row]
        by_number = cells and all(re.match(r"\d", cell) for cell in cells)
        column = "name" if "name" in self.table.units else "id"
        key = "id" if "id" in self.table.units else None if by_number else "name"
        seen: dict[str, int] = {}
        for number, row in self.rows.items():
            if column not in row:
                raise ValueError(f"Row {number}: the task has no {column}.")
            if key in row and seen.setdefault(row[key], number) != number:
                raise ValueError(
                    f"Row {number}, task {row[column]!r}: the {key} {row[key]!r} is a duplicate "
                    f"of row {seen[row[key]]}."
                )
        counts = Counter(row[column] for row in self.rows.values())
        return {
            number: row[column] + (f" (row {number})" if counts[row[column]] > 1 else "")
            for number, row in self.rows.items()
        }

    def _link_reader(self, names: dict[int, str]) -> LinkReader:
        labels = [
            [(row[column], names[number]) for number, row in self.rows.items() if column in row]
            for column in ("id", "name")
        ]
        if not labels[0] and not all(label.isdigit() for label, _ in labels[1]):
            labels.append([(str(n - self.table.first_row + 1), name) for n, name in names.items()])
        return LinkReader(labels, self.numbers, self.table.separator)

    def _parents(self) -> dict[int, int]:
        """For each indented row, the row of its summary."""
        parents: dict[int, int] = {}
        above: list[tuple[float, int]] = []
        has_levels = any("level" in row for row in self.rows.values())
        for number, row in self.rows.items():
            level = row.get("level", "") if has_levels else str(row.get("wbs", "").count("."))
            if not re.fullmatch(r"\d+([.,]0+)?", level):
                raise ValueError(f"Row {number}: the outline level {level!r} is no whole number.")
            depth = float(level.replace(",", "."))
            while above and above[-1][0] >= depth:
                above.pop()
            if above:
                parents[number] = above[-1][1]
            above.append((depth, number))
        return parents

    def _check_shares(self) -> None:
        for column in ("probability", "spread"):
            cells = {n: row.get(column, "").replace(",", ".") for n, row in self.rows.items()}
            bare = {n: float(c) for n, c in cells.items() if re.fullmatch(r"\d*\.?\d+", c)}
            small = [n for n, value in bare.items() if 0 < value <= 1]
            if small and max(bare.values()) > 1 and "%" not in self.table.units[column]:
                raise ValueError(
                    f"Row {small[0]}: the {column} {cells[small[0]]} may be a share or, like "
                    "others in its column, a percentage. Write each with a % sign."
                )

    def _spread(self, text: str, unit: str) -> float:
        share = self.numbers.share(text, unit)
        if share == 1 and "100" not in text:
            raise ValueError(f"a spread of {text} is ambiguous: write 1% or 100%")
        return share

    def _probability(self, row: Row) -> float:
        return self.numbers.share(row.get("probability", "100%"), self._unit("probability"))

    def _unit(self, column: str) -> str:
        return self.table.units.get(column, "")

    def _check_summary(self, number: int) -> None:
        row = self.rows[number]
        if self._probability(row) < 1:
            raise ValueError("a summary takes no probability: give it to the tasks below it")
        for column in ("spread", "group"):
            if column in row:
                self.doubts.append(f"Row {number} is a summary, so its {column} has no effect.")

    def _duration(self, number: int) -> durations.Duration:
        row = self.rows[number]
        if row.get("active", "").casefold() in ("no", "false", "0"):
            self.doubts.append(f"Row {number}, {_label(row)!r}, is inactive, so it takes no time.")
            return durations.Fixed(0)
        given = {c: self.numbers.days(row[c], self._unit(c)) for c in TIMES if c in row}
        spread = self._spread(row["spread"], self._unit("spread")) if "spread" in row else None
        if len(given) == 1 and set(given) <= {"duration", "mode", "mean"}:
            (days,) = given.values()
            spread = self.spread if spread is None and "distribution" not in row else spread
            given = {"duration": days}
            if spread:
                given |= {"low": days * (1 - spread), "high": days * (1 + spread)}
        elif spread:
            raise ValueError("a spread goes with a single duration, not with a range")
        duration = _distribution(row.get("distribution", ""), given)
        if isinstance(duration, durations.Normal) and duration.cut_off > 0.01:
            self.doubts.append(
                f"Row {number}, {_label(row)!r}: {duration.cut_off:.0%} of {duration} is negative "
                "and was cut off, which raises its mean. A lognormal may fit better."
            )
        return duration


def _distribution(name: str, given: dict[str, float]) -> durations.Duration:
    """The named distribution. A plain duration stands in for a missing mode or mean."""
    if not given:
        raise ValueError("the duration is missing (for a milestone, write 0)")
    default = "fixed" if set(given) == {"duration"} else "triangular"
    kind = _DISTRIBUTIONS.get(re.sub(r"\W|_", "", name.casefold()) or default)
    if kind is None:
        raise ValueError(f"the distribution {name!r} is none of: {', '.join(_DISTRIBUTIONS)}")
    needed = [field.name for field in fields(kind)]
    if "duration" in given:
        given = {c: given["duration"] for c in ("days", "mode", "mean") if c in needed} | given
    if set(given) - {"duration"} != set(needed):
        words = {"low": "min", "high": "max", "days": "duration"}
        wanted, got = (", ".join(words.get(c, c) for c in cs) for cs in (needed, given))
        advice = "" if name else ". For another shape, name it in a 'distribution' column"
        raise ValueError(f"a {name or default} duration takes {wanted}, but has {got}{advice}")
    return kind(*(given[column] for column in needed))


def _label(row: Row) -> str:
    return row.get("name") or row.get("id", "")


def _doubts_about_columns(table: Sheet) -> Iterator[str]:
    missing = [words.split(", ")[0] for c, words in HEADINGS.items() if c not in table.units]
    for heading in table.unused:
        if close := difflib.get_close_matches(heading.casefold(), missing, n=1, cutoff=0.8):
            yield f"The column {heading!r} was not used. Did you mean {close[0]!r}?"
    if "links" not in table.units and sum(map(bool, table.rows)) > 1:
        yield "There is no 'predecessors' column, so every task starts on day 0."
