"""Refuse a column that is not used, if its heading or its cells say that it could matter."""

import difflib
import re
from collections.abc import Collection, Iterable
from typing import NoReturn

from mclab.schedule.plans.cells import DATE, NOTHING, bare_numbers
from mclab.schedule.plans.columns import LEAVE_OUT, Table
from mclab.schedule.plans.headings import HEADINGS, PROGRESS
from mclab.schedule.plans.links import labels_in
from mclab.schedule.plans.progress import UnusableProgress

# For each thing that could change the finish: its headings, its cells, and what to do about it.
_KINDS = {
    "links": (
        r"predec|\bpreds?\b|\bdepend|preced|prereq|successor|\bblock[sei]|\bfollows\b|parent|"
        r"\bwait\w* (for|on)|^(links?|requires|needs|relationship|(must )?(starts?|comes?) after)$",
        r"(.*\d ?)?(ss|ff|sf|fs ?[+-]).{0,9}|(start|finish).to.(start|finish)",
        "Head it 'predecessors' or 'parent'. A link holds its own kind and lag, as in 3SS+2d",
    ),
    "lags": (
        r"\blags?\b|\blead time|^(lead|delay|offset)\b|buffer",
        None,
        "Write each lag in its link, as in 3FS+2d",
    ),
    "dates that hold a task back": (
        r"constraint|\bno earlier|\bnot before|\bmust (start|finish)|\bsnet\b|available from",
        r".*\b(no earlier than|must (start|finish) on|on or after).*",
        "A forecast fixes no dates: make the wait a task, and link to it",
    ),
    "units": (
        r"(time|duration) units?|units? of time",
        r"(hour|day|week|month)s",
        "Head it 'unit'",
    ),
    "estimates": (
        r"optimis|pessimis|\blikely|(best|worst) case|duration|estimate|\bp\d\d+\b|percentile|"
        r"^(variance|uncertainty|±|\+/?-)|\b(min|max|low|high|lower|upper) (bound|limit)",
        r"[\d.,]+ ?(d|w|wks?|days?|weeks?|months?)\??",
        "Head it 'duration', 'optimistic', 'most likely', 'pessimistic', 'P90', 'sd' or 'spread'",
    ),
    "chances or progress": (
        r"likelihood|probab|\bchance|\bodds\b",
        r"[\d.,]+ ?%",
        "Head it 'probability' or '% complete'",
    ),
    "progress": (
        r"^actual (start|duration)|(time|hours|days) (spent|logged)|^started",
        r"done|completed?|finished|in progress",
        "Give a column '% complete' or 'status'",
    ),
    "work done": (
        r"\b(days|hours|weeks|time|duration)\b.*\b(done|(?<!to )completed?|worked|so far|to go)\b|"
        r"\b(done|completed|worked|actual|elapsed)\W+(days|hours|weeks)\b",
        None,
        "Give a column '% complete' or 'remaining duration'",
    ),
}
_OWN_WORDS = re.compile(r"\b(notes?|comments?|remarks?)\b")
# A heading with one of these is about something other than this plan's days, whatever it holds.
_ASIDE = re.compile(
    r"\b(baseline|crash|slack|float|(duration|start|finish) variance|rolled up|relates|cloners|"
    r"duplicate)\b|σ"
)
# Harmless words. Each excuses only the cells that it explains: money, other amounts, or names.
_MONEY = re.compile(r"\b(cost|price|budget|tax|vat|margin|discount)\b|[$€£]")
_AMOUNT = re.compile(r"\b(rate|ratio|weight|share|allocation|points?|work|effort|text)\b")
_OWNER = r"owner|assign\w*|resources?|who|initials|team|phase|section|project|epic|sprint"
_LABEL = re.compile(rf"\b({_OWNER}|created|updated|modified|due|deadline|(?<!blocked )by)\b")
# The last noun says what a column holds: "Lead team" holds teams, and "Team input" does not.
_ENDS_IN_LABEL = re.compile(
    rf"\b({_OWNER}|name|title|key|type|category|group|area|stream|package|lead|column|epic link|"
    r"responsible|assigned to|(done|owned|created|approved|reviewed) by)\W*(\(.*\))?$"
)
_ORDER = re.compile(r"\b(after|before|previous|prior|next|needs|requires)\b")
_WORKLOAD = re.compile(r"\b(resources?|assign\w*|capacity|utili[sz]ation|availability|load|fte)\b")
_RISK = re.compile(r"\b(risks?|confidence|certainty)\b")
_DONE = re.compile(r"\b(done|completed?|completion|finished|progress)\b")
_RANGE_END = re.compile(r"optimis|pessimis|(best|worst) case")
_IDLE = NOTHING | {"0", "0%", "0d", "0 days", "no", "false", "fs", "finish to start"}
_IDLE |= {"finish-to-start", "as soon as possible", "asap"}


