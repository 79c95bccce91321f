"""The compiled twin of `mcts`: plain UCT with one random playout a leaf.

The tree is one array of records. A node's children lie side by side in it, so that choosing among
them is a short loop, and they move to a block twice as long when theirs is full. So the tree takes
at most four records a simulation, however wide the game.
"""

from typing import Any, cast

import numba
import numpy as np

from mclab.fast.compiled import (
    GOING_ON,
    MOST_MOVES,
    PLAYER,
    RESULT,
    SEEDS_PER_PLAYOUT,
    F,
    Packed,
    random_below,
)

NODE = np.dtype(
    [
        ("value", "f4"),  # total / visits, for the player who moved here
        # A child's UCT score is its value, plus its inverse_root times its parent's exploration.
        ("inverse_root", "f4"),  # 1 / sqrt(visits)
        ("exploration", "f4"),  # c sqrt(ln visits)
        ("visits", "i4"),
        ("total", "i4"),
        ("first", "u4"),  # where its children start
        ("children", "u2"),
        ("complete", "u2"),  # whether every legal move has a child
        ("move", "i2"),
        ("sign", "i2"),  # +1 if player 0 moved here, -1 if player 1 did
    ]
)
LONGEST_PATH = 4_096
# Most nodes have few visits, and a table is quicker than a logarithm.
_VISITS = np.arange(4_096).clip(1)
_ROOT_LOG = np.sqrt(np.log(_VISITS)).astype("f4")
_INVERSE_ROOT = (_VISITS**-0.5).astype("f4")


def phase(function: F) -> F:
    """Compile `function` as a part of `grow`, which saves the cost of a call."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


def grow(
    moves: Any,
    play: Any,
    playout: Any,
    start: Packed,
    tree: Any,
    used: int,
    simulations: int,
    seed: int,
    c: float,
) -> int:
    """Run more simulations, and return how many records are then in use."""
    board, out = start.copy(), np.empty(MOST_MOVES, np.int64)
    path = np.zeros(LONGEST_PATH, np.uint32)  # the records from the root down
    tried_at = np.full(MOST_MOVES, -1)
    for simulation in range(simulations):
        for place in range(len(start)):
            board[place] = start[place]
        depth = select(tree, path, board, play)
        result = board[RESULT]
        if result == GOING_ON:
            node, legal = tree[path[depth - 1]], moves(board, out)
            untried = _keep_untried(tree, node, out, legal, tried_at, simulation)
            move = out[random_below(untried, seed)]
            path[depth], used = expand(tree, used, node, legal, move, board[PLAYER])
            depth += 1
            play(board, move)
            result = playout(board, out, seed + 1)  # the simulation phase
        backpropagate(tree, path, depth, result, c)
        seed += SEEDS_PER_PLAYOUT
    return used


@phase
def select(tree: Any, path: Any, board: Packed, play: Any) -> int:
    """Follow the best scores, making the moves on `board`. Returns the length of the path."""
    node, depth = tree[0], 1
    while node.complete:
        choice, top, exploration = node.first, np.float32(-np.inf), node.exploration
        for child in range(np.uint64(node.first), np.uint64(node.first + node.children)):
            score = tree[child].value + exploration * tree[child].inverse_root
            choice, top = np.uint32(child) if score > top else choice, max(top, score)
        node, path[depth] = tree[choice], choice
        depth += 1
        play(board, node.move)
    return depth


@phase
def _keep_untried(tree: Any, node: Any, out: Packed, legal: int, tried_at: Any, now: int) -> int:
    """Drop from `out` the moves that `node` has children for, and return how many are left."""
    for child in range(np.int64(node.first), np.int64(node.first + node.children)):
        tried_at[tree[child].move] = now
    untried = 0
    for i in range(legal):
        out[untried] = out[i]
        untried += tried_at[out[i]] != now
    return untried


@phase
def expand(tree: Any, used: int, node: Any, legal: int, move: int, mover: int) -> tuple[int, int]:
    """Give `node` a child for `move`. Returns its record, and how many are then in use."""
    count: Any = np.int64(node.children)
    first: Any = np.int64(node.first)
    if count != 1 and count & (count - 1) == 0:  # 0, 2, 4, 8, ...: the block is full
        for i in range(count):
            tree[used + i] = tree[first + i]
        node.first = first = used
        used += min(max(2 * count, 2), legal)
    node.children, node.complete = count + 1, count + 1 == legal
    leaf = tree[first + count]
    leaf.visits = leaf.total = leaf.first = leaf.children = leaf.complete = 0
    leaf.move, leaf.sign = move, 1 - 2 * mover
    return first + count, used


@phase
def backpropagate(tree: Any, path: Any, depth: int, result: int, c: float) -> None:
    for i in range(depth):
        node = tree[path[i]]
        node.visits += 1
        node.total += node.sign * result
        n = np.uint32(node.visits)
        node.value = np.float32(node.total) / np.float32(n)
        if n < len(_INVERSE_ROOT):
            node.inverse_root, node.exploration = _INVERSE_ROOT[n], c * _ROOT_LOG[n]
        else:
            node.inverse_root = 1 / np.sqrt(np.float32(n))
            node.exploration = c * np.sqrt(np.log(np.float32(n)))
