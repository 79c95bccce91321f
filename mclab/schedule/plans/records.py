"""What a row says of its task, in plain values that `mclab.schedule` makes a Task of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from mclab.schedule.dates import Date

Status: TypeAlias = Literal["waiting", "started", "finished"]


class Wait(NamedTuple):
    """The fields of a Link."""

    after: str
    kind: str = "FS"
    lag: float = 0.0


@dataclass
class Record:
    """`days` has each estimate by its column, and is None for a summary."""

    row: int
    name: str
    links: list[Wait] = field(default_factory=list)
    parent: str | None = None
    days: dict[str, float] | None = None
    distribution: str = ""
    probability: float = 1.0
    group: str = ""
    status: Status = "waiting"
    worked: float = 0.0
    ended: Date | None = None


@contextmanager
def naming_row(record: Record) -> Iterator[None]:
    """Say where a refusal comes from."""
    try:
        yield
    except ValueError as error:
        raise type(error)(f"Row {record.row}, task {record.name!r}: {error}") from None