def refuse_suspects(table: Table, remaining: bool | None) -> None:
    """Judge every column that is not used, whatever language it is headed in."""
    tasks = {
        label.casefold(): number
        for number, row in table.rows.items()
        for label in (str(number - table.first_row + 1), row.get("id", ""), row.get("name", ""))
    }
    linked = bool(table.column("links") or table.column("successors"))
    # What the table has a column for needs no second one.
    settled = {"units"} if "unit" in table.units else set()
    if remaining is False or any(map(table.column, PROGRESS)):
        settled.add("progress")
    if remaining is False or table.column("complete") or table.column("remaining"):
        settled.add("work done")
    for x in table.unused:
        words = _words(table.header[x])
        cells = {n: c.casefold() for n, c in table.cells(x).items() if n in table.rows}
        values = {cell for cell in cells.values() if "://" not in cell} - _IDLE
        if table.meanings[x] or _OWN_WORDS.search(words) or not cells:
            continue
        missing = [names.split()[0] for c, (names, _) in HEADINGS.items() if c not in table.units]
        is_worked_out = (
            (words == "variance" and {"sd", "high"} & set(table.units))
            or (linked and re.search("unique id|wbs", words))
            or ("parent" in words and "parent" in table.units)
        )
        if is_worked_out or _ASIDE.search(words):
            continue
        if _sounds_harmless(words):
            if _holds_links(words, cells, tasks):
                _refuse(table, x, "links", _KINDS["links"][2])
            for kind in _KINDS:
                if values and kind not in settled and _outranks_heading(kind, words, values):
                    _refuse(table, x, kind, _KINDS[kind][2])
            continue
        if close := difflib.get_close_matches(words, missing, n=1, cutoff=0.82):
            _refuse(table, x, "a misspelling", f"Did you mean {close[0]!r}? Then head it so")
        for kind in [kind for kind in _KINDS if values and kind not in settled]:
            if _is_of_kind(kind, words, values) or (
                kind == "links" and _names_tasks(cells, tasks, numbers=not linked)
            ):
                _refuse(table, x, kind, _KINDS[kind][2])
        if x == 0 and "id" not in table.units and _is_linked_to(table, cells):
            _refuse(table, x, "ids", "Head it 'id' if the links refer to it")


def refuse_late_starts(table: Table, free: Collection[int]) -> None:
    """Tasks that wait for nothing start together, so they must not show different start dates."""
    linked = table.column("links") or table.column("successors")
    for x in table.unused:
        words = _words(table.header[x])
        is_start = re.search(r"\b(start|begin)", words) or not (
            linked or re.search("finish|end", words)
        )
        if is_start and not re.search("late|actual", words):
            found = (DATE.search(cell) for n, cell in table.cells(x).items() if n in free)
            dates = {date[0] for date in found if date}
            is_excused = _OWN_WORDS.search(words) or _ASIDE.search(words) or _sounds_harmless(words)
            if len(dates) > 1 and not is_excused:
                advice = "A task with no links would start on day 0: give the later ones a link"
                _refuse(table, x, "dates that hold a task back", advice)


