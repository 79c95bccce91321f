"""Turn the rows of a table into plain records of tasks."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

from mclab.schedule._guards import MAX_TASKS
from mclab.schedule.plans import outline, unused
from mclab.schedule.plans.cells import Numbers
from mclab.schedule.plans.columns import Table
from mclab.schedule.plans.estimates import Estimates
from mclab.schedule.plans.links import LinkReader, labels_in
from mclab.schedule.plans.outline import Parents, label
from mclab.schedule.plans.progress import Progress, is_dropped
from mclab.schedule.plans.records import Record, Wait, naming_row
from mclab.workshop.arguments import as_count


def read_records(table: Table, spread: float | str | None, remaining: bool | None) -> list[Record]:
    if not as_count(len(table.rows), "The number of tasks", least=0, most=MAX_TASKS):
        raise ValueError("The table has a header but no tasks.")
    unused.refuse_suspects(table, remaining)
    estimates = Estimates(table, spread, remaining)
    progress = Progress(table, estimates, remaining)
    totals = outline.totals(table, estimates.sizes)
    names = _names(table, totals)
    records = {number: Record(number, name) for number, name in names.items()}
    waits, named = _connect(table, records, _link_reader(table, names, estimates.numbers))
    parents = outline.parents(table, estimates.sizes, totals, named, waits)
    summaries = set(parents.values())
    for number in sorted(totals - summaries - {awaited for _, awaited in waits}):
        outline.check_total(number, label(table.rows[number]))
        table.notes.append(f"Row {number}, {records.pop(number).name!r}, was left out as a total.")
    order, held = _from_the_top(records, parents), {number for number, _ in waits}
    for record in order:
        row = table.rows[record.row]
        if parent := parents.get(record.row):  # what a summary says holds for the tasks below it
            record.parent, above = names[parent], table.rows[parent]
            row |= {
                column: above[column] for column in above.keys() & {"group", "spread"} - set(row)
            }
            row |= {"active": "no"} if is_dropped(above) else {}
            held |= {record.row} if parent in held else set()
        with naming_row(record):
            if is_dropped(row) and record.row not in summaries:
                table.notes.append(
                    f"Row {record.row}, {record.name!r}, is inactive, and takes no time."
                )
                record.days = {"duration": 0}
            else:
                estimates.fill_in(record, row, is_summary=record.row in summaries)
    progress.cut(order)
    unused.refuse_late_starts(
        table, {r.row for r in order if r.days and r.status == "waiting"} - held
    )
    return list(records.values())


def _names(table: Table, totals: set[int]) -> dict[int, str]:
    """A name for each row. Rows that links tell apart by number may share one."""
    cells = table.column("links")
    by_number = cells and all(re.match(r"\d", cell) for cell in cells)
    column = "name" if "name" in table.units else "id"
    key = "id" if "id" in table.units else None if by_number else "name"
    seen: dict[str, int] = {}
    for number, row in table.rows.items():
        if number in totals:
            continue
        if column not in row:
            raise ValueError(f"Row {number}: the task has no {column}.")
        if key in row and seen.setdefault(row[key], number) != number:
            raise ValueError(
                f"Row {number}, task {row[column]!r}: the {key} {row[key]!r} is a duplicate "
                f"of row {seen[row[key]]}."
            )
    counts = Counter(map(label, table.rows.values()))
    return {
        number: f"{label(row)}" + (f" (row {number})" if counts[label(row)] > 1 else "")
        for number, row in table.rows.items()
    }


def _link_reader(table: Table, names: dict[int, str], numbers: Numbers) -> LinkReader:
    ids, keys, titles, codes = (
        [(row[column], names[n]) for n, row in table.rows.items() if column in row]
        for column in ("id", "key", "name", "wbs")
    )
    used = labels_in(table.column("links"))
    labels, by_row = [ids, keys, titles], False
    if any("." in code and code in used for code in dict(codes).keys() - dict(ids).keys()):
        labels.insert(0, codes)
    elif not ids and not all(title.isdigit() for title, _ in titles):
        places = {str(n - table.first_row + 1): name for n, name in names.items()}
        labels, by_row = [titles, list(places.items())], True
        if any(code in used and places.get(code) != name for code, name in codes):
            raise ValueError(
                "The links could be WBS codes or row numbers, which mean different tasks. "
                "Head the column of codes 'id', or link by name."
            )
    return LinkReader(labels, numbers, table.grid.separator, by_row)


def _connect(
    table: Table, records: dict[int, Record], reader: LinkReader
) -> tuple[outline.Waits, Parents]:
    """Give the records their links. Return which rows wait for which, and the parents they name."""
    rows, parents, mirrored = {record.name: n for n, record in records.items()}, {}, []
    for number, row in table.rows.items():
        with naming_row(record := records[number]):
            record.links = reader.read(row.get("links", ""))
            mirrored += [(record.name, link) for link in reader.read(row.get("successors", ""))]
            if parent := reader.parent(row.get("parent", "")):
                parents[number] = rows[parent]
    for name, link in mirrored:
        links = records[rows[link.after]].links
        adds_nothing = link == Wait(link.after) and name in (other.after for other in links)
        if not adds_nothing and link._replace(after=name) not in links:
            links.append(link._replace(after=name))
    return {(n, rows[link.after]) for n in records for link in records[n].links}, parents


def _from_the_top(records: dict[int, Record], parents: Parents) -> list[Record]:
    """The records, with each summary before its tasks."""
    try:
        nested = list(TopologicalSorter({n: [parents[n]] for n in parents}).static_order())
    except CycleError as error:
        raise ValueError(f"Row {error.args[1][0]}: the task is its own parent.") from None
    return [records[n] for n in dict.fromkeys([*nested, *records]) if n in records]
