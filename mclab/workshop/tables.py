"""Open a CSV or XLSX file, and find its table. Schedules and grade sheets both come this way."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias

import chardet
import openpyxl

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
HEADER_ROWS = 50
_LITERAL = re.compile(r'"(.*?)"|\\(.)')  # the words in a number format

File: TypeAlias = str | PathLike[str] | bytes | BinaryIO
Rows: TypeAlias = list[list[str]]


class SeveralSheets(ValueError):
    """More than one sheet holds such a table. `names` lists them."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"The sheets {names} all hold tables. Choose one with sheet= or --sheet.")
        self.names = names


class Number(str):
    """A workbook's numeric cell. It has one `value`, whatever the text around it looks like."""

    __slots__ = ("unit", "value")
    value: float
    unit: str

    def __new__(cls, value: float, unit: str = "", text: str = "") -> Self:
        self = super().__new__(cls, text or f"{value:.12g} {unit}".strip())
        self.value, self.unit = value, unit
        return self

    @classmethod
    def formatted(cls, value: float, number_format: str) -> Self:
        """The cell as its format shows it, though never rounded.

        >>> Number.formatted(3, '0.0 "weeks"'), Number.formatted(1.1, "0.00")
        ('3 weeks', '1.10')
        """
        if number_format == "General":
            return cls(value)
        if re.fullmatch(r"0+(\.0+)?", number_format):
            text = f"{value:0{len(number_format)}.{len(number_format.partition('.')[2])}f}"
            return cls(value, text=text if float(text) == value else "")
        pattern = re.sub(r"\[.*?\]|[_*].", "", number_format).split(";")[0]
        if "%" in _LITERAL.sub("", pattern):
            return cls(round(100 * value, 10), "%")
        words = "".join(map("".join, _LITERAL.findall(pattern))).replace("(s)", "")
        return cls(value, re.sub(r"[^\w %]", "", words).strip())


class Unsaved(str):
    """The name of a cell whose formula has no saved value."""

    def problem(self) -> str:
        return (
            f"Cell {self} holds a formula with no saved value. "
            "Open the workbook in a spreadsheet program, and save it again."
        )


@dataclass(frozen=True)
class Grid:
    """A sheet, or a text split at one `separator`. Rows count from 0, and indents are spaces."""

    rows: Rows
    separator: str = ""
    header: int = 0
    depths: dict[int, int] = field(default_factory=dict)  # of grouped rows
    summaries_below: bool = False


def open_table(
    file: File,
    lacks: Callable[[Rows], list[str]],
    encoding: str | None = None,
    sheet: str | None = None,
) -> Grid:
    """The table in a file, under whichever separator, or on whichever sheet, gives it a header.

    `lacks` is given a row and the next, and names the columns that a header there would lack.
    """
    data = _contents(file)
    if data.startswith(b"PK\x03\x04"):
        book = _Workbook(data)
        names = [sheet] if sheet else book.visible
        found = _headers({name: book.grid(name, whole=False).rows for name in names}, lacks)
        if len(found) > 1:
            raise SeveralSheets(list(found))
        ((name, header),) = found.items()
        return replace(book.grid(name), header=header)
    text = _decoded(data, encoding)
    csv.field_size_limit(MAX_BYTES)
    tops = {mark: _split(text[:50_000], mark, HEADER_ROWS) for mark in ",;\t|"}
    found = _headers(tops, lacks)
    mark = min(found, key=lambda mark: (found[mark], -len(tops[mark][found[mark]])))
    return Grid(_split(text, mark), mark, found[mark])


def _headers(tops: dict[str, Rows], lacks: Callable[[Rows], list[str]]) -> dict[str, int]:
    """The first row that is a header, in each of the `tops` that has one."""
    tried = [
        (lacks(rows[y : y + 2]), key, y)
        for key, rows in tops.items()
        for y, row in enumerate(rows)
        if "".join(row).strip()
    ]
    if not tried:
        raise ValueError("The file is empty.")
    if found := {key: y for missing, key, y in reversed(tried) if not missing}:
        return {key: found[key] for key in tops if key in found}
    missing, key, y = min(tried, key=lambda t: (len(t[0]), -sum(map(bool, tops[t[1]][t[2]]))))
    shown = ", ".join(repr(cell.strip()[:40]) for cell in list(filter(None, tops[key][y]))[:12])
    raise ValueError(
        f"Found no header in the first {HEADER_ROWS} rows. Row {y + 1} comes closest, with "
        f"{shown}, but it lacks a column {' and a column '.join(missing)}."
    )


