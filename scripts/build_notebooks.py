"""Build and run the students' notebooks: all of them, or those given by number.

uv run python scripts/build_notebooks.py [01 02 ...]
"""

import argparse
import os
import time
from pathlib import Path

import nbformat
from lesson_source import SOURCES, student_notebook
from nbclient import NotebookClient
from slides import slide_starts

from mclab.data_files import NOTEBOOKS
from mclab.ui.live import WIDGET_VIEW


def execute(notebook: nbformat.NotebookNode) -> None:
    """Run every cell in a new kernel, in the folder where students run it."""
    NotebookClient(
        notebook,
        timeout=900,
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": NOTEBOOKS}},
    ).execute(env=os.environ | {"MCLAB_QUIET": "1"})


def build(source: Path) -> None:
    notebook = student_notebook(source)
    metadata = dict(notebook.metadata)
    execute(notebook)
    notebook.metadata = metadata  # without the version of Python that happened to run it
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A saved widget has no kernel behind it, so readers get its still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata["image/png"] = {"alt": cell.metadata.alt}
    for cell, starts in zip(notebook.cells, slide_starts(notebook.cells), strict=True):
        if starts:  # the others get no mark: jupyterlab-deck hides a cell marked "-"
            cell.metadata["slideshow"] = {"slide_type": "slide"}
    path = NOTEBOOKS / f"{source.stem}.ipynb"
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="lesson numbers, such as 01")
    by_number = {source.name[:2]: source for source in SOURCES}
    for number in parser.parse_args().lessons or by_number:
        if number not in by_number:
            parser.error(f"there is no lesson {number}; choose from {', '.join(by_number)}")
        start = time.perf_counter()
        build(by_number[number])
        print(f"{by_number[number].stem}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
