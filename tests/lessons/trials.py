"""Tests that run between a published notebook's cells, in the kernel that nbval started.

So a lesson is run only once, and nbval would notice if solving an exercise changed a later cell.
"""

import re
import tomllib
from pathlib import Path

import pytest
from lesson_source import Exercise, parts

HERE = Path(__file__).parent
WRONG = tomllib.loads((HERE / "wrong_answers.toml").read_text(encoding="utf-8"))
PRELUDE = f"""
import sys as _sys
_sys.path[:0] = {[str(HERE), str(HERE.parent)]!r}
import driver as _driver
_driver.begin()
"""


class Trial(pytest.Item):
    def __init__(self, *, code, **options):
        super().__init__(**options)
        self.code = code

    def runtest(self):
        reply = self.parent.kernel.kc.execute_interactive(
            self.code, store_history=False, timeout=900, output_hook=lambda message: None
        )["content"]
        if reply["status"] != "ok":
            trace = "\n".join(reply.get("traceback", [reply["status"]]))
            pytest.fail(re.sub(r"\x1b\[[\d;]*m", "", trace), pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name


def code_to_try(exercise):
    lesson, name = exercise.name.split(".")
    mistakes = [(exercise.stub, "")]
    for wrong in WRONG[lesson][name]:
        assert wrong["swap"] in exercise.solution, exercise.name
        mistakes.append((exercise.solution.replace(wrong["swap"], wrong["for"]), wrong["says"]))
    return f"_driver.try_exercise({exercise.solution!r}, {exercise.check.source!r}, {mistakes!r})"


def among(cells, notebook):
    """nbval's test of each cell, with ours in their places."""
    source = notebook.path.parent / "src" / f"{notebook.path.stem}.py"
    exercises = {part.check.source: part for part in parts(source) if isinstance(part, Exercise)}
    assert len(exercises) >= 4

    def trial(name, code):
        return Trial.from_parent(notebook, name=name, code=code)

    yield trial("start", PRELUDE)
    for cell in cells:
        yield cell
        if exercise := exercises.pop(cell.cell.source, None):
            yield trial(f"solution and mistakes of {exercise.name}", code_to_try(exercise))
    if not source.name.startswith("00"):  # the lesson on Python has no widgets
        yield trial("widgets do as the text says", f"_driver.follow_the_text({source.name[:2]!r})")
        yield trial("widgets survive their extremes", "_driver.drive_all()")
