"""Sphinx's settings, for scripts/build_site.py."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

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
html_theme_options = {"use_download_button": False, "use_fullscreen_button": False}
html_show_copyright = False
html_math_renderer = "mathml"  # browsers draw it themselves, so the site needs no network


def write_math(writer: Any, node: nodes.Element) -> None:
    if isinstance(node, nodes.math_block):
        formula = convert(node.astext(), display="block")
        writer.body.append(f'<div style="overflow-x: auto; padding: 0.6em 0">{formula}</div>')
    else:
        writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (write_math, None), (write_math, None))
