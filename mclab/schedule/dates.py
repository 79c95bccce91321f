"""Dates and days of the week, as people type and read them."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeAlias

import numpy as np

Date: TypeAlias = datetime.date | np.datetime64 | str

DAY_FIRST, MONTH_FIRST = "%d %m", "%m %d"
_BEFORE_THE_YEAR = [DAY_FIRST, MONTH_FIRST, "%d %b", "%d %B", "%b %d", "%B %d"]
_DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
_WEEKDAY = r"\b(?:mon|tue|tues|wed|weds|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:days?)?\b"
_TIME_OF_DAY = (
    r"(T| at | )\d?\d:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|GMT|[A-Z]{2,3}T)?[-+\d:]*$"
)
_TO = r"\s+(?:to|through|until|-)\s+|\s*[–—]\s*"


def written(date: datetime.date) -> str:
    """A date that reads the same in every country, such as "Fri 8 Jan 2027"."""
    return f"{date:%a} {date.day} {date:%b %Y}"


def as_date(date: Date) -> datetime.date:
    """A date, from anything that can be read as one in just one way.

    >>> as_date("Friday, 26 March 2027")
    datetime.date(2027, 3, 26)
    """
    if isinstance(date, np.datetime64):
        date = str(date.astype("datetime64[D]") if "T" in str(date) else date)
    if isinstance(date, datetime.date) and date == date:  # pandas' missing date is unequal
        return datetime.date(date.year, date.month, date.day)
    return only_date(str(date), readings(str(date)).values())


def only_date(text: str, candidates: Iterable[datetime.date]) -> datetime.date:
    """The one date among the `candidates` that a text can mean."""
    dates = sorted(set(candidates))
    if not dates:
        raise ValueError(f"Cannot read {text!r} as a date. Write year-month-day, as in 2027-01-04.")
    if len(dates) > 1:
        one, other = dates
        raise ValueError(
            f"The date {text!r} is ambiguous: write {one} for {written(one)}, "
            f"or {other} for {written(other)}."
        )
    return dates[0]


def readings(text: str, short_years: bool = False) -> dict[str, datetime.date]:
    """The dates that a text could mean, by the order of their day and month.

    A weekday in the text must be the date's own. With `short_years`, a last 27 is 2027.
    """
    plain = re.sub(_TIME_OF_DAY, "", text.strip(), flags=re.I).casefold()
    weekdays = set(map(_day_number, re.findall(_WEEKDAY, plain)))
    plain = re.sub(rf"{_WEEKDAY}|(?<=\d)(st|nd|rd|th)\b|\b(the|of)\b|(?<=\bsep)t\b", "", plain)
    words = " ".join(re.findall(r"\w+", plain))
    layouts = [("year first", "%Y %m %d")]
    for year in ["%Y", "%y"] if short_years else ["%Y"]:
        layouts += [(order, f"{order} {year}") for order in _BEFORE_THE_YEAR]
    found = {}
    for order, layout in layouts:
        with suppress(ValueError):
            found[order] = datetime.datetime.strptime(words, layout).date()
    fitting = {order: date for order, date in found.items() if weekdays <= {date.weekday()}}
    if found and not fitting:
        real = " or ".join(map(written, sorted(set(found.values()))))
        raise ValueError(f"The weekday in {text!r} does not fit its date, which is {real}.")
    return fitting


def dates_in(holidays: Iterable[Date] | Date) -> Iterator[datetime.date]:
    """Each date in a list, or in a text such as "2027-05-03, 2027-12-24 to 2027-12-31"."""
    if isinstance(holidays, str) or not isinstance(holidays, Iterable):
        holidays = [holidays]
    for item in holidays:
        if isinstance(item, str):
            for part in _listed(item):
                yield from _date_range(part)
        else:
            yield as_date(item)


def _listed(text: str) -> list[str]:
    """The entries of a list. The commas of "Monday, May 3, 2027" do not end one."""
    text = re.sub(rf"({_WEEKDAY})\.?,", r"\1 ", text, flags=re.I)
    parts = re.split(r"[;\n]|\band\b|,(?! *\d{4}(?![-/.]))|(?<=-\d\d) +(?=\d{4}-)", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _date_range(text: str) -> list[datetime.date]:
    """The dates from the first to the last, or the one date that is given."""
    ends = [as_date(end) for end in re.split(_TO, text, maxsplit=1, flags=re.I)]
    first, last = ends[0], ends[-1]
    if last < first:
        raise ValueError(f"The holidays {text!r} end before they begin.")
    return [first + datetime.timedelta(n) for n in range((last - first).days + 1)]


def weekdays_in(text: str) -> list[str]:
    """The days of the week in a list of days and ranges, or in NumPy's mask of seven digits.

    >>> weekdays_in("Sunday-Tuesday, Thu")
    ['Sun', 'Mon', 'Tue', 'Thu']
    """
    plain = str(text).strip().casefold()
    if re.fullmatch("[01]{7}", plain) and "1" in plain:
        return [day for day, digit in zip(_DAYS, plain, strict=True) if digit == "1"]
    plain = re.sub(rf"{_TO}|\s*-\s*", "-", plain.replace(".", ""))
    parts = re.sub(r"[,;/&]|\band\b", " ", plain).split()
    if not parts or not all(re.fullmatch(f"{_WEEKDAY}(-{_WEEKDAY})?", part) for part in parts):
        raise ValueError(
            f"Cannot read {text!r} as working days. Give a range or a list of days, such as "
            "'Mon-Fri' or 'Monday, Tuesday, Thursday'."
        )
    days = []
    for part in parts:
        ends = [_day_number(name) for name in part.split("-")]
        length = (ends[-1] - ends[0]) % 7 + 1  # a range may run over the weekend
        days += [_DAYS[(ends[0] + n) % 7] for n in range(length)]
    return list(dict.fromkeys(days))


def _day_number(name: str) -> int:
    return _DAYS.index(name[:3].title())
