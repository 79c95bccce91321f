"""Minimax: the value of each move when every player is perfect.

With dice, this is called expectiminimax (Michie, 1966).
"""

from collections.abc import Callable
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from mclab.games._playing import moves_of, require_choice, require_hashable, result_of
from mclab.games.state import CHANCE, Returns, State, opponents_return
from mclab.search._guards import TooLarge, require_no_secrets
from mclab.search.decision import Decision, best
from mclab.search.pruning import alpha_beta
from mclab.workshop.arguments import Seed


class Outcome(NamedTuple):
    """What to expect from a position: the returns, and the number of moves until the end."""

    returns: Returns
    length: float

    def preference(self, player: int) -> tuple[float, float, float]:
        """How much `player` likes this outcome. Python compares such tuples from the left.

        A player wants a high score, and then a low one for the other. After that, one who is ahead
        wants a short game, and one who is behind wants a long one.
        """
        mine = self.returns[player]
        theirs = opponents_return(self.returns, player)
        if mine > theirs:
            return mine, -theirs, -self.length
        if mine < theirs:
            return mine, -theirs, self.length
        return mine, -theirs, 0


def solve(state: State, table: dict[State, Outcome], max_positions: int) -> Outcome:
    """Each player takes the move that they like best, and chance takes the mean of them all.

    `table` is a transposition table: a position that is reached in several ways is solved once.
    """
    if state.is_over:
        return Outcome(result_of(state), 0)
    if state in table:
        return table[state]
    if len(table) >= max_positions:
        raise TooLarge(max_positions)

    outcomes = []
    for move in moves_of(state):  # a comprehension would halve the depth that Python allows
        outcomes.append(solve(state.play(move), table, max_positions))
    player = state.player
    if player == CHANCE:
        expected = mean_outcome(outcomes)
    else:
        expected = max(outcomes, key=lambda outcome: outcome.preference(player))
    outcome = Outcome(expected.returns, expected.length + 1)
    table[state] = outcome
    return outcome


def mean_outcome(outcomes: list[Outcome]) -> Outcome:
    """What to expect, if these are all equally likely."""
    n = len(outcomes)
    players = len(outcomes[0].returns)
    means = []
    for player in range(players):
        total = fsum([outcome.returns[player] for outcome in outcomes])
        means.append(total / n)
    total_length = fsum([outcome.length for outcome in outcomes])
    return Outcome(tuple(means), total_length / n)


def minimax(
    state: State,
    rng: Seed = 0,
    score: Callable[[Any], float] | None = None,
    max_positions: int = 1_000_000,
) -> Decision:
    """Search every line to its end: for small games and endgames.

    Among moves of equal value it wins soonest, or loses latest, and `rng` breaks any tie that is
    left. `score` replaces the returns: it gives what player 0 gains, and player 1 loses, in a
    finished game. With that, or for a game marked `win_draw_loss`, most lines can be skipped.

    It gives up once it has met `max_positions` different positions. It refuses a position from
    which anyone may have to move without seeing everything.

    >>> from mclab.games import IslandConquest
    >>> minimax(IslandConquest()).values
    {1: 1, 2: 0, 3: -1, 4: 0}
    """
    require_choice(state)
    require_hashable(state)
    require_no_secrets(state, max_positions)
    rng = np.random.default_rng(rng)
    try:
        if score or hasattr(state.returns, "win_draw_loss"):
            return alpha_beta(state, score, max_positions, rng)
        return _without_pruning(state, max_positions, rng)
    except RecursionError:
        raise ValueError("This game is too long for minimax, or can go on for ever.") from None


def _without_pruning(state: State, max_positions: int, rng: np.random.Generator) -> Decision:
    table: dict[State, Outcome] = {}
    values = {}
    preferences = {}
    for move in moves_of(state):
        outcome = solve(state.play(move), table, max_positions)
        values[move] = outcome.returns[state.player]
        preferences[move] = outcome.preference(state.player)
    return Decision(best(preferences, rng), values)
