"""Many Mancala positions as one table, with a row for each, so that they can all move at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.games._twins import accelerator, twin_of
from mclab.games.mancala import Mancala
from mclab.games.state import changed

Rows: TypeAlias = NDArray[np.int8]
Moves: TypeAlias = tuple[NDArray[np.bool_], Rows, NDArray[np.float64]]  # see `every_move`


def as_row(state: Mancala) -> Rows:
    """Each player's pits and store, and then whose turn it is: 1 or 2.

    >>> as_row(Mancala().play(5)).tolist()
    [4, 4, 4, 4, 4, 0, 1, 5, 5, 5, 4, 4, 4, 0, 2]
    """
    return np.array([*state.sides[0], *state.sides[1], state.player + 1], np.int8)


def sides_of(rows: Rows) -> Rows:
    """The stones by [row, side, hole], with the side of the player to move first."""
    sides = rows[:, :-1].reshape(len(rows), 2, -1)
    swapped = sides[:, ::-1]
    second_to_move = rows[:, -1] == 2
    return np.where(second_to_move[:, None, None], swapped, sides)


def every_move(game: Mancala, rows: Rows) -> Moves:
    """Make every legal move in every row, by the rules of `game`.

    Returns which moves are legal, by [row, pit]. Then for each of those in turn, the row that it
    leads to, and player 0's return if that ends the game, or else NaN.
    """
    if twin_of(game):
        return _every_move_compiled(game, rows)
    legal = np.zeros((len(rows), game.pits), bool)
    next_rows = []
    results = []
    for i, row in enumerate(rows.tolist()):
        state = _as_state(game, row)
        for pit in sorted(state.legal_moves()):
            legal[i, pit] = True
            child = state.play(pit)
            next_rows.append(as_row(child))
            if child.is_over:
                results.append(child.returns()[0])
            else:
                results.append(np.nan)
    return legal, np.array(next_rows), np.array(results)


def _as_state(game: Mancala, row: list[int]) -> Mancala:
    """The position of `game` that `as_row` turns into this row."""
    *holes, turn = row
    side_length = game.pits + 1
    first = tuple(holes[:side_length])
    second = tuple(holes[side_length:])
    return changed(game, sides=(first, second), player=turn - 1)


def _every_move_compiled(game: Mancala, rows: Rows) -> Moves:
    """`every_move` in machine code, which knows only the usual rules."""
    movers_pits = sides_of(rows)[:, 0, :-1]
    legal = movers_pits > 0
    row_numbers, pits = legal.nonzero()
    next_rows = accelerator("mancala").sow(rows[row_numbers], pits)

    first_store = next_rows[:, game.pits]
    second_store = next_rows[:, -2]
    result = np.sign(first_store - second_store)
    goes_on = next_rows[:, : game.pits].any(axis=1)  # the end of a game sweeps every pit clean
    return legal, next_rows, np.where(goes_on, np.nan, result)
