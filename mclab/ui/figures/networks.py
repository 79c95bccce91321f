"""Figures about neural networks and their training."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import expit

from mclab.learn.network import Array
from mclab.ui.kit import Picture, svg
from mclab.ui.kit.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    SKY,
    canvas,
    headline,
    label,
    subtitle,
)


def activations() -> Picture:
    """The sigmoid and ReLU, each with its slope."""
    figure, axes = canvas(2, height=3.2, top=0.7)
    z = np.linspace(-6, 6, 601)
    curves = {"sigmoid": (expit(z), expit(z) * expit(-z)), "ReLU": (z.clip(0), 1.0 * (z > 0))}
    for ax, (name, (output, slope)) in zip(axes, curves.items(), strict=True):
        ax.plot(z, output, color=BLUE)
        ax.plot(z, slope, color=RED, ls="--")
        top, at = (1.1, 1.4) if name == "sigmoid" else (3, 2.4)
        label(ax, at, 0.8 * top, "output", BLUE, xytext=(-14, 0), ha="right")
        label(ax, 3, slope[450], "slope", RED, xytext=(0, 11))
        ax.set(xlabel="weighted sum", ylim=(-0.04 * top, top))
        subtitle(ax, name)
    axes[0].set_ylabel("value")
    headline(figure, "A sigmoid goes flat at both ends, and ReLU at only one")
    return Picture.of(figure, "An S-shaped curve, and a line with a corner at zero.")


def backpropagation(x: float, weight: float, bias: float, answer: float) -> svg.Drawing:
    """One neuron with no activation: each value going forward, and its gradient going back."""
    total = x * weight + bias
    error = total - answer
    sent = f"1 × {2 * error:g} = {2 * error:g}"
    boxes = {  # where it is, its value, and its gradient
        "input": (90, 90, f"{x:g}", f"{weight:g} × {2 * error:g} = {2 * error * weight:g}"),
        "weight": (90, 180, f"{weight:g}", f"{x:g} × {2 * error:g} = {2 * error * x:g}"),
        "bias": (90, 270, f"{bias:g}", sent),
        "sum": (320, 180, f"{x:g} × {weight:g} + {bias:g} = {total:g}", sent),
        "error": (
            505,
            180,
            f"{total:g} − {answer:g} = {error:g}",
            f"2 × {error:g} = {2 * error:g}",
        ),
        "loss": (680, 180, f"{error:g}² = {error**2:g}", "1"),
    }
    feeds = {"input": "sum", "weight": "sum", "bias": "sum", "sum": "error", "error": "loss"}
    heading = "Numbers flow forward, and gradients flow back along the same paths"
    parts = [svg.title(heading)]
    for a, b in feeds.items():
        (x1, y1, *_), (x2, y2, *_) = boxes[a], boxes[b]
        end = y2 + (y1 - y2) / 4
        parts += _arrow(x1 + 70, y1 - 5, x2 - 72, end - 5, BLUE, "1 0")
        parts += _arrow(x2 - 70, end + 7, x1 + 72, y1 + 7, RED, "5 3")
    for name, (across, down, value, gradient) in boxes.items():
        parts.append(svg.rect(across - 68, down - 36, 136, 72, "white", stroke=GREY, rx=8))
        parts.append(svg.text(across, down - 21, name, 14, font_weight="bold"))
        parts.append(svg.text(across, down, value, 14, BLUE))
        parts.append(svg.text(across, down + 21, gradient, 14, RED))
    forward = "Upper line, solid arrows: the value, forward."
    back = "Lower line, dashed arrows: slope × the next box's gradient."
    parts += [svg.left(300, 272, forward, fill=BLUE), svg.left(300, 294, back, fill=RED)]
    alt = f"{heading}. Input, weight and bias lead to a sum, an error and a loss."
    return svg.Drawing.of(760, 320, parts, alt)


def layers(sizes: Sequence[int], rows: int) -> svg.Drawing:
    """A network with one hidden layer, and the shape of each array when there are `rows` rows."""
    inputs, hidden, outputs = sizes
    columns = [(110, inputs), (380, hidden), (650, outputs)]
    places = [[(x, 150 + 48 * (i - (n - 1) / 2)) for i in range(n)] for x, n in columns]
    heading = "Each line is a weight, and each blue circle is a neuron with a bias"
    parts = [svg.title(heading)]
    for before, after in pairwise(places):
        parts += [svg.line(*a, *b, GREY, 1.5) for a in before for b in after]
    for column, fill in zip(places, [PALE, SKY, SKY], strict=True):
        parts += [svg.circle(x, y, 17, fill, stroke=INK) for x, y in column]
    captions = {
        110: ("input", f"x: {(rows, inputs)}", ""),
        245: ("first layer", f"W1: {(inputs, hidden)}", f"b1: {(hidden,)}"),
        380: ("hidden values", f"h: {(rows, hidden)}", ""),
        515: ("second layer", f"W2: {(hidden, outputs)}", f"b2: {(outputs,)}"),
        650: ("output", f"output: {(rows, outputs)}", ""),
    }
    for x, (name, first, second) in captions.items():
        parts.append(svg.text(x, 266, name, 14, font_weight="bold"))
        parts += [svg.text(x, 288, first, 14), svg.text(x, 308, second, 14)]
    alt = f"{heading}. Columns of {inputs}, {hidden} and {outputs} circles, joined by lines."
    return svg.Drawing.of(760, 324, parts, alt)


def _arrow(x1: float, y1: float, x2: float, y2: float, colour: str, dashes: str) -> list[str]:
    turn = f"translate({x2:.0f} {y2:.0f}) rotate({np.degrees(np.arctan2(y2 - y1, x2 - x1)):.0f})"
    head = svg.tag("path", d="M2 0l-10 -5v10z", fill=colour, transform=turn)
    return [svg.line(x1, y1, x2, y2, colour, 2, stroke_dasharray=dashes), head]


def fitted(x: Array, truth: Array, guesses: dict[str, Array], title: str) -> Picture:
    """A network's outputs at a few moments, against what it should give."""
    figure, (ax,) = canvas(height=3.4, right=1.7)
    ax.plot(x, truth, "o", color=GREY, label="exact")
    for (name, guess), dash, colour in zip(guesses.items(), ["--", "-"], [RED, BLUE], strict=False):
        ax.plot(x, guess, dash, color=colour, label=name)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ax.set(xlabel="blue's space (the others are on 5, 6, 7 and 8)", ylabel="chance that blue leads")
    ax.set_title(title)
    return Picture.of(figure, "Dots that rise in an S, and the network's curve before and after.")


