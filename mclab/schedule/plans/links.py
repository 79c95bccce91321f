"""Read a cell of predecessors, such as "Design; 3FS+2 days"."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable

from mclab.schedule.plans.cells import NOTHING, Numbers
from mclab.schedule.plans.records import Wait

_WHOLE = re.compile(r"(\d{1,50})(\.0+)?")
_LAG = re.compile(r"(.+?) ?([+−-]) ?([\d.,][^+−-]*)")
_KIND = re.compile(r"(.+?) ?(FS|SS|FF|SF)", re.I)
_GANTTPROJECT = re.compile(r"(\d+)-(FS|SS|FF|SF)(?:[=>]P(-?)(\d+[DW]))?")  # 3-FS=P2D


def labels_in(cells: Iterable[str]) -> set[str]:
    """The numbers and codes with which the links in some cells begin."""
    return set(re.findall(r"(?:^|[,;\n\0])\s*(\d+(?:\.\d+)*)", "\0".join(cells)))


class LinkReader:
    """Reads links, given pairs of a label (an id, a name or a row number) and the task it means.

    Each of `labels` is a list of such pairs, and an earlier list wins over a later one.
    `by_row` says that numbers are row numbers, because the table has no ids.
    """

    def __init__(
        self,
        labels: Iterable[Iterable[tuple[str, str]]],
        numbers: Numbers,
        separator: str,
        by_row: bool,
    ) -> None:
        self._numbers, self._separator, self._by_row = numbers, separator, by_row
        self._tasks: dict[str, list[str]] = {}
        for pairs in labels:
            level: dict[str, list[str]] = defaultdict(list)
            for label, task in pairs:
                level[tidy := _tidy(label)].append(task)
                level["\0" + tidy.casefold()].append(task)  # for any letter case
            self._tasks = level | self._tasks
        self._labels = [label for label in self._tasks if label[0] != "\0"]
        # A name or a lag may itself hold commas, so one link can span several pieces.
        self._span = 2 + max(label.count(",") + label.count(";") for label in self._labels)

    def read(self, cells: str) -> list[Wait]:
        """The links in a row's cells, which a NUL joins."""
        return [link for cell in cells.split("\0") for link in self._read(cell)]

    def parent(self, cell: str) -> str | None:
        """The task that a cell names as parent. An export may leave one out, such as an epic."""
        task = self._task(cell) if cell else None
        is_name = not task and cell and not re.search(r"\d", cell)
        if is_name and (close := difflib.get_close_matches(cell, self._labels, n=1, cutoff=0.8)):
            raise ValueError(f"the parent {cell!r} is unknown. Did you mean {close[0]!r}?")
        return task

    def _read(self, cell: str) -> list[Wait]:
        """The links in one cell. If it can be read in no way, or in two, say so."""
        if not cell or (cell.casefold() in NOTHING and not self._task(cell)):
            return []
        parts = re.split(r"([,;\n])", cell)
        pieces = len(parts) // 2 + 1
        # readings[i] holds up to two ways to read the first i pieces.
        readings: list[list[tuple[Wait, ...]]] = [[] for _ in range(pieces + 1)]
        readings[0].append(())
        for end in range(1, pieces + 1):
            if not parts[2 * end - 2].strip():
                readings[end] = readings[end - 1]
                continue
            for start in range(max(end - self._span, 0), end):
                text = _tidy("".join(parts[2 * start : 2 * end - 1]))
                if readings[start] and (link := self._link(text, joined=end - start > 1)):
                    readings[end] += [(*earlier, link) for earlier in readings[start]]
            readings[end] = sorted(readings[end], key=len)[:2]
        if not readings[-1]:
            stuck = max(i for i, ways in enumerate(readings) if ways)
            raise ValueError(self._unknown(_tidy(parts[2 * stuck])))
        return list(self._choose(cell, readings[-1]))

    def _choose(self, cell: str, ways: list[tuple[Wait, ...]]) -> tuple[Wait, ...]:
        if len(ways) == 1 or ";" in cell:  # between semicolons, a comma does not separate
            return ways[0]
        fewer, more = (" and ".join("{!r} {}{:+g}".format(*link) for link in way) for way in ways)
        decimal_comma = any(link.lag % 1 for link in set(ways[0]) - set(ways[1]))
        if decimal_comma and self._separator == "," and "," not in self._numbers.marks:
            return ways[1]
        raise ValueError(f"{cell!r} could mean {fewer}, or {more}. Put a semicolon after each link")

    def _task(self, label: str) -> str | None:
        """The name of the task that a label means, if there is one."""
        label = label if label in self._tasks else _tidy(label)
        tasks = self._tasks.get(label) or self._tasks.get("\0" + label.casefold(), [])
        if len(tasks) > 1:
            raise ValueError(f"{label!r} could mean any of {tasks}. Link by id")
        return tasks[0] if tasks else None

    def _link(self, text: str, joined: bool) -> Wait | None:
        if task := self._task(text):
            return Wait(task)
        if other := _GANTTPROJECT.fullmatch(text):
            text = f"{other[1]}{other[2]}{other[3] or '+'}{other[4] or 0}"
        lagged = _LAG.fullmatch(text)
        label, sign, lag = lagged.groups() if lagged else (text, "+", "0")
        task, kind = self._task(label), ""
        if not task and (typed := _KIND.fullmatch(label)):
            task, kind = self._task(typed[1]), typed[2].upper()
        # "Phase-3" is more likely a mistyped name than "Phase" with a lead of 3 days.
        if not task or not (kind or sign == "+" or label.isdigit() or lag[-1].isalpha()):
            return None
        if not kind and sign != "+" and lag.isdigit() and self._task(lag):
            raise ValueError(
                f"{text!r} could be a range of tasks or a lead. List the tasks one by one, "
                f"or write {label}FS-{lag}d"
            )
        try:
            days = self._numbers.days(lag)
        except ValueError as error:
            if joined:
                return None
            raise ValueError(f"in the link {text!r}, {error}") from None
        return Wait(task, kind or "FS", days if sign == "+" else -days)

    def _unknown(self, text: str) -> str:
        close = difflib.get_close_matches(text, self._labels, n=1)
        advice = f". Did you mean {close[0]!r}?" if close else ""
        if text[0].isdigit() and self._by_row:
            advice = ". With no id column, rows count from 1 below the header, blank ones too"
        return f"the predecessor {text!r} is unknown: no task has that id, name or number{advice}"


def _tidy(text: str) -> str:
    """Without stray spaces, or the zeros that some programs put around a whole number."""
    text = " ".join(text.split())
    whole = _WHOLE.fullmatch(text)
    return str(int(whole[1])) if whole else text
