"""Record a released edition of the lessons, so that its hand-outs go on being marked rightly.

uv run --extra teach python scripts/record_edition.py COMMIT
"""

import json
import subprocess
import sys
from pathlib import Path

from mclab.teach.cells import PAST_EDITIONS, grade_id, is_test, label, signs
from mclab.teach.course import prepared, read_notebook

SOLUTIONS = Path(__file__).parents[1] / "tests" / "teach" / "solutions"


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parents[1])


def main(commit: str) -> None:
    lessons, solutions = {}, {}
    for path in map(Path, git("ls-tree", "--name-only", commit, "notebooks/").decode().split()):
        if path.suffix == ".ipynb":
            notebook = read_notebook(git("show", f"{commit}:{path.as_posix()}"))
            lesson, cells = prepared(path.stem, "", notebook), []
            for cell in (cell for cell in lesson.release.cells if cell.cell_type == "code"):
                points = [label(cell)["points"]] if is_test(cell) else []
                cells.append([cell.source, *filter(None, [grade_id(cell)]), *points])
            prose = signs(cell for cell in lesson.release.cells if cell.cell_type != "code")
            lessons[path.stem] = {"cells": cells, "prose": " ".join(sorted(prose))}
            solutions[lesson.edition] = lesson.answers
    for folder, content in [(PAST_EDITIONS, lessons), (SOLUTIONS, solutions)]:
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        (folder / f"{commit}.json").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
