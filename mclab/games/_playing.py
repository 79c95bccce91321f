"""Guards for whatever plays a game: they tell a mistake in its rules from any other, by name."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from mclab.games._contract import QUICK_LOOK, Breach, as_returns, try_out
from mclab.games.state import CHANCE, Returns, S, State, pick

_passed: set[type] = set()  # the classes that have been tried out
_WIN_DRAW_LOSS = {(1, -1), (0, 0), (-1, 1)}


class GameError(ValueError):
    """A mistake in the rules of a game. Its arguments are the game's name and the mistake."""

    def __str__(self) -> str:
        game, mistake = self.args
        return f"{game} can't be played. {mistake} Test it with mclab.games.check_game."


class Unplayable(GameError):
    """A mistake that a referee has found, in handing a position to an agent."""


class Forfeit(Exception):
    """An agent's loss, with the reason already put into words."""


@contextmanager
def faults_of(game: object) -> Iterator[None]:
    """Report whatever goes wrong inside as a mistake in the rules of `game`."""
    name = game.__name__ if isinstance(game, type) else type(game).__name__
    try:
        yield
    except GameError:
        raise
    except Breach as breach:
        raise GameError(name, f"{str(breach).rstrip('.')}.") from None
    except Exception as error:
        raise GameError(name, f"Its own code raised {error!r}.") from error


def require_game(state: State) -> None:
    """Refuse a game that would give wrong answers. A class is tried out only until it passes."""
    if type(state) not in _passed:
        with faults_of(state):
            players = try_out(state, 5, np.random.default_rng(0), strict=False)
        if 0 in players or CHANCE in players:  # or else too little of the game was seen
            _passed.add(type(state))


def require_start(state: S) -> S:
    """Refuse a position that has no game in it."""
    require_game(state)
    if state.is_over:
        raise ValueError("The game is over, so there is nothing to play.")
    return state


def require_choice(state: S) -> S:
    """Refuse a position in which no player has a move to choose."""
    require_game(state)
    if state.is_over:
        raise ValueError("The game is over, so there is no move to choose.")
    if state.player == CHANCE:
        raise ValueError("It is chance's turn, so there is no move to choose. Roll the dice first.")
    return state


def require_hashable(state: State) -> None:
    """Refuse a game whose positions can't be remembered, even if its first one can."""
    with faults_of(state):
        for position in random_game(state, np.random.default_rng(0)):
            hash(position)


def require_opponent(state: State) -> None:
    """Refuse a game for one that gives its score to an opponent who never moves."""
    rng = np.random.default_rng(0)
    results = []
    with faults_of(state):
        for _ in range(100):
            for position in random_game(state, rng):
                if position.is_over:
                    results.append(result_of(position))
                elif position.player == 1:
                    return
    if not only_win_or_lose(results):
        raise ValueError(
            "Player 1 never moves, so this is a game for one. Let `returns()` give one number, "
            "and use mclab.arena.solo or a tournament."
        )


def random_game(state: State, rng: np.random.Generator) -> Iterator[State]:
    """The first positions of one random game."""
    for _ in range(QUICK_LOOK):
        yield state
        if state.is_over:
            return
        move = pick(moves_of(state), rng)
        state = state.play(move)


def moves_of(state: State) -> list[int]:
    """The legal moves of an unfinished game."""
    moves = list(state.legal_moves())
    if moves:
        return moves
    raise GameError(type(state).__name__, f"It is not over, but has no legal moves:\n{state}\n")


def result_of(state: State) -> Returns:
    """The returns of a finished game."""
    # Nearly always, they are already a tuple of plain numbers, and that is quick to see.
    try:
        result: Any = state.returns()
        total = sum(result)
        is_plain = type(total) in (int, float)  # NumPy's small integers would overflow
        if type(result) is tuple and 1 <= len(result) <= 2 and is_plain and math.isfinite(total):
            return result
    except Exception:
        pass  # it will happen again below, and be explained
    with faults_of(state):
        return as_returns(state.returns())


def only_win_or_lose(results: Sequence[Returns]) -> bool:
    """Whether these are all wins, draws and losses between two players, rather than scores."""
    return _WIN_DRAW_LOSS.issuperset(results)


def endless(state: State, moves: int) -> GameError:
    """The error to raise for a game that is not over after so many `moves`."""
    mistake = f"It never seems to end: it was still going after {moves:,} moves."
    return GameError(type(state).__name__, mistake)
