"""The three kinds of contest: a match, a run of games alone, and a tournament."""

from collections.abc import Collection, Mapping
from functools import partial

from mclab.arena._guards import require_one_player, require_two_players
from mclab.arena.fixtures import make_fixtures, tournament_fixtures
from mclab.arena.forfeits import range_of_returns, with_penalty
from mclab.arena.playing import one_game
from mclab.arena.processes import play_safely
from mclab.arena.results import Match
from mclab.arena.scoring import make_tournament
from mclab.arena.standings import Tournament
from mclab.arena.survey import random_results
from mclab.estimate import Estimate
from mclab.games.state import State
from mclab.search.decision import Agent
from mclab.workshop.arguments import Seed, as_count


def match(
    state: State,
    agent_a: Agent,
    agent_b: Agent,
    games: int = 100,
    rng: Seed = None,
    *,
    opening: int = 0,
    opening_moves: Collection[int] | None = None,
    forfeits: bool = False,
    n_jobs: int | None = None,
) -> Match:
    """Play so many `games` from `state`, with the two agents taking turns to be player 0.

    - `rng` is a seed or a generator, from which every game gets a seed of its own.
    - `opening` is the number of random moves that start a game. Each opening is played twice, once
      from each seat. Without any, two agents that never vary would repeat the same two games.
    - `opening_moves`, if given, are the only moves that an opening may use.
    - `forfeits` says what happens if an agent raises an error or plays an illegal move. Usually
      that stops the match. With `forfeits=True`, the agent only loses that game.
    - `n_jobs` is the number of processes, or -1 for one a core. It does not change the result.

    The result has `agent_a`'s `score`, its share of the wins, and its `mean_return`, which is what
    counts in a game for scores.
    """
    require_two_players(state)
    agents = {"a": agent_a, "b": agent_b}
    fixtures = make_fixtures([("a", "b")], games, rng, paired=opening > 0)
    play = partial(
        one_game, state, agents, opening=opening, opening_moves=opening_moves, forfeits=forfeits
    )
    played = play_safely(play, fixtures, n_jobs)
    if any(game.forfeit for game in played):
        worst, best = range_of_returns(played, random_results(state))
        played = [with_penalty(game, worst, best) for game in played]
    return Match(tuple(played))


def solo(
    state: State, agent: Agent, games: int = 1_000, rng: Seed = None, *, n_jobs: int | None = None
) -> Estimate:
    """The mean score of `agent` over so many `games` from `state`, in a game for one.

    `rng` is a seed or a generator, and the same seed gives any agent the same dice. `n_jobs` is
    the number of processes, or -1 for one a core.
    """
    require_one_player(state)
    games = as_count(games, "games", least=2)
    fixtures = make_fixtures([("a",)], games, rng)
    play = partial(one_game, state, {"a": agent})
    played = play_safely(play, fixtures, n_jobs)
    return Match(tuple(played), alone=True).score


def tournament(
    state: State,
    agents: Mapping[str, Agent],
    games: int = 100,
    rng: Seed = None,
    *,
    opening: int = 0,
    opening_moves: Collection[int] | None = None,
    forfeits: bool = True,
    n_jobs: int | None = None,
) -> Tournament:
    """A `match` between every pair of the `agents`, which are given by name.

    - `games` is the number for each pair. An odd one is rounded up, so nobody has an extra start.
    - `forfeits` makes an agent lose a game in which it raises an error or plays an illegal move.
      One that never makes a legal move is withdrawn, and loses all its games. With
      `forfeits=False`, the first such fault stops the tournament.
    - `rng`, `opening`, `opening_moves` and `n_jobs` are as in `match`.

    In a game for one, each agent plays alone, and all get the same dice. A game for scores is
    ranked by mean return.
    """
    fixtures = tournament_fixtures(state, list(agents), games, rng, opening)
    play = partial(
        one_game, state, agents, opening=opening, opening_moves=opening_moves, forfeits=forfeits
    )
    played = play_safely(play, fixtures, n_jobs)
    return make_tournament(state, fixtures, played, withdrawn={})
