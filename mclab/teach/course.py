"""A lesson as an nbgrader assignment, in a temporary course."""

import logging
import os
import sysconfig
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from mclab.data_files import lessons

# nbgrader runs `alembic` by name, and our environment may not have been activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


class _Errors(logging.Handler):
    """nbgrader logs the cause of a failure, and then raises an error that says to read the log."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Traceback"):
            self.causes.append(record.getMessage().strip().splitlines()[-1])


class Assignment:
    """One lesson, whose `release` is what students get."""

    def __init__(self, root: Path, number: str, timeout: int) -> None:
        if number not in lessons():
            raise ValueError(f"There is no lesson {number}. Choose from {', '.join(lessons())}.")
        self._root, self._timeout, self.name = root, timeout, lessons()[number].stem
        notebook = nbformat.read(lessons()[number], as_version=4)
        notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
        self._write(notebook, "source")
        self._convert(GenerateAssignment, ".")
        self._numbers = count(1)
        self.release = self._path("release")

    def grade(self, notebook: Any) -> tuple[dict[str, float], Any, bytes]:
        """Run and mark a hand-in: the points for each check, the run notebook, and its page."""
        student = f"hand-in-{next(self._numbers)}"  # a real name might not suit a path
        self._write(notebook, "submitted", student)
        self._convert(Autograde, student)
        self._convert(GenerateFeedback, student)
        with Gradebook(CourseDirectory(root=str(self._root)).db_url) as book:
            grades = book.find_submission_notebook(self.name, self.name, student).grades
            points = {grade.name: grade.score for grade in grades}
        run = nbformat.read(self._path("autograded", student), as_version=4)
        return points, run, self._path("feedback", student).with_suffix(".html").read_bytes()

    def _path(self, *step: str) -> Path:
        return self._root.joinpath(*step, self.name, f"{self.name}.ipynb")

    def _write(self, notebook: Any, *step: str) -> None:
        self._path(*step).parent.mkdir(parents=True)
        self._path(*step).write_text(nbformat.writes(notebook), encoding="utf-8")

    def _convert(self, converter: Any, student: str) -> None:
        config, log, errors = Config(), logging.Logger("nbgrader"), _Errors()
        config.ClearSolutions.enabled = False  # the lessons already have their stubs
        config.OverwriteCells.add_missing_cells = True
        config.Execute.timeout = self._timeout
        config.Execute.extra_arguments = ["--log-level=ERROR"]
        config.BaseConverter.permissions = 644
        log.addHandler(errors)
        course = CourseDirectory(root=str(self._root), assignment_id=self.name, student_id=student)
        try:
            with warnings.catch_warnings(action="ignore"):  # about nbgrader's own insides
                converter(coursedir=course, config=config, log=log).start()
        except Exception as error:
            raise ValueError(errors.causes[0] if errors.causes else str(error)) from error


@contextmanager
def assignment(number: str, timeout: int = 120) -> Iterator[Assignment]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as root:
        yield Assignment(Path(root).resolve(), number, timeout)


def handout(number: str) -> tuple[str, bytes]:
    """The name and the content of a lesson's hand-out."""
    with assignment(number) as lesson:
        return lesson.release.name, lesson.release.read_bytes()
