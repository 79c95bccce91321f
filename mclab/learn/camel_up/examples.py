"""A teacher's games, as rows of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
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
# About how large each of the 27 inputs gets, in the order of `encode`.
TYPICAL_TOP = np.array([16] * 5 + [1] * 5 + [4] * 5 + [3] * 5 + [1] * 4 + [50, 50, 1], np.float32)


def encode(state: CamelUp) -> list[int]:
    """A position as 27 numbers.

    First come four groups of five, with a number for each camel: its space, whether it has moved in
    this leg, the camels on its back, and its tiles taken. Then whether the mover and the opponent
    have bet on a winner and a loser, their coins, and whose turn it is.
    """
    spaces = [0] * 5
    on_its_back = [0] * 5
    for rank, camel in enumerate(state.order):
        space = state.spaces[rank]
        rank_of_top_camel = state.spaces.index(space)
        spaces[camel] = space
        on_its_back[camel] = rank - rank_of_top_camel
    has_moved = [int(camel not in state.dice_left) for camel in CAMELS]

    mover = state.turn
    opponent = 1 - mover
    has_bet = []
    for player in (mover, opponent):
        bets = state.bets_of(player)
        has_bet.append(int(WINNER in bets))
        has_bet.append(int(LOSER in bets))
    coins = [state.coins[mover], state.coins[opponent]]
    return [*spaces, *has_moved, *on_its_back, *state.tiles_taken, *has_bet, *coins, mover]


@dataclass(frozen=True, repr=False)
class Examples:
    """A row for each turn: the position `x`, and the `action` that the teacher chose."""

    x: Array
    order: Array  # the camels from the leader down, which `x` also implies
    legal: Array  # by [turn, action]
    action: Array
    game: Array  # the number of the game that the turn came from

    @classmethod
    def of(cls, states: Sequence[CamelUp], actions: Sequence[int], games: Sequence[int]) -> Self:
        """The examples for some `states`, with the action taken in each, and its game's number."""
        x = np.array([encode(state) for state in states], np.float32)
        order = np.array([state.order for state in states])
        legal = np.zeros((len(states), ACTIONS), bool)
        for row, state in zip(legal, states, strict=True):
            row.put(state.legal_moves(), True)
        return cls(x, order, legal, np.array(actions), np.array(games))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        """Several tables of examples as one."""
        x = np.concatenate([piece.x for piece in pieces])
        order = np.concatenate([piece.order for piece in pieces])
        legal = np.concatenate([piece.legal for piece in pieces])
        action = np.concatenate([piece.action for piece in pieces])
        game = np.concatenate([piece.game for piece in pieces])
        return cls(x, order, legal, action, game)

    def split(self, share: float = 0.2) -> tuple[Self, Self]:
        """Rows to train on, and the last `share` of the games to test on."""
        n_games = self.game.max() + 1
        is_test = self.game >= (1 - share) * n_games
        if is_test.all() or not is_test.any():
            raise ValueError(f"A share of {share} leaves no games to train on, or none to test on.")
        return self[~is_test], self[is_test]

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(
            self.x[rows], self.order[rows], self.legal[rows], self.action[rows], self.game[rows]
        )

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"{len(self):,} turns from {len(np.unique(self.game)):,} games"


def record_games(
    teacher: Agent, games: int, rng: Seed = None, slips: float = 0.0, *, n_jobs: int | None = None
) -> Examples:
    """Let `teacher` play itself for so many `games`, and record every turn.

    A share `slips` of its moves are replaced by random ones, which leads to positions that it would
    never reach alone. The record keeps what it meant to play.

    `n_jobs` is the number of processes. Every game gets its own seed from `rng`, so that does not
    change the result.
    """
    games = as_count(games, "games", most=100_000)
    rng = np.random.default_rng(rng)
    seeds = rng.integers(2**63, size=games).tolist()
    first_game = partial(_record_game, teacher, 0, seeds[0], slips)
    n_jobs = safe_jobs(n_jobs, lambda: draws_from_a_copy(first_game))

    record_later = delayed(_record_game)
    jobs = (record_later(teacher, number, seed, slips) for number, seed in enumerate(seeds))
    finished = Parallel(n_jobs, return_as="generator")(jobs)
    records = list(progress(finished, games, "game"))
    return Examples.joined(records)


def _record_game(teacher: Agent, number: int, seed: Seed, slips: float) -> Examples:
    rng = np.random.default_rng(seed)
    states = []
    actions = []
    state = roll_dice(CamelUp(), rng)
    while not state.is_over:
        action = teacher(view(state, rng), rng)
        states.append(state)
        actions.append(action)
        move = action
        if rng.random() < slips:
            move = rng.choice(state.legal_moves())
        state = roll_dice(state.play(move), rng)
    return Examples.of(states, actions, [number] * len(states))
