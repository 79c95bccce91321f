"""Signs of life during a long job. Setting MCLAB_QUIET silences them, as does marking."""

import os
import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def quiet() -> bool:
    return bool(os.environ.get("MCLAB_QUIET") or os.environ.get("NBGRADER_EXECUTION"))


def notice(text: str) -> None:
    if not quiet():
        print(text, flush=True)


def progress(items: Iterable[T], total: int, unit: str) -> Iterable[T]:
    """`items`, with a bar that appears after a second."""
    bar: Iterable[T] = tqdm(
        items, total=total, unit=unit, delay=1, leave=False, disable=quiet(), file=sys.stdout
    )
    return bar
