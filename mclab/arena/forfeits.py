"""What a game counts for, when an agent loses it by a fault and not by its play."""

from collections.abc import Sequence

from mclab.arena.results import Game, Match
from mclab.games._playing import Forfeit, only_win_or_lose
from mclab.games.state import Returns


def reason_for(error: BaseException) -> str:
    """An agent's error, as the standings list it."""
    if isinstance(error, Forfeit):
        return str(error)
    return f"{type(error).__name__}: {error}"


def range_of_returns(games: Sequence[Game], at_random: Sequence[Returns]) -> tuple[float, float]:
    """The lowest and the highest return that anyone got, in `games` or in some random ones."""
    results = list(at_random)
    results += [game.returns for game in games if game.returns]
    if only_win_or_lose(results):
        return -1, 1
    lowest = min(min(returns) for returns in results)
    highest = max(max(returns) for returns in results)
    return lowest, highest


def with_penalty(game: Game, worst: float, best: float, alone: bool = False) -> Game:
    """A forfeit must never pay, so its loser gets the `worst` return, and its winner the `best`."""
    if not game.forfeit:
        return game
    if alone:
        return game._replace(result=worst, returns=(worst,))
    if game.result < 0:
        return game._replace(returns=(worst, best))
    return game._replace(returns=(best, worst))


def never_moved(own: Match) -> bool:
    """Whether an agent forfeited some of its `own` games, and made a legal move in none."""
    has_moved = any(game.turns[0] > 0 for game in own.games)
    return bool(own.forfeits) and not has_moved


def as_walkover(game: Game, is_withdrawn: bool, alone: bool) -> Game:
    """A game with a withdrawn agent in it, which is lost by that agent however it went.

    The first agent loses if it `is_withdrawn`, and otherwise it wins.
    """
    had_lost = alone or game.result < 0
    if game.forfeit and had_lost == is_withdrawn:  # it has the same loser, so the reason stands
        reason = game.forfeit
    else:
        reason = "withdrawn"
    result = -1 if is_withdrawn else 1
    return game._replace(result=result, forfeit=reason)
