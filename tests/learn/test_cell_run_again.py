"""Running a game's cell again makes a new class, which is the same game unless it was edited."""

import sys
from types import ModuleType

import pytest

from mclab.arena import match
from mclab.learn import SelfPlay
from mclab.learn.practice import practise
from mclab.search import Bot, random_agent
from mclab.ui import Board

CELL = """
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

class Rule(Enum):
    LAST_WINS = 1

{heading}
    total: int = 0
    player: int = 0
    rule: Rule = Rule.LAST_WINS

    @property
    def is_over(self):
        return self.total >= 7

    def legal_moves(self):
        return [] if self.is_over else [1, 2]

    def play(self, move):
        return {child}

    def returns(self):
        return (1, -1) if (self.player == 1) == (self.rule is Rule.LAST_WINS) else (-1, 1)
"""
NAMED = "Race(self.total + move, 1 - self.player, self.rule)"
REPLACED = "replace(self, total=self.total + move, player=1 - self.player)"
CELLS = {
    "named": CELL.format(heading="@dataclass(frozen=True)\nclass Race:", child=NAMED),
    "slots": CELL.format(
        heading="@dataclass(frozen=True, slots=True)\nclass Race:", child=REPLACED
    ),
    "tuple": CELL.format(heading="class Race(NamedTuple):", child=NAMED),
}
every_cell = pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)


def features(state):
    return [state.total == total for total in range(7)]


@pytest.fixture
def run(monkeypatch):
    """Runs a cell in a notebook's one namespace, and gives the game's class."""
    notebook = ModuleType("a_notebook")
    monkeypatch.setitem(sys.modules, notebook.__name__, notebook)

    def run(cell, name="Race"):
        exec(cell, vars(notebook))
        return getattr(notebook, name)

    return run


@every_cell
def test_an_unchanged_game_plays_saves_and_trains_as_if_nothing_had_happened(cell, run, tmp_path):
    def trained(between_rounds):
        learner = SelfPlay(run(cell)(), features, 3, 0, games=8)
        for _ in range(3):
            learner.practise()
            between_rounds()
        return learner.think(run(cell + "\n# a comment")(), 20, 0).values, learner

    undisturbed, _ = trained(lambda: None)
    values, learner = trained(lambda: run(cell))
    assert values == undisturbed
    game = run(cell)
    assert len(match(game(), Bot(learner.think, 5), random_agent, 4, 0).games) == 4
    board = Board(game(), {"network": Bot(learner.think)}, 0)
    board.play(1)
    assert board.state.total > 1
    learner.save(tmp_path / "race.npz")
    assert SelfPlay.load(tmp_path / "race.npz", game(), features).think(game()) == learner.think(
        game()
    )
    variant = run("class Variant(Race): pass", "Variant")
    assert learner.think(variant()) == learner.think(game())
    assert practise(learner, 1, {"random": random_agent}, games=2).games == [24, 32]


@every_cell
@pytest.mark.parametrize("edit", [("[1, 2]", "[1]"), (">= 7", ">= 6"), ("== 1)", "== 0)")])
def test_changed_rules_are_refused_until_they_are_put_back(cell, edit, run, tmp_path):
    learner = SelfPlay(run(cell)(), features, 3, 0, games=2)
    edited = run(cell.replace(*edit))
    for use in (lambda: learner.think(edited()), learner.practise):
        with pytest.raises(ValueError, match="Race has changed since this agent was made"):
            use()
    learner.save(tmp_path / "race.npz")
    with pytest.raises(ValueError, match="rules differ"):
        SelfPlay.load(tmp_path / "race.npz", edited(), features)
    assert learner.think(run(cell)()).move in (1, 2) and learner.practise()


def test_an_old_class_that_uses_no_new_code_trains_on_by_its_own_rules(run):
    cell = CELLS["slots"].replace("self.rule is Rule.LAST_WINS", "True")
    old = run(cell)
    learner = SelfPlay(old(), features, 3, 0, games=2)
    run(cell.replace("[1, 2]", "[1]"))
    assert learner.practise() and learner.start == old()


def test_another_game_is_refused_by_name(run):
    learner = SelfPlay(run(CELLS["named"])(), features, 3, 0)
    other = run(CELLS["named"].replace("Race", "Dash"), "Dash")
    with pytest.raises(ValueError, match="plays Race, not Dash"):
        learner.think(other())


def test_it_trains_on_in_other_processes(run):
    learner = SelfPlay(run(CELLS["named"])(), features, 3, 0, games=2, n_jobs=2)
    run(CELLS["named"])
    del sys.modules["a_notebook"]  # so that its classes travel by value, as a notebook's do
    assert learner.practise()
