"""Guards for the arena: that a game has the number of players that a contest needs."""

from mclab.games._playing import require_opponent, require_start
from mclab.games.state import State
from mclab.search.flat import count_players


def require_two_players(state: State) -> None:
    require_start(state)
    if count_players(state) == 1:
        raise ValueError("This game has one player, so there is no match. Use mclab.arena.solo.")
    require_opponent(state)


def require_one_player(state: State) -> None:
    require_start(state)
    if count_players(state) == 2:
        raise ValueError("This game has two players, so it needs an opponent. Use `match`.")
