"""Give the columns of a table of tasks their meanings."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

from mclab.schedule.plans.cells import NOTHING, bare_numbers, days_in, is_clock_count
from mclab.schedule.plans.headings import PROGRESS, TIMES, Meaning, meanings
from mclab.workshop.tables import Grid, Rows, Unsaved

Row: TypeAlias = dict[str, str]
LEAVE_OUT = "To leave it out, add 'note' to its heading."
# A heading that only a tracker writes, and the unit of that tracker's bare numbers.
_TRACKERS = {"issue key": "seconds", "issue id": "seconds", "time estimated text": "ms"}
_TRACKERS["work item type"] = "hours"
_ONLY_ONE = TIMES | {"remaining", "complete", "probability", "spread", "unit", "distribution"}


def lacks(rows: Rows) -> list[str]:
    """What the first row needs before it can be the header, alone or with the second."""
    needs = {
        "'task' (or 'name', or 'id')": {"name", "id"},
        "'duration' (or 'optimistic', 'most likely' and 'pessimistic')": {*TIMES, "remaining"},
    }
    found = _columns(_joined(rows) or rows[0])
    return [text for text, columns in needs.items() if not columns & found]


def _columns(cells: list[str]) -> set[str]:
    return {meaning.column for meaning in meanings(cells) if meaning}


def _joined(rows: Rows) -> list[str] | None:
    """Two rows as one header, if the second holds only units, or the three estimates' names."""
    top, below = [*rows, []][:2]
    top, below = (row + [""] * (max(len(top), len(below)) - len(row)) for row in (top, below))
    header, above = [], ""
    for title, part, meaning in zip(top, below, meanings(below), strict=True):
        above, unit = title or above, part.strip(" ()[]")
        if part.strip() in ("", "-", title.strip()):
            header.append(title)
        elif unit == "%" or (days_in(unit) and _columns([title]) & {*TIMES, "remaining", "spread"}):
            header.append(f"{title} ({unit})")
        elif meaning and meaning.column in TIMES and not _columns([title]) & {"name", "id"}:
            header.append(f"{above} {part}" if _columns([f"{above} {part}"]) else part)
        else:
            return None
    return header if header != top else None


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip() if type(cell) is str else cell


