"""Moodle's grading worksheet or Canvas's gradebook export, to be filled in and sent back."""

import codecs
import csv
import html
import io
import re
import unicodedata
from pathlib import Path

from mclab.workshop.files import write_whole
from mclab.workshop.tables import Rows, open_table

_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
_PARTICIPANT = re.compile(r"(\D+)(\d+)\s*")
# Headings are compared in lower case, and written back as they came.
_NAMES = ("full name", "student", "firstname", "lastname")
_GROUP = ("group", "gruppe", "groupe", "grupo", "gruppo", "groep")
_ALSO_KNOWN_BY = ("email address", "id number", "username", "sis user id", "sis login id")


class GradeSheet:
    """`students` holds each student's row, by the id that is also in their files' names."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        content = path.read_bytes()
        if content.startswith(b"PK"):
            raise ValueError(f"{path.name} is not a CSV file. Give the sheet as it was exported.")
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            grid = open_table(content, _lacks)
            self._rows = [row for row in grid.rows[grid.header :] if "".join(row).strip()]
            self._heading, body = [cell.strip() for cell in self._rows[0]], self._rows[1:]
            self._keys = [_plain(title) for title in self._heading]
            for row in body:
                row += [""] * (len(self._heading) - len(row))
            self.is_canvas = _is_canvas(self._keys)
            # Moodle expects commas, whatever a spreadsheet has made of them.
            self._separator = grid.separator if self.is_canvas else ","
            most = (self._read_canvas if self.is_canvas else self._read_moodle)(body, column)
            most = re.sub(r"[.,](?=.*[.,])", "", most)  # as in 1,000.00
            if not re.fullmatch(r"\d+([.,]\d+)?", most) or not float(most.replace(",", ".")):
                raise ValueError(f"It must give a maximum grade in points, not {most!r}.")
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None
        self._most, self._point = float(most.replace(",", ".")), "," if "," in most else "."

    def _read_moodle(self, body: list[list[str]], column: str | None) -> str:
        if odd := [row[0] for row in body if not _PARTICIPANT.fullmatch(row[0])]:
            raise ValueError(f"A row starts with {odd[0]!r}, and not like 'Participant 12'.")
        self.students = {re.sub(r"\D", "", row[0]): row for row in body}
        self._grade = self._choose(column or "Grade", self._heading[1:-1])
        return body[0][self._grade + 1].strip() if body else ""

    def _read_canvas(self, body: list[list[str]], column: str | None) -> str:
        at = self._keys.index("id")
        self.students = {row[at].strip(): row for row in body if row[at].strip()}
        self._grade = self._choose(
            column, list(filter(_CANVAS_ASSIGNMENT.fullmatch, self._heading))
        )
        points = [row for row in body if "points possible" in _plain(row[0] + row[1])]
        return points[0][self._grade].strip() if points else ""

    def _choose(self, column: str | None, choices: list[str]) -> int:
        def fits(choice: str) -> bool:
            parts = found.groups() if (found := _CANVAS_ASSIGNMENT.fullmatch(choice)) else ()
            return column is None or _plain(column) in map(_plain, [choice, *parts])

        if len(chosen := list(filter(fits, choices))) != 1:
            raise ValueError(f"Say with --column which one takes the grades: {'; '.join(choices)}.")
        return self._heading.index(chosen[0])

    def _cells(self, id: str, columns: tuple[str, ...]) -> list[str]:
        return [self.students[id][self._keys.index(c)] for c in columns if c in self._keys]

    def name(self, id: str) -> str:
        return " ".join(self._cells(id, _NAMES))

    def grade(self, id: str) -> str:
        return self.students[id][self._grade].strip()

    def status_says(self, id: str, word: str) -> bool:
        return any(re.search(rf"(?i)\b{word}\b", status) for status in self._cells(id, ("status",)))

    def group(self, id: str) -> str:
        return "".join(self._cells(id, _GROUP))

    def members(self, group: str) -> tuple[str, ...]:
        """Those in the one group that is called this."""
        ids = [id for id in self.students if group and _letters(self.group(id)) == _letters(group)]
        return tuple(ids) if len(set(map(self.group, ids))) == 1 else ()

    def is_called(self, id: str, name: str) -> bool:
        """Whether a name from a path is this student's, in any order and with any accents."""
        if id not in self.students or id in self.members(name):
            return False
        # Anonymous hand-ins are called "Participant". In any language, a name comes next.
        first, second = self.students[id][:2]
        known = [self.name(id), re.sub(r"\d", "", first), second, *self._cells(id, _ALSO_KNOWN_BY)]
        own = {name, name.removeprefix(f"{self.group(id)}-")}
        return any(sorted(_letters(a)) == sorted(_letters(b)) for a in own for b in known if b)

    def find(self, name: str) -> str:
        """The id of the one student with this name, login or address, or else nothing."""
        ids = [
            id
            for id in self.students
            if _plain(name) in map(_plain, [self.name(id), *self._cells(id, _ALSO_KNOWN_BY)])
            or (self.is_canvas and _plain(name) == _letters(self.name(id)))
        ]
        return ids[0] if len(ids) == 1 and name.strip() else ""

    def fill(self, id: str, score: float, out_of: float, notes: str) -> None:
        row = self.students[id]
        row[self._grade] = f"{score / out_of * self._most:.2f}".replace(".", self._point)
        if "feedback comments" in self._keys:
            at = self._keys.index("feedback comments")  # Moodle reads it as HTML
            comment = html.escape(f"Score {score:g} of {out_of:g}. {notes}".strip(), quote=False)
            row[at] = row[at] or comment

    def write(self, path: Path) -> None:
        # Canvas would take a column of groups, which the teacher added, for an assignment.
        added = {x for x, key in enumerate(self._keys) if self.is_canvas and key in _GROUP}
        rows = ([cell for x, cell in enumerate(row) if x not in added] for row in self._rows)
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator).writerows(rows)
        write_whole(path, text.getvalue().encode(self._encoding, "replace"))


def _is_canvas(keys: list[str]) -> bool:
    return "id" in keys[1:3] and "section" in keys


def _lacks(rows: Rows) -> list[str]:
    keys, below = [_plain(cell) for cell in rows[0]], "".join(rows[-1][:1])
    is_moodle = len(keys) > 2 and (keys[0] == "identifier" or _PARTICIPANT.fullmatch(below))
    wanted = "'Identifier', as in Moodle's grading worksheet, or 'ID', as in Canvas's gradebook"
    return [] if is_moodle or _is_canvas(keys) else [wanted]


def _letters(text: str) -> str:
    """A name as it survives in the name of a file."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()
