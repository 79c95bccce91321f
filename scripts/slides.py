"""Cut a lesson into slides for jupyterlab-deck, by how tall its cells and outputs are."""

import math
import re

from nbformat import NotebookNode

SCREEN = 640  # pixels of content that fit on a projector, at the browser's usual zoom


def slide_starts(cells: list[NotebookNode]) -> list[bool]:
    """Whether each cell begins a slide."""
    starts, used = [], math.inf
    for cell, following in zip(cells, [*cells[1:], cells[-1]], strict=True):
        folded = bool({"hint", "solution"} & set(cell.metadata.get("tags", [])))
        checking = cell.metadata.get("nbgrader", {}).get("grade", False)
        size = 45 if folded else height(cell)
        needed = size
        if cell.cell_type == "markdown" and following.cell_type == "code":
            needed += height(following)  # keep a question with the code that answers it
        heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        starts.append(not (folded or checking) and (heading or used + needed > SCREEN))
        used = size if starts[-1] else used + size
    return starts


def height(cell: NotebookNode) -> float:
    if cell.cell_type == "markdown":
        blocks = re.split(r"\n\n|\n(?=\|)", cell.source)
        return sum(
            16 + 24 * math.ceil(len(block) / 125) + 30 * (block[0] in "#$") for block in blocks
        )
    pixels = 35 + 19 * (cell.source.count("\n") + 1)
    for output in cell.outputs:
        data = output.get("data", {})
        pictured = "image/png" in data or "image/svg+xml" in data
        pixels += (
            430
            if pictured
            else 19 * len(output.get("text", data.get("text/plain", "")).splitlines())
        )
    return pixels
