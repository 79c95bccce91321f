"""Random games, which tell a new learner what kind of game it faces."""

from typing import NamedTuple

import numpy as np

from mclab.games._playing import moves_of, require_game, require_hashable
from mclab.games.state import CHANCE, Returns, State, pick, view
from mclab.learn import _guards as guard
from mclab.search.flat import playout

GAMES = 20  # played for their positions
MOST_POSITIONS = 200  # taken from any one of those
PLAYOUTS = 200  # played for their results


class Survey(NamedTuple):
    """What some random games showed."""

    positions: list[State]  # as the player to move saw them
    results: list[Returns]
    mean_length: float  # the number of choices in a game
    has_dice: bool


def survey_of(start: State) -> Survey:
    """Play random games from `start`. The seed is fixed, so a game always gives the same survey."""
    require_game(start)
    require_hashable(start)
    rng = np.random.default_rng(0)
    positions: list[State] = []
    has_dice = False
    for _ in range(GAMES):
        state = start
        length = 0
        while not state.is_over and length < MOST_POSITIONS:
            if state.player == CHANCE:
                has_dice = True
            else:
                positions.append(view(state, rng))
                length += 1
            move = pick(moves_of(state), rng)
            state = state.play(move)
    guard.require_some_choice(positions)

    results = [playout(start, rng) for _ in range(PLAYOUTS)]
    return Survey(positions, results, len(positions) / GAMES, has_dice)
