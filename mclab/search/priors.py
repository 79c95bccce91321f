"""Priors: an evaluator's first opinion of each move, as a probability."""

from typing import Any

import numpy as np

from mclab.search._guards import as_weights

CONCENTRATION = 10  # of the Dirichlet noise, most of which then lands on about ten moves


def legal_priors(priors: Any, moves: list[int]) -> dict[int, float]:
    """From an array that is indexed by move, the priors of the legal `moves`, adding up to 1.

    >>> legal_priors([0.5, 0.1, 0.4], moves=[1, 2])
    {1: 0.2, 2: 0.8}
    """
    weights = as_weights(priors, moves)
    total = sum(weights)
    if total == 0:
        return dict.fromkeys(moves, 1 / len(moves))
    return {move: weight / total for move, weight in zip(moves, weights, strict=True)}


def with_noise(
    priors: dict[int, float], share: float, rng: np.random.Generator
) -> dict[int, float]:
    """The priors, with a `share` of them replaced by Dirichlet noise (Silver and others, 2017).

    Now and then, this makes a search try a move that its network would never have chosen.
    """
    alpha = CONCENTRATION / len(priors)
    noise = rng.dirichlet([alpha] * len(priors))
    old = np.array(list(priors.values()))
    mixed = (1 - share) * old + share * noise
    return dict(zip(priors, mixed.tolist(), strict=True))
