"""Lesson 08: a network that learns the values of Mancala moves, by playing itself.

It plays the move with the highest value, or now and then a random one (epsilon-greedy). It learns
from lambda-returns (Sutton, 1988), as TD-Gammon did (Tesauro, 1995).

For speed, many games go forward together, as a table with a row of the lesson's numbers for each.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from mclab.games import Mancala
from mclab.games._playing import require_choice
from mclab.games.mancala_rows import as_row, every_move, sides_of
from mclab.games.state import Returns
from mclab.learn._threads import one_thread
from mclab.learn.network import Array, Network
from mclab.learn.training import Adam, fit
from mclab.learn.weights import Saveable, loading
from mclab.search import Decision, mcts, uct
from mclab.search.decision import best
from mclab.workshop.arguments import Seed, as_count

STONES = 12  # a margin of this many stones is a value of 1
ONE_HOT = np.eye(16, dtype=np.float32)  # a row for each count; 15 stones or more look alike


@dataclass(frozen=True)
class Recipe:
    """How to learn. The defaults are lesson 08's first attempt.

    - `label` is what the network predicts: the final "margin" in stones, or just the "win".
    - `explore` is epsilon, the share of moves that are made at random.
    - `keep` is how many rounds of games the replay buffer holds.
    - `view` shows the network only the position after a move, one-hot, and from the side of the
      player who is then to move. Without it, the network gets the rows before and after.
    - `trust` is the lambda of the lambda-return. At 1 it learns from final results, and at 0 from
      its own next guess.
    - `hidden` gives the number of neurons in each hidden layer.
    - `games` is the number of games in a round.
    """

    label: str = "margin"
    explore: float = 0.1
    keep: int = 1
    view: bool = False
    trust: float = 1.0
    hidden: tuple[int, ...] = (64, 64)
    games: int = 256

    def __post_init__(self) -> None:
        if self.label not in ("margin", "win"):
            raise ValueError(f'label must be "margin" or "win", not {self.label!r}.')
        if not (0 <= self.explore <= 1 and 0 <= self.trust <= 1):
            raise ValueError("explore and trust must each be between 0 and 1.")
        as_count(self.keep, "keep")
        as_count(self.games, "games", most=10_000)

    def but(self, **changes: Any) -> Self:
        """A copy with new values in some of its fields, as in `recipe.but(explore=0.2)`."""
        return replace(self, **changes)


def greedy_agent(state: Mancala, rng: Seed = None) -> int:
    """Whichever move leaves the mover's store furthest ahead."""
    require_choice(state)
    leads = {}
    for move in state.legal_moves():
        sides = state.play(move).sides
        my_store = sides[state.player][-1]
        their_store = sides[1 - state.player][-1]
        leads[move] = my_store - their_store
    return best(leads, np.random.default_rng(rng))


class Turn(NamedTuple):
    """One move in each of the games that are still going on. Values are for player 0."""

    games: Array  # which games those are
    before: Array
    after: Array
    result: Array  # the label if this move ended the game, or else NaN
    best_value: Array  # the network's value for the best move, whether or not it was played
    explored: Array  # whether the move was made at random


class Examples(NamedTuple):
    """For each of many moves: the rows before and after it, and its label for player 0."""

    before: Array
    after: Array
    labels: Array


