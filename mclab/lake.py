"""A made-up lake on a map 10 km square, for lessons 03 and 14.

Its shore is a sum of waves around a centre, so its area is known exactly.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RADIUS = 3.0
_WAVES = [(2, 0.75, 0.9), (3, 0.55, 2.6), (5, 0.35, 0.4), (8, 0.18, 1.7), (13, 0.08, 0.0)]
_ISLAND_X, _ISLAND_Y, _ISLAND_RADIUS = 5.6, 4.6, 0.7
_PLAIN, _BANK = 12.0, 0.3  # the depth of the flat bed in metres, and the width of its edge in km
# East, north and width in km, and extra depth in metres. The first two are twins.
_HOLLOWS = [(3.4, 4.2, 0.45, 18), (6.6, 6.3, 0.45, 18), (2.6, 5.2, 0.4, -9), (8.0, 5.7, 0.3, 9)]

_WAVE_SQUARES = sum(size**2 for _, size, _ in _WAVES)
AREA = np.pi * (_RADIUS**2 + _WAVE_SQUARES / 2 - _ISLAND_RADIUS**2)
"""In square kilometres."""


def is_water(x: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
    """Whether the point `x` km east and `y` km north of the map's corner is in the lake."""
    return np.asarray(_offshore(x, y) > 0)


def depth(x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
    """The depth of the water in metres, and 0 on land."""
    hollows = np.zeros(())
    for east, north, width, extra in _HOLLOWS:
        squared_distance = np.subtract(x, east) ** 2 + np.subtract(y, north) ** 2
        hollows = hollows + extra * np.exp(-squared_distance / (2 * width**2))
    from_land = _offshore(x, y).clip(min=0)
    bank = np.tanh(from_land / _BANK)  # 0 at the shore, and nearly 1 in open water
    return np.asarray((_PLAIN + hollows) * bank)


def _offshore(x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
    """Roughly how far it is to land, in km. It is negative ashore."""
    east, north = np.subtract(x, 5), np.subtract(y, 5)  # from the lake's centre
    angle = np.arctan2(north, east)
    waves = np.zeros(())
    for frequency, size, shift in _WAVES:
        waves = waves + size * np.cos(frequency * angle - shift)
    to_shore = _RADIUS + waves - np.hypot(east, north)
    to_island = np.hypot(np.subtract(x, _ISLAND_X), np.subtract(y, _ISLAND_Y)) - _ISLAND_RADIUS
    return np.asarray(np.minimum(to_shore, to_island))