def _words(title: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", title).casefold().split())


def _sounds_harmless(words: str) -> bool:
    return any(pattern.search(words) for pattern in (_MONEY, _AMOUNT, _LABEL))


def _holds_links(words: str, cells: dict[int, str], tasks: dict[str, int]) -> bool:
    """Whether the cells under a harmless word are links, and not teams that are named as tasks."""
    if re.search(_KINDS["links"][0], words):
        return any(_first_named(cell, tasks) in tasks for cell in cells.values())
    if _ORDER.search(words):  # numbers don't count, because of "Cost after tax"
        return _names_tasks(cells, tasks, numbers=False)
    if _MONEY.search(words) or _ENDS_IN_LABEL.search(words):
        return False
    # Unlike a team, a link never names its own row, and some task has none.
    names_itself = any(tasks.get(cell) == number for number, cell in cells.items())
    filled = sum(cell not in NOTHING for cell in cells.values())
    if names_itself or filled >= len(set(tasks.values())):
        return False
    return _names_tasks(cells, tasks, numbers=False)


def _outranks_heading(kind: str, words: str, values: Collection[str]) -> bool:
    """Whether the cells under a harmless word hold something that the word does not explain."""
    if _MONEY.search(words):
        return False
    is_named = bool(re.search(_KINDS[kind][0], words))
    is_amount = bool(_AMOUNT.search(words))
    if kind == "chances or progress":
        if is_named or _RISK.search(words):
            return _is_of_kind(kind, words, values)
        is_explained = is_amount or _WORKLOAD.search(words) or _DONE.search(words)
        return not is_explained and _is_of_kind(kind, words, values)
    if kind == "progress":
        is_measured = _DONE.search(words) and _mostly(map(_is_number, values))
        return bool(is_measured) or _is_of_kind(kind, words, values)
    if kind == "estimates":
        is_named = bool(_RANGE_END.search(words))
    if kind == "links" or (is_amount and kind != "work done"):
        return False
    return is_named and _is_of_kind(kind, words, values)


def _is_number(value: str) -> bool:
    return bool(re.fullmatch(r"[\d.,]+ ?(%|[a-z]*)", value)) and not DATE.search(value)


def _are_shares(values: Collection[str]) -> bool:
    numbers = bare_numbers(values)
    return len(numbers) == len(values) and min(numbers) < 1 and max(numbers) <= 1


def _is_of_kind(kind: str, words: str, values: Collection[str]) -> bool:
    heading, cell, _ = _KINDS[kind]
    if kind == "progress":  # one finished task is enough
        return bool(re.search(heading, words)) or any(re.fullmatch(cell or "", v) for v in values)
    if cell and _mostly(bool(re.fullmatch(cell, value)) for value in values):
        return True
    if kind == "chances or progress" and _RISK.search(words) and _are_shares(values):
        return True
    # "Lead" may be a person, and "Estimated start" is a date.
    if kind in ("lags", "estimates", "work done"):
        values = [value for value in values if re.search(r"\d", value) and not DATE.search(value)]
    elif kind.startswith("dates"):
        values = list(filter(DATE.search, values))
    return bool(values and re.search(heading, words))


def _names_tasks(cells: dict[int, str], tasks: dict[str, int], numbers: bool) -> bool:
    """Whether the cells name other tasks. Small numbers do so only if nothing else links them."""
    cells = {number: cell for number, cell in cells.items() if cell not in NOTHING}
    named = {number: _first_named(cell, tasks) for number, cell in cells.items()}
    others = [tasks.get(name, number) != number for number, name in named.items()]
    if all(re.fullmatch(r"[\d.]+", name) for name in named.values()):
        return numbers and all(others) and 0 < len(cells) < len(set(tasks.values()))
    return _mostly(others)


def _first_named(cell: str, tasks: Collection[str]) -> str:
    """What the first link in a cell would name, without its kind and lag."""
    first = cell if cell in tasks else re.split("[,;\n]", cell)[0].strip()
    return first if first in tasks else re.sub(r" ?((fs|ss|ff|sf) ?([+-].*)?|\+.*)$", "", first)


def _is_linked_to(table: Table, cells: dict[int, str]) -> bool:
    """Whether links by number would mean other tasks, if this column held their numbers."""
    places = {cell: str(number - table.first_row + 1) for number, cell in cells.items()}
    linked = labels_in(table.column("links"))
    differ = any(label.isdigit() and places.get(label, label) != label for label in linked)
    return differ and len(places) == len(cells) and linked <= set(places)


def _mostly(answers: Iterable[bool]) -> bool:
    return sum(1 if answer else -1 for answer in answers) > 0


def _refuse(table: Table, x: int, kind: str, advice: str) -> NoReturn:
    error = UnusableProgress if kind in ("progress", "work done") else ValueError
    raise error(
        f"Row {table.first_row - 1}: the column {table.header[x]!r} looks like {kind}, but cannot "
        f"be used as it is. {advice}. {LEAVE_OUT}"
    )
