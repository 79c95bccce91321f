"""Pictures that redraw when a control moves."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from mclab.arguments import Seed
from mclab.ui.picture import SCREEN_WIDTH, Bundle, Picture
from mclab.ui.svg import Drawing

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Panel:
    """A widget that also shows a still picture, for readers with no running kernel."""

    widget: Any

    def still(self) -> Bundle:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self.still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return data | {WIDGET_VIEW: view}, metadata


class Live(Panel):
    """Controls above a picture. `draw` gets each control's value as a keyword argument.

    Each of `buttons` runs its action, and then the picture is drawn again.
    """

    def __init__(
        self,
        draw: Callable[..., Picture | Drawing],
        buttons: Mapping[str, Callable[[], object]] | None = None,
        **controls: Any,
    ) -> None:
        self._draw, self.controls = draw, controls
        self.buttons = [button(text, act, self.redraw) for text, act in (buttons or {}).items()]
        self._image = widgets.HTML()  # unlike widgets.Image, it can carry alt text
        for control in controls.values():
            control.observe(lambda _: self.redraw(), names="value")
        self.widget = widgets.VBox([row([*self.buttons, *controls.values()]), self._image])
        self.redraw()

    def redraw(self) -> None:
        self.picture = self._draw(**{name: c.value for name, c in self.controls.items()})
        self._image.value = self.picture.html()

    def still(self) -> Bundle:
        return self.picture._repr_mimebundle_()


class Luck:
    """The seed behind a live figure. It stays put while sliders move, until it is renewed."""

    def __init__(self, rng: Seed) -> None:
        self._generator = np.random.default_rng(rng)
        self.renew()

    def renew(self) -> None:
        self.seed = int(self._generator.integers(2**32))


def row(children: Sequence[Any]) -> Any:
    """Controls side by side, wrapping at the width of a picture."""
    layout = {"flex_flow": "row wrap", "max_width": f"{SCREEN_WIDTH}px"}
    return widgets.Box(list(children), layout=layout)


def button(text: str, *actions: Callable[[], object]) -> Any:
    """A button that runs `actions` in order."""
    control = widgets.Button(description=text, layout={"width": "auto", "min_width": "90px"})
    control.on_click(lambda _: [action() for action in actions])
    return control


def slider(text: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider, of whole numbers if `step` is an int."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **_labelled(text))


def steps(text: str, value: float, options: Sequence[float]) -> Any:
    """A slider over chosen numbers, such as 10, 100 and 1,000."""
    named = [(f"{option:,}", option) for option in options]
    return widgets.SelectionSlider(value=value, options=named, **_labelled(text))


def choice(text: str, options: Sequence[Any], value: object = None) -> Any:
    """A drop-down list. An option is a name, or a pair (name, value)."""
    control = widgets.Dropdown(options=options, **_labelled(text))
    if value is not None:
        control.value = value
    return control


def switch(text: str, value: bool = False) -> Any:
    """A tick box."""
    layout = {"width": "auto", "margin": "2px 10px"}
    return widgets.Checkbox(value=value, description=text, indent=False, layout=layout)


def typed(text: str, placeholder: str) -> Any:
    """A box to type in."""
    return widgets.Text(placeholder=placeholder, **_labelled(text))


def text_html(text: str) -> str:
    """HTML that shows `text` as it is. Inside <pre>, Jupyter does not take $ for a formula."""
    return f'<pre style="white-space: pre-wrap; line-height: 1.4">{html.escape(text)}</pre>'


def _labelled(text: str) -> dict[str, Any]:
    style = {"description_width": "135px"}
    return {"description": text, "style": style, "layout": {"width": "370px"}}
