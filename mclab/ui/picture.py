"""A finished figure, with words for those who cannot see it."""

import base64
import html
import io
from dataclasses import dataclass
from typing import Any, Self

from matplotlib.figure import Figure

SCREEN_WIDTH = 760  # pixels on the page; the PNG has more, to stay sharp when enlarged

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""What Jupyter displays: the data in each format, and the metadata of each."""


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG and its alt text. It shows itself when it is the last value in a cell."""

    png: str  # in base 64
    alt: str

    @classmethod
    def of(cls, figure: Figure, description: str) -> Self:
        """Render `figure`. The alt text is its title, followed by `description`."""
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=120, metadata={"Software": None})
        title = figure.get_suptitle() or figure.axes[0].get_title("left")
        return cls(
            base64.b64encode(file.getvalue()).decode("ascii"),
            f"{title}{'' if title.endswith('?') else '.'} {description}",
        )

    def html(self) -> str:
        return (
            f'<img src="data:image/png;base64,{self.png}" alt="{html.escape(self.alt)}" '
            f'width="{SCREEN_WIDTH}" style="max-width: 100%" decoding="sync">'
        )

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data = {"image/png": self.png, "text/plain": self.alt}
        return data, {"image/png": {"width": SCREEN_WIDTH, "alt": self.alt}}
