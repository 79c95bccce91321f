"""Tree search in a game with secrets. Read `tree.py` first.

A node now stands for an information set: all the positions that the same moves might lead to.
Every simulation draws the secrets afresh, and all the draws share the node's statistics. So a move
is judged by its mean over the secrets, and is never chosen to suit one of them. This is
single-observer information set MCTS (Cowling, Powley and Whitehouse, 2012).
"""

from collections import Counter
from typing import Any, NamedTuple

from numpy.random import Generator

from mclab.games._playing import moves_of
from mclab.games.state import Returns, State, view
from mclab.search.selection import Rule
from mclab.search.tree import Node


class Record(NamedTuple):
    """What a node has learned about the moves of one player."""

    children: dict[int, Any]
    priors: dict[int, float]
    available: Counter[int]


class InformationSet(Node):
    """The node of a game with secrets."""

    def __init__(self, state: State, parent: Any = None, prior: float = 1.0) -> None:
        super().__init__(state, parent, prior)
        # The observer is the player for whom we search.
        self.observer: int = state.player if parent is None else parent.observer
        self.available: Counter[int] = Counter()  # by move, the visits at which it was legal
        self.results: list[Returns] = []  # of every simulation that came this way
        # Even whose turn it is may depend on a secret, so each player has a record of their own.
        self.records: dict[int | None, Record] = {}

    def start_simulation(self, rng: Generator) -> None:
        """Draw new secrets at the root."""
        self.enter(self.state, rng)

    def descend(self, move: int, rng: Generator) -> Any:
        """The child, standing for the position that `move` leads to with this draw's secrets."""
        child: Any = self.children[move]
        child.enter(self.state.play(move), rng)
        return child

    def score_children(self, rule: Rule, unit: float) -> dict[int, float]:
        """Only the moves that are legal in this draw compete.

        A move that is seldom legal has few visits, though it was not neglected. So in place of the
        parent's visits, the rule is told how often the move was available.
        """
        scores = {}
        for move in self.moves:
            if move in self.children:
                child = self.children[move]
                available = self.available[move]
                scores[move] = rule(child.value / unit, child.visits, available, child.prior)
        return scores

    def total_and_visits(self) -> tuple[float, int]:
        """Those of the moves that are legal in this draw."""
        total = 0.0
        visits = 0
        for move in self.moves:
            if move in self.children:
                total += self.children[move].total
                visits += self.children[move].visits
        return total, visits

    def count_visit(self, returns: Returns) -> None:
        """Keep the result too, since self-play learns from the mean for every player."""
        self.visits += 1
        self.results.append(returns)

    def enter(self, state: State, rng: Generator) -> None:
        """Stand for `state` during this simulation."""
        if self.moves:  # put away the record of the player who moved here last time
            self.records[self.player] = Record(self.children, self.priors, self.available)

        self.state = state
        self.player = None if state.is_over else state.player
        self.guess = ()
        self.moves = []
        self.untried = []
        if self.player == self.observer:
            # We redraw at its later turns too, or the path would tell it of a move made in secret.
            self.state = view(state, rng)

        if self.player in self.records:
            self.children, self.priors, self.available = self.records[self.player]
            self._list_moves_again(rng)
        elif self.player is not None:  # it has yet to be simulated with this player to move
            self.children = {}
            self.priors = {}
            self.available = Counter()

    def _list_moves_again(self, rng: Generator) -> None:
        """With other secrets, other moves may be legal."""
        self.moves = moves_of(self.state)
        rng.shuffle(self.moves)
        self.available.update(self.moves)
        distinct_moves = dict.fromkeys(self.moves)
        untried = [move for move in distinct_moves if move not in self.children]
        self.untried = sorted(untried, key=self.prior_of)
