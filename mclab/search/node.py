"""One position in a search tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mclab.games.state import State


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """`total` and `value` are for the player who moved into this position."""

    state: State
    parent: "Node | None" = None
    prior: float = 1.0
    visits: int = 0
    total: float = 0.0
    value: float = 0.0  # total / visits
    children: dict[int, "Node"] = field(default_factory=dict)
    # The rest is filled in only when it is needed, since most nodes are never visited twice.
    evaluation: NDArray[np.floating] | None = None  # the evaluator's priors, by move
    untried: list[tuple[float, int]] | None = None  # (prior, move), the next to try last

    def walk(self) -> Iterator["Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    def __repr__(self) -> str:
        return f"Node(visits={self.visits}, value={self.value:+.2f}, moves={list(self.children)})"
