"""What some random games show about a game: whether it has dice, and what it is played for."""

import numpy as np

from mclab.games._playing import faults_of, random_game
from mclab.games.state import CHANCE, Returns, State
from mclab.search.flat import tally


def random_results(state: State) -> list[Returns]:
    """Some of the ways in which the game can end."""
    if hasattr(state.returns, "win_draw_loss"):
        return [(1, -1), (0, 0), (-1, 1)]
    counts = tally(state, 100, np.random.default_rng(0))
    return list(counts)


def has_dice(state: State) -> bool:
    """Whether chance has a turn in any of some random games."""
    rng = np.random.default_rng(0)
    with faults_of(state):
        for _ in range(20):
            for position in random_game(state, rng):
                if not position.is_over and position.player == CHANCE:
                    return True
    return False
