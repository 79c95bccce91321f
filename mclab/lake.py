"""A made-up lake on a map 10 km square, for lesson 03.

Its shore is a sum of waves around a centre, so its area is known exactly.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RADIUS = 3.0
_WAVES = [(2, 0.75, 0.9), (3, 0.55, 2.6), (5, 0.35, 0.4), (8, 0.18, 1.7), (13, 0.08, 0.0)]
_ISLAND_X, _ISLAND_Y, _ISLAND_RADIUS = 5.6, 4.6, 0.7

AREA = np.pi * (_RADIUS**2 + sum(size**2 for _, size, _ in _WAVES) / 2 - _ISLAND_RADIUS**2)
"""In square kilometres."""


def is_water(x: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
    """Whether the point `x` km east and `y` km north of the map's corner is in the lake."""
    east, north = np.subtract(x, 5), np.subtract(y, 5)
    angle = np.arctan2(north, east)
    shore = _RADIUS + sum(size * np.cos(k * angle - shift) for k, size, shift in _WAVES)
    island = np.hypot(np.subtract(x, _ISLAND_X), np.subtract(y, _ISLAND_Y)) < _ISLAND_RADIUS
    return np.asarray((np.hypot(east, north) < shore) & ~island)