def _contents(file: File) -> bytes:
    if isinstance(file, str | PathLike):
        try:
            with Path(file).expanduser().open("rb") as stream:
                return _contents(stream)
        except OSError as error:
            raise ValueError(f"Cannot open {str(file)!r}: {error.strerror}.") from None
    data = file.read(MAX_BYTES + 1) if hasattr(file, "read") else file
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError("Give the table as a path, as bytes, or as a file opened with 'rb'.")
    check_size(len(data))
    return bytes(data)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES // 10**6} MB.")


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        era = chardet.EncodingEra.MODERN_WEB  # Unicode and Windows, but not old Mac or DOS
        encoding = (
            encoding or chardet.detect(data, encoding_era=era, max_bytes=MAX_BYTES)["encoding"]
        )
        text = data.decode(encoding) if encoding else None
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file cannot be read as {encoding!r}: {error}.") from None
    if text is None:
        raise ValueError("The file is neither text nor a workbook. Save it as CSV UTF-8 or XLSX.")
    return text.removeprefix("\ufeff")


def _split(text: str, separator: str, most: int | None = None) -> Rows:
    """All the rows of a text, or the first few."""

    def parsed(**options: Any) -> Any:
        lines = io.StringIO(text, newline="")
        return islice(csv.reader(lines, delimiter=separator, **options), most)

    rows: Rows = []
    try:  # strict, so that one unclosed quote cannot swallow the rows after it
        for row in parsed(skipinitialspace=True, strict=not most):
            _check_shape(len(rows) + 1, len(row))
            rows.append(row)
    except csv.Error as error:
        raise ValueError(f"Row {len(rows) + 1}: its quotes do not pair up ({error}).") from None
    if re.search(rf"(^|[\r\n{separator}]) ", text):  # put back the indents that were skipped
        for row, spaced in zip(rows, parsed(), strict=False):
            for x, cell in enumerate(spaced[: len(row)]):
                if cell.lstrip(" ") == row[x]:
                    row[x] = cell
    return rows


def _check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise ValueError(f"A table is limited to {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")


class _Workbook:
    """The sheets of an XLSX file, as a spreadsheet would show them."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB")
                # Some programs save 0 for every formula, and ask the spreadsheet to work it out.
                settings = (archive.read(n) for n in archive.namelist() if "workbook.xml" in n)
                self._stale = any(b'fullCalcOnLoad="1"' in part for part in settings)
            self._pages = {p.title: p for p in openpyxl.load_workbook(io.BytesIO(data)).worksheets}
        except Exception as error:  # openpyxl has no error of its own for a damaged file
            raise ValueError(f"The file cannot be read as an XLSX workbook: {error}.") from None
        self.visible = [name for name, page in self._pages.items() if page.sheet_state == "visible"]

    def grid(self, name: str, whole: bool = True) -> Grid:
        """All of a sheet, or as much as may hold the header."""
        if name not in self._pages:
            raise ValueError(f"There is no sheet {name!r}. The workbook has {list(self._pages)}.")
        page = self._pages[name]
        height, width = page.max_row if whole else min(page.max_row, HEADER_ROWS), page.max_column
        _check_shape(height, width)
        if height * width > 5_000_000:
            raise ValueError("A sheet is limited to 5,000,000 cells. Delete unused rows.")
        depths = {y - 1: d.outlineLevel for y, d in page.row_dimensions.items() if d.outlineLevel}
        below = getattr(page.sheet_properties.outlinePr, "summaryBelow", None) is not False
        grid, saved = Grid([], depths=depths, summaries_below=below), None
        for y, cells in enumerate(page.iter_rows(max_row=height)):
            if saved is None and any(cell.data_type == "f" for cell in cells):
                book = openpyxl.load_workbook(io.BytesIO(self._data), True, data_only=True)
                saved = book[name].iter_rows(y + 1, height, 1, width)
            results = next(saved, cells) if saved else cells
            grid.rows.append([self._shown(*pair) for pair in zip(cells, results, strict=True)])
        for left, top, right, bottom in (merge.bounds for merge in page.merged_cells.ranges):
            for row in grid.rows[top - 1 : bottom]:
                value = grid.rows[top - 1][left - 1]
                across = right - left + 1 if isinstance(value, Number) else 1  # not a banner
                row[left - 1 : left - 1 + across] = [value] * across
        return grid

    def _shown(self, cell: Any, result: Any) -> str:
        value = result.value
        unknown = value is None or (value == 0 and self._stale)
        if cell.data_type == "f" and result.data_type == "n" and unknown:
            return Unsaved(cell.coordinate)
        if isinstance(value, datetime.time):
            value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
        if isinstance(value, datetime.timedelta):
            return Number(value.total_seconds() / 3600, "hours")
        if isinstance(value, str) and cell.has_style:
            return "  " * int(cell.alignment.indent) + value
        if isinstance(value, bool) or not isinstance(value, int | float):
            return "" if value is None else str(value)
        return Number.formatted(value, cell.number_format)
