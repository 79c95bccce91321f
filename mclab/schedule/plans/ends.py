"""Read the dates on which tasks ended."""

import datetime
import re
from contextlib import suppress

from mclab.schedule.dates import DAY_FIRST, MONTH_FIRST, Date, readings
from mclab.schedule.plans.cells import DATE
from mclab.schedule.plans.columns import Row, Table

_EXCEL_DAYS = re.compile(r"([45]\d{4})([.,]\d+)?")  # counted from the end of 1899
_MILLISECONDS = re.compile(r"\d{13}")  # counted from 1970


def is_date(cell: str) -> bool:
    return bool(DATE.search(cell) or _EXCEL_DAYS.fullmatch(cell))


def end_dates(table: Table) -> dict[int, Date]:
    """The date of completion of each row that has one.

    A date that cannot be read in just one way stays as text. Only a lag depends on it, so it is
    refused when a lag needs it.
    """
    cells = {number: cell for number, row in table.rows.items() if (cell := _date_cell(row))}
    found = {cell: _readings(cell) for cell in set(cells.values())}
    # One date such as 25/03/2027 shows the order of day and month in all the others.
    orders = {order for ways in found.values() if len(ways) == 1 for order in ways}
    orders &= {DAY_FIRST, MONTH_FIRST}
    ends: dict[int, Date] = {}
    for number, cell in cells.items():
        ways = found[cell]
        dates = {ways[order] for order in orders & set(ways) or ways}
        ends[number] = dates.pop() if len(dates) == 1 else cell
    return ends


def _date_cell(row: Row) -> str:
    for column in ("finished", "complete", "status"):
        if is_date(row.get(column, "")):
            return row[column]
    cell = row.get("finished", "")
    is_part_of_a_date = re.search(r"\d", cell) and not re.fullmatch(r"[\d.,]+ ?%?", cell)
    return cell if is_part_of_a_date else ""


def _readings(cell: str) -> dict[str, datetime.date]:
    if days := _EXCEL_DAYS.fullmatch(cell):
        return {"count": datetime.date(1899, 12, 30) + datetime.timedelta(int(days[1]))}
    if _MILLISECONDS.fullmatch(cell):
        return {"count": datetime.date(1970, 1, 1) + datetime.timedelta(milliseconds=int(cell))}
    with suppress(ValueError):
        return readings(cell, short_years=True)
    return {}
