"""Alpha-beta pruning: minimax, made far quicker where one player's gain is the other's loss.

Knuth and Moore (1975) describe the method, and prove that it finds the same values.
"""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from mclab.games._playing import moves_of, result_of
from mclab.games.state import CHANCE, State, pick
from mclab.search._guards import TooLarge, require_win_draw_loss
from mclab.search.decision import Decision

TOLERANCE = 1e-9  # for telling whether two values are the same


def alpha_beta(
    state: State,
    score: Callable[[Any], float] | None,
    max_positions: int,
    rng: np.random.Generator,
) -> Decision:
    """What `minimax` gives, for a game of wins, draws and losses, or with player 0's `score`."""
    solver = Solver(state.player, score, max_positions)
    values = {}
    for move in moves_of(state):
        values[move] = solver.value(state.play(move), -solver.limit, solver.limit)

    best_value = max(values.values())
    best_moves = [move for move in values if values[move] == best_value]
    if best_value != 0 and len(best_moves) > 1:
        best_moves = soonest_win_or_latest_loss(state, best_moves, best_value, solver)
    return Decision(pick(best_moves, rng), values)


class Solver:
    """Finds the values of positions for the player `me`, who maximises. The other minimises."""

    def __init__(self, me: int, score: Callable[[Any], float] | None, max_positions: int) -> None:
        self.me = me
        self.score = score
        self.max_positions = max_positions
        # No value lies outside -limit to limit. Knowing so saves much work.
        self.limit = math.inf if score else 1
        # The transposition table: for a (state, depth), a lower and an upper bound on its value.
        self.table: dict[tuple[State, float], tuple[float, float]] = {}
        # The history heuristic: a move that has often caused a cutoff is tried first.
        self.cutoffs: Counter[int] = Counter()
        self.unfinished_value = 0.0  # of a game that is still going when `depth` runs out

    def final_value(self, end: State) -> float:
        """The value of a finished game."""
        if self.score:
            sign = 1 if self.me == 0 else -1
            return sign * self.score(end)
        returns = result_of(end)
        require_win_draw_loss(end, returns)
        return returns[self.me]

    def value(self, state: State, alpha: float, beta: float, depth: float = math.inf) -> float:
        """The value of `state`, looking `depth` moves ahead.

        By other moves earlier on, I can already be sure of `alpha`, and my opponent can hold me to
        `beta`. So a value outside that window makes no difference, and there we give only a bound.
        """
        if state.is_over:
            return self.final_value(state)
        if depth == 0:
            return self.unfinished_value

        key = (state, depth)
        lower, upper = self.table.get(key, (-self.limit, self.limit))
        if upper <= alpha:
            return upper
        if lower >= beta or lower == upper:
            return lower
        if len(self.table) >= self.max_positions:
            raise TooLarge(self.max_positions)

        moves = moves_of(state)
        player = state.player
        values = []
        if player == CHANCE:  # a mean needs every value exactly, so the window is opened wide
            for move in moves:
                values.append(self.value(state.play(move), -self.limit, self.limit, depth - 1))
            mean = sum(values) / len(values)
            self.table[key] = (mean, mean)
            return mean

        new_alpha = alpha
        new_beta = beta
        moves.sort(key=self.cutoffs.__getitem__, reverse=True)
        for move in moves:
            value = self.value(state.play(move), new_alpha, new_beta, depth - 1)
            values.append(value)
            if player == self.me:
                new_alpha = max(new_alpha, value)
            else:
                new_beta = min(new_beta, value)
            if new_alpha >= new_beta:  # a cutoff: the other player would never let us get here
                self.cutoffs[move] += 1
                break
        best = max(values) if player == self.me else min(values)

        # Inside the window, `best` is exact, so it is both bounds. Outside, it is one of them.
        if best > alpha:
            lower = best
        if best < beta:
            upper = best
        self.table[key] = (lower, upper)
        return best


def soonest_win_or_latest_loss(
    state: State, moves: list[int], value: float, solver: Solver
) -> list[int]:
    """Of `moves` that all have the same `value`, those that win soonest or lose latest.

    This is iterative deepening. We look one move further each time, and ask after which of the
    moves the winner is sure of that value by then.
    """
    is_winning = value > 0
    solver.table = {}
    # An unfinished game now counts against the winner.
    solver.unfinished_value = -solver.limit if is_winning else solver.limit

    depth = 0
    while len(moves) > 1:
        decided = []
        undecided = []
        for move in moves:
            try:
                found = solver.value(state.play(move), value - TOLERANCE, value + TOLERANCE, depth)
            except TooLarge:
                return moves  # any of them is still a best move
            if abs(found - value) < TOLERANCE / 2:
                decided.append(move)
            else:
                undecided.append(move)

        if is_winning and decided:
            return decided
        if not undecided:  # they all lose equally late
            return decided
        moves = undecided
        depth += 1
    return moves
