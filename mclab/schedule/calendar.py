"""From working days to dates, and back."""

import datetime
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mclab.estimate import Estimate
from mclab.schedule.dates import Date, as_date, dates_in, weekdays_in, written

ROUNDING = 1e-9  # of a day: ten tasks of 0.1 days must not spill into a second day


class Calendar:
    """The days on which work is done, from the morning of `start` or the next working day.

    >>> calendar = Calendar("2027-01-04", holidays=["2027-01-18"])
    >>> calendar.date(5), calendar.date(5.1)
    (datetime.date(2027, 1, 8), datetime.date(2027, 1, 11))
    >>> calendar.days("2027-01-19")
    11
    """

    def __init__(
        self,
        start: Date,
        holidays: Iterable[Date] | Date = (),
        workdays: str = "Mon Tue Wed Thu Fri",
    ) -> None:
        self.holidays = tuple(sorted(set(dates_in(holidays))))
        self.workdays = " ".join(weekdays_in(workdays))
        self._open = np.busdaycalendar(self.workdays, self.holidays)
        self.start = as_date(np.busday_offset(as_date(start), 0, "forward", busdaycal=self._open))

    def date(self, days: float) -> datetime.date:
        """The date on which `days` of work end. Part of a day counts as that day."""
        if 0 <= float(days) < 1e7:
            later = max(math.ceil(float(days) - ROUNDING) - 1, 0)
            date = np.busday_offset(self.start, later, busdaycal=self._open).item()
            if isinstance(date, datetime.date):
                return date
        raise ValueError(f"{days:g} working days do not end between the start and the year 9999.")

    def days(self, date: Date) -> int:
        """The working days from the start to the end of `date`."""
        morning_after = np.datetime64(as_date(date)) + np.timedelta64(1, "D")
        return max(int(np.busday_count(self.start, morning_after, busdaycal=self._open)), 0)

    def days_since(self, date: Date) -> int:
        """The working days that passed between the end of an earlier `date` and the start."""
        morning_after = np.datetime64(as_date(date)) + np.timedelta64(1, "D")
        return max(int(np.busday_count(morning_after, self.start, busdaycal=self._open)), 0)

    def dates(self, days: Estimate) -> "DateEstimate":
        """An estimate of working days, as a date."""
        if math.isinf(days.high - days.low):
            raise ValueError(f"{days.n:,} trials are too few to put an interval on this date.")
        value, low, high = map(self.date, (days.value, max(days.low, 0), days.high))
        return DateEstimate(value, low, high, days.level)

    def __repr__(self) -> str:
        holidays = [str(day) for day in self.holidays]
        return f"Calendar('{self.start}', holidays={holidays}, workdays={self.workdays!r})"


@dataclass(frozen=True, repr=False)
class DateEstimate:
    """A date `value`, with an interval from `low` to `high`."""

    value: datetime.date
    low: datetime.date
    high: datetime.date
    level: float = 0.95

    def interval(self) -> str:
        ends = f"{written(self.low)} to {written(self.high)}"
        return "within that day" if self.low == self.high else ends

    def __repr__(self) -> str:
        return f"{written(self.value)} ({100 * self.level:g}% interval {self.interval()})"
