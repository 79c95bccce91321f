"""Pictures that redraw when a control moves."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.utils.capture import capture_output
from matplotlib.figure import Figure

from mclab.ui.kit.controls import button, row
from mclab.ui.kit.panel import Panel, text_html
from mclab.ui.kit.picture import Bundle, Picture
from mclab.ui.kit.svg import Drawing
from mclab.workshop.arguments import Seed


class Live(Panel):
    """Controls above a picture. `draw` gets each control's value as a keyword argument.

    It returns a matplotlib figure or its axes, or just draws with pyplot. What it prints is shown
    above the picture, and so are its warnings. Each of `buttons` runs its action, and then the
    picture is drawn again.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        buttons: Mapping[str, Callable[[], object]] | None = None,
        *unnamed: object,
        **controls: Any,
    ) -> None:
        if unnamed or not isinstance(buttons, Mapping | None):
            raise ValueError(
                "Each control needs the name of the argument that it sets. "
                'For `def draw(rate)`, write Live(draw, rate=slider("Rate", 0.5, 0.0, 1.0)).'
            )
        self._draw, self.controls = draw, controls
        self.buttons = [button(text, act, self.redraw) for text, act in (buttons or {}).items()]
        self._image = widgets.HTML()  # unlike widgets.Image, it can carry alt text
        for name, control in controls.items():
            if not (isinstance(control, widgets.Widget) and control.has_trait("value")):
                raise ValueError(
                    f"{name}={control!r} is not a control. Make one with slider, steps, choice "
                    f'or switch, such as {name}=slider("{name}", 0.5, 0.0, 1.0).'
                )
            control.observe(lambda _: self.redraw(), names="value")
        self.widget = widgets.VBox([row([*self.buttons, *controls.values()]), self._image])
        self.redraw()

    def redraw(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        try:
            with capture_output() as said, warnings.catch_warnings(record=True) as warned:
                *others, self.picture = _pictures_from(self._draw, values)
        except Exception as error:  # or the old picture would stay, under the new settings
            self._image.value = text_html(f"{said}No picture. {type(error).__name__}: {error}")
            raise
        shown = [output.data for output in said.outputs]
        words = said.stdout + said.stderr
        for message in dict.fromkeys(str(warning.message) for warning in warned):
            words += f"Warning: {message}\n"
        self._above = text_html(words) if words else ""
        self._above += "".join(d.get("text/html") or text_html(d["text/plain"]) for d in shown)
        self._above += "".join(picture.html() for picture in others)
        self._image.value = self._above + self.picture.html()
        self.keep_still()

    def still(self) -> Bundle:
        data, metadata = super().still()
        return data | {"text/html": self._above + data["text/html"]}, metadata


def _pictures_from(draw: Callable[..., object], values: dict[str, Any]) -> list[Picture | Drawing]:
    already_open, figures = set(plt.get_fignums()), list[Figure]()

    def collect(*_: object, **__: object) -> None:
        """Take new figures from pyplot, which would show them below the cell, and keep them."""
        for number in sorted(set(plt.get_fignums()) - already_open):
            figures.append(plt.figure(number))
            plt.close(number)

    try:
        with patch.object(plt, "show", collect):
            result = draw(**values)
    finally:
        collect()
    if isinstance(result, Picture | Drawing):
        return [result]
    if isinstance(figure := getattr(result, "figure", None), Figure):
        figures = [figure]
    if not figures:
        raise ValueError(
            "The function given to Live drew no figure. Start it with "
            "`figure, ax = plt.subplots()`, and end with `return figure`."
        )
    settings = ", ".join(f"{name} = {value}" for name, value in values.items()) or "no settings"
    return [Picture.of(figure, f"Drawn with {settings}.", trim=True) for figure in figures]


class Luck:
    """The seed behind a live figure. It stays put while sliders move, until it is renewed."""

    def __init__(self, rng: Seed) -> None:
        self._generator = np.random.default_rng(rng)
        self.renew()

    def renew(self) -> None:
        self.seed = int(self._generator.integers(2**32))
