"""What a game must offer, so that every search, the arena and the boards can play it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from inspect import getattr_static
from typing import Protocol, Self, TypeAlias, TypeVar

import numpy as np


class _Chance(int):
    """Equal to 2, but can be told from a third player."""

    def __reduce__(self) -> str:
        return "CHANCE"  # so that a copy, even in another process, `is` the same one


CHANCE: int = _Chance(2)
"""The player who rolls the dice. It picks from its list of moves at random, so a move that is
listed twice is twice as likely."""

Returns: TypeAlias = tuple[float, ...]
"""A score for each player, of whom there are one or two: for instance (1, -1), if player 0 won."""


class State(Protocol):
    """A position. It never changes, and can be a key in a dict. Turns need not alternate."""

    @property
    def player(self) -> int:
        """Whose turn it is: 0, 1 or CHANCE."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    def legal_moves(self) -> Sequence[int]:
        """The moves that `play` accepts; none once the game is over."""

    def play(self, move: int) -> Self:
        """The position after `move`."""

    def returns(self) -> Returns:
        """The result of a finished game."""


S = TypeVar("S", bound=State)
T = TypeVar("T")


def win_draw_loss(returns: Callable[[T], Returns]) -> Callable[[T], Returns]:
    """Put this above `returns`, to promise that it gives only (1, -1), (0, 0) and (-1, 1).

    `minimax` can then skip the lines that could make no difference.
    """
    vars(returns)["win_draw_loss"] = True
    return returns


def returns_for_lead(lead: float) -> Returns:
    """A win, a draw or a loss, for a game that player 0 ends `lead` points ahead."""
    if lead > 0:
        return 1, -1
    if lead < 0:
        return -1, 1
    return 0, 0


def opponents_return(returns: Returns, player: int) -> float:
    """What the other player got. In a game for one, this is 0."""
    if len(returns) == 1:
        return 0
    return returns[1 - player]


def after(state: S, moves: Iterable[int]) -> S:
    """The position after several moves."""
    for move in moves:
        state = state.play(move)
    return state


def changed(state: S, **fields: object) -> S:
    """A copy of `state` with new values in some fields.

    Unlike `dataclasses.replace`, it suits a subclass that has an `__init__` of its own.
    """
    child = object.__new__(type(state))  # an empty one; `vars` is the dict of its fields
    vars(child).update(vars(state), **fields)
    for name in _cached_properties(type(state)):  # these were true of the old state
        vars(child).pop(name, None)
    return child


@cache
def _cached_properties(kind: type) -> list[str]:
    names = []
    for name in dir(kind):
        member = getattr_static(kind, name)
        if isinstance(member, cached_property):
            names.append(name)
    return names


def require_legal(state: State, move: int) -> None:
    """Refuse an illegal move, and say what is allowed."""
    if move not in state.legal_moves():
        if hasattr(move, "move"):
            raise ValueError("A search's Decision is not a move: add `.move`.")
        if state.is_over:
            raise ValueError(f"{move!r} is not a legal move: the game is over.")
        raise ValueError(f"{move!r} is not a legal move: choose from {list(state.legal_moves())}.")


def pick(moves: Sequence[T], rng: np.random.Generator) -> T:
    """One of `moves` at random: twenty times as quick as `rng.choice`."""
    return moves[int(rng.random() * len(moves))]


def roll_dice(state: S, rng: np.random.Generator) -> S:
    """Make chance's moves, until it is a player's turn or the game is over."""
    while state.player == CHANCE and not state.is_over:
        roll = pick(state.legal_moves(), rng)
        state = state.play(roll)
    return state


def has_secrets(state: State) -> bool:
    """Whether this is a game in which a player may not see everything."""
    return hasattr(state, "seen_by")


def view(state: S, rng: np.random.Generator) -> S:
    """What the player to move may be shown. A game with secrets redraws them in `seen_by`."""
    if hasattr(state, "seen_by"):
        redrawn: S = state.seen_by(state.player, rng)
        return redrawn
    return state
