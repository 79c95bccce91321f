"""A teacher's games, as rows of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Self

import numpy as np
from joblib import Parallel, delayed

from mclab.games.camel_up import LOSER, WINNER, CamelUp
from mclab.games.camel_up.rules import CAMELS
from mclab.games.state import roll_dice, view
from mclab.learn.network import Array
from mclab.search.decision import Agent
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.parallel import draws_from_a_copy, safe_jobs
from mclab.workshop.progress import progress

ACTIONS = 16
THEIR_FLAGS = [22, 23]  # the inputs that say whether the opponent has bet on a winner, and a loser
TYPICAL_TOP = np.array([16] * 5 + [1] * 5 + [4] * 5 + [3] * 5 + [1] * 4 + [50, 50, 1], np.float32)


def encode(state: CamelUp) -> list[int]:
    """27 numbers. For each camel in turn: its space, whether it has moved in this leg, the camels
    on its back, and its tiles taken. Then whether the mover and the opponent have bet on a winner
    and a loser, their coins, and whose turn it is."""
    spaces, above, me = [0] * 5, [0] * 5, state.turn
    for rank, (camel, space) in enumerate(zip(state.order, state.spaces, strict=True)):
        spaces[camel], above[camel] = space, rank - state.spaces.index(space)
    rolled = [int(camel not in state.dice_left) for camel in CAMELS]
    made = state.bets_of(me), state.bets_of(1 - me)
    flags = [int(kind in bets) for bets in made for kind in (WINNER, LOSER)]
    coins = state.coins[me], state.coins[1 - me]
    return [*spaces, *rolled, *above, *state.tiles_taken, *flags, *coins, me]


@dataclass(frozen=True, repr=False)
class Examples:
    """A row for each turn: the position `x`, and the `action` that the teacher chose."""

    x: Array
    order: Array  # the camels from the leader down, which `x` also implies
    legal: Array
    action: Array
    game: Array

    @classmethod
    def of(cls, states: Sequence[CamelUp], actions: Sequence[int], games: Sequence[int]) -> Self:
        legal = np.zeros((len(states), ACTIONS), bool)
        for row, state in zip(legal, states, strict=True):
            row.put(state.legal_moves(), True)
        x = np.array([encode(state) for state in states], np.float32)
        return cls(
            x, np.array([s.order for s in states]), legal, np.array(actions), np.array(games)
        )

    def split(self, share: float = 0.2) -> tuple[Self, Self]:
        """Rows to train on, and the last `share` of the games to test on."""
        test = self.game >= (1 - share) * (self.game.max() + 1)
        if test.all() or not test.any():
            raise ValueError(f"A share of {share} leaves no games to train on, or none to test on.")
        return self[~test], self[test]

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"{len(self):,} turns from {len(np.unique(self.game)):,} games"


def record_games(
    teacher: Agent, games: int, rng: Seed = None, slips: float = 0.0, *, n_jobs: int | None = None
) -> Examples:
    """Let `teacher` play itself. A share `slips` of its moves are replaced by random ones, which
    leads to positions that it would never reach alone. The record keeps what it meant to play.
    Every game has its own seed, so `n_jobs` does not change the result.
    """
    games = as_count(games, "games", most=100_000)
    seeds = np.random.default_rng(rng).integers(2**63, size=games).tolist()
    first_game = partial(_record, teacher, 0, seeds[0], slips)
    n_jobs = safe_jobs(n_jobs, lambda: draws_from_a_copy(first_game))
    jobs = (delayed(_record)(teacher, number, seed, slips) for number, seed in enumerate(seeds))
    records = list(progress(Parallel(n_jobs, return_as="generator")(jobs), games, "game"))
    return Examples(*(np.concatenate([vars(r)[f.name] for r in records]) for f in fields(Examples)))


def _record(teacher: Agent, number: int, seed: Seed, slips: float) -> Examples:
    rng, states, actions = np.random.default_rng(seed), [], []
    state = roll_dice(CamelUp(), rng)
    while not state.is_over:
        states.append(state)
        actions.append(teacher(view(state, rng), rng))
        move = rng.choice(state.legal_moves()) if rng.random() < slips else actions[-1]
        state = roll_dice(state.play(move), rng)
    return Examples.of(states, actions, [number] * len(states))
