"""Monte Carlo tree search (Coulom, 2006; Kocsis and Szepesvári, 2006).

The tree has a `Node` for each position that the search has met. One simulation has four phases:

1. `select` walks down from the root, by the moves that look most promising. A move is promising
   if it has done well, or if it has seldom been tried. `selection.py` has the formulas.
2. `expand` adds a node for one new move.
3. `simulate` guesses the result from that node, usually by finishing the game at random.
4. `backpropagate` adds that result to every node on the way back to the root.

`grow` is the loop that repeats them. `mcts`, in `tree_search.py`, runs that loop and then plays
the root's most visited move.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from numpy.random import Generator

from mclab.games._playing import moves_of, result_of
from mclab.games.state import CHANCE, Returns, State
from mclab.search._guards import require_finite
from mclab.search.flat import playout
from mclab.search.priors import legal_priors, with_noise
from mclab.search.scale import ReturnScale
from mclab.search.selection import Rule

Evaluator: TypeAlias = Callable[[Sequence[Any], Generator], Sequence[tuple[Any, Returns]]]
"""For each of some unfinished states: priors indexed by move (or None), and expected returns."""


def random_playouts(states: Sequence[State], rng: Generator) -> list[tuple[None, Returns]]:
    """The usual evaluator: it has no priors, and finishes each game once at random."""
    return [(None, playout(state, rng)) for state in states]


@dataclass(frozen=True)
class Settings:
    """How to search. `help(mcts)` says more about each."""

    rule: Rule  # scores a move during selection, as UCT does
    scale_values: bool  # whether the rule needs the values scaled to the range of -1 to 1
    evaluate: Evaluator  # guesses the result of an unfinished game
    expand_all: bool  # whether an expansion adds all of a node's children, or just one
    noise: float  # the share of the root's priors to replace with Dirichlet noise
    breadth: int  # how many moves the root tries once each, before the rule has a say


class Node:
    """A position in the tree.

    Its `total` and `value` are for the player who moved into it, since that is who must judge the
    move. Nothing is ever negated, so the players need not take turns.
    """

    def __init__(self, state: State, parent: "Node | None" = None, prior: float = 1.0) -> None:
        self.state = state
        self.player = None if state.is_over else state.player  # who moves next: 0, 1 or CHANCE
        self.parent = parent
        self.prior = prior  # of the move that led here
        self.children: dict[int, Node] = {}  # by move

        self.visits = 0  # how many simulations came this way
        self.total = 0.0  # the sum of their results
        self.value = 0.0  # total / visits

        # These stay empty until `simulate` has been called on this node.
        self.guess: Returns = ()  # the result that it found, with a number for each player
        self.moves: list[int] = []  # the legal moves; a finished game has none
        self.untried: list[int] = []  # those with no child yet; the next to try is last
        self.priors: dict[int, float] = {}  # by move, if the evaluator gave any

    def list_moves(self, priors: Any, rng: Generator) -> None:
        """Put the moves in the order to try them: by their priors, or else at random."""
        self.moves = moves_of(self.state)
        if self.player == CHANCE:
            rng.shuffle(self.moves)
            self.untried = list(dict.fromkeys(self.moves))  # a roll listed twice gets one child
        elif priors is None:
            rng.shuffle(self.moves)
            self.untried = list(self.moves)
        else:
            self.priors = legal_priors(priors, self.moves)
            self.untried = sorted(self.priors, key=self.prior_of)

    def prior_of(self, move: int) -> float:
        """If the evaluator gave no priors, every move has the same."""
        if move in self.priors:
            return self.priors[move]
        return 1 / len(self.moves)

    def add_child(self, move: int) -> None:
        next_state = self.state.play(move)
        node_class = type(self)  # so that a subclass has children of its own kind
        self.children[move] = node_class(next_state, self, self.prior_of(move))
        self.untried.remove(move)

    def walk(self) -> Iterator["Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    def __repr__(self) -> str:
        return f"Node(visits={self.visits}, value={self.value:+.2f}, moves={list(self.children)})"

    # The phases use a node through these five small methods. A game with secrets needs other
    # versions of them, which are in information_set.py. You can leave that file for later.

    def start_simulation(self, rng: Generator) -> None:
        """Called on the root before each walk. An ordinary node has nothing to prepare."""

    def descend(self, move: int, rng: Generator) -> "Node":
        """The child that a tried move leads to."""
        return self.children[move]

    def score_children(self, rule: Rule, unit: float) -> dict[int, float]:
        """The rule's score for each tried move, with the values measured in `unit`."""
        scores = {}
        for move, child in self.children.items():
            scores[move] = rule(child.value / unit, child.visits, self.visits, child.prior)
        return scores

    def total_and_visits(self) -> tuple[float, int]:
        """The sum of the results for the player who moves here, and this node's visits."""
        total = 0.0
        for child in self.children.values():
            total += child.total
        return total, self.visits

    def count_visit(self, returns: Returns) -> None:
        """Count a simulation that came this way, and ended with `returns`."""
        self.visits += 1