class MancalaLearner(Saveable):
    """A value network, and the replay buffer of games that it learns from.

    - `recipe` is a `Recipe`, which says how to learn.
    - `rng` is a seed or a generator, for the first weights and for all the practice.
    - `start` is the opening position, if it is not that of `Mancala()`.

    The attribute `games` counts all the games so far.
    """

    purpose = "mancala"

    def __init__(self, recipe: Recipe, rng: Seed = None, start: Mancala | None = None) -> None:
        self.recipe = recipe
        self.rng = np.random.default_rng(rng)
        self.start = start or Mancala()
        self.games = 0
        self._opening = np.array([as_row(self.start)])  # a table of one row
        n_inputs = self.inputs(self._opening, self._opening).shape[1]
        self.network = Network.random([n_inputs, *recipe.hidden, 1], self.rng)
        self.optimiser = Adam(0.003)
        self._buffer: deque[Examples] = deque(maxlen=int(recipe.keep))

    @one_thread
    def practise(self) -> dict[str, float]:
        """One round: play some games, and then train on the replay buffer. Returns the loss."""
        turns = self._play_games()
        new_examples = self._label(turns)
        self._buffer.append(new_examples)
        self.games += self.recipe.games

        # However much is remembered, a round of training is the same amount of work.
        remembered = joined(self._buffer)
        n_examples = len(new_examples.labels)
        sample = self.rng.integers(len(remembered.labels), size=n_examples)
        before = remembered.before[sample]
        after = remembered.after[sample]
        targets = remembered.labels[sample] * self._network_sign(before, after)

        x = self.inputs(before, after)
        y = targets[:, None]
        steps = n_examples // 100 + 1
        losses = fit(self.network, x, y, steps, self.rng, optimiser=self.optimiser, batch=128)
        return {"value": float(losses.mean())}

    def _play_games(self) -> list[Turn]:
        """Play a round's games side by side, until the last has ended."""
        games = np.arange(self.recipe.games)
        rows = self._opening.repeat(len(games), axis=0)
        turns = []
        while len(games) > 0:
            values, children, results = self.values(rows, self.start)
            explored = self.rng.random(len(games)) < self.recipe.explore
            # Each legal pit draws a number from 1 to 2, and each other pit from 0 to 1.
            is_legal = values > -np.inf
            lottery = self.rng.random(values.shape) + is_legal
            random_pits = lottery.argmax(axis=1)
            best_pits = values.argmax(axis=1)
            pits = np.where(explored, random_pits, best_pits)

            each_row = np.arange(len(games))
            after = children[each_row, pits]
            result = results[each_row, pits]
            best_value = values.max(axis=1) * mover_sign(rows)
            turns.append(Turn(games, rows, after, result, best_value, explored))

            goes_on = np.isnan(result)
            games = games[goes_on]
            rows = after[goes_on]
        return turns

    def _label(self, turns: list[Turn]) -> Examples:
        """Label each move with its lambda-return, working back from the end of each game."""
        later_return = np.zeros(self.recipe.games)  # in each game, from the next turn on
        examples = []
        for turn in reversed(turns):
            goes_on = np.isnan(turn.result)
            labels = np.where(goes_on, later_return[turn.games], turn.result)
            examples.append(Examples(turn.before, turn.after, labels))

            # The move before this one gets a mix of this label and the network's own guess.
            lambdas = np.full(len(labels), self.recipe.trust, dtype=float)
            if self.recipe.trust < 1:
                # What follows a random move says little about the move before it (Watkins, 1989).
                lambdas[turn.explored] = 0
            later_return[turn.games] = lambdas * labels + (1 - lambdas) * turn.best_value
        return joined(examples)

    def inputs(self, before: Array, after: Array) -> Array:
        """What the network is shown of each move, from the rows `before` and `after` it."""
        if not self.recipe.view:
            changes: Array = np.hstack([before - self._opening, after - self._opening])
            return changes / np.float32(4)
        n_rows = len(after)
        sides = sides_of(after)  # by [row, side, hole], with the player to move first
        pits = sides[..., :-1]
        one_hot_pits = ONE_HOT.take(pits, axis=0, mode="clip").reshape(n_rows, -1)
        counts = sides.reshape(n_rows, -1) / np.float32(STONES)
        return np.hstack([one_hot_pits, counts])

    def values(self, rows: Array, game: Mancala) -> tuple[Array, Array, Array]:
        """Try every move in each of `rows`, under the rules of `game`.

        Returns three arrays, each by [row, pit]: the move's value to the mover, or -inf if it is
        illegal; the row that it leads to; and player 0's label if that ends the game, or else NaN.
        """
        # Until the last lines, we work on flat lists with an entry for each legal move.
        is_legal, after, results = every_move(game, rows)
        row_of_move, _ = is_legal.nonzero()
        before = rows[row_of_move]
        if self.recipe.label == "margin":
            first_store = after[:, game.pits]
            second_store = after[:, -2]
            results = results * abs(first_store - second_store) / STONES

        outputs = self.network(self.inputs(before, after))[:, 0]
        for_player_0 = outputs * self._network_sign(before, after)
        if self.recipe.view:  # at the end of the game there is no need to guess
            for_player_0 = np.where(np.isnan(results), for_player_0, results)
        for_mover = for_player_0 * mover_sign(before)

        # By [row, pit], where each legal move is in those lists.
        place = is_legal.cumsum().reshape(is_legal.shape) - 1
        values = np.where(is_legal, for_mover[place], -np.inf)
        return values, after.take(place, axis=0), results[place]

    def _network_sign(self, before: Array, after: Array) -> Array:
        """+1 where the network speaks for player 0, and -1 where it speaks for player 1."""
        if self.recipe.view:
            return mover_sign(after)
        return mover_sign(before)

    def evaluate(self, states: Sequence[Mancala], rng: Seed = None) -> list[tuple[None, Returns]]:
        """For `mcts`: no priors, and returns that go by the value of each state's best move."""
        rows = np.array([as_row(state) for state in states])
        values, _, _ = self.values(rows, states[0])
        for_mover = np.tanh(values.max(axis=1))  # from -1 to 1, like the result of a game
        for_player_0 = for_mover * mover_sign(rows)
        return [(None, (value, -value)) for value in for_player_0.tolist()]

    def think(self, state: Mancala, simulations: int = 0, rng: Seed = None) -> Decision:
        """Look one move ahead, or with `simulations`, run UCT with the network at the leaves."""
        if not isinstance(state, Mancala) or state.pits != self.start.pits:
            raise ValueError(f"This agent plays only Mancala with {self.start.pits} pits a side.")
        if simulations:
            return mcts(state, simulations, rng, evaluate=self.evaluate, rule=uct(0.3))

        require_choice(state)
        rows = np.array([as_row(state)])
        table, _, _ = self.values(rows, state)
        by_pit = table[0]
        values = {pit: float(by_pit[pit]) for pit in state.legal_moves()}
        return Decision(int(by_pit.argmax()), values)

    @property
    def parts(self) -> dict[str, Network]:
        return {"value": self.network}

    def notes(self) -> dict[str, Any]:
        return {
            "pits": self.start.pits,
            "stones": self.start.stones,
            "learner": asdict(self.recipe),
            "games": self.games,
        }

    @classmethod
    def load(cls, path: str | Path, rng: Seed = None) -> Self:
        """The learner that was saved at `path`. `rng` is for any further practice."""
        with loading(path, cls.purpose) as (networks, notes):
            fields = dict(notes["learner"])
            fields["hidden"] = tuple(fields["hidden"])  # a file gives back a list
            start = Mancala(notes["pits"], notes["stones"])
            learner = cls(Recipe(**fields), rng, start)
            learner.games = notes["games"]
            learner.take_weights(networks)
        return learner


def mover_sign(rows: Array) -> Array:
    """+1 where it is player 0's turn, and -1 where it is player 1's."""
    turn = rows[:, -1]  # 1 or 2
    return np.asarray(3 - 2 * turn)


def joined(pieces: Sequence[Examples]) -> Examples:
    """Several tables of examples as one."""
    before = np.concatenate([piece.before for piece in pieces])
    after = np.concatenate([piece.after for piece in pieces])
    labels = np.concatenate([piece.labels for piece in pieces])
    return Examples(before, after, labels)
