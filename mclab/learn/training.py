"""Losses, which say how wrong a network is, and optimisers, which make it less so.

A loss takes outputs and targets, and gives its mean over the rows and the gradient of that mean.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from mclab.learn import _guards as guard
from mclab.learn._threads import one_thread
from mclab.learn.network import Array, Network, Trainable
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.progress import progress

Loss: TypeAlias = Callable[[Array, Array], tuple[float, Array]]


def squared_error(outputs: Array, targets: Array) -> tuple[float, Array]:
    """The sum of the squared errors in a row.

    >>> squared_error(np.array([[1.0, 3.0]]), np.array([[0.0, 1.0]]))
    (5.0, array([[2., 4.]]))
    """
    guard.require_same_shape(outputs, targets)
    n_rows = count_rows(outputs)
    errors = outputs - targets
    loss = np.sum(errors**2) / n_rows
    gradient = 2 * errors / n_rows
    return float(loss), gradient


def softmax(scores: Array) -> Array:
    """Scores, also called logits, turned into probabilities along the last axis."""
    shifted = scores - scores.max(axis=-1, keepdims=True)  # so that exp can't overflow
    exponentials = np.exp(shifted)
    total = exponentials.sum(axis=-1, keepdims=True)
    return np.asarray(exponentials / total)


def cross_entropy(scores: Array, targets: Array) -> tuple[float, Array]:
    """Minus the log of the probability that the softmax of `scores` gives to the right answer.

    Each row of `targets` sums to 1, and says how much of the right answer each output is.
    """
    guard.require_same_shape(scores, targets)
    n_rows = count_rows(scores)
    shifted = scores - scores.max(axis=-1, keepdims=True)
    total = np.exp(shifted).sum(axis=-1, keepdims=True)
    log_probabilities = shifted - np.log(total)
    loss = -np.sum(targets * log_probabilities) / n_rows
    gradient = (np.exp(log_probabilities) - targets) / n_rows
    return float(loss), gradient


def count_rows(outputs: Array) -> int:
    """A row lies along the last axis, however many axes come before that."""
    row_length: int = outputs.shape[-1]
    return outputs.size // row_length


class SGD:
    """Stochastic gradient descent (Robbins and Monro, 1951): step against the gradient.

    `rate` is the learning rate: the step is the gradient times this.
    """

    def __init__(self, rate: float = 0.1) -> None:
        self.rate = rate

    def step(self, network: Trainable, rate_factor: float = 1.0) -> None:
        """Change each weight once, with the learning rate multiplied by `rate_factor`."""
        rate = rate_factor * self.rate
        for parameter, gradient in zip(network.parameters, network.gradients, strict=True):
            parameter -= rate * gradient


class Adam:
    """Step against each weight's recent mean gradient, measured in units of its recent size.

    This is the method of Kingma and Ba (2015). `rate` is the learning rate. With a weight `decay`,
    every weight also shrinks a little at each step, so that the network keeps only what many
    examples support (Loshchilov and Hutter, 2019).
    """

    def __init__(self, rate: float = 0.003, decay: float = 0.0) -> None:
        self.rate = rate
        self.decay = decay
        self._steps = 0
        self._mean: Any = 0.0  # the running mean of each weight's gradient
        self._mean_square: Any = 0.0  # and of its square

    def step(self, network: Trainable, rate_factor: float = 1.0) -> None:
        """Change each weight once, with the learning rate multiplied by `rate_factor`."""
        rate = rate_factor * self.rate
        pieces = [gradient.ravel() for gradient in network.gradients]
        gradient = np.concatenate(pieces)  # one long row, for all the weights

        # Each running mean moves a little toward the newest value. The 1e-20 keeps it away from
        # the numbers very near 0, on which processors are slow.
        self._mean += 0.1 * (gradient - self._mean + 1e-20)
        self._mean_square += 0.001 * (gradient * gradient - self._mean_square + 1e-20)

        # Both running means start at zero, and this bias correction makes up for it.
        self._steps += 1
        mean_correction = 1 - 0.9**self._steps
        square_correction = 1 - 0.999**self._steps
        corrected_rate = rate * square_correction**0.5 / mean_correction
        changes = corrected_rate * self._mean / (np.sqrt(self._mean_square) + 1e-8)

        first = 0
        for parameter in network.parameters:
            change = changes[first : first + parameter.size]
            parameter -= change.reshape(parameter.shape)
            if self.decay:
                parameter *= 1 - rate * self.decay
            first += parameter.size


@one_thread
def gradient_descent(
    network: Trainable,
    optimiser: SGD | Adam,
    batches: Array,
    backpropagate: Callable[[Array], Any],
    rate_factor: float = 1.0,
) -> Array:
    """The training loop, which takes one step for each of the `batches`. Returns their losses.

    A batch is a list of row numbers. `backpropagate(rows)` takes those rows forward and backward
    through the network, and returns their loss. The learning rate is multiplied by `rate_factor`.
    It also falls to 0 over the last third, so that the weights settle instead of jittering.
    """
    n_steps = len(batches)
    losses = []
    for step, rows in enumerate(progress(batches, n_steps, "step")):
        loss = backpropagate(rows)
        guard.require_finite_loss(loss)  # before the step, which would spoil every weight
        losses.append(loss)
        share_left = 1 - step / n_steps
        schedule = min(3 * share_left, 1)
        optimiser.step(network, rate_factor * schedule)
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
    """Train `network` to give the targets `y` for the rows of `x`. Returns the loss at each step.

    - `steps` is the number of steps of gradient descent.
    - `rng` is a seed or a generator, which draws the rows for each step.
    - `loss` is `squared_error`, `cross_entropy` or a function like them.
    - `optimiser` is a new `Adam()`, unless you give another.
    - `batch` is the number of rows in a step.
    - `chances` gives each row's probability of being drawn. By default they are all equal.
    """
    guard.require_target_for_each(x, y)
    batch = as_count(batch, "batch")
    steps = as_count(steps, "steps", most=10**8 // batch)
    if optimiser is None:
        optimiser = Adam()
    # With each row in one piece of memory, a batch is quick to pick.
    x = np.ascontiguousarray(x)
    y = np.ascontiguousarray(y)

    def backpropagate(rows: Array) -> float:
        outputs = network(x.take(rows, axis=0))
        targets = y.take(rows, axis=0)
        batch_loss, gradient = loss(outputs, targets)
        network.backward(gradient)
        return batch_loss

    rng = np.random.default_rng(rng)
    batches = rng.choice(len(x), (steps, batch), p=chances)
    return gradient_descent(network, optimiser, batches, backpropagate)
