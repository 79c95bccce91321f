"""Where the camels will finish: by simulation, by enumeration, and by backward induction."""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.games._twins import twin_of_race
from mclab.games.camel_up.rules import CAMELS, CamelUp
from mclab.games.state import changed, pick
from mclab.workshop.arguments import Seed, as_count

Table: TypeAlias = NDArray[np.float64]  # by [first, second or last; camel]


class Odds(NamedTuple):
    """For each camel, its chance of coming first, second and last."""

    first: NDArray[np.float64]
    second: NDArray[np.float64]
    last: NDArray[np.float64]


def simulated_leg_odds(state: CamelUp, legs: int = 1_000, rng: Seed = None) -> Odds:
    """The odds for this leg, from finishing it `legs` times at random."""
    legs, rng = as_count(legs, "legs", most=10**7), np.random.default_rng(rng)
    _require_race(state)
    if twin := twin_of_race(state):
        return Odds(*twin.simulated_leg_odds(state, legs, rng))
    total = np.zeros((3, 5))
    for _ in range(legs):
        leg = state
        for _ in state.dice_left:
            if not leg.is_over:
                leg = changed(leg, rolling=True)
                leg = leg.play(pick(leg.legal_moves(), rng))
        total += _places(leg)
    return Odds(*total / legs)


def leg_odds(state: CamelUp) -> Odds:
    """The exact odds for this leg, from every order and face of the dice that are left.

    >>> leg_odds(CamelUp.from_stacks({1: [0], 3: [1, 2, 3, 4]}, dice_left=[0])).first.round(2)
    array([0.67, 0.  , 0.  , 0.  , 0.33])
    """
    _require_race(state)
    twin = twin_of_race(state)
    return Odds(*(twin.leg_odds(state) if twin else exact_odds(state, whole_race=False)))


def race_odds(state: CamelUp) -> Odds:
    """The exact odds for the whole race. The first call solves every position."""
    _require_race(state)
    twin = twin_of_race(state)
    return Odds(*(twin.race_odds(state) if twin else exact_odds(state, whole_race=True)))


def exact_odds(state: CamelUp, whole_race: bool) -> Table:
    """The odds don't care about colours or coins, so we rename each camel by its rank."""
    ranks = [state.order.index(camel) for camel in CAMELS]
    dice = tuple(sorted(ranks[camel] for camel in state.dice_left))
    bare = changed(state, order=CAMELS, dice_left=dice, coins=(0, 0), tiles=(), bets=(), turn=0)
    return _mean_over_rolls(changed(bare, rolling=True), whole_race)[:, ranks]


@cache
def _mean_over_rolls(state: CamelUp, whole_race: bool) -> Table:
    """A position's odds are the mean of the odds after each roll."""
    last_roll = len(state.dice_left) == 1 and not whole_race
    odds = [
        _places(child) if child.is_over or last_roll else exact_odds(child, whole_race)
        for child in map(state.play, state.legal_moves())
    ]
    return np.asarray(sum(odds) / len(odds))


def _places(state: CamelUp) -> Table:
    """The odds when it is all over: a 1 for the camels that are first, second and last."""
    first, second, *_, last = state.order
    return np.eye(5)[[first, second, last]]


def _require_race(state: CamelUp) -> None:
    if state.is_over or state.spaces[-1] <= 0:
        raise ValueError("There are odds only once all camels are placed, until the race is over.")
