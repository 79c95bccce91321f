"""Lesson 08: a network that learns what Mancala moves are worth, by playing itself.

For speed, many games go forward together, as a table with a row of the lesson's numbers for each.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from mclab.games import Mancala
from mclab.games._playing import require_choice
from mclab.games.mancala_rows import as_row, every_move, sides_of
from mclab.games.state import Returns
from mclab.learn.network import Array, Network
from mclab.learn.training import Adam, fit, one_thread
from mclab.learn.weights import Saveable, Saved
from mclab.search import Decision, mcts, uct
from mclab.search.decision import best
from mclab.workshop.arguments import Seed, as_count

STONES = 12  # a margin of this many stones is a value of 1
_ONE_HOT = np.eye(16, dtype=np.float32)  # 15 stones or more look alike


@dataclass(frozen=True)
class Recipe:
    """How to learn. The defaults are lesson 08's first attempt."""

    label: str = "margin"  # in stones, or else "win"
    explore: float = 0.1  # the share of moves made at random
    keep: int = 1  # how many batches of games to remember
    view: bool = False  # see only the next state, one-hot and from the side of the player to move
    trust: float = 1.0  # lambda: 1 learns from final results, and 0 from its own next guess
    hidden: tuple[int, ...] = (64, 64)
    games: int = 256  # in a batch

    def __post_init__(self) -> None:
        if self.label not in ("margin", "win"):
            raise ValueError(f'label must be "margin" or "win", not {self.label!r}.')
        if not (0 <= self.explore <= 1 and 0 <= self.trust <= 1):
            raise ValueError("explore and trust must each be between 0 and 1.")
        as_count(self.keep, "keep")
        as_count(self.games, "games", most=10_000)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def greedy_agent(state: Mancala, rng: Seed = None) -> int:
    """Whichever move leaves the mover's store furthest ahead."""
    require_choice(state)
    me, after = state.player, {move: state.play(move).sides for move in state.legal_moves()}
    leads = {move: sides[me][-1] - sides[1 - me][-1] for move, sides in after.items()}
    return best(leads, np.random.default_rng(rng))


