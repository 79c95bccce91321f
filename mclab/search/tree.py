"""Monte Carlo tree search: select, expand, simulate, backpropagate."""

import math
from array import array
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mclab.arguments import Seed, as_count
from mclab.games.state import CHANCE, Returns, State, pick, require_choice
from mclab.search.decision import Decision, most_visited
from mclab.search.node import Node
from mclab.search.playouts import playout
from mclab.search.selection import Rule, uct

Evaluator: TypeAlias = Callable[[Sequence[Any], Generator], Sequence[tuple[Any, Returns]]]
"""For each of some unfinished states: priors indexed by move (or None), and expected returns."""

MAX_SIMULATIONS = 2_000_000  # a node takes about a kilobyte


def random_playouts(states: Sequence[State], rng: Generator) -> list[tuple[None, Returns]]:
    """The usual evaluator: no opinion on the moves, and one random game for the value."""
    return [(None, playout(state, rng)) for state in states]


def mcts(state: State, simulations: int = 1_000, rng: Seed = None, **options: Any) -> Decision:
    """Grow a tree from `state`, and choose the most visited move. See `mcts_many` for options."""
    return mcts_many([state], simulations, rng, **options)[0]


def mcts_many(
    states: Sequence[State],
    simulations: int = 1_000,
    rng: Seed = None,
    *,
    rule: Rule | None = None,
    evaluate: Evaluator = random_playouts,
    expand_all: bool = False,
    noise: float = 0.0,
) -> list[Decision]:
    """A search from each of `states`, in lockstep, so that one call evaluates all their leaves.

    `rule` is `uct()` unless given. `expand_all` adds all of a node's children at once, not one at
    a time. `noise` is the share of each root's priors to replace with random ones.
    """
    rule, rng = rule or uct(), np.random.default_rng(rng)
    roots = plant(states, simulations, expand_all)
    if evaluate is not random_playouts:
        simulate(roots, evaluate, rng)  # only for the priors
    for root in roots if noise else []:
        _add_noise(root, noise, rng)

    for _ in range(int(simulations)):
        leaves = [expand(select(root, rule, rng), expand_all) for root in roots]
        for leaf, returns in zip(leaves, simulate(leaves, evaluate, rng), strict=True):
            backpropagate(leaf, returns)
    return [_decide(root, rng) for root in roots]


def select(node: Node, rule: Rule, rng: Generator) -> Node:
    """Walk down the tree, until the best thing to try is not in it or the game is over."""
    while node.player is not None and (node.visits or node.parent is None):
        untried = _list_moves(node, rng) if node.untried is None else node.untried
        parent_visits = node.visits
        if node.player == CHANCE:
            move = pick(node.state.legal_moves(), rng)
            if move not in node.children:
                untried.sort(key=lambda other: other == move)  # so that it is expanded next
            choice = node.children.get(move)
        else:
            # An untried move is taken to be as good as those tried so far. Counted as a draw, it
            # would look wonderful to a player in trouble, who would then never search a defence.
            choice, guess = None, node.onward / (parent_visits or 1)
            top = rule(guess, 0, parent_visits, node.priors[-1]) if untried else -math.inf
            for child in node.children.values() if top < math.inf else ():
                score = rule(child.value, child.visits, parent_visits, child.prior)
                if score > top:
                    choice, top = child, score
        if choice is None:
            break
        node = choice
    return node


def expand(node: Node, expand_all: bool = False) -> Node:
    """Add the next untried move to the tree (or all of them), and return the new leaf."""
    if not node.untried:  # the game is over, or this node is itself waiting for its first visit
        return node
    first = node.untried[-1]
    for _ in range(len(node.untried) if expand_all else 1):
        move = node.untried.pop()
        node.children[move] = Node(node.state.play(move), node, node.priors.pop())
    return node.children[first]


def simulate(leaves: Sequence[Node], evaluate: Evaluator, rng: Generator) -> list[Returns]:
    """What each leaf is worth: the result if its game is over, or else the evaluator's guess."""
    going_on = [leaf.state for leaf in leaves if leaf.player is not None]
    guesses = iter(evaluate(going_on, rng) if going_on else ())
    results = []
    for leaf in leaves:
        leaf.evaluation, returns = (
            (None, leaf.state.returns()) if leaf.player is None else next(guesses)
        )
        if not math.isfinite(returns[0] + returns[1]):
            raise ValueError(f"The evaluator gave the returns {returns}, which are not finite.")
        results.append(returns)
    return results


def backpropagate(node: Node, returns: Returns) -> None:
    """Tell each node on the path the result, as seen by the player who chose to go there."""
    while (parent := node.parent) is not None:
        node.visits += 1
        if (mover := parent.player) in (0, 1):
            node.total += returns[mover]
            parent.onward += returns[mover]
            node.value = node.total / node.visits
        node = parent
    node.visits += 1


def plant(states: Sequence[State], simulations: int, expand_all: bool) -> list[Node]:
    """A root for each state, unless there is nothing to choose or the trees would not fit."""
    for state in states:
        require_choice(state)
    growth = sum(len(state.legal_moves()) if expand_all else 1 for state in states)
    as_count(simulations, "simulations (each takes memory)", most=MAX_SIMULATIONS // max(growth, 1))
    return [Node(state) for state in states]


def _list_moves(node: Node, rng: Generator) -> list[int]:
    """Fill in a new node's untried moves: by rising prior, or shuffled if there are no priors."""
    if node.evaluation is None:
        node.untried = list(node.state.legal_moves())
        rng.shuffle(node.untried)
        node.priors = [1 / len(node.untried)] * len(node.untried)
    else:
        moves = np.fromiter(node.state.legal_moves(), np.intp)
        _set_priors(node, moves, np.asarray(node.evaluation).take(moves))
    return node.untried or []


def _set_priors(node: Node, moves: NDArray[Any], priors: NDArray[Any]) -> None:
    order = priors.argsort()
    shares = priors.take(order).astype(float)
    total = np.add.reduce(shares)
    if not math.isfinite(total) or shares[0] < 0:
        raise ValueError("The evaluator gave priors that are negative, NaN or infinite.")
    shares = shares / total if total else shares + 1 / len(moves)
    # Most priors are never looked at, and an array spares making a Python float of each.
    node.untried, node.priors = moves.take(order).tolist(), array("d", shares.tobytes())


def _add_noise(root: Node, share: float, rng: Generator) -> None:
    if not 0 <= share <= 1:
        raise ValueError(f"noise must be between 0 and 1, not {share!r}.")
    moves = _list_moves(root, rng)
    priors = np.array(root.priors)
    lumps = rng.dirichlet([10 / len(moves)] * len(moves))  # most of it lands on about ten moves
    _set_priors(root, np.array(moves), (1 - share) * priors + share * lumps)


def _decide(root: Node, rng: Generator) -> Decision:
    values = {move: child.value for move, child in root.children.items() if child.visits}
    visits = dict.fromkeys(root.state.legal_moves(), 0)
    visits |= {move: child.visits for move, child in root.children.items()}
    priors = {}
    if root.evaluation is not None:
        priors = dict(zip(root.untried or [], root.priors, strict=True))
        priors |= {move: child.prior for move, child in root.children.items()}
    return Decision(most_visited(values, visits, rng), values, visits, priors, tree=root)
