"""Guards for the searches: their budgets, their constants, and what an evaluator gives them."""

import math
from numbers import Real
from typing import Any

import numpy as np

from mclab.games._playing import GameError, moves_of, only_win_or_lose
from mclab.games.state import CHANCE, Returns, State, has_secrets, view


def check_seconds(seconds: float | None) -> None:
    if seconds is None:
        return
    if not isinstance(seconds, Real) or not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}.")


def check_noise(noise: float) -> None:
    if not 0 <= noise <= 1:
        raise ValueError(f"noise must be between 0 and 1, not {noise!r}.")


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
    positions = [start]
    seen = {start}
    for state in positions:  # the list grows as we go
        if state.is_over:
            continue
        changed = state.player != CHANCE and view(state, rng) != state
        # A redraw may happen to give the true secret, so any use of the generator counts.
        has_drawn = rng.bit_generator.state != untouched
        if changed or has_drawn or len(seen) > most:
            raise ValueError(
                f"{type(start).__name__} has secrets, and minimax would play as if everyone could "
                "see them. Use mcts, which averages over what the mover can't see."
            )
        for move in moves_of(state):
            child = state.play(move)
            if child not in seen:
                seen.add(child)
                positions.append(child)


class TooLarge(ValueError):
    """An exact search has met more positions than it may remember. Its argument is that limit."""

    def __str__(self) -> str:
        return (
            f"Too large for minimax: over {self.args[0]:,} positions. Try mcts. A game that is "
            "only won, drawn or lost needs fewer, with @mclab.games.win_draw_loss above `returns`."
        )


def require_win_draw_loss(end: State, returns: Returns) -> None:
    if not only_win_or_lose([returns]):
        raise GameError(type(end).__name__, f"It is marked win_draw_loss, but gave {returns}.")


def require_finite(returns: Returns) -> Returns:
    if not math.isfinite(sum(returns)):
        raise ValueError(f"The evaluator gave the returns {returns}, which are not finite.")
    return returns


def as_weights(priors: Any, moves: list[int]) -> list[float]:
    """The numbers that an evaluator's priors give to the legal `moves`."""
    try:
        weights: list[float] = np.asarray(priors).take(moves).tolist()
    except (IndexError, TypeError) as error:
        raise ValueError("The evaluator's priors must be an array, indexed by move.") from error
    if not math.isfinite(sum(weights)) or min(weights) < 0:
        raise ValueError("The evaluator gave priors that are negative, NaN or infinite.")
    return weights
