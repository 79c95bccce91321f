"""A network that learns Camel Up by copying a teacher.

This is imitation learning, or behavioural cloning, as in ALVINN (Pomerleau, 1989).
"""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from mclab.estimate import Estimate
from mclab.games._playing import require_choice
from mclab.games.camel_up import LOSER, TILE, WINNER, CamelUp
from mclab.learn.camel_up.examples import ACTIONS, THEIR_FLAGS, TYPICAL_TOP, Examples
from mclab.learn.network import Array, Network, ReLU, Sigmoid
from mclab.learn.training import SGD, Adam, cross_entropy, fit, softmax, squared_error
from mclab.learn.weights import Saveable, loading
from mclab.search import Decision
from mclab.workshop.arguments import Seed


@dataclass(frozen=True)
class Recipe:
    """How to build and train a student. The defaults are lesson 07's first, hopeless, attempt.

    - `spread` makes the first weights uniform within ±`spread`. None means He's rule.
    - `scaled` makes each input run from 0 to about 1.
    - `relu` uses ReLU as the activation, in place of the sigmoid.
    - `adam` uses Adam as the optimiser, in place of plain gradient descent.
    - `balanced` shows rare actions as often as common ones, which is called oversampling.
    - `width` is the number of neurons in each of the three hidden layers.
    - `softmax` uses softmax and cross-entropy, in place of sigmoid outputs and squared error.
    - `blind` hides the inputs that say whether the opponent has bet on the race.
    - `ranked` lists the camels from the leader down, and not by colour.
    """

    spread: float | None = 10
    scaled: bool = False
    relu: bool = False
    adam: bool = False
    balanced: bool = False
    width: int = 20
    softmax: bool = False
    blind: bool = False
    ranked: bool = False

    def but(self, **changes: Any) -> Self:
        """A copy with new values in some of its fields, as in `recipe.but(width=90)`."""
        return replace(self, **changes)


REPAIRED = Recipe(
    spread=None, scaled=True, relu=True, adam=True, width=90, softmax=True, blind=True, ranked=True
)


