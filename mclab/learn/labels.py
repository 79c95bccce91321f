"""What a search teaches: a policy, and the returns to expect."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple, TypeAlias

import numpy as np

from mclab.games._playing import moves_of
from mclab.games.state import CHANCE, Returns, State, has_secrets
from mclab.learn.network import Array
from mclab.learn.training import softmax
from mclab.search.tree import InformationSet, Node

Label: TypeAlias = tuple[Array, Returns]

HABIT = 0.7  # how much of its old opinion the policy keeps
TRUST = 0.8  # lesson 08's lambda
NEAR = 0.2  # what followed a move that is this much worse than the best counts e times less


class Review(NamedTuple):
    """What a search found."""

    returns: dict[int, Returns]  # after each move that it tried
    values: dict[int, float]  # the mover's share of those
    priors: dict[int, float]


def discount_for(length: float) -> float:
    """What a win is worth if it comes one move later, in a game of about `length` moves.

    With no discount, every move of a won game looks alike, so the network never learns to finish
    it, nor to put up a fight in a lost one. With too much, a slow win looks like a draw.
    """
    return max(0.95, 1 - 0.2 / length)


def review(root: Node, discount: float) -> Review:
    after = {move: worth(child, discount) for move, child in root.children.items()}
    values = {move: returns[root.state.player] for move, returns in after.items()}
    return Review(after, values, root.priors)


def worth(node: Node, discount: float) -> Returns:
    """Minimax on the tree so far, as seen from one move earlier.

    A node's mean won't do: with so few simulations it is mostly bad moves and lucky rolls. With
    secrets it has to, since the best of the moves below would be the one with the luckiest draw.
    """
    player, returns = node.player, node.guess
    if isinstance(node, InformationSet):
        returns = mean(node.results)
    elif player == CHANCE and not node.untried:
        below = {move: worth(child, discount) for move, child in node.children.items()}
        returns = mean([below[move] for move in node.moves])
    elif player in (0, 1) and node.children:
        options = [worth(child, discount) for child in node.children.values()]
        if node.untried:  # the network's guess speaks for the moves that were not tried
            options.append(node.guess)
        returns = max(options, key=lambda option: option[player])
    return tuple([discount * x for x in returns])


def mean(results: Sequence[Returns]) -> Returns:
    return tuple([sum(column) / len(results) for column in zip(*results, strict=True)])


def labels(
    searched: Mapping[State, Review],
    played: Mapping[State, int],
    n_moves: int,
    discount: float,
    unit: float = 1.0,
    tilt: float = 30,
) -> dict[State, Label]:
    """The label of each position, from the positions in the order that they were searched.

    Where a move led straight to another of them, that later search saw further, and may have had
    a surprise. So we work backwards, and pass on a share of each surprise, as a lambda-return does.
    """
    found: dict[State, Label] = {}
    for state, search in reversed(list(searched.items())):
        best, move = max(search.values, key=search.values.__getitem__), played[state]
        counts = move in search.values
        if has_secrets(state):
            # The highest of several noisy means is too high. So the priors, which owe nothing to
            # these draws, name the best move: the double estimator (van Hasselt, 2010).
            best = max(search.values, key=search.priors.__getitem__)
            counts = move == best
        returns = search.returns[best]
        if counts and (later := found.get(state.play(move))):
            share = TRUST * exp((search.values[move] - search.values[best]) / (NEAR * unit))
            surprises = zip(returns, later[1], search.returns[move], strict=True)
            returns = tuple([x + share * (discount * new - old) for x, new, old in surprises])
        found[state] = policy(state, search, n_moves, tilt / unit), returns
    return found


def policy(state: State, search: Review, n_moves: int, tilt: float = 30) -> Array:
    """The priors, tilted toward the moves that proved better: e times, for a lead of 1 / `tilt`.

    One search's values are noisy, but a move that is a little better every time comes to have
    nearly all the chance. The visits won't do: a network that had to predict those of so short a
    search could never be sure of anything, not even of blocking a threat.
    """
    moves, chances = list(search.values), np.zeros(n_moves, np.float32)
    values, priors = np.array([(search.values[move], search.priors[move]) for move in moves]).T
    chances[moves] = softmax(tilt * values + HABIT * np.log(priors + 1e-9))
    chances[moves_of(state)] += 1e-9  # which marks every legal move, even one that was not tried
    return chances