class Table:
    """The rows below a header, by the number that a spreadsheet shows beside them.

    Each is a dict from column to cell, where a NUL joins the cells of several columns of links.
    `units` has every column that is present, with "weeks" for one headed "Duration (weeks)".
    `unused` has the places of the headings that mean nothing here.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid, joined = grid, _joined(grid.rows[grid.header : grid.header + 2])
        self.notes: list[str] = []
        self.first_row = grid.header + 2 + bool(joined)
        self.header = [_clean(title) for title in joined or grid.rows[grid.header]]
        self._body = dict(self._rows())
        self.units: dict[str, str] = {}
        self.places: dict[str, int] = {}
        self.rows: dict[int, Row] = {number: {} for number in self._body}
        self.meanings = meanings(self.header)
        known = sorted((meaning, x) for x, meaning in enumerate(self.meanings) if meaning)
        # What a column of ids or of units is for depends on the others.
        known.sort(key=lambda pair: pair[0].column in ("id", "unit"))
        used = {x for meaning, x in known if self._use(meaning, x)}
        self.unused = [x for x, title in enumerate(self.header) if title and x not in used]
        if self.unused:
            self.notes.append(
                f"Columns not used: {', '.join(self.header[x] for x in self.unused)}."
            )
        self._find_units()
        for number, cells in self._body.items():
            given = set(self.rows[number]) - {*PROGRESS, "tier", "unit"}
            filled = sum(bool(cell.strip()) for cell in cells)
            if not given or (given == {"id"} and filled == len(self.rows[number])):
                del self.rows[number]

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows with something in them, as far as the next table."""
        width = max(x for x, title in enumerate(self.header) if title) + 1
        rows, separator = self.grid.rows, self.grid.separator
        for number, cells in enumerate(rows[self.first_row - 1 :], self.first_row):
            if not any(cells) or [_clean(c) for c in cells[:width]] == self.header[:width]:
                continue
            if not any(rows[number - 2]) and not re.search(r"\d", "".join(cells)):
                if not lacks([cells]):
                    raise ValueError(f"Row {number} starts a second table of tasks. Join the two.")
                if {"id", "name"} <= _columns(cells):
                    self.notes.append(f"Row {number} starts another table, which was not read.")
                    return
            if separator and (stray := next(filter(str.strip, cells[width:]), "")):
                raise ValueError(
                    f"Row {number}: {stray!r} is beyond the last heading. "
                    f"Put quotes around any cell that holds a {separator!r}."
                )
            yield number, cells

    def cells(self, x: int) -> dict[int, str]:
        """The cells at one place that are not empty, by row."""
        cells = ((number, _clean(row[x])) for number, row in self._body.items() if x < len(row))
        return {number: cell for number, cell in cells if cell}

    def column(self, name: str) -> list[str]:
        return [row[name] for row in self.rows.values() if name in row]

    def indent(self, number: int) -> int:
        """The spaces before a task's name."""
        name = self._body[number][self.places["name"]] if "name" in self.rows[number] else ""
        return len(name[: len(name) - len(name.lstrip())].replace("\u3000", "  ").expandtabs(4))

    def _use(self, meaning: Meaning, x: int) -> bool:
        """Take a column into the rows, unless it serves something else or a better one is in."""
        column, title, cells = meaning.column, self.header[x], self.cells(x)
        is_joined = column in ("links", "successors")
        if column == "unit" and not any(map(days_in, cells.values())):
            if all(unit for name, unit in self.units.items() if name in TIMES):
                return False  # such as square metres
        elif column == "id" and re.search("code|ref|key", title, re.I) and "name" in self.places:
            links = "\0".join(
                cell for c in ("links", "successors", "parent") for cell in self.column(c)
            )
            if len(set(cells.values())) < len(cells) or not any(c in links for c in cells.values()):
                return False  # a code for something else, such as costs
        if column in self.places and not is_joined and not (column := self._second(meaning, x)):
            return False
        self.places[column], self.units[column] = x, meaning.unit
        for number, cell in cells.items():
            row = self.rows[number]
            if isinstance(cell, Unsaved) and column not in PROGRESS:
                raise ValueError(cell.problem())
            if is_joined:
                row[column] = f"{row[column]}\0{cell}" if column in row else cell
            elif cell.casefold() not in NOTHING or column in ("name", "id", "group"):
                row[column] = cell
        return True

    def _second(self, meaning: Meaning, x: int) -> str:
        """The use, if any, of a column whose meaning a better one already has."""
        rival, title, cells = self.places[meaning.column], self.header[x], self.cells(x)
        is_label = title.casefold() in ("task", "activity") and "id" not in _columns(self.header)
        if is_label and all(re.fullmatch(r"[A-Z]?\d*", cell) for cell in cells.values()):
            return "id"  # the A, B and C of a textbook, beside a longer name
        is_twin = self.meanings[rival] == meaning
        # An expected time, and a share of the work, are worked out from the others.
        matters = meaning.column in _ONLY_ONE and not re.search(r"expected|\bwork\b", title, re.I)
        matters &= meaning.column not in TIMES or bool(re.search(r"\d", "".join(cells.values())))
        if (is_twin or matters) and cells and cells != self.cells(rival):
            raise ValueError(
                f"Row {self.first_row - 1}: the two columns {self.header[rival]!r} and {title!r} "
                f"mean the same, but differ. One must go. {LEAVE_OUT}"
            )
        return "key" if meaning.column == "id" else ""  # links may use either

    def _find_units(self) -> None:
        """Units that no heading names: a tracker's own, or those of a line above the header."""
        bare = [c for c, unit in self.units.items() if not unit and c in TIMES | {"remaining"}]
        sizes = bare_numbers(cell for column in bare for cell in self.column(column))
        signs = [title for title in self.header if title.casefold() in _TRACKERS]
        stated = [(sign, _TRACKERS[sign.casefold()]) for sign in signs]
        stated = [pair for pair in stated if pair[1] == "hours" or any(map(is_clock_count, sizes))]
        for cell in (cell for row in self.grid.rows[: self.grid.header] for cell in row):
            (meaning,) = meanings([cell])
            if meaning and meaning.column in ("duration", "unit") and days_in(meaning.unit):
                stated.append((cell, meaning.unit))
        for sign, unit in stated[-1:]:
            self.units |= dict.fromkeys(bare, unit)
            self.notes.append(f"From {sign!r}, numbers with no unit were read as {unit}.")