def roads(pictures: Array, angles: Array, guesses: Array) -> Picture:
    """A few road pictures, with the right steering angle and the network's."""
    figure, axes = canvas(6, height=2.3, left=0.15, right=0.15, top=0.45, bottom=0.6, wspace=0.12)
    for ax, picture, angle, guess in zip(axes, pictures, angles.flat, guesses.flat, strict=False):
        ax.imshow(picture.reshape(8, 8), cmap="gray", origin="lower")
        ax.set(xticks=[], yticks=[], xlabel=f"truth {angle:+.0f}°\nnetwork {guess:+.0f}°")
    headline(figure, "From 64 pixels, the network steers along roads that it has never seen")
    return Picture.of(figure, "Six blurry pictures of a pale road that leans left or right.")


def sharing() -> svg.Drawing:
    """Three runs of four squares, which one small network reads in turn."""
    runs = [(SKY, [0, 1, 2, 3]), (ORANGE, [1, 7, 13, 19]), (GREEN, [0, 5, 10, 15])]
    parts = [svg.title("One small network reads every run of four, wherever it lies")]
    for left, words in [(20, "the board's planes"), (510, "each square adds up what it is told")]:
        centres = [(left + 22 + 44 * (cell % 5), 78 + 44 * (cell // 5)) for cell in range(20)]
        parts += [svg.rect(x - 21, y - 21, 42, 42, PALE) for x, y in centres]
        for i, (colour, run) in enumerate(runs):
            ends = *centres[run[0]], *centres[run[-1]]
            parts.append(svg.line(*ends, colour, 26, stroke_opacity=0.7, stroke_linecap="round"))
            x, y = 250 if left < 100 else 455, 114 + 30 * i
            parts.append(svg.tag("path", d=f"M{x} {y - 4}h30v-7l15 11l-15 11v-7h-30z", fill=colour))
        parts.append(svg.text(left + 110, 250, words, 13))
    parts.append(svg.rect(302, 94, 146, 100, "white", rx=12, stroke=INK, stroke_width=2))
    parts += [svg.text(375, 132, "the same weights"), svg.text(375, 156, "for every run")]
    alt = "A row, a column and a diagonal of a board all pass through the same small network."
    return svg.Drawing.of(750, 268, parts, alt)
