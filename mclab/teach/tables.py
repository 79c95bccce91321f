"""CSV files for a teacher's spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from mclab.workshop.files import write_whole


def require_empty(out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        raise ValueError(f"{out} is not empty. Choose a new folder, so that nothing is lost.")


def write_table(path: Path, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(heading)
    writer.writerows(map(_cell, row) for row in rows)
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def _cell(value: object) -> object:
    """A spreadsheet would run =SUM(A1), and turn 007 into 7. An apostrophe stops it."""
    if isinstance(value, str) and value and not value[0].isalpha():
        return f"'{value}"
    return f"{value:g}" if isinstance(value, float) else value
