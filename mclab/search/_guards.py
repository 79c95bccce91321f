"""Guards for the searches: their budgets, their constants, and what an evaluator gives them."""

import math
import time
from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np

from mclab.games._playing import moves_of
from mclab.games.state import CHANCE, Returns, State, has_secrets, view
from mclab.workshop.arguments import as_count

MAX_NODES = 2_000_000  # each takes a kilobyte or two


def budget(
    simulations: int | None, seconds: float | None, usual: int, most: int, batch: int = 1
) -> Iterator[int]:
    """The size of each batch of simulations, until either limit is reached. There is at least one.

    With neither limit, there are the `usual` number. No more than `most` fit in memory.

    >>> list(budget(25, None, usual=100, most=1_000, batch=10))
    [10, 10, 5]
    """
    if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}.")
    if simulations is None:
        simulations = usual if seconds is None else most
    left = as_count(simulations, "simulations (each takes memory)", most=most)
    deadline = time.perf_counter() + (seconds or math.inf)
    while left > 0:
        yield min(batch, left)
        left -= batch
        if time.perf_counter() >= deadline:
            return


def tree_budget(
    states: Sequence[State],
    simulations: int | None,
    seconds: float | None,
    expand_all: bool,
    noise: float,
) -> Iterator[int]:
    """Check a tree search's arguments. Gives an item for each simulation that it may make."""
    if not 0 <= noise <= 1:
        raise ValueError(f"noise must be between 0 and 1, not {noise!r}.")
    growth = sum(len(moves_of(state)) if expand_all else 1 for state in states)
    return budget(simulations, seconds, usual=1_000, most=MAX_NODES // max(growth, 1))


def require_constant(c: float | None, rule: object = None) -> None:
    if c is not None and rule is not None:
        raise ValueError("Give c or a rule, not both. A rule has its own constant: puct(c=2).")
    if c is not None and not 0 <= c < math.inf:
        raise ValueError(f"The exploration constant c must be 0 or more, not {c!r}.")


def require_no_secrets(start: State, most: int) -> None:
    """Refuse to solve a game, unless every secret is out and no new one can arise."""
    if not has_secrets(start):
        return
    rng = np.random.default_rng(0)
    untouched = rng.bit_generator.state
    positions, seen = [start], {start}
    for state in positions:  # the list grows as we go
        if state.is_over:
            continue
        changed = state.player != CHANCE and view(state, rng) != state
        # A redraw may happen to give the true secret, so any use of the generator counts.
        if changed or rng.bit_generator.state != untouched or len(seen) > most:
            raise ValueError(
                f"{type(start).__name__} has secrets, and minimax would play as if everyone could "
                "see them. Use mcts, which averages over what the mover can't see."
            )
        for child in map(state.play, moves_of(state)):
            if child not in seen:
                seen.add(child)
                positions.append(child)


def require_finite(returns: Returns) -> Returns:
    if not math.isfinite(sum(returns)):
        raise ValueError(f"The evaluator gave the returns {returns}, which are not finite.")
    return returns


def as_priors(priors: Any, moves: list[int]) -> dict[int, float]:
    """An evaluator's priors for the legal `moves`, made to add up to 1."""
    try:
        sizes = np.asarray(priors).take(moves).tolist()
    except (IndexError, TypeError) as error:
        raise ValueError("The evaluator's priors must be an array, indexed by move.") from error
    total = sum(sizes)
    if not (math.isfinite(total) and min(sizes) >= 0):
        raise ValueError("The evaluator gave priors that are negative, NaN or infinite.")
    shares = [size / total for size in sizes] if total else [1 / len(sizes)] * len(sizes)
    return dict(zip(moves, shares, strict=True))
