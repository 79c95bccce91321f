"""`mcts` in machine code, for a game that has a compiled twin."""

from functools import cache

import numpy as np

from mclab.games._playing import require_choice
from mclab.games._twins import twin_of
from mclab.games.state import State, has_secrets
from mclab.search._guards import budget, require_constant
from mclab.search.decision import Decision, most_visited
from mclab.search.selection import UCT_C
from mclab.search.tree import mcts
from mclab.workshop.arguments import Seed
from mclab.workshop.progress import notice

USUAL, MOST = 10_000, 20_000_000  # the most take a few gigabytes


def fast_mcts(
    state: State,
    simulations: int | None = None,
    rng: Seed = None,
    c: float | None = None,
    *,
    seconds: float | None = None,
) -> Decision:
    """The same search as `mcts`, far faster, for Gomoku, tic-tac-toe, Connect Four and Mancala.

    With no budget it makes 10,000 simulations. On any other game it runs `mcts`, and says so once.
    """
    require_choice(state)
    require_constant(c)
    if simulations is None and seconds is None:
        simulations = USUAL
    twin = None if has_secrets(state) else twin_of(state)  # the compiled search draws no secrets
    if not twin:
        _say_once(type(state))
        return mcts(state, simulations, rng, c=c, seconds=seconds)
    rng = np.random.default_rng(rng)
    batches = budget(simulations, seconds, USUAL, MOST, batch=500 if seconds else twin.SLICE)
    values, visits = twin.search(state, batches, UCT_C if c is None else c, rng)
    visits = dict.fromkeys(state.legal_moves(), 0) | visits
    return Decision(most_visited(values, visits, rng), values, visits)


@cache
def _say_once(game: type) -> None:
    lack = "has secrets" if hasattr(game, "seen_by") else "has no compiled twin here"
    notice(f"{game.__name__} {lack}, so fast_mcts runs the slower mcts.")
