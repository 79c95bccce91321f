"""The one question that the textbook asks the accelerator: have you a twin for exactly this type?

For a subclass, a game of your own, or on a machine without Numba, it has none, and plain Python
runs. Nothing of the accelerator is loaded until it might have one.
"""

from functools import cache
from importlib import import_module
from typing import Any

from mclab.workshop.progress import notice

MEMBERS = ("player", "is_over", "legal_moves", "play", "returns")
_GAMES = {
    "mclab.games.connect_four.ConnectFour": "connect_four",
    "mclab.games.gomoku.Gomoku": "gomoku",
    "mclab.games.gomoku.TicTacToe": "gomoku",
    "mclab.games.mancala.Mancala": "mancala",
}
_EDITED = "The rules of {} have been edited, so its compiled twin will not be used."


def twin_of(state: Any) -> Any:
    """The `Twin` that plays out and searches this game in machine code, or None."""
    return _twin(state.__class__)


def twin_of_race(state: Any) -> Any:
    """The module that works out this race's odds in machine code, or None."""
    return _race_twin(state.__class__)


def accelerator(name: str) -> Any:
    """One of the accelerator's modules."""
    return import_module(f"mclab.fast.{name}")


@cache
def _twin(kind: Any) -> Any:
    if _name(kind) in _GAMES and accelerator("compiled").NUMBA_WORKS:
        game = accelerator(_GAMES[_name(kind)])
        twin = accelerator("twin").Twin(game.RULES, game.pack)
        if all(twin.agrees_with(sample) for sample in game.SAMPLES):
            return twin
        notice(_EDITED.format(kind.__name__))
    for base in kind.__mro__:
        if _name(base) == "mclab.fast.compiled.CompiledState":
            unchanged = all(getattr(kind, name) is getattr(base, name) for name in MEMBERS)
            if unchanged and accelerator("compiled").NUMBA_WORKS:
                return accelerator("twin").Twin(kind.rules, kind.packed)
    return None


@cache
def _race_twin(kind: Any) -> Any:
    is_built_in = _name(kind) == "mclab.games.camel_up.rules.CamelUp"
    if is_built_in and accelerator("compiled").NUMBA_WORKS:
        if accelerator("camel_up").agrees():
            return accelerator("camel_up")
        notice(_EDITED.format(kind.__name__))
    return None


def _name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"
