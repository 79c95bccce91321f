"""Every position of a small game."""

from mclab.games.state import S

MAX_POSITIONS = 1_000_000


def unfinished_positions(start: S) -> list[S]:
    """Each position that can be reached from `start` and has a move to make, once.

    >>> from mclab.games import TicTacToe
    >>> len(unfinished_positions(TicTacToe()))
    4520
    """
    found = [start]
    seen = {start}
    for state in found:  # a breadth-first search: the list grows as we go
        if state.is_over:
            continue
        for move in state.legal_moves():
            child = state.play(move)
            if child not in seen:
                seen.add(child)
                found.append(child)
        if len(found) > MAX_POSITIONS:
            raise ValueError(f"This game has over {MAX_POSITIONS:,} positions: too many to list.")
    return [state for state in found if not state.is_over]
