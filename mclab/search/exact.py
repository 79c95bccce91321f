"""Minimax: the value of each move when both players are perfect."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mclab.arguments import Seed
from mclab.games.state import CHANCE, State, require_choice
from mclab.search.decision import Decision, best


def minimax(
    state: State,
    rng: Seed = 0,
    score: Callable[[Any], float] | None = None,
    max_positions: int = 1_000_000,
) -> Decision:
    """Search every line to its end: for small games and endgames. `rng` only breaks ties.

    `score` gives player 0's result in a finished game, if it is to be more than win or lose.

    >>> from mclab.games import IslandConquest
    >>> minimax(IslandConquest()).values
    {1: 1, 2: 0, 3: -1, 4: 0}
    """
    require_choice(state)
    known: dict[State, tuple[float, float]] = {}  # the least and the most that it can be worth
    limit = 1 if score is None else math.inf

    def value(state: State, floor: float = -limit, ceiling: float = limit) -> float:
        """Player 0's result. Outside floor..ceiling it is only a bound, which is all we need:
        one of the players has a better choice earlier on. (This is alpha-beta pruning.)"""
        if state.is_over:
            return score(state) if score else state.returns()[0]
        least, most = known.get(state, (-limit, limit))
        if least == most or least >= ceiling or most <= floor:
            return most if most <= floor else least
        if len(known) >= max_positions:
            raise ValueError(f"Too large for minimax: over {max_positions:,} positions. Try mcts.")
        children = map(state.play, state.legal_moves())
        if state.player == CHANCE:
            mean = sum(map(value, children)) / len(state.legal_moves())
            known[state] = mean, mean
            return mean
        low, high, results = floor, ceiling, []
        for child in children:
            results.append(value(child, low, high))
            if state.player == 0:
                low = max(low, results[-1])
            else:
                high = min(high, results[-1])
            if low >= high:
                break
        result = min(results) if state.player else max(results)
        known[state] = (result if result > floor else least, result if result < ceiling else most)
        return result

    sign = 1 - 2 * state.player
    try:
        values = {move: sign * value(state.play(move)) for move in state.legal_moves()}
    except RecursionError:
        raise ValueError("This game is too long for minimax, or can go on for ever.") from None
    return Decision(best(values, np.random.default_rng(rng)), values)
