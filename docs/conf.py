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
extensions = ["myst_nb", "sphinx.ext.autodoc"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
default_role = "literal"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_default_options = {"members": True}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
}
html_show_copyright = False
html_static_path = html_css_files = ["site.css"]
html_math_renderer = "offline"  # the usual one fetches MathJax from the network


def inline_math(writer: Any, node: nodes.Element) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def block_math(writer: Any, node: nodes.Element) -> None:
    """A picture, since MathML can't stretch a root over a fraction without a maths font."""
    latex, file = " ".join(node.astext().split()).replace(r"\frac", r"\dfrac"), io.BytesIO()
    math_to_image(f"${latex}$", file, FontProperties(size=14, math_fontfamily="cm"), format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(file.getvalue()).decode()}"
    writer.body.append(
        f'<div class="formula"><img src="{source}" alt="{html.escape(latex)}"></div>'
    )
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("offline", (inline_math, None), (block_math, None))
