"""Finish a game with random moves."""

from collections import Counter
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.core.types.function_type import CompileResultWAP

from mclab.arguments import Seed
from mclab.games.compiled import (
    MOST_MOVES,
    SEEDS_PER_PLAYOUT,
    Board,
    CompiledState,
    Rules,
    new_seed,
)
from mclab.games.state import Returns, State, pick

# Compiled code that takes the rules as arguments of these types serves every game, and is cached.
BOARD, INT = numba.int64[::1], numba.int64
MOVES = numba.types.FunctionType(INT(BOARD, BOARD))
PLAY = numba.types.FunctionType(numba.void(BOARD, INT))
PLAYOUT = numba.types.FunctionType(INT(BOARD, BOARD, INT))
SLICE = 20_000  # compiled code can't be interrupted, so it comes back after this many playouts


def playout(state: State, rng: Seed = None) -> Returns:
    """The result of one game finished at random."""
    rng = np.random.default_rng(rng)
    if isinstance(state, CompiledState):
        result = state.rules.playout(state.packed(), np.empty(MOST_MOVES, np.int64), new_seed(rng))
        return result, -result
    while not state.is_over:
        state = state.play(pick(state.legal_moves(), rng))
    return state.returns()


def tally(state: State, playouts: int, player: int, rng: np.random.Generator) -> Counter[float]:
    """How often `player` gets each return, in many playouts."""
    if not isinstance(state, CompiledState):
        return Counter(playout(state, rng)[player] for _ in range(playouts))
    counts = np.zeros(3, np.int64)
    count = machine_code(_count, numba.void(PLAYOUT, BOARD, BOARD, INT, INT))
    rule = linked(state.rules).playout
    for done in range(0, playouts, SLICE):
        count(rule, state.packed(), counts, min(SLICE, playouts - done), new_seed(rng))
    return Counter({result * (1 - 2 * player): int(counts[result]) for result in (-1, 0, 1)})


@cache
def machine_code(function: Any, signature: Any) -> Any:
    """`function`, compiled now for arguments of these types."""
    return numba.njit(signature, cache=True, error_model="numpy")(function)


@cache
def linked(rules: Rules) -> Rules:
    """The rules as addresses of machine code, which spares Numba a look-up on every call."""
    pairs: Any = zip(rules, (MOVES, PLAY, PLAYOUT), strict=True)
    return Rules(*(CompileResultWAP(f.get_compile_result(kind.signature)) for f, kind in pairs))


def _count(playout: Any, start: Board, counts: Board, playouts: int, seed: int) -> None:
    board, out = start.copy(), np.empty(MOST_MOVES, np.int64)
    for i in range(playouts):
        for place in range(len(start)):
            board[place] = start[place]
        counts[playout(board, out, seed + i * SEEDS_PER_PLAYOUT)] += 1
