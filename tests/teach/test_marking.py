"""Thirty made-up hand-ins, marked for real. To keep it quick, they keep only the cells of lesson 10
that its exercises need."""

import csv
from copy import deepcopy

import nbformat
import pytest
from extras import needs
from lesson_source import SOURCES, Exercise, parts
from nbformat.v4 import new_code_cell, new_notebook

from mclab.cli import main

needs("nbgrader")
SOLUTIONS = {
    p.name.replace(".", "_"): p.solution for p in parts(SOURCES[9]) if isinstance(p, Exercise)
}
SET_UP = "import numpy as np\nfrom mclab import Estimate\nfrom scipy.stats import norm"
LOOP = "def mean_of_walks(walks):\n    while True:\n        pass"


def name(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def rewrite(cell_name, source):
    def edit(cells):
        next(cell for cell in cells if name(cell) == cell_name).source = source

    return edit


def delete(cell_name):
    return lambda cells: cells.remove(next(cell for cell in cells if name(cell) == cell_name))


def duplicate(cell_name):
    def edit(cells):
        at = [name(cell) for cell in cells].index(cell_name)
        cells.insert(at, deepcopy(cells[at]))
        cells[at].id += "-copy"

    return edit


def relabel(cells):
    cells[-1].metadata.nbgrader.points = 100
    cells[-1].metadata.tags = ["skip-execution"]


def to_markdown(cells):
    cells[-1].cell_type = "markdown"
    del cells[-1]["outputs"], cells[-1]["execution_count"]


WRONG = rewrite("10_mean_of_walks", "mean_of_walks = lambda walks: Estimate.of_mean(walks.ravel())")
WARNS = "def mean_of_walks(w):\n    np.log(0)\n    return Estimate.of_mean(w.mean(axis=1))"
# For each file: edits to a right hand-in (or bytes, or None for a blank one), score, and notes.
CLASS = {
    "right/10_when_it_fails.ipynb": ([], 4, ""),
    "renamed/10_when_it_fails (1).ipynb": ([], 4, ""),
    "twice/first try.ipynb": ([WRONG], 3, "8 independent numbers"),
    "twice/01_marble_jar.ipynb": ([], 4, ""),
    "Zoë Ünal, 王.ipynb": ([], 4, ""),
    "=1+2.ipynb": (b"", None, "damaged"),
    "007.ipynb": (b"[]", None, "damaged"),
    "@home/-work.ipynb": (b'{"cells": [{"cell_type": "co', None, "damaged"),
    "blank.ipynb": (None, 0, "Not answered yet"),
    "wrong.ipynb": ([rewrite("10_overload", "overload = Estimate.of_mean([0, 0])")], 3, "No hits"),
    "typo.ipynb": ([rewrite("10_overload", "overload = 1 2")], 3, "SyntaxError"),
    "loop in a function.ipynb": ([rewrite("10_mean_of_walks", LOOP)], 3, "out of time"),
    "loop in a cell.ipynb": ([rewrite("10_overload", "while True: pass")], 3, "out of time"),
    "asks for input.ipynb": ([rewrite("10_overload", "overload = input()")], 3, "StdinNotImpl"),
    "warns.ipynb": ([rewrite("10_mean_of_walks", WARNS)], 4, ""),
    "kills the kernel.ipynb": (
        [rewrite("10_overload", "import os; os._exit(1)")],
        None,
        "Kernel died",
    ),
    "edited check.ipynb": ([WRONG, rewrite("10_mean_of_walks_check", "pass")], 3, "was edited"),
    "edited labels.ipynb": ([WRONG, relabel], 3, "8 independent numbers"),
    "check as markdown.ipynb": ([WRONG, to_markdown], 3, "8 independent numbers"),
    "duplicated answer.ipynb": ([duplicate("10_overload")], 4, "duplicated"),
    "duplicated check.ipynb": ([duplicate("10_overload_check")], 4, "duplicated"),
    "deleted check.ipynb": ([delete("10_gain_from_one_more_check")], 4, "put back"),
    "deleted answer.ipynb": ([delete("10_overload")], 3, "10_overload was missing"),
    "deleted both.ipynb": ([delete("10_overload"), delete("10_overload_check")], 3, "missing"),
    "deleted imports.ipynb": ([lambda cells: cells.pop(0)], 0, "NameError"),
    "own notebook.ipynb": (nbformat.writes(new_notebook()).encode(), None, "hand-out"),
    "saved as a page.ipynb": (b"<html></html>", None, "damaged"),
    "binary.ipynb": (bytes(range(256)), None, "damaged"),
    "script.py": (b"print(1)", None, "not an .ipynb"),
    "zipped/work.zip": (b"PK", None, "not an .ipynb"),
}


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    assert main(["handouts", str(folder), "10"]) == 0
    return nbformat.read(folder / "10_when_it_fails.ipynb", as_version=4)


@pytest.fixture(scope="module")
def marked(handout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for file, (edits, _, _) in CLASS.items():
        content = edits
        if not isinstance(edits, bytes):
            notebook = deepcopy(handout)
            notebook.cells = [new_code_cell(SET_UP), *filter(name, notebook.cells)]
            for cell in notebook.cells if edits is not None else []:
                cell.source = SOLUTIONS.get(name(cell), cell.source)
            for edit in edits or []:
                edit(notebook.cells)
            content = nbformat.writes(notebook).encode("utf-8-sig" if "Zoë" in file else "utf-8")
        (folder / "in" / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / file).write_bytes(content)
    (folder / "in" / ".DS_Store").touch()
    assert main(["mark", str(folder / "in"), "--out", str(folder / "out"), "--timeout", "15"]) == 0
    with (folder / "out" / "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return folder, {row["file"].removeprefix("'"): row for row in csv.DictReader(sheet)}


def test_a_handout_has_hints_and_no_solutions(handout):
    text = "\n".join(cell.source for cell in handout.cells)
    assert text.count("<summary>Hint") == 4 and "<summary>Solution" not in text
    assert not any(solution in text for solution in SOLUTIONS.values())
    assert not any(cell.get("outputs") for cell in handout.cells)


@pytest.mark.parametrize("file", CLASS)
def test_each_hand_in_gets_its_score_and_the_reason(marked, file):
    (folder, rows), (_, score, words) = marked, CLASS[file]
    assert rows[file]["score"] == ("" if score is None else str(score)), rows[file]
    assert words in rows[file]["notes"] and bool(words) == bool(rows[file]["notes"]), rows[file]
    assert (folder / "out" / "feedback" / file).with_suffix(".html").exists() == (score is not None)


def test_names_stay_text(marked):
    students = {row["student"] for row in marked[1].values()}
    assert len(marked[1]) == 30 and {"'=1+2", "'007", "'@home", "Zoë Ünal, 王", "twice"} <= students


def test_earlier_marks_are_never_overwritten(marked, capsys):
    assert main(["mark", str(marked[0] / "in"), "--out", str(marked[0] / "out")]) == 2
    assert "not empty" in capsys.readouterr().err
