"""The guards of `integrate`: its box, its options, and functions however they were written."""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mclab.workshop.arguments import as_count
from mclab.workshop.samples import Array, warn_if_few_differ

Function: TypeAlias = Callable[[Any], Any]
MAX_COORDINATES = 50_000_000  # points times dimensions
FEWEST_POINTS = {
    "hit_or_miss": 2,
    "mean": 2,
    "control": 4,
    "antithetic": 4,
    "stratified": 16,
    "sobol": 16,
}


@dataclass(frozen=True)
class Box:
    """Where a function is integrated."""

    corner: Array  # a single number for an ordinary interval
    sides: Array

    @classmethod
    def between(cls, a: ArrayLike, b: ArrayLike) -> Self:
        start, end = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
        if start.shape != end.shape or start.ndim > 1 or not start.size:
            raise ValueError("a and b must be two numbers, or two lists of the same length.")
        if not np.isfinite([start, end]).all():
            raise ValueError("a and b must be finite: no uniform draw covers an endless range.")
        box = cls(start, end - start)
        if box.sides.all() and not sys.float_info.min <= abs(box.volume) < math.inf:
            raise ValueError(
                "The box's volume is too small or too large for a computer's numbers. "
                "Change the units, so that its sides are nearer to 1."
            )
        return box

    @property
    def dimensions(self) -> int:
        return self.corner.size

    @property
    def volume(self) -> float:
        return float(math.prod(self.sides.ravel().tolist()))

    def values(self, f: Function, u: Array) -> NDArray[Any]:
        """f at the points `u` of the unit cube, stretched to fill the box."""
        x = self.corner + self.sides * (u if self.corner.ndim else u[:, 0])
        with np.errstate(all="ignore"):  # reported below, with the place
            y = _evaluate(_tamed(f), x)
        if not np.isfinite(y).all():
            first = np.argmin(np.isfinite(y))
            raise ValueError(
                f"f has non-finite or masked values: it is {y[first]} at x = {x[first]}. "
                "Where it should count for nothing, make it return 0."
            )
        return y


def checked_call(
    a: ArrayLike, b: ArrayLike, n: int, method: str, control: object, heights: tuple[object, object]
) -> tuple[Box, int]:
    """The box and the number of points, if the options of `integrate` go together."""
    box = Box.between(a, b)
    if method not in FEWEST_POINTS:
        raise ValueError(f"method must be one of {', '.join(FEWEST_POINTS)}, not {method!r}.")
    if (control is not None) != (method == "control"):
        raise ValueError('method="control" and control=(g, exact integral of g) go together.')
    if method != "hit_or_miss" and heights != (None, None):
        raise ValueError('ymin and ymax belong to method="hit_or_miss".')
    return box, as_count(n, "n", FEWEST_POINTS[method], MAX_COORDINATES // box.dimensions)


def floor_and_ceiling(
    heights: Array, ymin: float | None, ymax: float | None
) -> tuple[float, float]:
    """Between which heights darts are thrown: by default, just around zero and the curve."""
    lowest, highest = float(heights.min()), float(heights.max())
    floor = min(lowest, 0.0) if ymin is None else ymin
    ceiling = max(highest, 0.0 if heights.any() else 1.0) if ymax is None else ymax
    if not -math.inf < floor <= lowest <= highest <= ceiling < math.inf:
        raise ValueError(
            f"The curve leaves the box: f runs from {lowest:.6g} to {highest:.6g}, "
            f"but the box runs from ymin={floor:g} to ymax={ceiling:g}."
        )
    return floor, ceiling


def without_rounding(values: Array, heights: Array) -> Array:
    """`values` less their median, with 0 wherever that is only rounding error in the `heights`."""
    offsets = values - np.median(values)
    rounding = 1e-12 * np.abs(heights).max()
    return np.where(np.abs(offsets) > rounding, offsets, 0)


def warn_if_few_off_the_line(heights: Array, control: Array) -> None:
    """Warn if the control explains f exactly at nearly every point, so that a spike could hide.

    The line goes through the medians, since a least-squares line would lean toward a spike.
    """
    runs = np.diff(control)
    rises = np.diff(heights)
    if runs.any():
        slope = np.median(rises[runs != 0] / runs[runs != 0])
        warn_if_few_differ(without_rounding(heights - slope * control, heights))


def _tamed(f: Function) -> Function:
    """`f`, with its own copy of the points to change, and NaN for any value that it masks."""

    def call(x: Array) -> Any:
        y = f(x.copy())
        return np.ma.filled(y.astype(float), np.nan) if np.ma.is_masked(y) else y

    return call


def _evaluate(f: Function, x: Array) -> NDArray[Any]:
    """Call `f` on all the points at once if it can take that, and otherwise on each."""
    # With as many points as dimensions, a row could pass for a column. One more settles it.
    padded = np.concatenate([x, x[:1]]) if len(x) == x[0].size else x
    y = None
    with suppress(TypeError, ValueError, IndexError):
        y = np.asarray(f(padded))
    if y is None or y.shape not in [(len(padded),), (len(padded), 1)]:
        y = np.array([_at(f, point) for point in padded])
    elif y.dtype.kind in "biuf" and not _keeps_points_apart(f, padded, y.ravel().astype(float)):
        y = np.array([_at(f, point) for point in padded[:, np.newaxis]])
    if y.size != len(padded) or y.dtype.kind not in "biuf":
        raise ValueError("f must give one real number for each point.")
    return y.ravel()[: len(x)]


def _keeps_points_apart(f: Function, x: Array, y: Array) -> bool:
    """Whether some points get the same value alone as they did in the crowd.

    They don't if f takes the maximum of its whole input, say, or draws one random number a call.
    """
    some = [*range(0, len(x), len(x) // 16 + 1), y.argmin(), y.argmax()]
    try:
        alone = np.ravel([f(x[[i]]) for i in some])
    except (TypeError, ValueError, IndexError):  # it needs a crowd, so it was written for one
        return True
    return np.allclose(alone, y[some], atol=1e-9 * np.abs(y).max(), equal_nan=True)


def _at(f: Function, point: Array) -> Any:
    try:
        return f(point)
    except (ValueError, ArithmeticError) as error:
        raise ValueError(f"f fails at x = {point}: {error}") from error
    except TypeError as error:
        raise ValueError(
            f"f can't be called with the one argument {point}: {error}. "
            "For an f(x, y) over a box, pass `lambda p: f(*p.T)`."
        ) from error
