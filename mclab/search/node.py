"""One position in a search tree."""

from collections.abc import Iterator
from typing import Any

from mclab.games.state import State


class Node:
    """`total` and `value` are for the player who moved into this position."""

    def __init__(self, state: State, parent: "Node | None" = None, prior: float = 1.0) -> None:
        self.state, self.parent, self.prior = state, parent, prior
        self.player = None if state.is_over else state.player
        self.visits = 0
        self.total = self.value = 0.0  # the value is total / visits
        self.onward = 0.0  # the sum of its children's totals
        self.children: dict[int, Node] = {}
        # The rest is filled in only when it is needed, since many nodes are never visited twice.
        self.evaluation: Any = None  # the evaluator's priors, by move
        self.untried: list[int] | None = None  # the next to try is last
        self.priors: Any = None  # of the untried moves, in the same order

    def walk(self) -> Iterator["Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    def __repr__(self) -> str:
        return f"Node(visits={self.visits}, value={self.value:+.2f}, moves={list(self.children)})"
