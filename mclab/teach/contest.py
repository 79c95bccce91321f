"""A class tournament, from a folder with a .py file for each student."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mclab.arena import Tournament, tournament
from mclab.arguments import Seed
from mclab.games import CamelUp, ConnectFour, Gomoku, Mancala, State, TicTacToe

STARTS: dict[str, State] = {
    "tic_tac_toe": TicTacToe(),
    "connect_four": ConnectFour(),
    "mancala": Mancala(),
    "gomoku": Gomoku(8, 5),
    "camel_up": CamelUp(),
}


@dataclass(frozen=True)
class Entry:
    """A student's file, as an agent. It carries the code, so that a worker needs no files, and
    runs it on the first move, so that a file which fails forfeits like any other faulty agent."""

    name: str
    code: bytes

    def __call__(self, state: State, rng: np.random.Generator) -> Any:
        return _agent(self)(state, rng)


@cache
def _agent(entry: Entry) -> Any:
    module = sys.modules[f"entry {entry.name}"] = ModuleType(f"entry {entry.name}")
    exec(compile(entry.code, f"{entry.name}.py", "exec"), vars(module))
    if not callable(getattr(module, "agent", None)):
        raise ValueError("the file defines no function called `agent`")
    return module.agent


def class_tournament(
    folder: str | Path, game: str, games: int = 50, rng: Seed = 0, n_jobs: int | None = None
) -> Tournament:
    """Play every pair of entries, with two random opening moves. This runs the students' code."""
    if game not in STARTS:
        raise ValueError(f"Choose a game from {', '.join(STARTS)}, not {game!r}.")
    files = [path for path in sorted(Path(folder).glob("*.py")) if not path.name.startswith(".")]
    if len(files) < 2:
        raise ValueError(
            f"A tournament needs at least two .py files, and {folder} has {len(files)}."
        )
    entries = {path.stem: Entry(path.stem, path.read_bytes()) for path in files}
    opening = 0 if game == "camel_up" else 2  # there the dice already make the games differ
    return tournament(STARTS[game], entries, games, rng, opening=opening, n_jobs=n_jobs)
