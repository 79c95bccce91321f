"""Random moves at the start of a game, which make the games of a match differ."""

from collections.abc import Collection

import numpy as np

from mclab.arena.survey import has_dice, random_results
from mclab.games._playing import only_win_or_lose
from mclab.games.state import State, has_secrets, pick, roll_dice
from mclab.search.flat import count_players

USUAL_LENGTH = 2
ATTEMPTS = 1_000


def random_opening(
    start: State, length: int, allowed: Collection[int] | None, rng: np.random.Generator
) -> State:
    """A position `length` random moves in, from which the game goes on."""
    for _ in range(ATTEMPTS):
        state = _try_opening(start, length, allowed, rng)
        if state is not None and not state.is_over:
            return state
    raise ValueError(f"Found no opening of {length} moves after which the game goes on.")


def _try_opening(
    start: State, length: int, allowed: Collection[int] | None, rng: np.random.Generator
) -> State | None:
    """The position after so many random moves, or None if the `allowed` ones run out."""
    state = roll_dice(start, rng)
    for _ in range(length):
        moves = list(state.legal_moves())
        if allowed is not None:
            moves = [move for move in moves if move in allowed]
        if not moves:
            return None
        state = state.play(pick(moves, rng))
        state = roll_dice(state, rng)
    return state


def usual_opening(state: State) -> int:
    """How many random moves to start with, when nobody has said: two, so that the games differ.

    They would throw away points or give away cards, so a game with scores or secrets has none if
    its dice make the games differ anyway. Nor has a game for one, or one that is over too soon.
    """
    if count_players(state) == 1:
        return 0
    if has_dice(state):
        has_scores = not only_win_or_lose(random_results(state))
        if has_scores or has_secrets(state):
            return 0
    try:
        random_opening(state, USUAL_LENGTH, None, np.random.default_rng(0))
    except ValueError:
        return 0
    return USUAL_LENGTH
