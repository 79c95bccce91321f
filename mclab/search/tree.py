"""Monte Carlo tree search: the node, the four phases, and the loop."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.random import Generator

from mclab.games._playing import moves_of, require_choice, result_of
from mclab.games.state import CHANCE, Returns, State, has_secrets, view
from mclab.search._guards import as_priors, require_constant, require_finite, tree_budget
from mclab.search.decision import Decision, most_visited
from mclab.search.flat import playout
from mclab.search.selection import Rule, Yardstick, puct, uct
from mclab.workshop.arguments import Seed

Evaluator: TypeAlias = Callable[[Sequence[Any], Generator], Sequence[tuple[Any, Returns]]]
"""For each of some unfinished states: priors indexed by move (or None), and expected returns."""


def random_playouts(states: Sequence[State], rng: Seed) -> list[tuple[None, Returns]]:
    """The usual evaluator: no opinion on the moves, and one random game."""
    return [(None, playout(state, rng)) for state in states]


class Node:
    """A position in the tree. `total` and `value` are for the player who moved into it."""

    def __init__(self, state: State, parent: "Node | None" = None, prior: float = 1.0) -> None:
        self.state, self.parent, self.prior = state, parent, prior
        self.player = None if state.is_over else state.player
        self.visits, self.total, self.value = 0, 0.0, 0.0
        self.children: dict[int, Node] = {}
        # These are filled in when the position is simulated.
        self.moves: list[int] = []  # as the game lists them, shuffled
        self.untried: list[int] = []  # those with no child yet; the next to try is last
        self.priors: dict[int, float] = {}  # by move, if the evaluator has an opinion
        self.guess: Returns = ()  # what that one simulation said

    def list_moves(self, priors: Any, rng: Generator) -> None:
        """Put the moves in the order to try them: by their priors, or else at random."""
        self.moves = moves_of(self.state)
        if priors is None or self.player == CHANCE:
            rng.shuffle(self.moves)
            self.untried = list(dict.fromkeys(self.moves) if self.player == CHANCE else self.moves)
        else:
            self.priors = as_priors(priors, self.moves)
            self.untried = sorted(self.priors, key=self.priors.__getitem__)

    def prior_of(self, move: int) -> float:
        """With no opinion to go on, every move has the same."""
        return self.priors[move] if move in self.priors else 1 / len(self.moves)

    def walk(self) -> Iterator["Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    def __repr__(self) -> str:
        return f"Node(visits={self.visits}, value={self.value:+.2f}, moves={list(self.children)})"


class InformationSet(Node):
    """The node of a game with secrets: all the positions that the same moves might lead to.

    Every simulation draws the secrets afresh, and all the draws share the node's statistics. So a
    move is judged by its mean over the secrets, and is never chosen to suit one of them. This is
    single-observer information set MCTS (Cowling, Powley and Whitehouse, 2012).
    """

    def __init__(self, state: State, parent: Node | None = None, prior: float = 1.0) -> None:
        super().__init__(state, parent, prior)
        self.observer: int = parent.observer if isinstance(parent, InformationSet) else state.player
        self.available = Counter[int]()  # by move, the visits at which it was legal
        self.results: list[Returns] = []  # of every simulation that came this way
        # Even whose turn it is may depend on a secret, so each player has a record of their own.
        self.records: dict[int | None, tuple[dict[int, Node], dict[int, float], Counter[int]]] = {}

    def enter(self, state: State, rng: Generator) -> None:
        """Stand for `state` during this simulation."""
        if self.moves:
            self.records[self.player] = self.children, self.priors, self.available
        self.state, self.guess = state, ()
        self.player = None if state.is_over else state.player
        self.moves, self.untried = [], []
        if self.player == self.observer:
            # At its later turns too, or else the path would tell it of a move made in secret.
            self.state = view(state, rng)
        if self.player in self.records:
            self.children, self.priors, self.available = self.records[self.player]
            self.moves = moves_of(self.state)
            rng.shuffle(self.moves)
            self.available.update(self.moves)
            new = [move for move in dict.fromkeys(self.moves) if move not in self.children]
            self.untried = sorted(new, key=self.prior_of)
        elif self.player is not None:  # it has yet to be simulated with this player to move
            self.children, self.priors, self.available = {}, {}, Counter()


def root_of(state: State, rng: Generator) -> Node:
    """A new tree. It is never told a true secret."""
    require_choice(state)
    return InformationSet(view(state, rng)) if has_secrets(state) else Node(state)


def select(
    node: Node, rule: Rule, unit: list[float], breadth: int, rng: Generator
) -> tuple[Node, int | None]:
    """Walk down the tree. Returns where the walk ends, and the untried move to make there.

    There is no such move if the game is over, or if the node has yet to be simulated. The root
    tries `breadth` moves once each, before the rule has a say.
    """
    secrets = type(node) is InformationSet
    if secrets:
        cast(InformationSet, node).enter(node.state, rng)
    if node.untried and len(node.children) < breadth:
        return node, node.untried[-1]
    while node.moves:
        if node.player == CHANCE:  # its moves take turns, which evens out the luck
            move = node.moves[-node.visits % len(node.moves)]
        else:
            move = favourite(node, rule, unit[node.player or 0])
        if move not in node.children:
            return node, move
        child = node.children[move]
        if secrets:
            cast(InformationSet, child).enter(node.state.play(move), rng)
        node = child
    return node, None


def favourite(node: Node, rule: Rule, unit: float) -> int:
    """The move with the highest score: one of those tried, or the next untried one."""
    visits, scores, total = node.visits, {}, 0.0
    if type(node) is InformationSet:
        # Only the moves that are legal in this draw compete, each by the chances that it has had.
        visits = 0
        for move in node.moves:
            if child := node.children.get(move):
                chances = node.available[move]
                scores[move] = rule(child.value / unit, child.visits, chances, child.prior)
                total += child.total
                visits += child.visits
    else:
        for move, child in node.children.items():
            scores[move] = rule(child.value / unit, child.visits, visits, child.prior)
            total += child.total
    if node.untried:
        # It is taken to be as good as those tried so far. Counted as a draw, it would look
        # wonderful to a player in trouble, who would then never search a defence.
        move = node.untried[-1]
        scores[move] = rule(total / (visits or 1) / unit, 0, visits, node.prior_of(move))
    return max(scores, key=scores.__getitem__)


def expand(node: Node, move: int | None, expand_all: bool = False) -> Node:
    """Add the position after `move` to the tree (or those after every move), and return it."""
    if move is None:
        return node
    for new in node.untried[::-1] if expand_all else [move]:
        node.children[new] = type(node)(node.state.play(new), node, node.prior_of(new))
        node.untried.remove(new)
    return node.children[move]


def simulate(leaves: Sequence[Node], evaluate: Evaluator, rng: Generator) -> None:
    """Give each leaf a guess: the result if its game is over, or else the evaluator's."""
    going_on = []
    for leaf in leaves:
        if leaf.player is None:
            leaf.guess = leaf.guess or result_of(leaf.state)
        else:
            going_on.append(leaf)
    if going_on:
        opinions = evaluate([leaf.state for leaf in going_on], rng)
        for leaf, (priors, returns) in zip(going_on, opinions, strict=True):
            leaf.guess = require_finite(returns)
            leaf.list_moves(priors, rng)


