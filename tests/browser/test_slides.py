"""Lesson 01, read, run and then shown as the teacher's guide describes it."""

import re

import nbformat
from browser.lab import run_all
from extras import needs
from playwright.sync_api import expect

from mclab.workshop.data_files import NOTEBOOKS

LESSON = "01_marble_jar.ipynb"
CELLS = nbformat.read(NOTEBOOKS / LESSON, as_version=4).cells
STARTS = [number for number, cell in enumerate(CELLS) if "slideshow" in cell.metadata]


def slide_with(words):
    found = next(number for number, cell in enumerate(CELLS) if words in cell.source)
    return sum(start <= found for start in STARTS) - 1


class Show:
    def __init__(self, page):
        self.page, self.cells = page, page.locator(".jp-deck-mod-onscreen")

    def start(self, heading):
        self.page.get_by_role("heading", name=heading).click()
        self.page.locator(".jp-NotebookPanel-toolbar [data-command='deck:toggle']").click()
        self.expect(slide_with(heading))

    def expect(self, slide):
        """That slide is on the screen from its top, with its text rendered."""
        self.slide, first = slide, self.cells.first
        expect(first).to_have_attribute("data-windowed-list-index", str(STARTS[slide]))
        self.page.wait_for_timeout(60)
        assert self.page.locator(".jp-Deck .jp-WindowedPanel-outer").evaluate("o => !o.scrollTop")
        assert 0 <= first.bounding_box()["y"] < 360
        expect(self.cells.locator(".cm-content[data-language*='gfm']:visible")).to_have_count(0)

    def turn(self, key, by=1):
        self.page.keyboard.press(key)
        self.expect(self.slide + by)

    def go_to(self, words):
        while gap := slide_with(words) - self.slide:
            self.turn(*(("PageDown", 1) if gap > 0 else ("PageUp", -1)))


def test_a_lesson_reads_unrun_comes_to_life_and_survives_a_class(page, show_file):
    show_file(LESSON)
    expect(page.get_by_alt_text("What share of this jar is red?")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    run_all(page)
    needs("jupyterlab_deck")
    show = Show(page)
    show.start('What "95%" means')
    show.turn("Space")
    show.turn("Shift+Space", -1)

    show.go_to("marbles.funnel")
    picture = show.cells.locator("img:visible")
    runs = show.cells.locator(".widget-slider", has_text="Runs")
    runs.locator(".noUi-handle").drag_to(runs.locator(".widget-readout"))
    expect(picture).to_have_attribute("alt", re.compile("of 100 runs"))
    show.turn("ArrowLeft", -1)
    show.turn("ArrowRight")
    colour = show.cells.get_by_label("Colour")
    colour.focus()
    colour.select_option("blue")
    show.turn("ArrowRight")

    show.go_to("def repeat_survey")
    for fold in show.cells.locator("summary").all():
        fold.click()
    page.mouse.wheel(0, 120)
    page.wait_for_timeout(200)
    show.turn("ArrowRight")

    show.cells.locator(".cm-content:visible").first.click()
    show.turn("PageDown")
    show.turn("PageDown")
    page.keyboard.press("x")
    show.turn("PageDown")
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(CELLS))

    page.keyboard.press("Shift+Escape")
    expect(page.locator(".jp-Deck")).to_have_count(0)
    page.wait_for_timeout(1_000)
    expect(page.locator(f"[data-windowed-list-index='{STARTS[show.slide]}']")).to_be_in_viewport()


def test_leaving_the_show_lands_on_the_slide_even_near_the_end_of_a_lesson(page, show_file):
    needs("jupyterlab_deck")
    lesson = "16_should_we_launch.ipynb"
    cells = nbformat.read(NOTEBOOKS / lesson, as_version=4).cells
    wanted = next(number for number, cell in enumerate(cells) if "## Going further" in cell.source)
    show_file(lesson)
    page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", wanted)
    page.locator(".jp-NotebookPanel-toolbar [data-command='deck:toggle']").click()
    expect(page.locator(".jp-Deck")).to_have_count(1)
    page.keyboard.press("Shift+Escape")
    expect(page.locator(".jp-Deck")).to_have_count(0)
    page.wait_for_timeout(1_000)
    expect(page.get_by_role("heading", name="Going further")).to_be_in_viewport()
