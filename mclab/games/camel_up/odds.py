"""Where the camels will finish: by simulation, by enumeration, and by backward induction."""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mclab.games._twins import twin_of_race
from mclab.games.camel_up._guards import require_race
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
    legs = as_count(legs, "legs", most=10**7)
    rng = np.random.default_rng(rng)
    require_race(state.is_over, state.spaces)
    twin = twin_of_race(state)
    if twin:
        return Odds(*twin.simulated_leg_odds(state, legs, rng))

    counts = np.zeros((3, 5))
    for _ in range(legs):
        counts += _places(_finish_leg(state, rng))
    first, second, last = counts / legs
    return Odds(first, second, last)


def _finish_leg(state: CamelUp, rng: np.random.Generator) -> CamelUp:
    """Roll all the dice that are left, unless the race ends first."""
    for _ in range(len(state.dice_left)):
        if state.is_over:
            break
        state = changed(state, rolling=True)
        roll = pick(state.legal_moves(), rng)
        state = state.play(roll)
    return state


def leg_odds(state: CamelUp) -> Odds:
    """The exact odds for this leg, from every order and face of the dice that are left.

    >>> leg_odds(CamelUp.from_stacks({1: [0], 3: [1, 2, 3, 4]}, dice_left=[0])).first.round(2)
    array([0.67, 0.  , 0.  , 0.  , 0.33])
    """
    require_race(state.is_over, state.spaces)
    twin = twin_of_race(state)
    if twin:
        return Odds(*twin.leg_odds(state))
    return Odds(*exact_odds(state, whole_race=False))


def race_odds(state: CamelUp) -> Odds:
    """The exact odds for the whole race. The first call solves every position."""
    require_race(state.is_over, state.spaces)
    twin = twin_of_race(state)
    if twin:
        return Odds(*twin.race_odds(state))
    return Odds(*exact_odds(state, whole_race=True))


def exact_odds(state: CamelUp, whole_race: bool) -> Table:
    """The odds for this leg or for the `whole_race`, by backward induction.

    They don't depend on colours or coins. So we rename each camel by its rank and clear the bets,
    and then many positions share one entry in the cache.
    """
    ranks = [state.order.index(camel) for camel in CAMELS]
    dice = sorted(ranks[camel] for camel in state.dice_left)
    renamed = changed(state, order=CAMELS, dice_left=tuple(dice))
    bare = changed(renamed, coins=(0, 0), tiles=(), bets=(), turn=0, rolling=True)
    odds_by_rank = _mean_over_rolls(bare, whole_race)
    return odds_by_rank[:, ranks]


@cache
def _mean_over_rolls(state: CamelUp, whole_race: bool) -> Table:
    """A position's odds are the mean of the odds after each roll."""
    is_last_roll = len(state.dice_left) == 1 and not whole_race
    odds = []
    for roll in state.legal_moves():
        child = state.play(roll)
        if child.is_over or is_last_roll:
            odds.append(_places(child))
        else:
            odds.append(exact_odds(child, whole_race))
    return np.asarray(sum(odds) / len(odds))


def _places(state: CamelUp) -> Table:
    """The odds when it is all over: a 1 for the camels that are first, second and last."""
    first, second, *_, last = state.order
    places = np.zeros((3, 5))
    places[0, first] = 1
    places[1, second] = 1
    places[2, last] = 1
    return places
