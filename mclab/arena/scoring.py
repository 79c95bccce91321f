"""From the games of a tournament to its matches, with every forfeit paid for."""

from collections.abc import Mapping, Sequence

from mclab.arena.fixtures import Fixture
from mclab.arena.forfeits import as_walkover, never_moved, range_of_returns, with_penalty
from mclab.arena.results import Game, Match
from mclab.arena.standings import ALONE, Tournament
from mclab.arena.survey import random_results
from mclab.games._playing import only_win_or_lose
from mclab.games.state import State


def make_tournament(
    state: State, fixtures: Sequence[Fixture], played: Sequence[Game], withdrawn: Mapping[str, str]
) -> Tournament:
    """The tournament in which these `fixtures` gave the games `played`.

    `withdrawn` has the reason for each agent that the caller has withdrawn. To those we add any
    agent that never made a legal move.
    """
    alone = any(len(fixture.names) == 1 for fixture in fixtures)
    at_random = random_results(state)
    worst, best = range_of_returns(played, at_random)
    finished = [game.returns for game in played if game.returns and not game.forfeit]
    for_scores = not only_win_or_lose(at_random + finished)

    games_of = by_agent_and_opponent(fixtures, played)
    withdrawn = dict(withdrawn)
    for name, row in games_of.items():
        own_games = []
        for games in row.values():
            own_games += games
        if never_moved(Match(tuple(own_games), alone)):
            withdrawn[name] = "it never made a legal move"

    matches: dict[str, dict[str, Match]] = {}
    for name, row in games_of.items():
        matches[name] = {}
        for opponent, games in row.items():
            if name in withdrawn or opponent in withdrawn:
                games = [as_walkover(game, name in withdrawn, alone) for game in games]
            games = [with_penalty(game, worst, best, alone) for game in games]
            matches[name][opponent] = Match(tuple(games), alone)
    return Tournament(matches, withdrawn, for_scores)


def by_agent_and_opponent(
    fixtures: Sequence[Fixture], played: Sequence[Game]
) -> dict[str, dict[str, list[Game]]]:
    """The games, so that `[a][b]` has those between a and b, from a's side."""
    games_of: dict[str, dict[str, list[Game]]] = {}

    def add(name: str, opponent: str, game: Game) -> None:
        row = games_of.setdefault(name, {})
        row.setdefault(opponent, []).append(game)

    for fixture, game in zip(fixtures, played, strict=True):
        if len(fixture.names) == 1:
            add(fixture.names[0], ALONE, game)
        else:
            first, second = fixture.names
            add(first, second, game)
            add(second, first, game.reversed())
    return games_of
