"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import numpy as np
import pytest
from build_glossary import glossary
from build_reference import reference

ROOT = Path(__file__).parent.parent


def test_the_game_in_the_manual_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    names = {"__name__": __name__}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    assert names["minimax"](names["RaceTo21"](total=18)).values == {1: -1, 2: -1, 3: 1}
    assert names["alone"](names["RaceTo21"](total=15)) == 2
    cells = np.arange(9).reshape(3, 3)  # each has its own number, in the planes and in the policy
    images = names["eight_images"](np.stack([cells, -cells]), np.arange(10))
    assert len({tuple(policy) for _, policy in images}) == 8
    assert all([*x[0].flat, 9] == [*-x[1].ravel(), 9] == [*policy] for x, policy in images)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_glossary_is_in_step_with_the_lessons():
    page = (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8")
    assert page == glossary(), "run scripts/build_glossary.py"
    assert "| random variable |" in page


def test_the_reference_is_in_step_with_the_docstrings():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert page == reference(), "run scripts/build_reference.py"
    assert "`mcts(state, simulations=None, rng=None, *" in page and " at 0x" not in page
