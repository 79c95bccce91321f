"""Read a row's estimates, spread and probability."""

from contextlib import suppress

from mclab.schedule.plans.cells import Numbers, bare_numbers, days_in
from mclab.schedule.plans.columns import Row, Table
from mclab.schedule.plans.headings import TIMES
from mclab.schedule.plans.records import Record

MIDDLES = ("duration", "mode", "mean", "p50")


class Estimates:
    """`sizes` has the typical days of each row that gives any."""

    def __init__(self, table: Table, spread: float | str | None, remaining: bool | None) -> None:
        self._remaining = remaining
        self._units, self._times = table.units, [c for c in table.units if c in TIMES]
        cells = [cell for column in (*self._times, "remaining") for cell in table.column(column)]
        units = [table.units[column] for column in self._times] + table.column("unit")
        self.numbers = Numbers(cells, table.grid.separator, units)
        self.spread = self._spread(self.numbers.share(str(spread or 0)), str(spread))
        self._most = {
            c: max(bare_numbers(table.column(c)), default=0) for c in ("probability", "spread")
        }
        self.sizes: dict[int, float] = {}
        for number, row in table.rows.items():
            if column := next((c for c in (*MIDDLES, "high") if c in row), None):
                with suppress(ValueError):  # it is refused later, unless the row is a summary
                    self.sizes[number] = self.days(row, column)

    def days(self, row: Row, column: str) -> float:
        heading, own = self._units[column], row.get("unit", "")
        if heading and own and days_in(heading) != days_in(own):
            raise ValueError(f"its unit is {own!r}, but a heading says {heading!r}")
        return self.numbers.days(row[column], heading or own)

    def fill_in(self, record: Record, row: Row, is_summary: bool) -> None:
        record.group, record.distribution = (
            row.get("group", "").casefold(),
            row.get("distribution", ""),
        )
        record.probability = self._share(row, "probability") if "probability" in row else 1
        if is_summary:
            if record.probability < 1 or self._is_in_days(row.get("spread", "%")):
                raise ValueError("a summary takes no probability, and no spread in days")
            return
        given = {column: self.days(row, column) for column in self._times if column in row}
        if not given and self._remaining and "remaining" in row:
            given = {"duration": self.days(row, "remaining")}
        if len(given) == 1 and set(given) <= set(MIDDLES):
            (days,) = given.values()
            margin = self._margin(row, days)
            ends = {} if margin is None else {"low": days - margin, "high": days + margin}
            given = {"duration": days} | ends
        elif "spread" in row and self._margin(row, max(given.values(), default=0)):
            raise ValueError("a spread goes with a single duration, not with a range")
        record.days = given

    def _margin(self, row: Row, days: float) -> float | None:
        """The days by which a single duration may be off each way, if it is uncertain."""
        text, unit = row.get("spread", ""), self._units.get("spread", "")
        if not text:
            share = 0 if "distribution" in row else self.spread
        elif not self._is_in_days(text):
            share = self._spread(self._share(row, "spread"), text)
        else:
            margin = self.numbers.days(text.lstrip("±+/- ") if text[0] in "±+" else text, unit)
            if margin > days:
                raise ValueError(f"the spread {text!r} is more than the duration")
            return margin or None
        return share * days if share else None

    def _is_in_days(self, spread: str) -> bool:
        return "%" not in spread and bool(days_in(self._units["spread"]) or spread[-1].isalpha())

    def _share(self, row: Row, column: str) -> float:
        text, unit = row[column], self._units[column]
        if "%" not in unit and 0 < sum(bare_numbers([text])) <= 1 < self._most[column]:
            raise ValueError(
                f"the {column} {text} may be a share or, like others in its column, a percentage. "
                "Write each with a % sign"
            )
        return self.numbers.share(text, unit)

    def _spread(self, share: float, text: str) -> float:
        if share == 1 and "100" not in text:
            raise ValueError(f"a spread of {text} is ambiguous: write 1% or 100%")
        return share
