"""Tasks, and the links between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mclab.schedule.dates import Date
from mclab.schedule.durations import Duration


@dataclass(frozen=True)
class Link:
    """A wait for the task named `after`.

    `kind` names the two ends that are tied, the other task's first: "FS" means that it must
    Finish before this one Starts. `lag` adds days to the wait, and may be negative.
    """

    after: str
    kind: str = "FS"
    lag: float = 0.0

    def __post_init__(self) -> None:
        if self.kind not in ("FS", "SS", "FF", "SF") or not math.isfinite(self.lag):
            raise ValueError(f"A link is FS, SS, FF or SF with a finite lag, unlike {self!r}.")

    def __str__(self) -> str:
        plain = self.kind == "FS" and not self.lag
        return self.after if plain else f"{self.after} {self.kind}{self.lag:+g}"


@dataclass(frozen=True)
class Task:
    """One row of a plan. With no `duration` it is a summary of the tasks whose `parent` it is."""

    name: str
    duration: Duration | None
    links: Sequence[Link] = ()
    probability: float = 1.0  # in the other trials it takes no time
    group: str = ""  # the tasks of a group can be correlated
    parent: str | None = None
    row: int | None = None  # where it stood in the file, for messages
    status: Literal["waiting", "started", "finished"] = "waiting"
    worked: float = 0.0  # days of work already done; `duration` is what is left
    ended: Date | None = None  # the date of completion, from which a lag counts

    def __post_init__(self) -> None:
        if not 0 <= self.probability <= 1:
            raise ValueError(f"the probability {self.probability:g} is not between 0 and 1")

    def __str__(self) -> str:
        return f"{self.name!r}" + (f" (row {self.row})" if self.row else "")