def backpropagate(node: Node, returns: Returns) -> None:
    """Tell each node on the path the result, as seen by the player who chose to go there."""
    secrets = type(node) is InformationSet
    while (parent := node.parent) is not None:
        node.visits += 1
        if parent.player in (0, 1):  # the dice don't care
            node.total += returns[parent.player]
            node.value = node.total / node.visits
        if secrets:
            cast(InformationSet, node).results.append(returns)
        node = parent
    node.visits += 1  # the root


def grow(
    roots: list[Node],
    simulations: int | None,
    rng: Generator,
    *,
    seconds: float | None = None,
    c: float | None = None,
    rule: Rule | None = None,
    evaluate: Evaluator = random_playouts,
    expand_all: bool = False,
    noise: float = 0.0,
    breadth: int = 0,
) -> Iterator[tuple[str, Node]]:
    """The loop. It grows several trees side by side, so that one call evaluates all their leaves.

    After each phase it pauses, to say where that ended, so that anyone may watch.
    """
    rounds = tree_budget([root.state for root in roots], simulations, seconds, expand_all, noise)
    require_constant(c, rule)
    if rule is None:
        rule = uct() if c is None else uct(c)
    yardstick = Yardstick()
    measuring = rule in (uct(), puct())  # a c that was chosen is in the game's own unit
    simulate(roots, evaluate, rng)  # not for its result: this lists the moves, with their priors
    if noise:
        for root in roots:
            add_noise(root, noise, rng)
    for _ in rounds:
        leaves = []
        for root in roots:
            node, move = select(root, rule, yardstick.unit, breadth, rng)
            yield "selection", node
            leaves.append(leaf := expand(node, move, expand_all))
            yield "expansion", leaf
        simulate(leaves, evaluate, rng)
        for leaf in leaves:
            yield "simulation", leaf
            backpropagate(leaf, leaf.guess)
            yield "backpropagation", leaf
            if measuring:
                yardstick.note(leaf.guess, leaf.player is None or evaluate is random_playouts)


