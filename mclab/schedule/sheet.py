"""Find the table of tasks in a CSV or XLSX file, and name its columns."""

import csv
import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import charset_normalizer
import openpyxl

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000

# For each column, the headings that mean it. Where a file has several, the first here wins.
HEADINGS = {
    "name": "task name, activity name, task, activity, name, title, primary column, description",
    "id": "id, task id, activity id, row id, row number, row, #, no, number",
    "links": "predecessors, predecessor, depends on, dependencies, dependency, after, blocked by",
    "duration": "duration, original duration, estimated duration, estimate, days",
    "distribution": "distribution, dist",
    "low": "optimistic, min, minimum, low, best case, best",
    "mode": "most likely, mode, likely, expected",
    "high": "pessimistic, max, maximum, high, worst case, worst",
    "mean": "mean, average",
    "sd": "sd, std, stdev, std dev, standard deviation, sigma",
    "spread": "spread",
    "probability": "probability, chance",
    "group": "group, correlation group",
    "level": "outline level, indent level",
    "wbs": "outline number, wbs",
    "active": "active",
}
TIMES = ("duration", "low", "mode", "high", "mean", "sd")
_MEANINGS = {
    word.replace(" ", "") + tail: (column, rank)
    for column, words in HEADINGS.items()
    for rank, word in enumerate(words.split(", "))
    for tail in (["", "duration", "dur", "estimate", "time"] if column in TIMES else [""])
}
_UNIT = re.compile(r"[(\[](.*)[)\]]$|[ _](?:in )?((?:hour|hr|day|week|wk|month)s?|%)$", re.I)

Grid = list[list[str]]


@dataclass(frozen=True)
class Sheet:
    """The rows below the header, blank ones included, each a dict from column to text."""

    rows: list[dict[str, str]]
    first_row: int  # the number that a spreadsheet shows beside rows[0]
    units: dict[str, str]  # for each column present: "weeks", if headed "Duration (weeks)"
    unused: list[str]  # headings that mean nothing here
    separator: str  # empty for a workbook


def read_sheet(data: bytes, encoding: str | None = None, sheet: str | None = None) -> Sheet:
    """The table in a file's bytes."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES // 10**6} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, sheet)
    match = charset_normalizer.from_bytes(
        data, cp_isolation=[encoding] if encoding else None
    ).best()
    if match is None:
        raise ValueError("The file is neither text nor a workbook. Save it as CSV UTF-8 or XLSX.")
    text = str(match)
    headers = [(_header(_split(text[:20_000], mark)), mark) for mark in ",;\t|"]
    found = [(start, mark) for start, mark in headers if start is not None]
    if not found:
        raise ValueError(_NO_HEADER if text.strip() else "The file is empty: it has no tasks.")
    start, separator = min(found)
    return _table(_split(text, separator, strict=True), start, separator)


_NO_HEADER = (
    "Found no header. In its first 50 rows the table needs one with a column 'task' (or 'name') "
    "and a column 'duration' (or 'optimistic', 'most likely' and 'pessimistic')."
)


def _split(text: str, separator: str, strict: bool = False) -> Grid:
    grid: Grid = []
    lines = io.StringIO(text, newline="")
    # Strict, so that one unclosed quote cannot swallow the rows after it.
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            _add_row(grid, row)
    except csv.Error as error:
        raise ValueError(f"Row {len(grid) + 1}: its quotes do not pair up ({error}).") from None
    return grid


def _add_row(grid: Grid, cells: list[str]) -> None:
    if len(grid) >= MAX_ROWS or len(cells) > MAX_COLUMNS:
        raise ValueError(f"A table is limited to {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
    grid.append([unicodedata.normalize("NFC", cell).strip() for cell in cells])


def _from_workbook(data: bytes, wanted: str | None) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, the limit")
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise ValueError(f"The file cannot be read as an XLSX workbook: {error}.") from None
    pages = [page for page in book.worksheets if wanted in (None, page.title)]
    if not pages:
        raise ValueError(f"There is no sheet {wanted!r}. The workbook has {book.sheetnames}.")
    found = [(page, start) for page in pages if (start := _header(_cells(page, 50))) is not None]
    if len(found) > 1:
        names = [page.title for page, _ in found]
        raise ValueError(f"The sheets {names} all hold tasks. Choose one with sheet=.")
    if not found:
        raise ValueError(_NO_HEADER)
    page, start = found[0]
    table = _table(_cells(page, page.max_row), start, "")
    # Smartsheet exports its hierarchy as grouped rows, with no column for it.
    depths = [page.row_dimensions[table.first_row + i].outlineLevel for i in range(len(table.rows))]
    if any(depths) and not {"level", "wbs"} & set(table.units):
        for row, depth in zip(table.rows, depths, strict=True):
            row.update({"level": str(depth)} if row else {})
    return table


def _cells(page: Any, rows: int) -> Grid:
    if rows * page.max_column > 5_000_000:
        raise ValueError("A sheet is limited to 5,000,000 cells. Delete unused rows and columns.")
    grid: Grid = []
    for row in page.iter_rows(max_row=rows):
        _add_row(grid, [_text(cell) for cell in row])
    return grid


def _text(cell: Any) -> str:
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value)
    return f"{100 * cell.value:.12g}%" if "%" in cell.number_format else f"{cell.value:.12g}"


def _meaning(heading: str) -> tuple[str, int, str] | None:
    """The column that a heading names, how well it does so, and its unit."""
    unit = _UNIT.search(heading)
    word = re.sub(r"[^\w#]|_", "", _UNIT.sub("", heading).casefold())
    if word not in _MEANINGS:
        return None
    return *_MEANINGS[word], (unit[1] or unit[2] or "").strip() if unit else ""


def _header(grid: Grid) -> int | None:
    for number, row in enumerate(grid[:50]):
        columns = {meaning[0] for meaning in map(_meaning, row) if meaning}
        if columns & {"name", "id"} and columns & set(TIMES):
            return number
    return None


def _table(grid: Grid, start: int, separator: str) -> Sheet:
    header = grid[start]
    meanings = sorted((m[:2], place, m[2]) for place, m in enumerate(map(_meaning, header)) if m)
    for (one, place, _), (other, _, _) in pairwise(meanings):
        if one == other:
            raise ValueError(f"Row {start + 1}: there are two columns for {header[place]!r}.")
    chosen = {column: (place, unit) for (column, _), place, unit in reversed(meanings)}
    width = max(place for place, title in enumerate(header) if title) + 1
    rows = []
    for number, cells in enumerate(grid[start + 1 :], start + 2):
        if separator and (stray := next(filter(None, cells[width:]), "")):
            raise ValueError(
                f"Row {number}: {stray!r} is beyond the last heading. "
                f"Put quotes around any cell that holds a {separator!r}."
            )
        cells += [""] * (len(header) - len(cells))
        rows.append({column: cells[place] for column, (place, _) in chosen.items() if cells[place]})
    used = {place for place, _ in chosen.values()}
    unused = [title for place, title in enumerate(header) if title and place not in used]
    units = {column: unit for column, (_, unit) in chosen.items()}
    return Sheet(rows, start + 2, units, unused, separator)