class MancalaLearner(Saveable):
    """A value network, the games that it remembers, and the generator for its practice."""

    purpose = "mancala"

    def __init__(self, recipe: Recipe, rng: Seed = None, start: Mancala | None = None) -> None:
        self.recipe, self.start, self.rng = recipe, start or Mancala(), np.random.default_rng(rng)
        self._opening = as_row(self.start)[None]
        inputs = self.inputs(self._opening, self._opening).shape[1]
        self.network = Network.random([inputs, *recipe.hidden, 1], self.rng)
        self.optimiser, self.games = Adam(0.003), 0
        self._memory: deque[tuple[Array, Array, Array]] = deque(maxlen=int(recipe.keep))

    def inputs(self, before: Array, after: Array) -> Array:
        """What the network is shown of each move."""
        if not self.recipe.view:
            return np.hstack([before - self._opening, after - self._opening]) / np.float32(4)
        sides = sides_of(after)
        pits = _ONE_HOT.take(sides[..., :-1], axis=0, mode="clip").reshape(len(after), -1)
        return np.hstack([pits, sides.reshape(len(after), -1) / np.float32(STONES)])

    def values(self, rows: Array, game: Mancala) -> tuple[Array, Array, Array]:
        """By [row, pit], under the rules of `game`: the move's value to the mover (or -inf), the
        row that it leads to, and player 0's label if that ends the game (or NaN)."""
        legal, after, results = every_move(game, rows)
        before = rows[legal.nonzero()[0]]
        if self.recipe.label == "margin":
            results = results * abs(after[:, game.pits] - after[:, -2]) / STONES
        guesses = self.network(self.inputs(before, after))[:, 0] * self._side(before, after)
        if self.recipe.view:  # at the end of the game there is no need to guess
            guesses = np.where(np.isnan(results), guesses, results)
        place = legal.cumsum().reshape(legal.shape) - 1  # of each legal move, in those lists
        values = np.where(legal, (guesses * _sign(before))[place], -np.inf)
        return values, after.take(place, axis=0), results[place]

    @one_thread
    def practise(self) -> dict[str, float]:
        """Play a batch of games, then learn from those remembered. Returns the loss."""
        self._memory.append(self._self_play())
        self.games += self.recipe.games
        before, after, labels = map(np.concatenate, zip(*self._memory, strict=True))
        # However much is remembered, a round of training is the same amount of work.
        some = self.rng.integers(len(labels), size=len(self._memory[-1][2]))
        before, after, labels = before[some], after[some], labels[some]
        x, y = self.inputs(before, after), (labels * self._side(before, after))[:, None]
        steps = len(x) // 100 + 1
        losses = fit(self.network, x, y, steps, self.rng, optimiser=self.optimiser, batch=128)
        return {"value": float(losses.mean())}

    def _self_play(self) -> tuple[Array, Array, Array]:
        """Each move's row before and after, and its label from player 0's side."""
        games = np.arange(self.recipe.games)
        rows, turns = self._opening.repeat(len(games), axis=0), []
        while len(games):
            values, children, results = self.values(rows, self.start)
            stray = self.rng.random(len(games)) < self.recipe.explore
            lottery = self.rng.random(values.shape) + (values > -np.inf)
            chosen = np.arange(len(games)), np.where(stray[:, None], lottery, values).argmax(1)
            after, result = children[chosen], results[chosen]
            turns.append((games, rows, after, result, values.max(axis=1) * _sign(rows), stray))
            games, rows = games[np.isnan(result)], after[np.isnan(result)]

        later, moves, trust = np.zeros(self.recipe.games), [], self.recipe.trust
        for games, before, after, result, guess, stray in reversed(turns):
            label = np.where(np.isnan(result), later[games], result)
            moves.append((before, after, label))
            # What follows a random move says little about the move before it.
            weight = trust if trust == 1 else trust * ~stray
            later[games] = weight * label + (1 - weight) * guess
        before, after, label = map(np.concatenate, zip(*moves, strict=True))
        return before, after, label

    def _side(self, before: Array, after: Array) -> Array:
        """+1 where the network speaks for player 0, and -1 where it speaks for player 1."""
        return _sign(after if self.recipe.view else before)

    def evaluate(self, states: Sequence[Mancala], rng: Seed = None) -> list[tuple[None, Returns]]:
        """For `mcts`: a position is worth as much as its best move."""
        rows = np.array([as_row(state) for state in states])
        worth = np.tanh(self.values(rows, states[0])[0].max(axis=1)) * _sign(rows)
        return [(None, (value, -value)) for value in worth.tolist()]

    def think(self, state: Mancala, simulations: int = 0, rng: Seed = None) -> Decision:
        """Look one move ahead, or with `simulations`, run UCT with the network at the leaves."""
        if not isinstance(state, Mancala) or state.pits != self.start.pits:
            raise ValueError(f"This agent plays only Mancala with {self.start.pits} pits a side.")
        if simulations:
            return mcts(state, simulations, rng, evaluate=self.evaluate, rule=uct(0.3))
        (values,) = self.values(as_row(require_choice(state))[None], state)[0]
        return Decision(int(values.argmax()), {m: float(values[m]) for m in state.legal_moves()})

    @property
    def parts(self) -> dict[str, Network]:
        return {"value": self.network}

    def notes(self) -> dict[str, Any]:
        board = {"pits": self.start.pits, "stones": self.start.stones}
        return board | {"learner": asdict(self.recipe), "games": self.games}

    @classmethod
    def rebuilt(cls, saved: Saved, rng: Seed = None) -> Self:
        notes = saved.recipe
        recipe = Recipe(**notes["learner"]).but(hidden=tuple(notes["learner"]["hidden"]))
        learner = cls(recipe, rng, Mancala(notes["pits"], notes["stones"]))
        learner.games = notes["games"]
        return learner


def _sign(rows: Array) -> Array:
    """+1 where it is player 0's turn, and -1 where it is player 1's."""
    return np.asarray(3 - 2 * rows[:, -1])
