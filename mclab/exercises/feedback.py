"""What the checks of all lessons share.

A check takes the student's answer, and either returns a remark on a right one or raises `Wrong`.
"""

from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from mclab.estimate import Estimate

LUCK = 4.5
"""Standard errors allowed to a random answer: a right one fails once in 150,000 tries."""


class Wrong(Exception):
    """A wrong answer. The message names the likely mistake."""


class Unanswered(Exception):
    """The exercise is still a stub."""


def require(condition: object, feedback: str) -> None:
    """Go on only if `condition` holds."""
    if not condition:
        raise Wrong(feedback)


def number(answer: object) -> float:
    """The answer as one number."""
    if not isinstance(answer, Real | Estimate):
        raise Wrong(f"I expected one number, but got a value of type {type(answer).__name__}.")
    return float(answer)


def estimate(answer: object) -> Estimate:
    """The answer as an Estimate."""
    if not isinstance(answer, Estimate):
        raise Wrong("Give an Estimate, so that your answer has an error bar.")
    return answer


def compare(
    got: ArrayLike,
    right: ArrayLike,
    otherwise: str,
    mistakes: Iterable[tuple[ArrayLike, str]] = (),
    within: float = 1e-6,
) -> None:
    """Accept `got` if it is near `right`. If it is near a known mistake, name that mistake."""

    def near(target: ArrayLike) -> bool:
        return np.shape(got) == np.shape(target) and np.allclose(got, target, rtol=0, atol=within)

    if not near(right):
        raise Wrong(next((why for value, why in mistakes if near(value)), otherwise))
