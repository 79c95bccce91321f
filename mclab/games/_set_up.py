"""Guards for positions that are set up by hand, and not reached by playing."""

from collections.abc import Collection, Sequence

from mclab.workshop.arguments import as_count

MOST_STONES = 127  # in Mancala, so that any pit fits in one signed byte


def check_board(board: str, rows: int, columns: int, letters: str) -> None:
    cells = rows * columns
    unknown_letters = set(board) - set(letters)
    if len(board) != cells or unknown_letters:
        raise ValueError(f'A {rows} x {columns} board is {cells} of "X", "O" and ".".')


def check_one_winner(winners: Collection[int]) -> None:
    if len(winners) > 1:
        raise ValueError("Both players have a winning line, which no game can lead to.")


def check_no_disc_floats(game: object, board: str, columns: int, empty: str) -> None:
    for cell in range(len(board) - columns):
        below = cell + columns
        if board[cell] != empty and board[below] == empty:
            raise ValueError(f"A disc can't float above an empty cell:\n{game}")


def as_pits_and_stones(pits: int, stones: int) -> tuple[int, int]:
    """The size of a Mancala board: the pits on each side, and the stones in each pit."""
    pits = as_count(pits, "pits", most=7)
    stones = as_count(stones, "stones", most=MOST_STONES // (2 * pits))
    return pits, stones


def check_same_start(dealt: tuple[int, ...], full_side: tuple[int, ...]) -> None:
    if dealt not in [(), full_side]:
        raise ValueError("The pits and stones can't be changed once the game has begun.")


def check_sides(sides: Sequence[Sequence[int]], pits: int, player: int) -> None:
    stones = 0
    for side in sides:
        for count in side:
            stones += as_count(count, "A pit", least=0)
    lengths = [len(side) for side in sides]
    fits_the_board = lengths == [pits + 1, pits + 1]
    if not fits_the_board or stones > MOST_STONES or player not in (0, 1):
        raise ValueError(
            f"Give two sides, each of {pits} pits and a store, with at most {MOST_STONES} stones "
            "in all, and player 0 or 1."
        )