def select(
    root: Node, settings: Settings, units: list[float], rng: Generator
) -> tuple[Node, int | None]:
    """Phase 1. Walk down until the chosen move has no child yet. Returns that node and move.

    The move is None if the walk ends at a node with no moves listed. Either its game is over, or
    `expand_all` added it and it has yet to be simulated.
    """
    root.start_simulation(rng)
    if root.untried and len(root.children) < settings.breadth:
        return root, root.untried[-1]

    node = root
    while node.player is not None and node.moves:
        if node.player == CHANCE:
            # Nobody chooses a roll. The shuffled rolls take turns, so each gets its fair share.
            # The minus sign goes through the list from its end, as for untried moves.
            move = node.moves[-node.visits % len(node.moves)]
        else:
            move = most_promising_move(node, settings.rule, units[node.player])
        if move not in node.children:
            return node, move
        node = node.descend(move, rng)
    return node, None


def most_promising_move(node: Node, rule: Rule, unit: float) -> int:
    """The move that the rule scores highest: one of those tried, or the next untried one."""
    scores = node.score_children(rule, unit)
    if node.untried:
        # An untried move has no value yet, so we take it to be as good as those tried so far.
        # Counted as a draw, it would look wonderful to a player in trouble, who would then keep
        # trying new moves, and never search a defence.
        move = node.untried[-1]
        # The visits include the one that made this node, which pulls the value a little to 0.
        total, visits = node.total_and_visits()
        value = total / visits if visits else 0.0
        scores[move] = rule(value / unit, 0, visits, node.prior_of(move))
    return max(scores, key=scores.__getitem__)  # the key whose score is highest


def expand(node: Node, move: int | None, expand_all: bool) -> Node:
    """Phase 2. Add the position after `move` to the tree. Returns the leaf to simulate."""
    if move is None:
        return node
    if expand_all:
        while node.untried:
            node.add_child(node.untried[-1])
    else:
        node.add_child(move)
    return node.children[move]


def simulate(leaves: Sequence[Node], evaluate: Evaluator, rng: Generator) -> None:
    """Phase 3. Give each leaf a `guess`: the result if its game is over, or else the evaluator's.

    An unfinished leaf also gets its list of moves, so that a later walk can go on from it.
    """
    unfinished = []
    for leaf in leaves:
        if leaf.player is not None:
            unfinished.append(leaf)
        elif not leaf.guess:  # the game is over, and this is the first visit
            leaf.guess = result_of(leaf.state)
    if not unfinished:
        return

    states = [leaf.state for leaf in unfinished]
    evaluations = evaluate(states, rng)
    for leaf, (priors, returns) in zip(unfinished, evaluations, strict=True):
        leaf.guess = require_finite(returns)
        leaf.list_moves(priors, rng)


def backpropagate(leaf: Node, returns: Returns) -> None:
    """Phase 4. Tell each node on the path the result, as seen by the player who moved into it."""
    node = leaf
    while node.parent is not None:
        node.count_visit(returns)
        mover = node.parent.player
        if mover in (0, 1):  # and not CHANCE, which has no result of its own
            node.total += returns[mover]
            node.value = node.total / node.visits
        node = node.parent
    node.visits += 1  # nobody moved into the root, so it has no value


def grow(
    roots: list[Node], budget: Iterable[int], settings: Settings, rng: Generator
) -> Iterator[tuple[str, Node]]:
    """The loop. For each item of `budget`, it makes one simulation in each tree.

    The budget is a range of numbers, or something that yields numbers until time is up.
    `mcts` has only one tree. Self-play grows many side by side, because a network evaluates many
    leaves in one call far faster than one by one.

    After each phase, `yield` hands out its name and the node where it ended. `trace` shows these,
    and `mcts` ignores them.
    """
    simulate(roots, settings.evaluate, rng)  # not for its guess: this lists the roots' moves
    if settings.noise > 0:
        for root in roots:
            add_noise(root, settings.noise, rng)
    scale = ReturnScale()  # each player's unit is 1, unless the game turns out to have scores

    for _ in budget:
        leaves = []
        for root in roots:
            node, move = select(root, settings, scale.units, rng)
            yield "selection", node
            leaf = expand(node, move, settings.expand_all)
            yield "expansion", leaf
            leaves.append(leaf)

        simulate(leaves, settings.evaluate, rng)
        for leaf in leaves:
            yield "simulation", leaf
            backpropagate(leaf, leaf.guess)
            yield "backpropagation", leaf
            if settings.scale_values:
                is_real_result = leaf.player is None or settings.evaluate is random_playouts
                scale.update(leaf.guess, is_real_result)


def add_noise(root: Node, share: float, rng: Generator) -> None:
    """Mix Dirichlet noise into a root's priors, and put its moves in their new order."""
    priors = {move: root.prior_of(move) for move in root.untried}
    root.priors = with_noise(priors, share, rng)
    root.untried.sort(key=root.prior_of)
