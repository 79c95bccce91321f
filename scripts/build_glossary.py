"""Write docs/glossary.md from the tables of new terms at the ends of the lessons.

uv run python scripts/build_glossary.py
"""

import re
from collections import defaultdict

from lesson_source import SOURCES

from mclab.workshop.data_files import DOCS

HEAD = """# Glossary

These are the new terms that stand at the ends of the lessons. A term that two routes through the
course both need is taught in each.

| Term | Meaning | Lesson |
|---|---|---|
"""


def new_terms(lesson: str) -> list[tuple[str, str]]:
    """Each term in a lesson's tables, with its meaning."""
    tables = re.findall(r"### New terms.*\n\n.*\n.*\n((?:\|.*\n)+)", lesson)
    return re.findall(r"^\| (.*?) \| (.*) \|$", "".join(tables), re.M)


def glossary() -> str:
    meanings: dict[str, str] = {}
    links = defaultdict(list)
    for source in SOURCES:
        for term, meaning in new_terms(source.read_text(encoding="utf-8")):
            if meanings.setdefault(term, meaning) != meaning:
                raise ValueError(f"{source.name} gives {term!r} another meaning than before.")
            links[term].append(f"[{int(source.name[:2])}](../notebooks/{source.stem}.ipynb)")
    page = HEAD
    for term in sorted(meanings, key=str.casefold):
        page += f"| {term} | {meanings[term]} | {', '.join(links[term])} |\n"
    return page


if __name__ == "__main__":
    (DOCS / "glossary.md").write_text(glossary(), encoding="utf-8", newline="\n")
