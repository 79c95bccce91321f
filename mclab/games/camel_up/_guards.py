"""Guards for Camel Up: a race that is set up by hand, and one whose odds are asked for."""

from collections.abc import Iterable, Sequence

from mclab.workshop.arguments import as_count


def as_camel(camel: int) -> int:
    return as_count(camel, "A camel", least=0, most=4)


def check_every_camel(order: Sequence[int]) -> None:
    if sorted(order) != [0, 1, 2, 3, 4]:
        raise ValueError(f"Place each of the camels 0 to 4 once, not {sorted(order)}.")


def as_dice(dice_left: Iterable[int]) -> tuple[int, ...]:
    """The dice that have yet to be rolled, sorted."""
    checked = [as_count(die, "A die", least=0, most=4) for die in dice_left]
    dice = tuple(sorted(checked))
    if not dice or len(set(dice)) < len(dice):
        raise ValueError(f"dice_left must name at least one camel, and none twice: {dice}.")
    return dice


def require_race(is_over: bool, spaces: Sequence[int]) -> None:
    if is_over or spaces[-1] <= 0:
        raise ValueError("There are odds only once all camels are placed, until the race is over.")
