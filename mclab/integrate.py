"""Areas and volumes by random sampling."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import qmc

from mclab._integrands import (
    Function,
    checked_call,
    floor_and_ceiling,
    warn_if_few_off_the_line,
    without_rounding,
)
from mclab.estimate import Estimate
from mclab.workshop.arguments import Seed
from mclab.workshop.samples import Array, are_alike, are_hits, mean_and_sd, warn_if_few_differ

METHODS = ("hit_or_miss", "mean", "control", "antithetic", "stratified", "sobol")
REPLICATES = 16


def integrate(
    f: Function,
    a: ArrayLike,
    b: ArrayLike,
    n: int = 10_000,
    method: str = "mean",
    rng: Seed = None,
    *,
    ymin: float | None = None,
    ymax: float | None = None,
    control: tuple[Function, float] | None = None,
) -> Estimate:
    """The integral of `f` from `a` to `b`, from its values at no more than `n` random points.

    For a box in d dimensions, `a` and `b` are its opposite corners. `f` then gets an array with
    a row of d coordinates for each point. A function that takes one point at a time works too,
    more slowly. A few points are tried twice, to tell which kind it is.

    The `method` is one of these, which Owen's *Monte Carlo Theory, Methods and Examples* derives:

    - "mean" averages f at random points.
    - "hit_or_miss" throws darts between the heights `ymin` and `ymax`. By default these just
      enclose zero and every value of f that was seen.
    - "control" takes `control=(g, exact integral of g)`, and uses g as a control variate.
    - "antithetic" pairs each point with its mirror image.
    - "stratified" puts one point in each of equal slices of every axis (a Latin hypercube).
    - "sobol" uses scrambled Sobol points.

    The last two get their error bar from 16 or more independent replicates. An `f` that gives
    only 0 and 1 gets a proportion's interval when hits or misses are rare, whatever the method.

    >>> integrate(lambda x: 3 * x**2, 0, 2, n=100_000, rng=0).covers(8)
    True
    """
    box, n = checked_call(a, b, n, method, control, (ymin, ymax))
    if box.volume == 0:
        return Estimate(0.0, 0.0, 0.0, 0.0, n)
    rng = np.random.default_rng(rng)
    u = _points(method, n, box.dimensions, rng)
    values = box.values(f, u.reshape(-1, box.dimensions))
    heights = values.astype(float)

    if method == "hit_or_miss":
        floor, ceiling = floor_and_ceiling(heights, ymin, ymax)
        mean = _hit_or_miss(values, floor, ceiling, rng)
    elif method == "mean" or are_alike(heights):
        # If f is the same nearly everywhere that we looked, no method can improve on the mean.
        mean = _plain_mean(values)
    elif control is not None:
        g, exact_integral = control
        mean = _controlled(heights, box.values(g, u) - exact_integral / box.volume)
    elif method == "antithetic":
        mean = _paired(heights.reshape(2, -1))
    else:
        mean = _replicated(heights.reshape(len(u), -1), u)
    return replace(mean, n=len(heights)).scaled(box.volume)


def _points(method: str, n: int, dimensions: int, rng: np.random.Generator) -> Array:
    """Points in the unit cube. Those that depend on each other come in sets."""
    if method == "antithetic":
        u = rng.random((n // 2, dimensions))
        return np.array([u, 1 - u])
    if method not in ("stratified", "sobol"):
        return rng.random((n, dimensions))
    size = n // REPLICATES
    engine: Any = qmc.LatinHypercube
    if method == "sobol":  # its points are balanced only in powers of 2
        size = 2 ** (size.bit_length() - 1)
        engine = partial(qmc.Sobol, bits=52)
    sets = []
    for _ in range(n // size):
        sets.append(engine(dimensions, rng=rng).random(size))
    return np.array(sets)


def _plain_mean(values: NDArray[Any]) -> Estimate:
    """An f that gives only 0 and 1 marks out a region, so its mean is a proportion."""
    # A 0.0 everywhere is different. It may be the foot of a peak whose height we don't know.
    could_be_a_peak = values.dtype.kind == "f" and np.ptp(values) == 0
    if are_hits(values) and not could_be_a_peak:
        return Estimate.of_mean(values == 1)
    return Estimate.of_mean(values)


def _hit_or_miss(
    values: NDArray[Any], floor: float, ceiling: float, rng: np.random.Generator
) -> Estimate:
    """The share of darts that land under the curve, as a height."""
    if values.dtype.kind == "f":
        warn_if_few_differ(values)
    darts = rng.uniform(floor, ceiling, len(values))
    share = Estimate.of_mean(darts < values)
    # The darts measure up from the floor, so a floor below zero counts against the area.
    return share.scaled(ceiling - floor, floor)


def _controlled(heights: Array, control: Array) -> Estimate:
    """A control variate has a true mean of zero, so any multiple of it can be taken away.

    The multiple that leaves the least variance is cov(heights, control) / var(control).
    """
    covariance = np.cov(heights, control)
    coefficient = 0
    if covariance[1, 1] > 0:
        coefficient = covariance[0, 1] / covariance[1, 1]
    warn_if_few_off_the_line(heights, control)
    return _t_interval(heights - coefficient * control)


def _paired(heights: Array) -> Estimate:
    """A point and its mirror image are not independent, but whole pairs are."""
    if are_hits(heights):  # a pair scores 1, 1/2 or 0, as a game does
        hits_in_pair = heights.sum(axis=0).astype(int)
        neither, one, both = np.bincount(hits_in_pair, minlength=3)
        return Estimate.of_score(both, one, neither)
    pair_means = heights.mean(axis=0)
    warn_if_few_differ(without_rounding(pair_means, heights))
    return _t_interval(pair_means)


def _replicated(heights: Array, u: Array) -> Estimate:
    """Evenly spread points are not independent, but whole sets of them are."""
    sets, _, dimensions = u.shape
    set_means = heights.mean(axis=1)
    mean, sd = mean_and_sd(set_means)
    stderr = sd / math.sqrt(sets)
    if dimensions == 1:
        # If f jumps near the edge of a slice, every set may miss the sliver, and so they agree
        # on a wrong answer. Allow for a point or two falling on the other side of the jump.
        left_to_right = heights.ravel()[np.argsort(u.ravel())]
        largest_jump = np.abs(np.diff(left_to_right)).max()
        stderr = math.hypot(stderr, 1.5 * largest_jump / heights.size)
    elif are_hits(heights) and are_alike(set_means):  # the same doubt, in more dimensions
        return _plain_mean(heights.ravel())
    else:
        warn_if_few_differ(set_means)
    return Estimate.with_error(mean, stderr, heights.size, sets - 1)


def _t_interval(values: Array) -> Estimate:
    """Student's interval, even if the values are equal: a method can cancel all of f's variance."""
    n = len(values)
    mean, sd = mean_and_sd(values)
    return Estimate.with_error(mean, sd / math.sqrt(n), n, n - 1)
