"""What a column's heading means, whatever its case, spacing or word order."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from mclab.schedule.plans.cells import days_in

_TASK = "task|activity|activities|issue|s|of|the"
_TIME = f"{_TASK}|duration|dur|time|estimated|estimate|est|case|planned|original|all|are"
_LINK = rf"{_TASK}|immediate|immediately|direct|id|no|number|name|list|on|by|\d"

# For each column: the words that name it, the best first, and the words that may go with them.
HEADINGS = {
    "name": (
        "taskname activityname task activity name title primarycolumn summary description "
        "workpackage",
        _TASK,
    ),
    "id": ("id rowid rownumber row # no number nr num code ref key", f"{_TASK}|sr|sl|line|item"),
    "links": (
        "predecessor pred depends dependency dependencies after blockedby preceding preceded "
        "prerequisite precedence waitingon inwardissuelinkblocks",
        _LINK,
    ),
    "successors": ("successor blocking blocks outwardissuelinkblocks", _LINK),
    "parent": ("parent", f"{_TASK}|id|key|name"),
    "low": ("optimistic min minimum low best opt shortest", f"{_TIME}|most"),
    "mode": ("likely mode realistic probable ml expected", f"{_TIME}|most"),
    "high": ("pessimistic max maximum high worst pess longest", f"{_TIME}|most"),
    "mean": ("mean average avg", _TIME),
    "sd": ("sd std stdev stddev standarddeviation sigma", _TIME),
    "remaining": ("remaining left", _TIME),
    "duration": ("duration dur estimate estimated est time", f"{_TIME}|normal|required"),
    "unit": ("unit", _TIME),
    "distribution": ("distribution dist", f"{_TIME}|type"),
    "spread": ("spread", _TIME),
    "probability": ("probability chance", f"{_TASK}|occurrence"),
    "group": ("group", "correlation"),
    "level": ("outlinelevel indentlevel wbslevel indent", _TASK),
    "tier": ("level", _TASK),  # perhaps of the outline, perhaps of something else
    "wbs": ("outlinenumber wbs", "code|id|no|number|#"),
    "active": ("active", "is"),
    "complete": (
        "complete completed completion progress done",
        f"{_TASK}|percent|percentage|pct|work",
    ),
    "finished": (
        "actualfinish actualend completed completion finished resolved done closed resolutiondate",
        "date|at|on|of",
    ),
    "status": ("status state", _TASK),
}
TIMES = frozenset(["duration", "low", "mode", "high", "mean", "sd", *(f"p{n}" for n in range(100))])
PROGRESS = ("complete", "finished", "status", "remaining")
_PATTERNS = [
    (column, rank, re.compile(f"(?:{others})*{word}(?:{others})*"))
    for column, (words, others) in HEADINGS.items()
    for rank, word in enumerate(words.split())
]
_UNIT = re.compile(
    r"(?:in)??((?:work|working|business|calendar|elapsed)?(?:hour|hr|day|week|wk|month|minute)s?"
    r"|(?:milli)?seconds|mins$)"
)
_PERCENTILE = re.compile(
    r"(?<![a-z])p ?(5|[1-9]\d|0[1-9])(?!\d)"
    r"|\b(\d\d?)(?:st|nd|rd|th)?[ _]?(?:percentile|%(?:ile)?)|median"
)
_SYMBOLS = [("a", "m", "b"), ("o", "m", "p"), ("o", "ml", "p"), ("to", "tm", "tp")]


class Meaning(NamedTuple):
    column: str
    rank: tuple[int, int]  # of two headings for one column, the lower wins
    unit: str


def meanings(header: list[str]) -> list[Meaning | None]:
    """The meaning of each heading in a row. Some depend on their neighbours."""
    titles = [normalize("NFKC", title).strip().casefold() for title in header]
    for symbols in _SYMBOLS:
        bare = [title.partition("(")[0].strip() for title in titles]
        if set(symbols) <= set(bare):
            names = dict(zip(symbols, ("low", "mode", "high"), strict=True))
            titles = [names.get(b, b) + t[len(b) :] for b, t in zip(bare, titles, strict=True)]
    if any("(max)" in title for title in titles):  # so "(min)" is not minutes
        titles = [title.replace("(min)", "minimum") for title in titles]
    return [meaning(title) if 0 < len(title) < 80 else None for title in titles]


@lru_cache(maxsize=1_000)
def meaning(title: str) -> Meaning | None:
    """
    >>> [(m.column, m.unit) for m in map(meaning, ["bestCaseHours", "Task No.", "Duration [wk]"])]
    [('low', 'hours'), ('id', ''), ('duration', 'wk')]
    """
    if found := _PERCENTILE.search(title.casefold()):
        rest = re.sub(r"[(\[]\s*[)\]]", "", title.casefold().replace(found[0], ""))
        time = meaning(rest) or meaning(f"duration {rest}")
        if time and time.column in TIMES:
            return time._replace(column=f"p{int(found[1] or found[2] or 50)}")
    title = re.sub(r"\((s|[aobp]|ml|t[ompe]?)\)|(?<=[yec] )\(m\)", "", title.casefold())
    title = re.sub(r"(?<=duration)[ _]([hdw]|mins)$", r"(\1)", title)
    aside = re.search(r"[(\[]([^()\[\]]*)[)\]]\W*$", title)
    note = aside[1].strip() if aside else ""
    if aside and days_in(note):
        return _match(title[: aside.start()], note)
    return _match(title, "%" * ("%" in title)) or (aside and _match(title[: aside.start()], note))


def _match(title: str, unit: str) -> Meaning | None:
    letters = re.sub(r"[^\w#]|_", "", title)
    if found := _UNIT.search(letters):
        letters, unit = letters.replace(found[0], "", 1), found[1]
        if not letters and unit.endswith("s"):  # "Days", but not "Week", which numbers the weeks
            return Meaning("duration", (9, unit != "days"), unit)
    if letters in ("taskmode", "completedwork"):  # no likeliest duration, and no percentage
        return None
    for column, rank, pattern in _PATTERNS:
        if found and column not in TIMES and column not in ("remaining", "spread", "unit"):
            continue
        if pattern.fullmatch(letters):
            return Meaning(column, (rank, len(letters)), unit)
    return None
