import os
import re
import shutil

import pytest
from browser.lab import CHROMIUM, browser_page, jupyter_lab, open_notebook, run_all
from lesson_source import NOTEBOOKS
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def url_of(tmp_path_factory):
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    folder = tmp_path_factory.mktemp("lab")
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        shutil.copy(notebook, folder)
    with jupyter_lab(folder) as url_of:
        yield url_of


@pytest.fixture
def page(url_of):
    with browser_page() as page:
        yield page


def test_a_lesson_reads_unrun_and_then_a_slider_changes_its_picture(page, url_of):
    open_notebook(page, url_of("01_marble_jar.ipynb"))
    expect(page.locator(".jp-RenderedImage img").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)

    run_all(page)
    funnel = page.locator(".jp-OutputArea-output", has=page.locator(".widget-slider"))
    picture = funnel.locator("img")
    expect(picture).to_have_attribute("alt", re.compile("of 20 runs"))
    before = picture.screenshot()
    funnel.locator(".widget-slider", has_text="Runs").locator(".noUi-handle").press("ArrowRight")
    expect(picture).to_have_attribute("alt", re.compile("of 21 runs"))
    assert picture.screenshot() != before
