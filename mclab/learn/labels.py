"""What a search teaches: a target for the policy head, and a target for the value head.

AlphaZero trains on the visits of 800 simulations, and on the final result of the game. Our searches
have about a dozen simulations, whose visits say little. So a label is made in three steps:

1. `summarise` gives each move that was tried a value, by minimax on the search's little tree.
2. `improved_policy` shifts the priors toward the moves with the higher values.
3. `lambda_return` takes the best move's value, and corrects it by what was found later in the game.
"""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from mclab.games._playing import moves_of
from mclab.games.state import CHANCE, Returns, State, has_secrets
from mclab.learn.network import Array
from mclab.learn.training import softmax
from mclab.search.information_set import InformationSet
from mclab.search.tree import Node

PRIOR_EXPONENT = 0.7  # 1 would keep all of the policy's old opinion, and 0 none of it
LAMBDA = 0.8  # of the lambda-return, as in lesson 08
REGRET_SCALE = 0.2  # after a move that is this much worse than the best, lambda is e times smaller
TINY = 1e-9  # a probability that is not quite 0


class SearchResult(NamedTuple):
    """What the search of one position found, by move."""

    returns: dict[int, Returns]  # for every player, after each move that it tried
    values: dict[int, float]  # the mover's part of those returns
    priors: dict[int, float]


class Label(NamedTuple):
    """The training targets for one position."""

    policy: Array  # a probability for each move, which is 0 only if the move is illegal
    returns: Returns


def discount_for(length: float) -> float:
    """The discount factor: what a win counts for if it comes one move later.

    `length` is the usual number of moves in the game. With no discount, every move of a won game
    looks alike, so the network never learns to finish it, nor to put up a fight in a lost one. With
    too much, a slow win looks like a draw.
    """
    return max(0.95, 1 - 0.2 / length)


def summarise(root: Node, discount: float) -> SearchResult:
    """The value of each move that a search tried at its `root`."""
    mover = root.state.player
    returns = {}
    values = {}
    for move, child in root.children.items():
        returns[move] = minimax_returns(child, discount)
        values[move] = returns[move][mover]
    return SearchResult(returns, values, root.priors)


def minimax_returns(node: Node, discount: float) -> Returns:
    """The returns of `node` by minimax on the tree so far, discounted by one move.

    A node's mean won't do: with so few simulations it is mostly bad moves and lucky rolls.
    """
    if isinstance(node, InformationSet):
        # With secrets the mean has to do: the best move below would be the one with the best draw.
        returns = mean_returns(node.results)
    elif node.player == CHANCE and not node.untried:
        returns = mean_of_rolls(node, discount)
    elif node.player in (0, 1) and node.children:
        returns = best_for_mover(node, discount)
    else:
        returns = node.guess  # the network's, or the result if the game is over
    return tuple([discount * x for x in returns])


def mean_of_rolls(node: Node, discount: float) -> Returns:
    """The returns at a turn of chance, all of whose rolls have been tried."""
    returns_after = {}
    for roll, child in node.children.items():
        returns_after[roll] = minimax_returns(child, discount)
    # A roll that is listed twice in `moves` counts twice.
    return mean_returns([returns_after[roll] for roll in node.moves])


def best_for_mover(node: Node, discount: float) -> Returns:
    """The returns at a player's turn, if that player takes the best move."""
    mover = node.state.player
    options = [minimax_returns(child, discount) for child in node.children.values()]
    if node.untried:  # the network's guess speaks for the moves that were not tried
        options.append(node.guess)
    return max(options, key=lambda returns: returns[mover])


def mean_returns(results: Sequence[Returns]) -> Returns:
    """Each player's mean over some `results`.

    >>> mean_returns([(1, -1), (0, 0)])
    (0.5, -0.5)
    """
    means = []
    for one_players_results in zip(*results, strict=True):
        means.append(sum(one_players_results) / len(results))
    return tuple(means)


def improved_policy(state: State, search: SearchResult, n_moves: int, tilt: float) -> Array:
    """The policy target: in proportion to prior^0.7 × exp(tilt × value), over the tried moves.

    `tilt` is an inverse temperature: a lead of 1 / `tilt` makes a move e times as likely. One
    search's values are noisy, but a move that is a little better every time comes to have nearly
    all the probability. Gumbel AlphaZero has a target of this kind (Danihelka and others, 2022).

    The visits won't do: a network that had to predict those of so short a search could never be
    sure of anything, not even of blocking a threat.
    """
    tried = list(search.values)
    values = np.array([search.values[move] for move in tried])
    priors = np.array([search.priors[move] for move in tried])
    logits = tilt * values + PRIOR_EXPONENT * np.log(priors + TINY)

    policy = np.zeros(n_moves, np.float32)
    policy[tried] = softmax(logits)
    policy[moves_of(state)] += TINY  # which marks every legal move, even one that was not tried
    return policy


def lambda_return(
    state: State,
    search: SearchResult,
    move: int,
    later_labels: Mapping[State, Label],
    discount: float,
    unit: float,
) -> Returns:
    """The value target for `state`, from which `move` was played (Sutton, 1988).

    It starts as the returns of the best move. If `move` led straight to a position that has a
    label, the search there saw further. The difference between the two searches is the
    temporal-difference error, and we add a share lambda of it.
    """
    if has_secrets(state):
        # The highest of several noisy means is too high. So the priors, which owe nothing to
        # these draws, name the best move: the double estimator (van Hasselt, 2010).
        best_move = max(search.values, key=lambda tried: search.priors[tried])
        can_correct = move == best_move
    else:
        best_move = max(search.values, key=lambda tried: search.values[tried])
        can_correct = move in search.values
    best_returns = search.returns[best_move]
    if not can_correct:
        return best_returns
    next_label = later_labels.get(state.play(move))
    if next_label is None:
        return best_returns

    # What follows a bad move says little about good play, so lambda shrinks with the regret.
    regret = search.values[best_move] - search.values[move]
    share = LAMBDA * exp(-regret / (REGRET_SCALE * unit))
    expected = search.returns[move]
    corrected = []
    for player, best_return in enumerate(best_returns):
        error = discount * next_label.returns[player] - expected[player]
        corrected.append(best_return + share * error)
    return tuple(corrected)


def make_labels(
    searches: Mapping[State, SearchResult],
    moves_played: Mapping[State, int],
    n_moves: int,
    discount: float,
    unit: float,
    tilt: float,
) -> dict[State, Label]:
    """The label of each position in `searches`, which holds them in the order that they came up.

    We work backwards, since a value target needs the label of the position after it. `unit` is half
    the range of the game's returns, so it is 1 in a game that is won or lost.
    """
    labels: dict[State, Label] = {}
    for state in reversed(list(searches)):
        search = searches[state]
        policy = improved_policy(state, search, n_moves, tilt / unit)
        returns = lambda_return(state, search, moves_played[state], labels, discount, unit)
        labels[state] = Label(policy, returns)
    return labels
