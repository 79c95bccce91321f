"""Minimax: the value of each move when every player is perfect."""

from collections.abc import Callable
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from mclab.games._playing import moves_of, require_choice, require_hashable, result_of
from mclab.games.state import CHANCE, Returns, State
from mclab.search._guards import require_no_secrets
from mclab.search.decision import Decision, best
from mclab.search.pruning import TooLarge, alpha_beta
from mclab.workshop.arguments import Seed


class Outcome(NamedTuple):
    """What to expect from a position: the returns, and the number of moves until the end."""

    returns: Returns
    length: float

    def appeal(self, player: int) -> tuple[float, ...]:
        """A player wants a high score. Then a low one for the other, and a quick end if ahead."""
        mine, theirs = self.returns[player], (*self.returns, 0)[1 - player]
        return mine, -theirs, self.length * ((mine < theirs) - (mine > theirs))


def solve(state: State, known: dict[State, Outcome], most: int) -> Outcome:
    """Each player takes the move that they like best, and chance takes the mean of them all."""
    if state.is_over:
        return Outcome(result_of(state), 0)
    if state not in known:
        if len(known) >= most:
            raise TooLarge(most)
        outcomes = []
        for move in moves_of(state):  # a comprehension would halve the depth that Python allows
            outcomes.append(solve(state.play(move), known, most))
        if state.player == CHANCE:
            columns = zip(*((*returns, length) for returns, length in outcomes), strict=True)
            *means, length = (fsum(column) / len(outcomes) for column in columns)
            known[state] = Outcome(tuple(means), length + 1)
        else:
            returns, length = max(outcomes, key=lambda outcome: outcome.appeal(state.player))
            known[state] = Outcome(returns, length + 1)
    return known[state]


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
    It refuses a position from which anyone may have to move without seeing everything.

    >>> from mclab.games import IslandConquest
    >>> minimax(IslandConquest()).values
    {1: 1, 2: 0, 3: -1, 4: 0}
    """
    me, rng, known = (
        require_choice(state).player,
        np.random.default_rng(rng),
        dict[State, Outcome](),
    )
    require_hashable(state)
    require_no_secrets(state, max_positions)
    try:
        if score or hasattr(state.returns, "win_draw_loss"):
            return alpha_beta(state, score, max_positions, rng)
        outcomes = {m: solve(state.play(m), known, max_positions) for m in moves_of(state)}
    except RecursionError:
        raise ValueError("This game is too long for minimax, or can go on for ever.") from None
    move = best({move: outcome.appeal(me) for move, outcome in outcomes.items()}, rng)
    return Decision(move, {move: outcome.returns[me] for move, outcome in outcomes.items()})
