"""Cut the tasks down to the work that is left."""

import re
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from mclab.schedule.plans.cells import bare_numbers
from mclab.schedule.plans.columns import Row, Table
from mclab.schedule.plans.ends import end_dates, is_date
from mclab.schedule.plans.estimates import MIDDLES, Estimates
from mclab.schedule.plans.headings import PROGRESS
from mclab.schedule.plans.records import Record, Status, naming_row
from mclab.workshop.tables import Unsaved

_WORDS: dict[Status, str] = {
    "finished": "done|completed?|finished|closed|resolved|yes|y|x|true|✓|✔",
    "started": "in progress|started|under ?way|ongoing|doing|working on it|wip",
    "waiting": "not (yet )?(started|done)|no|n|false|to ?do|open|new|backlog|planned|pending|ready|"
    "scheduled|waiting|future task|incomplete|unresolved|selected for development",
}


class ShowsProgress(ValueError):
    """Work has begun, and nobody has said whether to forecast what is left or all of it."""


class UnusableProgress(ValueError):
    """The work left cannot be told, for the `problem` given. The whole project can be forecast."""

    def __init__(self, problem: str) -> None:
        super().__init__(
            f"{problem} To forecast the whole project, give remaining=False (--no-remaining)."
        )
        self.problem = problem


class Done(NamedTuple):
    """A task's `status`, the share of it that is done, and the days left if they are given."""

    status: Status = "waiting"
    share: float = 0.0
    left: float | None = None


def is_dropped(row: Row) -> bool:
    """Whether a task will never be done."""
    cancelled = re.fullmatch("cancell?ed|won['’]?t (do|fix)", row.get("status", ""), re.I)
    return bool(cancelled) or row.get("active", "").casefold() in ("no", "n", "false", "0")


class Progress:
    """Reads `% complete`, `remaining duration`, `status` and a date of completion."""

    def __init__(self, table: Table, estimates: Estimates, remaining: bool | None) -> None:
        self._is_shown = bool(set(PROGRESS) & set(table.units))
        if remaining and not self._is_shown:
            raise UnusableProgress(
                "To forecast the remaining work, the table needs a column '% complete', "
                "'remaining duration' or 'status'."
            )
        self._rows, self._estimates, self._remaining = table.rows, estimates, remaining
        self._numbers, bare = estimates.numbers, bare_numbers(table.column("complete"))
        self._ends = end_dates(table) if remaining else {}
        self._percentages = max(bare, default=0) > 1
        self._shares = any(0 < value < 1 for value in bare)

    def cut(self, records: list[Record]) -> None:
        """Scale the estimates to the work that remains. Summaries come before their tasks."""
        if self._remaining is False or not self._is_shown:
            return
        records = [record for record in records if not is_dropped(self._rows[record.row])]
        shares: dict[str | None, float] = {}
        for record in records:
            with naming_row(record):
                shares[record.name] = self._cut(record, shares.get(record.parent) == 1)
        below: dict[str | None, set[Status]] = defaultdict(set)
        for record in reversed(records):
            if states := below[record.name]:
                if states == {"waiting"} and shares[record.name]:
                    with naming_row(record):
                        raise ValueError("it is partly done, so say which of its tasks are")
                record.status = min(states) if len(states) == 1 else "started"
            below[record.parent].add(record.status)

    def _cut(self, record: Record, summary_is_done: bool) -> float:
        """Cut one task, and return the share of it that is done."""
        days = record.days or {"duration": self._estimates.sizes.get(record.row, 0)}
        planned = next((days[c] for c in MIDDLES if c in days), fmean(days.values()))
        try:
            done = self._read(self._rows[record.row], planned)
        except ValueError:
            if self._remaining:
                raise
            done = Done("started")
        if not self._remaining and done not in (None, Done()):
            raise ShowsProgress(
                "it shows progress, so choose what to forecast. For the work left, starting on the "
                "first day that the progress doesn't cover, give remaining=True (--remaining). For "
                "the whole project, from its first day, give remaining=False (--no-remaining)."
            )
        if summary_is_done and done and done.status != "finished":
            raise ValueError(f"it is not finished, but its summary {record.parent!r} is")
        status, share, left = Done("finished", 1) if summary_is_done else done or Done()
        record.ended = self._ends.get(record.row) if status == "finished" else None
        if record.days is None:
            return share
        if status == "finished" or (left and not planned):
            record.days, record.distribution = {"duration": left or 0}, ""
        else:
            scale = left / planned if left else 1 - share
            record.days = {column: scale * value for column, value in record.days.items()}
        # A risk that has begun is no longer in doubt. A milestone is reached, or is not.
        if status == "finished" or (status == "started" and planned):
            record.status, record.worked, record.probability = status, share * planned, 1
        return share

    def _read(self, row: Row, planned: float) -> Done | None:
        """What a row says of a task of `planned` days, if it says anything."""
        cells = {column: row[column] for column in PROGRESS if column in row}
        if not cells:
            return None
        for cell in cells.values():
            if isinstance(cell, Unsaved):
                raise ValueError(cell.problem())
        left = self._estimates.days(row, "remaining") if cells.pop("remaining", "") else None
        said = {column: _status(cell) for column, cell in cells.items()}
        share = self._share(cells["complete"]) if said.get("complete", "") is None else None
        if left == planned and not (share and planned):
            left = None  # as it was first filled in
        if share is None and "remaining" not in row and not any(said.values()):
            raise ValueError(
                f"cannot tell from {next(iter(cells.values()))!r} how much is done: write 'not "
                "started', 'in progress' or 'done', or give a '% complete'"
            )
        ended = share == 1 or "finished" in said.values()
        if (ended and left) or ((ended or left == 0) and share not in (None, 1)):
            shown = " and ".join(repr(row[column]) for column in PROGRESS if column in row)
            raise ValueError(f"it is both finished and not: {shown} disagree")
        if ended or left == 0:
            return Done("finished", 1)
        if share is None:
            share = max(1 - left / planned, 0) if left and planned else 0
        return Done("started" if share or "started" in said.values() else "waiting", share, left)

    def _share(self, text: str) -> float:
        small = "%" not in text and 0 < self._numbers.share(text, "%") <= 0.01
        if small and self._percentages == self._shares:
            raise ValueError(f"{text} complete may be a share or a percentage: add a % sign")
        return self._numbers.share(text, "%" * self._percentages)


def _status(cell: str) -> Status | None:
    text = re.sub("[-_ ]+", " ", cell.casefold())
    found = (status for status, words in _WORDS.items() if re.fullmatch(words, text))
    return next(found, "finished" if is_date(cell) else None)
