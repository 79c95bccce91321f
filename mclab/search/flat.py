"""Flat Monte Carlo: judge each move by the random games that follow it."""

from collections import Counter

import numpy as np

from mclab.arguments import Seed, as_count
from mclab.estimate import Estimate
from mclab.games.state import State, require_choice
from mclab.search.decision import Decision, best
from mclab.search.playouts import tally


def flat_monte_carlo(
    state: State, playouts: int = 1_000, rng: Seed = None, choose: str = "mean"
) -> Decision:
    """Run `playouts` for each move. `choose` by "mean" return, or by "fewest_losses"."""
    require_choice(state)
    playouts = as_count(playouts, "playouts", most=10**9)
    if choose not in ("mean", "fewest_losses"):
        raise ValueError(f'choose must be "mean" or "fewest_losses", not {choose!r}.')
    rng = np.random.default_rng(rng)
    results = {m: tally(state.play(m), playouts, state.player, rng) for m in state.legal_moves()}
    values = {move: (count[1] - count[-1]) / playouts for move, count in results.items()}
    scores = values if choose == "mean" else {move: -count[-1] for move, count in results.items()}
    return Decision(
        best(scores, rng),
        values,
        visits=dict.fromkeys(results, playouts),
        estimates={move: _mean_return(count) for move, count in results.items()},
    )


def _mean_return(count: Counter[float]) -> Estimate:
    """A score runs from 0 to 1, and a return from -1 to 1."""
    return Estimate.of_score(count[1], count[0], count[-1]).scaled(2, -1)
