"""Sphinx's settings, for scripts/build_site.py."""

import base64
import html
import io
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image

project = html_title = "Monte Carlo methods"
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
}
html_show_copyright = False
html_static_path = html_css_files = ["site.css"]
html_math_renderer = "offline"  # the usual one fetches MathJax from the network


def picture(latex: str, size: int) -> str:
    file, font = io.BytesIO(), FontProperties(size=size, math_fontfamily="cm")
    math_to_image(f"${latex}$", file, font, format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(file.getvalue()).decode()}"
    return f'<img src="{source}" alt="{html.escape(latex)}">'


def inline_math(writer: Any, node: nodes.Element) -> None:
    """MathML, except for roots, which it draws badly on a machine with no maths font."""
    latex = node.astext()
    writer.body.append(picture(latex, 12) if r"\sqrt" in latex else convert(latex))
    raise nodes.SkipNode


def block_math(writer: Any, node: nodes.Element) -> None:
    latex = " ".join(node.astext().split()).replace(r"\frac", r"\dfrac")
    writer.body.append(f'<div class="formula">{picture(latex, 14)}</div>')
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("offline", (inline_math, None), (block_math, None))
