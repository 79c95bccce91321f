"""Drawings in SVG: quicker than a plot, and their parts can be clicked."""

import base64
import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from mclab.ui.kit.picture import Bundle
from mclab.ui.kit.style import GREY, INK


def tag(name: str, *children: str, **attributes: object) -> str:
    """An SVG element. An underscore in an attribute's name becomes a hyphen."""
    text = "".join(
        f' {key.replace("_", "-")}="{html.escape(f"{x:.4g}" if isinstance(x, float) else str(x))}"'
        for key, x in attributes.items()
    )
    return f"<{name}{text}>{''.join(children)}</{name}>"


def rect(x: float, y: float, width: float, height: float, fill: str, **more: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def circle(x: float, y: float, r: float, fill: str, **more: object) -> str:
    return tag("circle", cx=x, cy=y, r=r, fill=fill, **more)


def line(
    x1: float, y1: float, x2: float, y2: float, stroke: str, width: float = 1, **more: object
) -> str:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, stroke_width=width, **more)


def text(
    x: float, y: float, said: object, size: float = 15, fill: str = INK, **more: object
) -> str:
    """Text centred on (x, y), unless `text_anchor` says otherwise."""
    more = {"text_anchor": "middle", "dy": "0.35em", **more}
    return tag("text", html.escape(str(said)), x=x, y=y, font_size=size, fill=fill, **more)


def left(
    x: float, y: float, said: object, size: float = 14, fill: str = INK, **more: object
) -> str:
    """Text that starts at (x, y)."""
    return text(x, y, said, size, fill, text_anchor="start", **more)


def caption(y: float, said: str) -> str:
    """Small print under a drawing, which says how to read it."""
    return left(14, y, said, 13, GREY)


def target(move: int, x: float, y: float, width: float, height: float, name: str = "") -> str:
    """A clear area that sends `move` when it is clicked. A screen reader says its `name`."""
    access = {"role": "button", "tabindex": 0, "aria_label": name or f"move {move}"}
    return rect(x, y, width, height, "black", fill_opacity=0, rx=8, data_move=move, **access)


def title(said: str) -> str:
    return left(14, 20, said, 16, font_weight="bold")


@dataclass(frozen=True, repr=False)
class Drawing:
    """An SVG and its alt text. It shows itself when it is the last value in a cell."""

    svg: str
    alt: str

    @classmethod
    def of(cls, width: float, height: float, parts: Iterable[str], alt: str) -> Self:
        """Put `parts` on an opaque page, which keeps them legible in a dark theme."""
        svg = tag(
            "svg",
            rect(0, 0, width, height, "white", rx=6),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            style="max-width: 100%; height: auto; user-select: none",
            font_family="DejaVu Sans, Verdana, sans-serif",
            role="group",
            aria_label=alt,
        )
        return cls(svg, alt)

    def unclickable(self) -> Self:
        return type(self)(re.sub(r"<rect[^>]* data-move=[^>]*></rect>", "", self.svg), self.alt)

    def html(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        # Jupyter shows no SVG in a notebook that it has not run, but it does show an <img>.
        source = base64.b64encode(self.svg.encode()).decode("ascii")
        image = (
            f'<img src="data:image/svg+xml;base64,{source}" alt="{html.escape(self.alt)}" '
            'style="max-width: 100%">'
        )
        return {"text/html": image, "image/svg+xml": self.svg, "text/plain": self.alt}, {}
