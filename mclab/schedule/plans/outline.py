"""Tell the rows that do work from those that only sum up others: summaries and totals."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from typing import TypeAlias

from mclab.schedule.plans.columns import Row, Table

Parents: TypeAlias = dict[int, int]  # for each row below a summary, the summary's row
Waits: TypeAlias = set[tuple[int, int]]  # a row, and one that it waits for
Sizes: TypeAlias = dict[int, float]  # typical days, of the rows that give any

_TOTAL = re.compile(r"\b(sub-?)?totals?\b|^sum\b|^$", re.I)
_ONLY_TOTAL = re.compile(
    r"\W*((grand|project|overall|sub)\W*)?(totals?|sum)"
    r"(\W+(project|duration|time|days|hours|weeks))*\W*|sub-?total\b.*|.*\bsub-?total\W*",
    re.I,
)
# What follows the word in "Total for design" or "Total phase 2", but not in "Total station survey".
_TOTAL_OF = re.compile(
    r"\btotals?(\W*$|\s*[-–:(]|\s+(for|of|in|all)\b|(\W+(\w|\d+|project|phase|stage|section|"
    r"sprint|tasks?|planned|estimated?|effort|work(ing)?|duration|time|days|hours|weeks))+\W*$)",
    re.I,
)


def label(row: Row) -> str:
    return row.get("name") or row.get("id", "")


def totals(table: Table, sizes: Sizes) -> set[int]:
    """The rows that are sums. "Total station survey" may be one only if it adds up."""
    found: set[int] = set()
    sums = [0.0]  # of the first so many tasks
    for number, row in table.rows.items():
        if _TOTAL.search(name := label(row)):
            plain, ends_so = _ONLY_TOTAL.fullmatch(name), re.search(r"\btotals?\W*$", name, re.I)
            rest = sums[-1] - sizes.get(number, -1)
            first = bisect_left(sums, rest - 1e-6)  # of the rows just above that it may sum up
            fewest = 1 if (plain or ends_so) and "links" not in row else 2
            adds_up = first < len(sums) - fewest and sums[first] < rest + 1e-6
            # A sum may have been dragged across the column of links too.
            if (plain and (adds_up or number not in sizes)) or (
                "links" not in row and (adds_up or plain)
            ):
                found.add(number)
                row.pop("links", None)
                continue
            if plain or (ends_so and "links" not in row):
                raise ValueError(
                    f"Row {number}: {name!r} looks like a total, but is not the sum of the rows "
                    "above it. Delete the row, or rename it if it is a task."
                )
        sums.append(sums[-1] + sizes.get(number, 0))
    return found


def check_total(number: int, name: str) -> None:
    """A row is left out only if its name shows it to be a sum. Any task may happen to add up."""
    if name and not (_ONLY_TOTAL.fullmatch(name) or _TOTAL_OF.search(name)):
        raise ValueError(
            f"Row {number}: {name!r} may be a task, or the total of the rows above it, which add "
            "up to its duration. If it is a task, link or rename it. If not, call it 'Total'."
        )


def parents(table: Table, sizes: Sizes, sums: set[int], named: Parents, waits: Waits) -> Parents:
    """The outline, from the surest sign of one. `named` is what a column of parents says."""
    rows = {number: row for number, row in table.rows.items() if number not in sums}
    by_code = _by_code(rows, "wbs", sizes)
    if table.column("level"):
        by_level = _by_depth({n: _level(n, row.get("level", "")) for n, row in rows.items()})
        return by_code if by_code.keys() >= by_level.keys() else by_level  # codes survive a sort
    if by_code:
        return by_code
    if any(number - 1 in table.grid.depths for number in rows):
        return _by_groups(table, sizes)
    indents = {number: table.indent(number) for number in rows}
    least = min(indents.values(), default=0)
    tiers = {n: float(row["tier"]) for n, row in rows.items() if row.get("tier", "").isdecimal()}
    dotted = {n: row for n, row in rows.items() if re.fullmatch(r"[1-9][\d.]*", row.get("id", ""))}
    # These may mean something else, or be a slip, so the links and durations must bear them out.
    signs = {
        "the column of parents": named,
        "the indented names": _by_depth({n: (indents[n] - least) // 2 for n in rows}),
        "the column of levels": _by_depth(tiers),
        "the dotted ids": _by_code(dotted, "id", sizes)
        if "." in "".join(table.column("id"))
        else {},
    }
    for sign, found in signs.items():
        if set(found.values()) == {parent for _, parent in waits & found.items()}:
            continue  # no task waits for its own summary
        if misfit := _misfit(found, sizes, len(rows)):
            raise ValueError(
                f"Row {misfit}: from {sign}, {label(rows[misfit])!r} is a summary, but its "
                "duration does not fit the tasks below it. If it is one, clear its duration. "
                f"If not, change or remove {sign}."
            )
        return found
    return {}


def _level(number: int, text: str) -> float:
    if not re.fullmatch(r"\d+([.,]0+)?([eE][+]?0+)?", text):
        raise ValueError(f"Row {number}: the outline level {text!r} is no whole number.")
    return float(text.replace(",", "."))


def _by_depth(depths: dict[int, float]) -> Parents:
    """Each row belongs to the nearest earlier one that is less deep."""
    found: Parents = {}
    above: list[int] = []
    for number, depth in depths.items():
        while above and depths[above[-1]] >= depth:
            above.pop()
        if above:
            found[number] = above[-1]
        above.append(number)
    return found


def _by_code(rows: dict[int, Row], column: str, sizes: Sizes) -> Parents:
    """Each row belongs to the longest code that begins its own. 1.0 is the same as 1."""
    holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
    longest = max(sizes.values(), default=0)
    for number, row in rows.items():
        if column in row:
            parts = [part.lstrip("0") for part in re.split("[.,-]", row[column].casefold())]
            while parts and not parts[-1]:
                parts.pop()
            if parts or sizes.get(number, longest) == longest:  # 0 may be the whole project
                holders[tuple(parts)].append(number)
    found: Parents = {}
    for code, numbers in holders.items():
        starts = (code[:n] for n in reversed(range(len(code))))
        if owners := next(filter(None, map(holders.get, starts)), None):
            if len(owners) > 1:
                raise ValueError(
                    f"Row {owners[1]}: the code {rows[owners[1]][column]!r} is a duplicate of row "
                    f"{owners[0]}, so row {numbers[0]} could belong to either."
                )
            found |= dict.fromkeys(numbers, owners[0])
    return found


def _by_groups(table: Table, sizes: Sizes) -> Parents:
    """Excel says that summaries stand below unless it is told otherwise, and few people tell it."""
    depths = {number: float(table.grid.depths.get(number - 1, 0)) for number in table.rows}
    above, below = _by_depth(depths), _by_depth(dict(reversed(depths.items())))
    if not table.grid.summaries_below:
        return above
    sides = [side for side in (below, above) if len(side) == max(len(below), len(above))]
    if len(sides) == 2:
        sides = [side for side in sides if not _misfit(side, sizes)]
        sides.sort(key=lambda side: len(set(side.values()) & set(sizes)))  # blanks are summaries
    if not sides:
        raise ValueError(
            f"Row {min(below)} is grouped, but neither the row above its group nor the row below "
            "adds up as its summary. Clear the summary's duration, or ungroup the rows."
        )
    return sides[0]


def _misfit(found: Parents, sizes: Sizes, rows: int = 0) -> int | None:
    """A summary that is not blank, and not between its longest task and the sum of them all.

    One over all the other `rows`, if they are several, may be stale: it is the whole project.
    """
    parts = defaultdict(list)
    for child, parent in found.items():
        parts[parent].append(sizes.get(child, math.nan))  # NaN passes both tests below
    for parent, days in parts.items():
        is_project = len(found) == rows - 1 > 1 and parent not in found
        size = 0 if is_project else sizes.get(parent, 0)
        if size and (size < max(days) - 1e-9 or size > sum(days) + 1e-9):
            return parent
    return None
