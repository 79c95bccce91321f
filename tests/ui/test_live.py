import warnings

import matplotlib.pyplot as plt
import pytest
from matplotlib.figure import Figure

from mclab.ui import Live, slider


def with_axes(rho):
    _, ax = plt.subplots()
    ax.plot([0, rho])
    return ax


def without_pyplot(rho):
    figure = Figure()
    figure.subplots().plot([0, rho])
    return figure


def returning_nothing(rho):
    plt.plot([0, rho])


@pytest.mark.parametrize(
    "draw",
    [
        with_axes,
        without_pyplot,
        returning_nothing,
        lambda rho: with_axes(rho).figure,
        lambda rho: plt.plot([0, rho]),
    ],
)
def test_live_takes_a_figure_however_it_was_drawn_and_leaves_none_open(draw):
    plt.switch_backend("agg")
    live = Live(draw, rho=slider("rho", 0.8, 0.1, 0.95))
    before = live.picture
    live.controls["rho"].value = 0.3
    assert live.picture.png != before.png
    assert live.picture.alt.endswith("rho = 0.3.")
    assert plt.get_fignums() == []


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="return figure"):
        Live(lambda: 3)
    with pytest.raises(ValueError, match="not a control"):
        Live(without_pyplot, rho=(0, 1))
    with pytest.raises(ValueError, match="The order is"):
        slider("rho", 0.1, 0.95, 0.8)


def test_a_failed_redraw_shows_its_error_in_place_of_the_old_picture():
    live = Live(lambda n: without_pyplot(1 / n), n=slider("n", 1, 0, 5))
    with pytest.raises(ZeroDivisionError):
        live.controls["n"].value = 0
    shown = live.widget.children[-1].value
    assert "ZeroDivisionError" in shown and "<img" not in shown


@pytest.mark.parametrize(
    "numbers", [(0.8, 0.1, 0.95), (0.5, 0, 1), (0.002, 0.001, 0.004), (3, 1, 9), (1.5, 0, 9, 1)]
)
def test_a_slider_keeps_the_numbers_it_was_given(numbers):
    control = slider("x", *numbers)
    assert (control.value, control.min, control.max) == numbers[:3]
    assert control.step <= (control.max - control.min) / 8


def test_what_is_printed_and_shown_changes_with_the_picture(capsys):
    def draw(n):
        print(f"<b>{n}</b>")
        for _ in range(2):
            plt.plot(range(n))
            plt.show()

    live = Live(draw, n=slider("n", 3, 2, 9))
    live.controls["n"].value = 4
    for page in (live.widget.children[-1].value, live.still()[0]["text/html"]):
        assert "&lt;b&gt;4" in page and page.count("n = 4") == 2 and "n = 3" not in page
    assert not capsys.readouterr().out and not plt.get_fignums()


@pytest.mark.parametrize("count", [1, 2])
def test_a_control_with_no_name_is_shown_how_to_get_one(count):
    with pytest.raises(ValueError, match="rate=slider"):
        Live(without_pyplot, *[slider("rho", 0.8, 0.1, 0.95)] * count)


def test_each_draw_shows_its_own_warnings_and_no_others():
    def draw(rho):
        if rho > 0.4:
            warnings.warn("too <much>", stacklevel=1)
        return with_axes(rho)

    live = Live(draw, rho=slider("rho", 0.5, 0.0, 1.0))
    for rho in (0.5, 0.2, 0.9, 0.8):
        live.controls["rho"].value = rho
        for shown in (live.widget.children[-1].value, live.still()[0]["text/html"]):
            assert ("too &lt;much&gt;" in shown) == (rho > 0.4)
