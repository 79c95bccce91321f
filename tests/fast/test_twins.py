"""The compiled twins are held to the plain rules, and nothing depends on having them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mclab
from mclab.fast.compiled import NUMBA_WORKS
from mclab.games import CamelUp, ConnectFour, Gomoku, IslandConquest, Mancala, TicTacToe
from mclab.games._twins import _twin, twin_of
from mclab.games.camel_up import leg_odds, race_odds, simulated_leg_odds
from mclab.games.state import roll_dice
from mclab.search import fast_mcts, mcts

needs_numba = pytest.mark.skipif(not NUMBA_WORKS, reason="no Numba, so no twins")
STARTS = [TicTacToe(), ConnectFour(), Gomoku(1, 1), Gomoku(8, 5), Gomoku(19, 6)]
STARTS += [Mancala(), Mancala(1, 1), Mancala(7, 9), Mancala(2, 31)]


@needs_numba
@pytest.mark.parametrize("start", STARTS, ids=lambda start: type(start).__name__)
def test_a_twin_follows_the_plain_rules_move_for_move(start):
    assert twin_of(start).agrees_with(start, games=10 if start == Gomoku(19, 6) else 200)


class PlainCamelUp(CamelUp):
    """A subclass has no twin."""


@pytest.mark.parametrize("seed", range(4))
def test_the_plain_odds_are_those_of_the_twin(seed):
    rng = np.random.default_rng(seed)
    state = roll_dice(CamelUp(), rng)
    while state.spaces[0] < 14:
        state = roll_dice(state.play(0), rng)
    plain = PlainCamelUp(**vars(state))
    assert np.allclose(leg_odds(plain), leg_odds(state))
    assert np.allclose(race_odds(plain), race_odds(state))
    assert np.allclose(simulated_leg_odds(plain, 2_000, rng), leg_odds(state), atol=0.05)


@needs_numba
def test_a_twin_is_dropped_when_the_rules_are_edited(monkeypatch):
    monkeypatch.setattr(Mancala, "captures", lambda self, own, opposite: False)
    assert _twin.__wrapped__(Mancala) is None


def test_with_no_twin_fast_mcts_is_mcts_and_says_so_once(capsys, monkeypatch):
    monkeypatch.delenv("MCLAB_QUIET")
    game = type("Islands", (IslandConquest,), {})()
    for seed in (0, 1):
        assert fast_mcts(game, 50, seed, 1).visits == mcts(game, 50, seed, c=1).visits
    assert capsys.readouterr().out.count("Islands has no compiled twin") == 1


def test_only_the_accelerator_imports_numba():
    root = Path(mclab.__file__).parent
    sources = {path: path.read_text(encoding="utf-8") for path in root.rglob("*.py")}
    users = {p.parent for p, text in sources.items() if re.search("(import|from) numba", text)}
    assert users == {root / "fast"}


EVERYTHING = """
import sys
import numpy as np
import mclab.games, mclab.search, mclab.learn
assert not sys.modules.get("numba"), "importing mclab loads Numba"

from mclab.games import *
from mclab.games.camel_up import leg_odds
from mclab.fast import connect_four
from mclab.fast.compiled import CompiledState, random_below
from mclab.learn import load_agent
from mclab.learn.mancala import MancalaLearner, Recipe
from mclab.search import *

trap = after(TicTacToe(), [0, 3, 1, 4])
assert fast_mcts(trap, 200, 0).move == flat_monte_carlo(trap, 50, 0).move == 2
assert load_agent("mancala", 5)(Mancala(), 0) in range(6)
assert load_agent("gomoku")(after(Gomoku(8, 5), [0, 40, 1, 42, 2, 44, 3])) == 4
assert MancalaLearner(Recipe(games=2), 0).practise()["value"] > 0
assert round(leg_odds(CamelUp.from_stacks({1: [0], 3: [1, 2, 3, 4]}, [0])).first[0], 2) == 0.67
assert [random_below(1000, seed) for seed in (1, 2**52)] == DRAWS


class Own(CompiledState):
    rules = connect_four.RULES


own = after(Own(connect_four.pack(ConnectFour())), [0, 1, 0, 1, 0, 1])
assert own.play(0).returns() == (1, -1) and fast_mcts(own, 300, 0).move == 0
assert bool(mclab.games._twins.twin_of(own)) == mclab.fast.compiled.NUMBA_WORKS == WORKS
"""


@pytest.mark.parametrize("how", ["as installed", "absent", "disabled"])
def test_everything_works_with_or_without_numba(how):
    from mclab.fast.compiled import random_below

    draws = [int(random_below(1000, seed)) for seed in (1, 2**52)]
    code = f"DRAWS, WORKS = {draws}, {how == 'as installed' and NUMBA_WORKS}\n"
    code += "import sys; sys.modules['numba'] = None" * (how == "absent") + EVERYTHING
    env = os.environ | ({"NUMBA_DISABLE_JIT": "1"} if how == "disabled" else {})
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, done.stderr
