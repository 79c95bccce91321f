"""Minimax, made far quicker for a game in which one player's gain is the other's loss."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import numpy as np

from mclab.games._playing import GameError, moves_of, only_win_or_lose, result_of
from mclab.games.state import CHANCE, State, pick
from mclab.search.decision import Decision


class TooLarge(ValueError):
    def __str__(self) -> str:
        return (
            f"Too large for minimax: over {self.args[0]:,} positions. Try mcts. A game that is "
            "only won, drawn or lost needs fewer, with @mclab.games.win_draw_loss above `returns`."
        )


def alpha_beta(
    state: State, score: Callable[[Any], float] | None, most: int, rng: np.random.Generator
) -> Decision:
    """What `minimax` gives, for a game of wins, draws and losses, or with player 0's `score`."""
    me, children = state.player, {move: state.play(move) for move in moves_of(state)}

    def worth(end: State) -> float:
        if score:
            return (1 - 2 * me) * score(end)
        if not only_win_or_lose([returns := result_of(end)]):
            raise GameError(type(end).__name__, f"It is marked win_draw_loss, but gave {returns}.")
        return returns[me]

    limit = math.inf if score else 1  # knowing the limit saves much work
    solver = _Solver(me, worth, limit, most)
    values = {move: solver.value(child, -limit, limit) for move, child in children.items()}
    top = max(values.values())
    tied = {move: child for move, child in children.items() if values[move] == top}
    return Decision(pick(_best_timed(tied, top, solver), rng), values)


class _Solver:
    """Values for the player `me`, who can gain or lose at most `limit` from a finished game."""

    def __init__(self, me: int, worth: Callable[[State], float], limit: float, most: int) -> None:
        self.me, self.worth, self.limit, self.most = me, worth, limit, most
        self.known: dict[object, tuple[float, float]] = {}  # the least and most that each is worth
        self.unfinished = 0.0
        self.cuts = Counter[int]()  # a move that has often cut a search short is tried first

    def value(self, state: State, floor: float, ceiling: float, depth: float = math.inf) -> float:
        """Outside floor..ceiling the result is only a bound, which is all that we need: one of the
        players has a better choice earlier on. (This is alpha-beta pruning.) A game that is still
        going after `depth` moves is worth `self.unfinished`."""
        if state.is_over:
            return self.worth(state)
        if depth == 0:
            return self.unfinished
        least, most = self.known.get((state, depth), (-self.limit, self.limit))
        if least == most or least >= ceiling or most <= floor:
            return most if most <= floor else least
        if len(self.known) >= self.most:
            raise TooLarge(self.most)
        moves, player = moves_of(state), state.player
        if player == CHANCE:
            children = map(state.play, moves)
            results = [self.value(child, -self.limit, self.limit, depth - 1) for child in children]
            mean = sum(results) / len(results)
            self.known[state, depth] = mean, mean
            return mean
        low, high, results = floor, ceiling, []
        for move in sorted(moves, key=self.cuts.__getitem__, reverse=True):
            results.append(self.value(state.play(move), low, high, depth - 1))
            if player == self.me:
                low = max(low, results[-1])
            else:
                high = min(high, results[-1])
            if low >= high:
                self.cuts[move] += 1
                break
        best = max(results) if player == self.me else min(results)
        self.known[state, depth] = best if best > floor else least, best if best < ceiling else most
        return best


def _best_timed(tied: dict[int, State], value: float, solver: _Solver) -> list[int]:
    """Of moves that are all worth `value`, those that win soonest or lose latest.

    We look one move further each time, and ask after which of them the winner is sure by then.
    """
    moves, near = list(tied), 1e-9
    solver.known, solver.unfinished = {}, -solver.limit if value > 0 else solver.limit
    with suppress(TooLarge):  # any of them is still a best move
        for depth in count() if value and len(moves) > 1 else []:
            found = {m: solver.value(tied[m], value - near, value + near, depth) for m in moves}
            settled = [move for move in moves if abs(found[move] - value) < near / 2]
            if settled and (value > 0 or settled == moves):
                return settled
            moves = [move for move in moves if move not in settled]
            if len(moves) == 1:
                break
    return moves
