"""Figures and widgets for lesson 18, blackjack."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mclab.games import Blackjack
from mclab.ui.kit import plots, svg
from mclab.ui.kit.controls import slider, switch
from mclab.ui.kit.live import Live
from mclab.ui.kit.picture import Picture
from mclab.ui.kit.style import GREY, INK, canvas, log_axis
from mclab.ui.kit.svg import Drawing

Policy = Mapping[Blackjack, int]
Results = Mapping[Blackjack, Mapping[int, Sequence[float]]]
_FILLS = {"S": "#A9D3F0", "H": "#F6CF8E", "?": "white"}


def card(
    policy: Policy, title: str, unsure: Sequence[Blackjack] = (), truth: Policy | None = None
) -> Drawing:
    """A strategy card. It marks the `unsure` cells, and rings those that differ from `truth`."""
    parts, doubts = [svg.title(title)], set(unsure)
    for left, name in [(60, "hard"), (410, "soft")]:
        parts.append(svg.text(left + 150, 48, f"Your {name} total, against the dealer's card", 13))
        for i in range(10):
            parts.append(svg.text(left + 15 + 30 * i, 70, i + 2 if i < 9 else "A", 13))
            parts.append(svg.text(left - 16, 94 + 24 * i, 21 - i, 13))
    for state, move in policy.items():
        x = 60 + 350 * state.hand.soft + 30 * (state.dealer.total - 2)
        y, letter = 82 + 24 * (21 - state.hand.total), "SH"[move]
        parts.append(svg.rect(x, y, 29, 23, _FILLS["?" if state in doubts else letter]))
        parts.append(svg.text(x + 15, y + 12, letter + "?" * (state in doubts), 13))
        if truth and truth[state] != move:
            parts.append(svg.rect(x, y, 29, 23, "none", stroke=INK, stroke_width=2.5, rx=8))
    key = "S: stand. H: hit." + " ?: too close to tell." * bool(doubts)
    key += " Ringed: differs from the exact card." * bool(truth)
    parts.append(svg.text(14, 340, key, 13, GREY, text_anchor="start"))
    return Drawing.of(730, 356, parts, f"{title}. A grid of totals against the dealer's cards.")


def learning(results: Results, truth: Policy | None = None, hands: int = 25) -> Live:
    """The card after each round, in which every choice was tried in so many `hands`."""
    table = np.array([list(tried.values()) for tried in results.values()])

    def draw(rounds: int, check: bool = False) -> Drawing:
        so_far = table[..., : rounds * hands]
        gap = np.diff(so_far.mean(axis=2))[:, 0]
        error = np.sqrt(so_far.var(axis=2, ddof=1).sum(axis=1) / so_far.shape[2])
        policy = dict(zip(results, (gap > 0).tolist(), strict=True))
        unsure = [
            state for state, close in zip(results, abs(gap) < 2 * error, strict=True) if close
        ]
        title = f"After {so_far.size:,} hands, {len(unsure)} cells are too close to tell"
        return card(policy, title, unsure, truth if check else None)

    controls = {"rounds": slider("Rounds", 1, 1, table.shape[2] // hands)}
    return Live(draw, **controls | ({"check": switch("Ring the mistakes")} if truth else {}))


def misses(x: Sequence[int], errors: Mapping[str, ArrayLike], title: str) -> Picture:
    """Each method's typical error after `x` hands, from its errors by [run, x]."""
    figure, (ax,) = canvas(right=1.4)
    log_axis(ax, "x")
    lines = {}
    for name, runs in errors.items():
        lines[name] = [plots.typical_error(column) for column in np.transpose(runs)]
    ax.set(xlabel="hands played", ylabel="typical error (band: 95% interval)", title=title)
    ax.set_ylim(0, 1.1 * max(miss.high for line in lines.values() for miss in line))
    plots.lines(ax, x, lines)
    return Picture.of(
        figure, f"The typical error against the hands played, for: {', '.join(errors)}."
    )