class Student(Saveable):
    """An agent: it plays the legal action that its network scores highest.

    `recipe` says how to build and train it. `rng` is a seed or a generator, for the first weights.
    """

    purpose = "camel_up"

    def __init__(self, recipe: Recipe, rng: Seed = None) -> None:
        self.recipe = recipe
        self.losses = np.array([])
        n_inputs = len(TYPICAL_TOP)
        if recipe.blind:
            n_inputs -= len(THEIR_FLAGS)
        sizes = [n_inputs, recipe.width, recipe.width, recipe.width, ACTIONS]
        hidden = ReLU if recipe.relu else Sigmoid
        last = None if recipe.softmax else Sigmoid
        self.network = Network.random(sizes, rng, hidden=hidden, last=last, spread=recipe.spread)
        self.optimiser = Adam(0.005) if recipe.adam else SGD()

    def study(self, examples: Examples, steps: int, rng: Seed = None, batch: int = 128) -> Self:
        """Train for `steps` more steps, each on `batch` of the `examples`, which `rng` draws.

        The attribute `losses` gains an entry for each step.
        """
        # The target is one-hot: 1 for the output that stands for the teacher's action.
        is_teachers = self._actions(examples) == examples.action[:, None]
        targets = is_teachers.astype(np.float32)

        chances = None
        if self.recipe.balanced:
            times_chosen = targets.sum(axis=0, dtype=float)
            rarity_of_output = 1 / times_chosen.clip(min=1)
            rarity_of_row = targets @ rarity_of_output
            chances = rarity_of_row / rarity_of_row.sum()

        loss = cross_entropy if self.recipe.softmax else squared_error
        losses = fit(
            self.network,
            self.inputs(examples),
            targets,
            steps,
            rng,
            loss=loss,
            optimiser=self.optimiser,
            batch=batch,
            chances=chances,
        )
        self.losses = np.append(self.losses, losses)
        return self

    def inputs(self, examples: Examples) -> Array:
        """The rows as the network gets them."""
        divisors = TYPICAL_TOP if self.recipe.scaled else np.float32(1)
        x = examples.x / divisors
        if self.recipe.ranked:
            for first in (0, 5, 10, 15):  # these four groups have a number for each camel
                by_colour = x[:, first : first + 5]
                by_rank = np.take_along_axis(by_colour, examples.order, axis=1)
                x[:, first : first + 5] = by_rank
        if self.recipe.blind:
            visible = np.delete(np.arange(len(TYPICAL_TOP)), THEIR_FLAGS)
            x = x.take(visible, axis=1)
        return x

    def scores(self, examples: Examples) -> Array:
        """The network's output for each action, with minus infinity for the illegal ones."""
        outputs = self.network(self.inputs(examples))
        scores = np.empty_like(outputs)
        np.put_along_axis(scores, self._actions(examples), outputs, axis=1)
        return np.where(examples.legal, scores, -np.inf)

    def choices(self, examples: Examples) -> Array:
        """The action that it would take in each row."""
        return np.asarray(self.scores(examples).argmax(axis=1))

    def agreement(self, examples: Examples, balanced: bool = False) -> Estimate:
        """The share of turns on which it does as the teacher did: its accuracy.

        If `balanced`, that share is found for each of the teacher's actions, and we take the mean.
        The turns of one game are not independent, so the error bar comes from how much whole games
        differ. This is called a clustered standard error.
        """
        agrees = self.choices(examples) == examples.action
        _, game = np.unique(examples.game, return_inverse=True)  # numbered from 0, with no gaps
        if balanced:
            _, group = np.unique(examples.action, return_inverse=True)
        else:
            group = np.zeros(len(examples), int)  # all the turns are one group
        group_sizes = np.bincount(group)
        shares = np.bincount(group, weights=agrees) / group_sizes
        if np.all((shares == 0) | (shares == 1)):
            return _with_no_spread(shares, group, game)

        # How far each turn, and then each game, pulls the mean of the shares up or down.
        turn_influence = (agrees - shares[group]) / group_sizes[group]
        game_influence = np.bincount(game, weights=turn_influence) / len(shares)
        # These have the agreement as their mean, and are independent of each other.
        one_for_each_game = shares.mean() + game_influence * len(game_influence)
        return Estimate.of_mean(one_for_each_game)

    def confusion(self, examples: Examples) -> Array:
        """How often the teacher took each action (the row) while the student took each (column)."""
        cells = ACTIONS * examples.action + self.choices(examples)  # numbered row by row
        counts = np.bincount(cells, minlength=ACTIONS**2)
        return counts.reshape(ACTIONS, ACTIONS)

    def think(self, state: CamelUp, rng: Seed = None) -> Decision:
        """Its move, and how much it likes each legal one. It draws nothing from `rng`."""
        if not isinstance(state, CamelUp):
            raise ValueError(f"This agent plays CamelUp, not {type(state).__name__}.")
        require_choice(state)
        one_row = Examples.of([state], actions=[0], games=[0])  # only the state matters
        scores = self.scores(one_row)[0]
        probabilities = softmax(scores) if self.recipe.softmax else scores
        priors = {move: float(probabilities[move]) for move in state.legal_moves()}
        return Decision(int(scores.argmax()), priors=priors)

    def __call__(self, state: CamelUp, rng: Seed = None) -> int:
        return self.think(state).move

    @property
    def parts(self) -> dict[str, Network]:
        return {"policy": self.network}

    def notes(self) -> dict[str, Any]:
        return {"student": asdict(self.recipe)}

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """The student that was saved at `path`."""
        with loading(path, cls.purpose) as (networks, notes):
            student = cls(Recipe(**notes["student"]))
            student.take_weights(networks)
        return student

    def _actions(self, examples: Examples) -> Array:
        """The action that each of the network's outputs stands for, in each row."""
        actions = np.tile(np.arange(ACTIONS), (len(examples), 1))
        if self.recipe.ranked:
            for first in (TILE, WINNER, LOSER):  # each of these has an action for each camel
                actions[:, first : first + 5] = first + examples.order
        return actions


def _with_no_spread(shares: Array, group: Array, game: Array) -> Estimate:
    """The mean of shares that are each 0 or 1, as for a student that always rolls.

    No game differs from another, so there is no spread to measure. Each share gets Wilson's
    interval for the games in which its group turns up, and we take the mean of their ends.
    """
    lows, highs = [], []
    for number, share in enumerate(shares):
        games = len(np.unique(game[group == number]))
        found = Estimate.of_proportion(round(share * games), games)
        lows.append(found.low)
        highs.append(found.high)
    all_games = len(np.unique(game))
    low, high = float(np.mean(lows)), float(np.mean(highs))
    return Estimate(value=float(shares.mean()), stderr=0.0, low=low, high=high, n=all_games)
