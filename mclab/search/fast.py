"""The compiled twin of `mcts`: plain UCT with one random playout a leaf.

The tree is one array of records. A node's children lie side by side in it, so that choosing among
them is a short loop, and they move to a block twice as long when theirs is full. So the tree takes
at most four records a simulation, however wide the game.
"""

from typing import Any

import numba
import numpy as np

from mclab.arguments import Seed, as_count
from mclab.games.compiled import (
    GOING_ON,
    MOST_MOVES,
    PLAYER,
    RESULT,
    SEEDS_PER_PLAYOUT,
    Board,
    CompiledState,
    new_seed,
    random_below,
)
from mclab.games.state import State, require_choice
from mclab.search.decision import Decision, most_visited
from mclab.search.playouts import BOARD, INT, MOVES, PLAY, PLAYOUT, SLICE, linked, machine_code
from mclab.search.selection import UCT_C, require_constant

NODE = np.dtype(
    [
        ("value", "f4"),  # total / visits, for the player who moved here
        ("doubt", "f4"),  # 1 / sqrt(visits)
        ("urge", "f4"),  # c sqrt(ln visits): a child's UCT score is value + urge * doubt
        ("visits", "i4"),
        ("total", "i4"),
        ("first", "u4"),  # where its children start
        ("children", "u2"),
        ("complete", "u2"),  # whether every legal move has a child
        ("move", "i2"),
        ("sign", "i2"),  # +1 if player 0 moved here, -1 if player 1 did
    ]
)
MAX_SIMULATIONS = 20_000_000  # 2.6 GB at the very most
LONGEST_PATH = 4_096
# Most nodes have few visits, and a table is quicker than a logarithm.
_VISITS = np.arange(4_096).clip(1)
_ROOT_LOG, _DOUBT = np.sqrt(np.log(_VISITS)).astype("f4"), (_VISITS**-0.5).astype("f4")
_SIGNATURE = INT(
    MOVES, PLAY, PLAYOUT, BOARD, numba.from_dtype(NODE)[::1], INT, INT, INT, numba.float32
)


def fast_mcts(
    state: State, simulations: int = 10_000, rng: Seed = None, c: float = UCT_C
) -> Decision:
    """The same search as `mcts`, far faster, for Gomoku, tic-tac-toe, Connect Four and Mancala."""
    require_choice(state)
    require_constant(c)
    if not isinstance(state, CompiledState):
        raise ValueError(f"{type(state).__name__} has no compiled rules. Use mcts instead.")
    simulations = as_count(simulations, "simulations (each takes memory)", most=MAX_SIMULATIONS)
    rng, grow = np.random.default_rng(rng), machine_code(_grow, _SIGNATURE)
    tree, used = np.empty(4 * simulations + 1, NODE), 1
    tree[0] = 0
    for done in range(0, simulations, SLICE):
        more = min(SLICE, simulations - done)
        used = grow(*linked(state.rules), state.packed(), tree, used, more, new_seed(rng), c)

    children = tree[tree[0]["first"] :][: tree[0]["children"]]
    moves, counts, totals = (children[field].tolist() for field in ("move", "visits", "total"))
    values = {move: total / n for move, n, total in zip(moves, counts, totals, strict=True)}
    visits = dict.fromkeys(state.legal_moves(), 0) | dict(zip(moves, counts, strict=True))
    return Decision(most_visited(values, visits, rng), values, visits)


def _grow(
    moves: Any,
    play: Any,
    playout: Any,
    start: Board,
    tree: Any,
    used: int,
    simulations: int,
    seed: int,
    c: float,
) -> int:
    """Run more simulations, and return how many records are then in use."""
    board, out = start.copy(), np.empty(MOST_MOVES, np.int64)
    path = np.zeros(LONGEST_PATH, np.uint32)
    tried_at = np.full(MOST_MOVES, -1)  # marks the moves that the node being expanded has tried
    for simulation in range(simulations):
        for place in range(len(start)):
            board[place] = start[place]

        # Selection
        node, depth = tree[0], 1
        while node.complete:
            choice, top, urge = node.first, np.float32(-np.inf), node.urge
            for child in range(np.uint64(node.first), np.uint64(node.first + node.children)):
                score = tree[child].value + urge * tree[child].doubt
                choice, top = np.uint32(child) if score > top else choice, max(top, score)
            node, path[depth] = tree[choice], choice
            depth += 1
            play(board, node.move)

        result = board[RESULT]
        if result == GOING_ON:
            # Expansion
            legal = moves(board, out)
            count: Any = np.int64(node.children)
            first: Any = np.int64(node.first)
            for child in range(first, first + count):
                tried_at[tree[child].move] = simulation
            untried = 0
            for i in range(legal):
                out[untried] = out[i]
                untried += tried_at[out[i]] != simulation
            if count != 1 and count & (count - 1) == 0:  # 0, 2, 4, 8, ...: the block is full
                for i in range(count):
                    tree[used + i] = tree[first + i]
                node.first = first = used
                used += min(max(2 * count, 2), legal)
            node.children, node.complete = count + 1, untried == 1
            leaf, path[depth] = tree[first + count], first + count
            depth += 1
            leaf.visits = leaf.total = leaf.first = leaf.children = leaf.complete = 0
            leaf.move, leaf.sign = out[random_below(untried, seed)], 1 - 2 * board[PLAYER]
            play(board, leaf.move)

            # Simulation
            result = playout(board, out, seed + 1)
        seed += SEEDS_PER_PLAYOUT

        # Backpropagation
        for i in range(depth):
            node = tree[path[i]]
            node.visits += 1
            node.total += node.sign * result
            n = np.uint32(node.visits)
            node.value = np.float32(node.total) / np.float32(n)
            if n < len(_DOUBT):
                node.doubt, node.urge = _DOUBT[n], c * _ROOT_LOG[n]
            else:
                node.doubt = 1 / np.sqrt(np.float32(n))
                node.urge = c * np.sqrt(np.log(np.float32(n)))
    return used
