"""Read what people type in a cell: "2 wks", "1,5 d", "30%"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from mclab.workshop.tables import Number

_UNITS = {
    1 / 28_800_000: "ms millisecond milliseconds",
    1 / 28_800: "sec secs second seconds",
    1 / 480: "m min mins minute minutes",
    1 / 8: "h hr hrs hour hours",
    1: "d dy dys day days workday workdays",
    5: "w wk wks week weeks",
    20: "mo mos mon mons month months",
}
_DAYS_IN = {name: days for days, names in _UNITS.items() for name in names.split()}
_NUMBER = r"(?:\d+(?:[.,]\d+)*\.?|[.,]\d+)(?:e[+-]?\d+)?"
_AMOUNT = re.compile(rf"\s*({_NUMBER})\s*([a-z]*)\.?")
_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # 1,250: a thousand and more, or one?
NOTHING = {"-", "–", "—", "none", "n/a", "na", "null", "[]"}
DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/. ])(\d\d?|[a-z]{3,9})\2\d\d(\d\d)?\b"
    r"|[a-z]{3,9} \d\d?(st|nd|rd|th)?,? \d{4}|\b\d{13}\b",  # the last counts milliseconds from 1970
    re.I,
)


class Numbers:
    """A reader of numbers that learns the decimal mark from the `cells` that leave no doubt.

    `units` are those that the table names. If any is not days, a number without one is in doubt.
    """

    def __init__(self, cells: Sequence[str], separator: str, units: Sequence[str] = ()) -> None:
        typed = (cell for cell in cells if not isinstance(cell, Number))
        numbers = [text for cell in typed for text in re.findall(r"\d*[.,]\d+(?:[.,]\d+)*", cell)]
        clear = [text for text in numbers if not _THREE_DIGITS.fullmatch(text)]
        self.marks = {re.findall("[.,]", text)[-1] for text in clear}
        # Semicolons between cells are the sign of a country with decimal commas.
        self._usual = set() if separator == ";" else {"."}
        self._other_unit = next((unit for unit in units if days_in(unit) not in (None, 1)), "")
        lengths = set(map(days_in, re.findall("[a-z]+", " ".join({*cells, *units}).casefold())))
        self._m_is_minutes = 1 / 8 in lengths and not lengths & {5, 20}

    def number(self, text: str, large: bool = False) -> float:
        """A number. It takes `large`, or round thousands, to believe that 1.125 is 1125."""
        if doubtful := _THREE_DIGITS.fullmatch(text):
            mark = doubtful[1]
            if (self.marks or self._usual) == {mark}:
                return float(text.replace(mark, "."))
            if self.marks and mark not in self.marks | self._usual and (large or "000" in text):
                return float(text.replace(mark, ""))
            raise ValueError(f"{text!r} is ambiguous: write {text.replace(mark, '')} or {text}0")
        if grouped := re.fullmatch(r"(\d{1,3}([.,])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)", text):
            return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}")
        try:
            return float(text.replace(",", "."))
        except ValueError:
            raise ValueError(f"cannot read the number {text!r}") from None

    def days(self, text: str, unit: str = "") -> float:
        """Working days, from text such as "2d 4h". A bare number is in `unit`, or else days.

        >>> Numbers([], ",").days("1 wk 4 hrs?")
        5.5
        """
        if isinstance(text, Number):
            return text.value * self._length(text.unit or unit, text, text.value)
        if text.isdecimal():
            return float(text) * self._length(unit, text, float(text))
        if clock := re.fullmatch(r"(\d+):([0-5]\d)(?::([0-5]\d))?", text):
            return sum(int(n or 0) / 60**i for i, n in enumerate(clock.groups())) / 8
        plain = text.casefold().replace("−", "-").replace("．", ".")  # as in the full-width ３．５
        plain = re.sub(r"(work(ing)?|business) |\(s\)", "", plain)
        plain = plain.removesuffix("?").strip()  # MS Project marks an estimate with a ?
        if plain.startswith("-"):
            raise ValueError(f"the duration {text!r} is negative")
        if re.fullmatch(r"[\d.,]+ ?[a-z]* ?(-|–|to) ?[\d.,]+ ?[a-z]*", plain) and "e-" not in plain:
            raise ValueError(
                f"cannot read the duration {text!r}: for a range, use the columns optimistic, "
                "most likely and pessimistic"
            )
        amounts = _AMOUNT.findall(plain)
        bare = len(amounts) > 1 and not all(word for _, word in amounts)
        if not amounts or bare or _AMOUNT.sub("", plain):
            raise ValueError(f"cannot read the duration {text!r}")
        total = 0.0
        for size, word in amounts:
            value = self.number(size, large=(days_in(word or unit) or 1) < 1)
            total += value * self._length(word or unit, text, value)
        return total

    def _length(self, unit: str, text: str, value: float) -> float:
        if not unit and is_clock_count(value):
            raise ValueError(
                f"{text!r} has no unit, and looks like seconds. Put the unit in the heading, as "
                "in 'Estimate (seconds)', '(ms)' or '(days)'"
            )
        if not unit and value and self._other_unit:
            raise ValueError(
                f"{text!r} has no unit, and other numbers are in {self._other_unit}. "
                "Give every duration and lag its unit, in the cell or in its heading"
            )
        if unit.casefold() == "m" and not (self._m_is_minutes or re.search(r"\d ?h", text, re.I)):
            raise ValueError(f"{text!r} could be in months or in minutes: write mo or min")
        if length := days_in(unit or "days"):
            return length
        if days_in(unit.removeprefix("e")) or re.match("calendar|elapsed", unit, re.I):
            raise ValueError(f"{text!r} is elapsed time, which cannot be used: give working days")
        raise ValueError(
            f"{text!r} has the unknown unit {unit!r}: use hours, days, weeks or months"
        )

    def share(self, text: str, unit: str = "") -> float:
        """A share from "30%", "0.3" or "30". A bare number above 1 can only be a percentage."""
        match = re.fullmatch(rf"(?:±|\+/?-)?\s*({_NUMBER})\s*(%?)", text.casefold())
        if not match:
            raise ValueError(f"cannot read {text!r} as a share: write it like 30%")
        value = text.value if isinstance(text, Number) else self.number(match[1])
        if value > 100:
            raise ValueError(f"{text!r} is more than 100%")
        return value / 100 if match[2] or "%" in unit or value > 1 else value


@lru_cache(maxsize=100)
def days_in(unit: str) -> float | None:
    """The working days in one `unit`, if it is a unit of working time."""
    return _DAYS_IN.get(re.sub(r"^(in )?(work(ing)?|business)? ?|\(s\)|\.$", "", unit.casefold()))


def is_clock_count(value: float) -> bool:
    """Whether a number is more like a tracker's whole minutes, counted in seconds, than days."""
    return value >= 900 and value % 60 == 0


def bare_numbers(cells: Iterable[str]) -> list[float]:
    """The cells that are plain numbers, with no unit or % sign."""
    return [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"\d*[.,]?\d+", c)]
