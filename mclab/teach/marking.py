"""Mark a folder of hand-ins. nbgrader runs and scores them; this finds them and explains them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from mclab.arguments import as_count
from mclab.data_files import lessons
from mclab.progress import progress
from mclab.teach.course import Assignment, assignment


class Row(NamedTuple):
    """One line of marks.csv. A file that could not be marked has no score, rather than 0."""

    student: str
    file: str
    lesson: str = ""
    score: int | None = None
    out_of: int | None = None
    notes: str = ""


def mark_folder(folder: Path, out: Path, timeout: int = 120) -> list[Row]:
    """Write `out`/marks.csv, a row at a time, and a page for each hand-in in `out`/feedback."""
    timeout = as_count(timeout, "timeout")
    files = [
        path.relative_to(folder)
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise ValueError(f"There are no hand-ins in {folder}.")
    if out.exists() and any(out.iterdir()):
        raise ValueError(f"{out} is not empty. Choose a new folder, so that no marks are lost.")
    out.mkdir(parents=True, exist_ok=True)
    rows = []
    with (
        (out / "marks.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as sheet,
        ExitStack() as courses,
    ):
        lesson = cache(lambda number: courses.enter_context(assignment(number, timeout)))
        writer = csv.writer(sheet)
        writer.writerow(Row._fields)
        for file in progress(files, len(files), "file"):
            row = Row(file.parts[0] if file.parent.parts else file.stem, file.as_posix())
            try:
                row = _mark(
                    row, folder / file, out / "feedback" / file.with_suffix(".html"), lesson
                )
            except (ValueError, OSError) as error:
                row = row._replace(notes=f"NOT MARKED: {error}")
            rows.append(row)
            writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
            sheet.flush()
    return rows


def _as_text(cell: str) -> str:
    """A spreadsheet would run =SUM(A1), and turn 007 into 7. An apostrophe stops it."""
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


def _mark(row: Row, path: Path, page: Path, lesson: Callable[[str], Assignment]) -> Row:
    if path.suffix.lower() != ".ipynb":
        raise ValueError("it is not an .ipynb notebook.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        numbers = Counter(
            _name(cell)[:2] for cell in notebook.cells if _name(cell)[:2] in lessons()
        )
    except Exception:  # nbformat has no one kind of error for a damaged file
        raise ValueError("the file is damaged, or is not a notebook.") from None
    if not numbers:
        raise ValueError("it has none of the course's exercise cells. Was it made from a hand-out?")
    ((number, _),) = numbers.most_common(1)  # whatever the file is now called
    notes = list(_tidy(notebook, nbformat.read(lesson(number).release, as_version=4)))
    points, run, html = lesson(number).grade(notebook)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_bytes(html)
    notes += _failures(run, points)
    score = round(sum(points.values()))
    return Row(row.student, row.file, f"Lesson {number}", score, len(points), " | ".join(notes))


def _name(cell: Any) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _tidy(notebook: Any, release: Any) -> Iterator[str]:
    """Give exercise cells their original labels, once each, and say what had been changed."""
    originals = {_name(cell): cell for cell in release.cells if _name(cell)}
    seen = set()
    for cell in reversed(notebook.cells):  # of two copies, the later one counts
        name = _name(cell)
        cell.metadata.pop("nbgrader", None)  # one left empty would stop nbgrader
        cell.metadata.pop("tags", None)  # a tag can tell Jupyter to skip a check
        if name in seen:
            yield f"Cell {name} was duplicated, and every copy was run."
        elif name in originals:
            seen.add(name)
            cell.metadata.nbgrader = originals[name].metadata.nbgrader
            if cell.metadata.nbgrader.grade and cell.source.strip() != originals[name].source:
                yield f"Cell {name} was edited, so the original was used."
        elif name:
            yield f"Cell {name} is from another lesson, and was not marked."
    for name, original in originals.items():
        if name in seen:
            continue
        if original.metadata.nbgrader.grade:
            yield f"Cell {name} was missing, so it was put back."
        else:  # nbgrader puts a check back after its answer, so there must be one
            notebook.cells.append(nbformat.v4.new_code_cell(metadata=original.metadata))
            yield f"Cell {name} was missing."


def _failures(run: Any, points: dict[str, float]) -> Iterator[str]:
    """Why each point was lost, and any other error that may have caused that."""
    for cell in run.cells:
        errors = [out for out in cell.get("outputs", []) if out.output_type == "error"]
        if not errors and points.get(_name(cell), 1):
            continue
        why = "see the feedback page"
        if any(error.ename == "CellTimeoutError" for error in errors):
            why = "it ran out of time"
        elif errors:
            kind = "" if errors[0].ename == "AssertionError" else f"{errors[0].ename}: "
            why = re.split(r"\n|(?<=answered yet)\.", kind + errors[0].evalue)[0][:200]
        yield f"Cell {_name(cell) or repr(cell.source[:30])} failed: {why}"
