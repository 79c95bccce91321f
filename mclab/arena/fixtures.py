"""The list of games to play: who meets whom, in which seat, and with which seeds."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mclab.games._playing import require_opponent, require_start
from mclab.games.state import State
from mclab.search.flat import count_players
from mclab.workshop.arguments import Seed, as_count


class Fixture(NamedTuple):
    """A game to be played. It has its own seeds, so any process can play it, in any order."""

    names: tuple[str, ...]  # of its one or two agents
    seat: int  # the player that the first of them will be
    dice_seed: int  # for the opening and the dice
    agent_seed: int  # for the agents' own generators


def make_fixtures(
    meetings: Iterable[tuple[str, ...]], games: int, rng: Seed, paired: bool = False
) -> list[Fixture]:
    """So many `games` for each meeting, with the agents taking turns to be player 0.

    If they are `paired`, every second game has the opening and the dice of the one before. This is
    the method of common random numbers.
    """
    games = as_count(games, "games", most=10**7)
    rng = np.random.default_rng(rng)
    fixtures = []
    for names in meetings:
        seeds = rng.integers(2**63, size=games).tolist()
        for i, seed in enumerate(seeds):
            seat = i % len(names)
            dice_seed = seed
            if paired and seat == 1:
                dice_seed = seeds[i - 1]
            fixtures.append(Fixture(names, seat, dice_seed, agent_seed=seed))
    return fixtures


def tournament_fixtures(
    state: State, names: Sequence[str], games: int, rng: Seed, opening: int
) -> list[Fixture]:
    """Every pair meets. In a game for one, every agent plays alone, on the same dice."""
    as_count(len(names), "The number of agents", least=2)
    games = as_count(games, "games")
    require_start(state)
    if count_players(state) == 2:
        require_opponent(state)
        even_games = games + games % 2
        pairs = combinations(names, 2)
        return make_fixtures(pairs, even_games, rng, paired=opening > 0)

    games = as_count(games, "games", least=2)
    unnamed = make_fixtures([("",)], games, rng)
    fixtures = []
    for name in names:
        for fixture in unnamed:
            fixtures.append(fixture._replace(names=(name,)))
    return fixtures
