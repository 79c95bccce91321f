"""Three ways to run the search in `tree.py`: from one position, from many, and phase by phase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from mclab.games._playing import moves_of, require_choice
from mclab.games.state import Returns, State, has_secrets, view
from mclab.search._guards import check_noise, require_constant
from mclab.search.budget import budget
from mclab.search.decision import Decision, most_visited
from mclab.search.information_set import InformationSet
from mclab.search.selection import Rule, ScaledRule, uct
from mclab.search.tree import Evaluator, Node, Settings, grow, random_playouts
from mclab.workshop.arguments import Seed

USUAL_SIMULATIONS = 1_000
MAX_NODES = 2_000_000  # each takes a kilobyte or two


def mcts(
    state: State,
    simulations: int | None = None,
    rng: Seed = None,
    *,
    seconds: float | None = None,
    c: float | None = None,
    rule: Rule | None = None,
    evaluate: Evaluator = random_playouts,
    expand_all: bool = False,
    noise: float = 0.0,
    breadth: int = 0,
) -> Decision:
    """Monte Carlo tree search: grow a tree from `state`, and choose the most visited move.

    - `simulations` and `seconds` are the budget. It stops at whichever comes first, and with
      neither after 1,000 simulations.
    - `rng` is a seed or a generator.
    - `c` is UCT's exploration constant, in the game's own unit. Unless you give it, it is √2 for
      wins and losses, and in proportion for scores.
    - `rule` selects in place of UCT. It is `puct()`, or any function from (q, n, parent_visits,
      prior) to a score. Give either `c` or `rule`.
    - `evaluate` takes the place of the random playouts. `evaluate(states, rng)` gives a pair for
      each state: priors that are indexed by move (or None), and the returns to expect.
    - `expand_all` adds all of a node's children at once, and not one in each simulation.
    - `noise` is the share, from 0 to 1, of the root's priors to replace with Dirichlet noise.
    - `breadth` is how many moves the root tries once each, before the rule has a say.

    The Decision keeps the root as `.tree`. In a game with secrets, its values are means over what
    the mover can't see.
    """
    decisions = mcts_many(
        [state],
        simulations,
        rng,
        seconds=seconds,
        c=c,
        rule=rule,
        evaluate=evaluate,
        expand_all=expand_all,
        noise=noise,
        breadth=breadth,
    )
    return decisions[0]


def mcts_many(
    states: Sequence[State],
    simulations: int | None = None,
    rng: Seed = None,
    *,
    seconds: float | None = None,
    c: float | None = None,
    rule: Rule | None = None,
    evaluate: Evaluator = random_playouts,
    expand_all: bool = False,
    noise: float = 0.0,
    breadth: int = 0,
) -> list[Decision]:
    """`mcts` from each of `states`, side by side, so that `evaluate` gets many leaves in one call.

    Each tree gets so many `simulations`, but `seconds` is the time for all of them together.
    `rng`, `c`, `rule`, `evaluate`, `expand_all`, `noise` and `breadth` are as in `mcts`.
    """
    rng = np.random.default_rng(rng)
    roots = [new_root(state, rng) for state in states]
    settings = make_settings(c, rule, evaluate, expand_all, noise, breadth)
    rounds = tree_budget(roots, simulations, seconds, expand_all)
    for _ in grow(roots, rounds, settings, rng):
        pass  # nobody is watching the phases
    return [decide(root, rng) for root in roots]


class Step(NamedTuple):
    """The moment after one phase. The tree goes on growing, so look before taking the next."""

    simulation: int  # from 1
    phase: str
    root: Node
    node: Node  # where the phase ended
    returns: Returns | None  # once they are known


def trace(
    state: State,
    simulations: int | None = None,
    rng: Seed = None,
    *,
    seconds: float | None = None,
    c: float | None = None,
    rule: Rule | None = None,
    evaluate: Evaluator = random_playouts,
    expand_all: bool = False,
    noise: float = 0.0,
    breadth: int = 0,
) -> Iterator[Step]:
    """The search that `mcts` makes with the same arguments, one phase at a time.

    `help(mcts)` says what each argument means. The `seconds` include any time between the steps.

    >>> from mclab.games import IslandConquest
    >>> [step.phase for step in trace(IslandConquest(), 1, rng=0)]
    ['selection', 'expansion', 'simulation', 'backpropagation']
    """
    rng = np.random.default_rng(rng)
    root = new_root(state, rng)
    settings = make_settings(c, rule, evaluate, expand_all, noise, breadth)
    rounds = tree_budget([root], simulations, seconds, expand_all)
    simulation = 0
    for phase, node in grow([root], rounds, settings, rng):
        if phase == "selection":
            simulation += 1
        returns = node.guess if phase in ("simulation", "backpropagation") else None
        yield Step(simulation, phase, root, node, returns)


def new_root(state: State, rng: Generator) -> Node:
    """A new tree. It is never told a true secret."""
    require_choice(state)
    if has_secrets(state):
        return InformationSet(view(state, rng))
    return Node(state)


def make_settings(
    c: float | None,
    rule: Rule | None,
    evaluate: Evaluator,
    expand_all: bool,
    noise: float,
    breadth: int,
) -> Settings:
    check_noise(noise)
    require_constant(c, rule)
    if rule is None:
        rule = uct(c)
    # A rule with no c of its own is scaled to the game. A c that was chosen is in the game's unit.
    scale_values = False
    if isinstance(rule, ScaledRule):
        scale_values = True
        rule = rule.score
    return Settings(rule, scale_values, evaluate, expand_all, noise, breadth)


def tree_budget(
    roots: list[Node], simulations: int | None, seconds: float | None, expand_all: bool
) -> Iterator[int]:
    """An item for each simulation that these trees may make, and have the memory for."""
    nodes_per_simulation = len(roots)
    if expand_all:
        nodes_per_simulation = sum(len(moves_of(root.state)) for root in roots)
    most = MAX_NODES // max(nodes_per_simulation, 1)
    return budget(simulations, seconds, USUAL_SIMULATIONS, most)


def decide(root: Node, rng: Generator) -> Decision:
    """What a grown tree says about the moves at its root."""
    values = {}
    visits = dict.fromkeys(root.state.legal_moves(), 0)
    for move, child in root.children.items():
        visits[move] = child.visits
        if child.visits > 0:
            values[move] = child.value
    choice = most_visited(values, visits, rng)
    return Decision(choice, values, visits, root.priors, tree=root)
