"""How a network judges a position in which the dice are about to be rolled.

It knows only positions where a player is to move. So we roll the dice in several ways, ask it about
each outcome, and take the mean, as expectimax search does (Michie, 1966).
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from numpy.random import Generator

from mclab.games._playing import moves_of, result_of
from mclab.games.state import CHANCE, Returns, State, roll_dice, view
from mclab.learn.labels import mean_returns

Prediction: TypeAlias = tuple[Any, Returns]
"""The priors of a position's moves, and the returns to expect from it."""

MOST_ROLLS = 6  # if the dice can fall in more ways than this, we take a sample


def mean_over_rolls(
    states: Sequence[State], predict: Callable[[list[State]], list[Prediction]], rng: Generator
) -> list[Prediction]:
    """A prediction for each of `states`, of which some or all are chance's turn."""
    outcomes_by_state = [outcomes_of(state, rng) for state in states]

    # One call of the network serves all the outcomes that need it.
    unfinished = []
    for outcomes in outcomes_by_state:
        for outcome in outcomes:
            if not outcome.is_over:
                unfinished.append(view(outcome, rng))
    answers = iter(predict(unfinished) if unfinished else [])

    predictions = []
    for outcomes in outcomes_by_state:
        all_priors = []
        all_returns = []
        for outcome in outcomes:
            if outcome.is_over:
                priors = None
                returns = result_of(outcome)
            else:
                priors, returns = next(answers)  # they come in the order that we asked
            all_priors.append(priors)
            all_returns.append(returns)
        # A search reads priors only at a player's turn, and that has just one outcome: itself.
        predictions.append((all_priors[0], mean_returns(all_returns)))
    return predictions


def outcomes_of(state: State, rng: Generator) -> list[State]:
    """Where the dice may lead from `state`. At a player's turn, that is `state` itself."""
    if state.player != CHANCE:
        return [state]
    rolls = moves_of(state)
    rng.shuffle(rolls)
    outcomes = []
    for roll in rolls[:MOST_ROLLS]:
        rolled = state.play(roll)
        outcomes.append(roll_dice(rolled, rng))  # in case more dice follow
    return outcomes
