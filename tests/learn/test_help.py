"""`help` shows every argument and says what it means, and the manual is right."""

import inspect
import re
from pathlib import Path

import pytest

from mclab.learn import Network, SelfPlay, camel_up, fit, load_agent, mancala
from mclab.learn.gomoku import GomokuLearner
from mclab.learn.practice import practise
from mclab.ui import train_live


@pytest.mark.parametrize(
    "function",
    [
        SelfPlay,
        GomokuLearner,
        GomokuLearner.load,
        mancala.MancalaLearner,
        mancala.MancalaLearner.load,
        mancala.Recipe,
        camel_up.Student,
        camel_up.Student.study,
        camel_up.Student.load,
        camel_up.Recipe,
        camel_up.record_games,
        Network.random,
        fit,
        load_agent,
        practise,
        train_live,
    ],
    ids=lambda function: function.__qualname__,
)
def test_every_argument_is_named_in_the_signature_and_in_the_docstring(function):
    for name, argument in inspect.signature(function).parameters.items():
        assert argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
        assert name == "self" or re.search(rf"`{name}\b", function.__doc__), name


def test_a_learner_is_loaded_with_the_arguments_that_it_is_made_with():
    made_with = list(inspect.signature(SelfPlay).parameters)
    assert list(inspect.signature(SelfPlay.load).parameters) == ["path", *made_with]


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "networks.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    assert names["learner"].games == 16 and names["saved"].networks.keys() == {"driver"}
