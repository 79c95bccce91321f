"""Numbers as a spreadsheet shows them."""

import re

import numpy as np

from mclab.workshop.samples import Array

_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) (?P<before>[$£€¥]?) \s?
    (?P<digits> -? (?: [1-9]\d{0,2} (?:[,'\s]\d{3})+ | \d+ | (?=\.\d) )
               (?:\.\d*)? (?:[eE][-+]?\d+)? )
    \s? (?P<after>[%$£€¥]?)""",
    re.VERBOSE,
)
_COLUMNS = (
    "These numbers stand in {} columns, which may measure different things. Paste one column or "
    "one row. If they all belong to one sample, put each on a line of its own."
)


def read_numbers(text: str) -> Array:
    r"""The numbers in one pasted column or row. A percentage stays in percent.

    >>> read_numbers("$1,250.50 \n $980 \n -$2 100").tolist()
    [1250.5, 980.0, -2100.0]
    """
    lines = [line for line in text.replace("−", "-").splitlines() if line.strip("\t; ")]
    _refuse_columns_of_cells(lines)
    rows = _split_at_spaces([_cells(line) for line in lines])
    cells = [cell for row in rows for cell in row]
    _refuse_doubtful_commas(cells)
    numbers, units = [], set()
    for cell in cells:
        if not (found := _NUMBER.fullmatch(cell)):
            raise ValueError(
                f"{cell!r} is not a number that I can read. Leave out headings and words, write "
                "decimals with a point, and put each number on a line of its own."
            )
        numbers.append(float(found["sign"] + re.sub(r"[,'\s]", "", found["digits"])))
        units.add(found["before"] + found["after"])
    # A typed row may run on over a few long lines. Many short lines are a table.
    width = max(map(len, rows), default=0)
    if 1 < width <= len(rows):
        raise ValueError(_COLUMNS.format(width))
    if len(units if "%" in units else units - {""}) > 1:
        signs = " and ".join(sorted(unit or "no sign" for unit in units))
        raise ValueError(f"The numbers come with {signs}. Write them all in the same unit.")
    return np.array(numbers)


def _cells(line: str) -> list[str]:
    cells = (cell.strip() for cell in re.split(r"[\t;]|, |,$", line))
    return [cell for cell in cells if cell]


def _refuse_columns_of_cells(lines: list[str]) -> None:
    """A spreadsheet puts a tab or a semicolon between its columns."""
    rows = [re.split(r"[\t;]", line) for line in lines]
    filled = {x for row in rows for x, cell in enumerate(row) if cell.strip()}
    if len(rows) > 1 and len(filled) > 1:
        raise ValueError(_COLUMNS.format(len(filled)))


def _split_at_spaces(rows: list[list[str]]) -> list[list[str]]:
    """The rows with a cell for each word, unless their spaces stand inside the numbers."""
    cells = [cell for row in rows for cell in row]
    may_be_lists = len(cells) == 1 or all(re.match(r"\d+ \d", cell) for cell in cells)
    if not may_be_lists and all(_NUMBER.fullmatch(cell) for cell in cells if " " in cell):
        return rows
    if doubtful := re.search(r"(?<![\d.])[1-9]\d{0,2} \d{3}(?!\d)", "\n".join(cells)):
        raise ValueError(
            f"{doubtful[0]!r} may be one number or two. Put each number on a line of its own, "
            "with nothing else, and no spaces inside it."
        )
    return [[word for cell in row for word in cell.split(" ") if word] for row in rows]


def _refuse_doubtful_commas(cells: list[str]) -> None:
    """Commas may not mark thousands if they leave just one number, or mostly enormous ones."""
    is_alone = len(cells) == 1 and re.fullmatch(r"[-+]?[\d.]+(,[-+]?[\d.]+)+", cells[0])
    enormous = [cell for cell in cells if re.fullmatch(r"\d{3}(,\d{3}){3,}", cell)]
    if is_alone or 2 * len(enormous) >= len(cells) > 0:
        raise ValueError(
            f"{(enormous or cells)[0]!r} may be one number or several. Put a space after each "
            "comma that stands between two numbers, and take out the other commas. Write "
            "decimals with a point."
        )
