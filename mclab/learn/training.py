"""Losses, which say how wrong a network is, and optimisers, which make it less so.

A loss takes outputs and targets, and gives its mean over the rows and the gradient of that mean.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from threadpoolctl import ThreadpoolController

from mclab.learn.network import Array, Network, Trainable
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.progress import progress

Loss: TypeAlias = Callable[[Array, Array], tuple[float, Array]]
F = TypeVar("F", bound=Callable[..., Any])
_POOLS = ThreadpoolController()


def one_thread(function: F) -> F:
    """Our matrices are too small to share out. On a busy machine, trying is five times slower."""

    @wraps(function)
    def limited(*args: Any, **kwargs: Any) -> Any:
        with _POOLS.limit(limits=1, user_api="blas"):
            return function(*args, **kwargs)

    return cast(F, limited)


def squared_error(outputs: Array, targets: Array) -> tuple[float, Array]:
    """The sum of the squared misses in a row.

    >>> squared_error(np.array([[1.0, 3.0]]), np.array([[0.0, 1.0]]))
    (5.0, array([[2., 4.]]))
    """
    rows, miss = _rows(outputs, targets), outputs - targets
    return float(np.sum(miss**2) / rows), 2 * miss / rows


def softmax(scores: Array) -> Array:
    """Scores turned into probabilities, along the last axis."""
    sizes = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(sizes / sizes.sum(axis=-1, keepdims=True))


def cross_entropy(scores: Array, targets: Array) -> tuple[float, Array]:
    """How surprised the softmax of `scores` is by `targets`, whose rows each sum to 1."""
    rows, shifted = _rows(scores, targets), scores - scores.max(axis=-1, keepdims=True)
    logs = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return float(-np.sum(targets * logs) / rows), (np.exp(logs) - targets) / rows


def _rows(outputs: Array, targets: Array) -> int:
    if outputs.shape != targets.shape:  # broadcasting would quietly compare every pair
        raise ValueError(
            f"The outputs have shape {outputs.shape}, but the targets {targets.shape}."
        )
    return int(outputs.size // outputs.shape[-1])


class SGD:
    """Stochastic gradient descent: step against the gradient."""

    def __init__(self, rate: float = 0.1) -> None:
        self.rate = rate

    def step(self, network: Trainable, pace: float = 1.0) -> None:
        for parameter, gradient in zip(network.parameters, network.gradients, strict=True):
            parameter -= pace * self.rate * gradient


class Adam:
    """Step against each weight's recent mean gradient, measured in units of its recent size.

    With `decay`, every weight also shrinks a little at each step, so that the network keeps only
    what many examples support.
    """

    def __init__(self, rate: float = 0.003, decay: float = 0.0) -> None:
        self.rate, self.decay, self._steps = rate, decay, 0
        self._mean: Any = 0.0
        self._square: Any = 0.0

    def step(self, network: Trainable, pace: float = 1.0) -> None:
        g = np.concatenate([gradient.ravel() for gradient in network.gradients])  # one long row
        self._mean += 0.1 * (g - self._mean + 1e-20)  # processors crawl on numbers very near 0
        self._square += 0.001 * (g * g - self._square + 1e-20)
        self._steps += 1
        # Both running means start at zero, and this makes up for it.
        rate = pace * self.rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        change = rate * self._mean / (np.sqrt(self._square) + 1e-8)
        for p in network.parameters:
            p -= change[: p.size].reshape(p.shape)
            change = change[p.size :]
            if self.decay:
                p *= 1 - pace * self.rate * self.decay


@one_thread
def descend(
    network: Trainable,
    optimiser: SGD | Adam,
    batches: Array,
    blame: Callable[[Array], Any],
    pace: float = 1.0,
) -> Array:
    """The training loop. `blame` takes a batch forward and backward, and gives its loss.

    The steps shrink over the last third, so that the weights settle instead of jittering.
    """
    losses = []
    for step, rows in enumerate(progress(batches, len(batches), "step")):
        losses.append(blame(rows))
        if not np.isfinite(losses[-1]).all():  # before the step, which would spoil every weight
            raise ValueError("The loss is not finite. Lower the rate, or look for NaN in the data.")
        optimiser.step(network, pace * min(3 * (1 - step / len(batches)), 1))
    return np.array(losses)


def fit(
    network: Network,
    x: Array,
    y: Array,
    steps: int = 1_000,
    rng: Seed = None,
    *,
    loss: Loss = squared_error,
    optimiser: SGD | Adam | None = None,
    batch: int = 64,
    chances: Array | None = None,
) -> Array:
    """Train on random batches of rows, drawn with `chances`. Returns the loss at each step."""
    if len(x) != len(y) or not len(x):
        raise ValueError(f"Give one target for each row, not {len(y):,} for {len(x):,}.")
    # With each row in one piece, a batch is quick to pick.
    x, y = np.ascontiguousarray(x), np.ascontiguousarray(y)

    def blame(rows: Array) -> float:
        cost, gradient = loss(network(x.take(rows, axis=0)), y.take(rows, axis=0))
        network.backward(gradient)
        return cost

    size = as_count(steps, "steps", most=10**8 // as_count(batch, "batch")), int(batch)
    batches = np.random.default_rng(rng).choice(len(x), size, p=chances)
    return descend(network, optimiser or Adam(), batches, blame)
