"""A network that learns Camel Up by copying a teacher."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from mclab.estimate import Estimate
from mclab.games._playing import require_choice
from mclab.games.camel_up import CamelUp
from mclab.learn.camel_up.examples import ACTIONS, THEIR_FLAGS, TYPICAL_TOP, Examples
from mclab.learn.network import Array, Network, ReLU, Sigmoid
from mclab.learn.training import SGD, Adam, cross_entropy, fit, softmax, squared_error
from mclab.learn.weights import Saveable, Saved
from mclab.search import Decision
from mclab.workshop.arguments import Seed

_UNFLAGGED = np.delete(range(len(TYPICAL_TOP)), THEIR_FLAGS)


@dataclass(frozen=True)
class Recipe:
    """How to build and train a student. The defaults are lesson 07's first, hopeless, attempt."""

    spread: float | None = 10  # first weights are within ± this; None means He's rule
    scaled: bool = False  # inputs run from 0 to about 1
    relu: bool = False  # in place of sigmoids
    adam: bool = False  # in place of plain gradient descent
    balanced: bool = False  # rare actions are shown as often as common ones
    width: int = 20  # of each of the three hidden layers
    softmax: bool = False  # with cross-entropy, in place of sigmoid outputs and squared error
    blind: bool = False  # to the opponent's overall bets
    ranked: bool = False  # camels are listed from the leader down, not by colour

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


REPAIRED = Recipe(
    spread=None, scaled=True, relu=True, adam=True, width=90, softmax=True, blind=True, ranked=True
)


class Student(Saveable):
    """An agent: it plays the legal action that its network scores highest."""

    purpose = "camel_up"

    def __init__(self, recipe: Recipe, rng: Seed = None) -> None:
        self.recipe, self.losses = recipe, np.array([])
        self.network = Network.random(
            [len(TYPICAL_TOP) - recipe.blind * len(THEIR_FLAGS), *[recipe.width] * 3, ACTIONS],
            rng,
            hidden=ReLU if recipe.relu else Sigmoid,
            last=None if recipe.softmax else Sigmoid,
            spread=recipe.spread,
        )
        self.optimiser = Adam(0.005) if recipe.adam else SGD()

    def study(self, examples: Examples, steps: int, rng: Seed = None, batch: int = 128) -> Self:
        """Train some more. `losses` gains an entry for each step."""
        answers = np.eye(ACTIONS, dtype=np.float32)[examples.action]
        y = np.take_along_axis(answers, self._actions(examples), axis=1)
        rarity = y @ (1 / y.sum(axis=0, dtype=float).clip(1))
        losses = fit(
            self.network,
            self.inputs(examples),
            y,
            steps,
            rng,
            loss=cross_entropy if self.recipe.softmax else squared_error,
            optimiser=self.optimiser,
            batch=batch,
            chances=rarity / rarity.sum() if self.recipe.balanced else None,
        )
        self.losses = np.append(self.losses, losses)
        return self

    def inputs(self, examples: Examples) -> Array:
        """The rows as the network gets them."""
        x = examples.x / (TYPICAL_TOP if self.recipe.scaled else np.float32(1))
        if self.recipe.ranked:
            rows = np.arange(len(x))[:, None]
            x[:, :20] = x[rows, (examples.order[:, None] + [[0], [5], [10], [15]]).reshape(-1, 20)]
        return x.take(_UNFLAGGED, axis=1) if self.recipe.blind else x

    def scores(self, examples: Examples) -> Array:
        """The network's output for each action, with minus infinity for the illegal ones."""
        scores = self.network(self.inputs(examples))
        scores[np.arange(len(scores))[:, None], self._actions(examples)] = scores.copy()
        return np.where(examples.legal, scores, -np.inf)

    def choices(self, examples: Examples) -> Array:
        return np.asarray(self.scores(examples).argmax(axis=1))

    def agreement(self, examples: Examples, balanced: bool = False) -> Estimate:
        """The share of turns on which it does as the teacher did, or if `balanced` the mean of
        that share over the teacher's actions. The turns of one game are not independent, so the
        error bar comes from how much whole games differ."""
        _, game = np.unique(examples.game, return_inverse=True)
        _, kind = np.unique(examples.action * balanced, return_inverse=True)
        same, turns = self.choices(examples) == examples.action, np.bincount(kind)
        shares = np.bincount(kind, same) / turns
        surplus = np.bincount(game, (same - shares[kind]) / turns[kind]) / len(turns)
        return Estimate.of_mean(shares.mean() + surplus * len(surplus))

    def confusion(self, examples: Examples) -> Array:
        """How often the teacher took each action (the row) while the student took each (column)."""
        pairs = ACTIONS * examples.action + self.choices(examples)
        return np.bincount(pairs, minlength=ACTIONS**2).reshape(ACTIONS, ACTIONS)

    def think(self, state: CamelUp, rng: Seed = None) -> Decision:
        if not isinstance(state, CamelUp):
            raise ValueError(f"This agent plays CamelUp, not {type(state).__name__}.")
        require_choice(state)
        (scores,) = self.scores(Examples.of([state], [0], [0]))
        liking = (softmax(scores) if self.recipe.softmax else scores).tolist()
        return Decision(int(scores.argmax()), priors={m: liking[m] for m in state.legal_moves()})

    def __call__(self, state: CamelUp, rng: Seed = None) -> int:
        return self.think(state).move

    @property
    def parts(self) -> dict[str, Network]:
        return {"policy": self.network}

    def notes(self) -> dict[str, Any]:
        return {"student": asdict(self.recipe)}

    @classmethod
    def rebuilt(cls, saved: Saved) -> Self:
        return cls(Recipe(**saved.recipe["student"]))

    def _actions(self, examples: Examples) -> Array:
        """The action that each of the network's outputs stands for, in each row."""
        actions = np.tile(np.arange(ACTIONS), (len(examples), 1))
        if self.recipe.ranked:
            actions[:, 1:] = (examples.order[:, None] + [[1], [6], [11]]).reshape(-1, 15)
        return actions
