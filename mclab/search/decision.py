"""What a search gives back, and how it becomes a player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from mclab.estimate import Estimate
from mclab.games._playing import moves_of, require_choice
from mclab.games.state import State, pick
from mclab.workshop.arguments import Seed

Agent: TypeAlias = Callable[[Any, np.random.Generator], int]
"""Any function from a state and a generator to a move."""


@dataclass(frozen=True, repr=False)
class Decision:
    """The chosen `move`, and what was learned about each move. Values are for the mover."""

    move: int
    values: dict[int, float] = field(default_factory=dict)
    visits: dict[int, int] = field(default_factory=dict)
    priors: dict[int, float] = field(default_factory=dict)  # a network's first impression
    estimates: dict[int, Estimate] = field(default_factory=dict)  # where playouts are independent
    tree: Any = None  # the root Node, from `mcts`

    @property
    def policy(self) -> dict[int, float]:
        """Each move's share of the visits."""
        total = sum(self.visits.values())
        return {move: visits / total for move, visits in self.visits.items()}

    def __repr__(self) -> str:
        moves = sorted(self.values | self.priors)
        return "\n".join(self._describe(move) for move in moves)

    def _describe(self, move: int) -> str:
        marker = ">" if move == self.move else " "
        line = f"{marker} move {move!s:<3}"
        if self.priors:
            line += f" prior {self.priors[move]:4.0%}"
        if self.estimates:
            line += f" value {self.estimates[move]}"
        elif move in self.values:
            line += f" value {self.values[move]:+z.2f}"
            if self.visits:
                line += f"  visits {self.visits[move]:,}"
        return line


def best(scores: Mapping[int, Any], rng: np.random.Generator) -> int:
    """The move with the highest score. A tie is broken at random."""
    highest = max(scores.values())
    tied = [move for move, score in scores.items() if score == highest]
    return pick(tied, rng)


def most_visited(values: dict[int, float], visits: dict[int, int], rng: np.random.Generator) -> int:
    """The move that a tree search plays. Between equally visited ones, the higher value wins."""
    scores = {move: (visits[move], value) for move, value in values.items()}
    return best(scores, rng)


def random_agent(state: State, rng: np.random.Generator) -> int:
    """Any legal move."""
    require_choice(state)
    return pick(moves_of(state), rng)


class Bot:
    """An agent made of a search and its settings: `Bot(mcts, 1_000)`.

    Whatever follows `search` is passed on to it, after the state. So `Bot(mcts, 1_000, c=1)` calls
    `mcts(state, 1_000, rng=rng, c=1)`. Unlike a plain function, it can show a board what it thinks.
    """

    def __init__(self, search: Callable[..., Decision], *settings: Any, **options: Any) -> None:
        if not callable(search):
            kind = type(search).__name__
            raise ValueError(f"Bot needs a function, such as mcts or learner.think, not a {kind}.")
        self.search = search
        self.settings = settings
        self.options = options

    def think(self, state: State, rng: Seed = None) -> Decision:
        """All that the search found, where calling the bot gives only the move."""
        return self.search(state, *self.settings, rng=rng, **self.options)

    def __call__(self, state: State, rng: Seed = None) -> int:
        return self.think(state, rng).move