def add_noise(root: Node, noise: float, rng: Generator) -> None:
    """Replace a share `noise` of the root's priors with random ones."""
    moves = root.untried
    lumps = rng.dirichlet([10 / len(moves)] * len(moves))  # most of it lands on about ten moves
    mixed = (1 - noise) * np.array([root.prior_of(move) for move in moves]) + noise * lumps
    root.priors = dict(zip(moves, mixed.tolist(), strict=True))
    root.untried.sort(key=root.priors.__getitem__)


def mcts(
    state: State,
    simulations: int | None = None,
    rng: Seed = None,
    *,
    c: float | None = None,
    rule: Rule | None = None,
    **options: Any,
) -> Decision:
    """Grow a tree from `state`, and choose the most visited move.

    It stops after `simulations` or `seconds`, whichever comes first: with neither, after 1,000
    simulations. It selects by UCT with the constant `c`, or by a `rule` of your own. Unless given,
    c is √2 for wins and losses, and in proportion for scores. `evaluate` takes the place of the
    playouts. `expand_all` adds all of a node's children at once, and `noise` is the share of the
    root's priors to replace with random ones. In a game with secrets, the values are means over
    what the mover can't see.
    """
    return mcts_many([state], simulations, rng, c=c, rule=rule, **options)[0]


def mcts_many(
    states: Sequence[State], simulations: int | None = None, rng: Seed = None, **options: Any
) -> list[Decision]:
    """`mcts` from each of `states`, side by side."""
    rng = np.random.default_rng(rng)
    roots = [root_of(state, rng) for state in states]
    for _ in grow(roots, simulations, rng, **options):
        pass
    return [decide(root, rng) for root in roots]


def decide(root: Node, rng: Generator) -> Decision:
    values = {move: child.value for move, child in root.children.items() if child.visits}
    visits = dict.fromkeys(root.state.legal_moves(), 0)
    visits |= {move: child.visits for move, child in root.children.items()}
    return Decision(most_visited(values, visits, rng), values, visits, root.priors, tree=root)


class Step(NamedTuple):
    """The moment after one phase. The tree goes on growing, so look before taking the next."""

    simulation: int  # from 1
    phase: str
    root: Node
    node: Node  # where the phase ended
    returns: Returns | None  # once they are known


def trace(
    state: State, simulations: int | None = None, rng: Seed = None, **options: Any
) -> Iterator[Step]:
    """The search that `mcts` makes with the same arguments, one phase at a time.

    >>> from mclab.games import IslandConquest
    >>> [step.phase for step in trace(IslandConquest(), 1, rng=0)]
    ['selection', 'expansion', 'simulation', 'backpropagation']
    """
    rng = np.random.default_rng(rng)
    root = root_of(state, rng)
    phases = grow([root], simulations, rng, **options)
    for done, (phase, node) in enumerate(phases):
        yield Step(done // 4 + 1, phase, root, node, node.guess if done % 4 > 1 else None)
