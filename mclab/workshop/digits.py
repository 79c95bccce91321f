"""Numbers as text, with as many digits as they deserve."""

import math


def as_precise_as(x: float, low: float, high: float) -> str:
    """`x`, as far as the second digit of half the distance from `low` to `high`.

    >>> as_precise_as(191.87512, 191.6, 192.2)
    '191.88'
    """
    margin = (high - low) / 2
    if not 0 < margin < math.inf:
        return f"{x:.6g}"
    decimals = 1 - exponent(margin)
    x = round(x, decimals)
    size = max(abs(low), abs(high))
    if 1e-4 <= size < 1e12:
        return f"{x:z,.{max(decimals, 0)}f}"
    if x == 0:
        return "0"
    digits = max(decimals + exponent(x), 0)
    return f"{x:.{digits}e}"


def as_typed(x: float) -> str:
    """`x` with every digit that someone could have typed, but no rounding error.

    >>> as_typed(1234567.5), as_typed(0.1 + 0.2)
    ('1,234,567.5', '0.3')
    """
    return f"{x:z,.15g}"


def percent(share: float) -> str:
    """A share in percent. It is never rounded to 0% or 100%, unless it is exactly that.

    >>> percent(0.314), percent(0.0035), percent(0.9991), percent(0)
    ('31%', '0.35%', '99.910%', '0%')
    """
    nearest_end = min(share, 1 - share)
    if nearest_end <= 0 or nearest_end >= 0.01:
        return f"{share:.0%}"
    decimals = 1 - exponent(100 * nearest_end)
    return f"{share:.{decimals}%}"


def exponent(x: float) -> int:
    """The power of ten of a number's first digit: 2 for 365, and -2 for 0.05."""
    return math.floor(math.log10(abs(x)))
