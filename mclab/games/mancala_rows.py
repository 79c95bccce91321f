"""Many Mancala positions as one table, with a row for each, so that they can all move at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.games._twins import accelerator, twin_of
from mclab.games.mancala import Mancala
from mclab.games.state import changed

Rows: TypeAlias = NDArray[np.int8]


def as_row(state: Mancala) -> Rows:
    """Each player's pits and store, and then whose turn it is: 1 or 2.

    >>> as_row(Mancala().play(5)).tolist()
    [4, 4, 4, 4, 4, 0, 1, 5, 5, 5, 4, 4, 4, 0, 2]
    """
    return np.array([*state.sides[0], *state.sides[1], state.player + 1], np.int8)


def sides_of(rows: Rows) -> Rows:
    """The stones by [row, side, hole], with the side of the player to move first."""
    sides = rows[:, :-1].reshape(len(rows), 2, -1)
    return np.where(rows[:, -1, None, None] == 2, sides[:, ::-1], sides)


def every_move(game: Mancala, rows: Rows) -> tuple[NDArray[np.bool_], Rows, NDArray[np.float64]]:
    """Make every legal move in every row, by the rules of `game`.

    Returns which moves are legal, by [row, pit]. Then for each of those in turn, the row that it
    leads to, and player 0's return if that ends the game, or else NaN.
    """
    if twin_of(game):
        legal = sides_of(rows)[:, 0, :-1] > 0
        which, pits = legal.nonzero()
        after = accelerator("mancala").sow(rows[which], pits)
        lead = np.sign(after[:, game.pits] - after[:, -2])
        return legal, after, np.where(after[:, : game.pits].any(axis=1), np.nan, lead)
    legal, children = np.zeros((len(rows), game.pits), bool), []
    for i, (*holes, turn) in enumerate(rows.tolist()):
        sides = tuple(holes[: game.pits + 1]), tuple(holes[game.pits + 1 :])
        state = changed(game, sides=sides, player=turn - 1)
        legal[i, list(state.legal_moves())] = True
        children += [state.play(pit) for pit in sorted(state.legal_moves())]
    results = [child.returns()[0] if child.is_over else np.nan for child in children]
    return legal, np.array([as_row(child) for child in children]), np.array(results)
