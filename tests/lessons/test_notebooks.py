"""The committed notebooks are what their sources build, and are fit to read unrun."""

import re

import nbformat
import pytest
from lesson_source import SOURCES, student_notebook
from slides import instructions, mark_slides, questions, slide_starts

from mclab.cli import main
from mclab.ui.kit.panel import WIDGET_VIEW
from mclab.workshop.data_files import NOTEBOOKS


@pytest.fixture(params=SOURCES, ids=lambda source: source.stem)
def source(request):
    return request.param


@pytest.fixture
def committed(source):
    return nbformat.read(NOTEBOOKS / f"{source.stem}.ipynb", as_version=4)


@pytest.fixture(scope="module")
def student_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main(["start", str(folder), "--no-launch"]) == 0
    return folder


def test_every_notebook_has_a_source():
    assert {path.stem for path in NOTEBOOKS.glob("[0-9]*.ipynb")} == {s.stem for s in SOURCES}


def test_cells_are_in_step_with_the_source(source, committed):
    def cells(notebook):
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    built = student_notebook(source)
    assert len(built.cells) == len(committed.cells), "run scripts/build_notebooks.py"
    mark_slides(built.cells, slide_starts(committed.cells))
    assert cells(committed) == cells(built), "run scripts/build_notebooks.py"


def cuts(cells, first, last):
    return sum("slideshow" in cell.metadata for cell in cells[first + 1 : last + 1])


def test_a_widget_shares_its_slide_with_the_text_about_it(committed):
    cells = committed.cells
    assert not [cells[b].source for a, b in instructions(cells) if cuts(cells, a, b)]


def test_no_question_shares_a_slide_with_its_answer(committed):
    cells = committed.cells
    assert not [cells[a].source for a, b in questions(cells) if not cuts(cells, a, b)]


def test_the_first_lessons_guess_and_the_jars_instructions_are_recognised():
    cells = nbformat.read(NOTEBOOKS / "01_marble_jar.ipynb", as_version=4).cells
    assert any("Make a guess" in cells[question].source for question, _ in questions(cells))
    widget, last = next(instructions(cells))
    assert any("Ten marbles have been drawn" in cell.source for cell in cells[widget : last + 1])


def test_outputs_need_no_kernel_and_hold_no_warnings(committed):
    assert "widgets" not in committed.metadata
    for cell in committed.cells:
        for output in cell.get("outputs", []):
            assert WIDGET_VIEW not in output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr", output


def test_every_figure_has_alt_text(source, committed):
    outputs = [out for cell in committed.cells for out in cell.get("outputs", [])]
    figures = [out for out in outputs if "image/png" in out.get("data", {})]
    drawings = [out for out in outputs if "image/svg+xml" in out.get("data", {})]
    assert len(figures + drawings) >= (2 if source.name.startswith("00") else 5)
    assert all(re.search(' alt="[^"]', out.data["text/html"]) for out in figures + drawings)


def test_formulas_have_single_backslashes(committed):
    assert not [cell.source for cell in committed.cells if re.search(r"\\\\[a-z]", cell.source)]


def broken_links(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)[#)]", page.read_text(encoding="utf-8"))
    return [link for link in links if not (page.parent / link).exists()]


def test_links_lead_somewhere(source, student_copy):
    for folder in (NOTEBOOKS, student_copy):
        assert broken_links(folder / f"{source.stem}.ipynb") == []


def test_links_to_a_lessons_headings_lead_somewhere(source):
    links = re.findall(r"\]\((\w+)\.ipynb#([^)]+)\)", source.read_text(encoding="utf-8"))
    for lesson, anchor in links:
        text = source.with_stem(lesson).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.M)
        assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_the_links_in_a_students_manual_lead_somewhere(student_copy):
    assert not {
        page.name: broken_links(page)
        for page in student_copy.glob("docs/*.md")
        if broken_links(page)
    }


def test_every_heading_starts_a_slide(committed):
    for cell in committed.cells:
        if cell.cell_type == "markdown" and re.search(r"^#+ ", cell.source, re.M):
            assert cell.source.startswith("#") and "slideshow" in cell.metadata, cell.source


def test_the_files_that_a_lesson_names_exist(source):
    text = source.read_text(encoding="utf-8")
    package = NOTEBOOKS.parent / "mclab"
    for path in re.findall(r"`(?:mclab/)?([\w/]+\.py)`", text):
        assert (package / path).exists(), path
