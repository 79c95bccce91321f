"""Read what people type in a cell: "2 wks", "1,5 d", "30%"."""

import re
from collections.abc import Iterable

_UNITS = {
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


class Numbers:
    """A reader of numbers that learns the decimal mark from the `cells` that leave no doubt."""

    def __init__(self, cells: Iterable[str], separator: str) -> None:
        numbers = [text for cell in cells for text in re.findall(r"\d*[.,]\d+(?:[.,]\d+)*", cell)]
        clear = [text for text in numbers if not _THREE_DIGITS.fullmatch(text)]
        self.marks = {re.findall("[.,]", text)[-1] for text in clear}
        # Semicolons between cells are the sign of a country with decimal commas.
        self._usual = set() if separator == ";" else {"."}

    def number(self, text: str) -> float:
        if doubtful := _THREE_DIGITS.fullmatch(text):
            marks = self.marks or self._usual & {doubtful[1]}
            if len(marks) != 1:
                whole = text.replace(doubtful[1], "")
                raise ValueError(f"{text!r} is ambiguous: write {whole} or {text}0")
            return float(text.replace(doubtful[1], "." if doubtful[1] in marks else ""))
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
        plain = re.sub(r"(work(ing)?|business) ", "", text.casefold().replace("−", "-"))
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
        return sum(self.number(size) * _days_in(word or unit, text) for size, word in amounts)

    def share(self, text: str, unit: str = "") -> float:
        """A share from "30%", "0.3" or "30". A bare number above 1 can only be a percentage."""
        match = re.fullmatch(rf"(?:±|\+/?-)?\s*({_NUMBER})\s*(%?)", text.casefold())
        if not match:
            raise ValueError(f"cannot read {text!r} as a share: write it like 30%")
        value = self.number(match[1])
        if value > 100:
            raise ValueError(f"{text!r} is more than 100%")
        return value / 100 if match[2] or "%" in unit or value > 1 else value


def _days_in(unit: str, text: str) -> float:
    unit = re.sub(r"^(in )?((work(ing)?|business) )?", "", unit.casefold()) or "d"
    if unit in _DAYS_IN:
        return _DAYS_IN[unit]
    if unit.removeprefix("e") in _DAYS_IN or unit.startswith("calendar"):
        raise ValueError(f"{text!r} is elapsed time, which needs a calendar: give working days")
    raise ValueError(f"{text!r} has the unknown unit {unit!r}: use hours, days, weeks or months")
