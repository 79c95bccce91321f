"""`mcts` in machine code, for a game that has a compiled twin."""

from functools import cache

import numpy as np

from mclab.games._playing import require_choice
from mclab.games._twins import twin_of
from mclab.games.state import State, has_secrets
from mclab.search._guards import require_constant
from mclab.search.budget import budget
from mclab.search.decision import Decision, most_visited
from mclab.search.selection import UCT_C
from mclab.search.tree_search import mcts
from mclab.workshop.arguments import Seed
from mclab.workshop.progress import notice

USUAL_SIMULATIONS = 10_000
MOST_SIMULATIONS = 20_000_000  # these take a few gigabytes
TIMED_BATCH = 500  # the simulations between two looks at the clock


def fast_mcts(
    state: State,
    simulations: int | None = None,
    rng: Seed = None,
    c: float | None = None,
    *,
    seconds: float | None = None,
) -> Decision:
    """The same search as `mcts`, far faster, for Gomoku, tic-tac-toe, Connect Four and Mancala.

    It stops after `simulations` or `seconds`, whichever comes first, and with neither after 10,000
    simulations. `rng` is a seed or a generator, and `c` is UCT's exploration constant, which is √2
    unless you give it. On any other game it runs `mcts`, and says so once.
    """
    require_choice(state)
    require_constant(c)
    if simulations is None and seconds is None:
        simulations = USUAL_SIMULATIONS
    twin = None if has_secrets(state) else twin_of(state)  # the compiled search draws no secrets
    if not twin:
        _say_once(type(state))
        return mcts(state, simulations, rng, c=c, seconds=seconds)

    rng = np.random.default_rng(rng)
    if c is None:
        c = UCT_C
    batch = TIMED_BATCH if seconds else twin.SLICE
    batches = budget(simulations, seconds, USUAL_SIMULATIONS, MOST_SIMULATIONS, batch)
    values, tried = twin.search(state, batches, c, rng)
    visits = dict.fromkeys(state.legal_moves(), 0)
    visits.update(tried)
    move = most_visited(values, visits, rng)
    return Decision(move, values, visits)


@cache
def _say_once(game: type) -> None:
    lack = "has secrets" if hasattr(game, "seen_by") else "has no compiled twin here"
    notice(f"{game.__name__} {lack}, so fast_mcts runs the slower mcts.")
