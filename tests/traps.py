"""Positions that expose common faults in searches and rules."""

import json
from pathlib import Path

from mclab.games import ConnectFour, Gomoku, Mancala, TicTacToe, after

_TRAPS = json.loads((Path(__file__).parent / "traps.json").read_text(encoding="utf-8"))
_GAMES = {
    "tic_tac_toe": TicTacToe(),
    "connect_four": ConnectFour(),
    "mancala": Mancala(),
    "gomoku_8x8": Gomoku(8, 5),
}


def trap(name):
    """The state, the rest of its description, and what is expected of it."""
    (case,) = (case for case in _TRAPS if case["id"] == name)
    return (
        after(_GAMES[case["game"]], case["position"]["moves"]),
        case["position"],
        case["expected"],
    )
