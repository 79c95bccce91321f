"""Self-play as it happens, for lessons 08 and 09."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from IPython.display import DisplayHandle

from mclab.estimate import Estimate
from mclab.games import Mancala
from mclab.games.mancala_rows import as_row
from mclab.learn.mancala import greedy_agent
from mclab.learn.practice import History, Learner, practise
from mclab.search.decision import Agent
from mclab.ui.boards.pieces import Scene, Turn, paint
from mclab.ui.figures.games import score_lines
from mclab.ui.kit import Live, Picture, plots, slider, style, svg
from mclab.ui.kit.style import GREY, INK, canvas, headline, percent_axis
from mclab.workshop.arguments import Seed
from mclab.workshop.progress import quiet


def train_live(
    learner: Learner,
    rounds: int,
    opponents: Mapping[str, Agent],
    *,
    tests: int = 4,
    games: int = 100,
    rng: Seed = 0,
) -> History:
    """`practise`, with its curves redrawn after every test. The stop button loses nothing.

    The `learner` practises for so many `rounds`. Before the first, and `tests` times on the way, it
    plays so many `games` against each of the `opponents`. `rng` is the seed of those tests.
    """
    screen: Any = DisplayHandle()
    shown = False

    def watch(history: History) -> None:
        nonlocal shown
        if not quiet():
            (screen.update if shown else screen.display)(curves(history))
            shown = True

    history = practise(learner, rounds, opponents, tests=tests, games=games, rng=rng, watch=watch)
    if history.games and (history.interrupted or not shown):
        (screen.update if shown else screen.display)(curves(history))
    return history


def curves(history: History) -> Picture:
    """The losses, and the network's strength with no search."""
    figure, (losses, strength) = canvas(2, right=1.15, top=0.55, width_ratios=[1, 1.4], wspace=0.4)
    for i, (name, line) in enumerate(history.losses.items()):
        pen: Any = {"color": (INK, GREY)[i % 2], "ls": style.DASHES[i % 6], "label": name}
        losses.plot(list(line), list(line.values()), **pen)
    if history.losses:
        losses.legend()
    losses.set(xlabel="games of self-play", ylabel="loss", ylim=0)
    measure = "mean return" if history.for_scores and not history.alone else "score"
    strength.set(xlabel="games of self-play", ylabel=f"{measure} (band: 95% interval)")
    for ax in (losses, strength):
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.locator_params(axis="x", nbins=4)
    lines = {name if history.alone else f"v {name}": line for name, line in history.scores.items()}
    score_lines(strength, history.games, lines, shares=not (history.alone or history.for_scores))
    headline(figure, _progress(history))
    return Picture.of(
        figure, "Loss curves on the left, and scores against each opponent on the right."
    )


def _progress(history: History) -> str:
    games = f"{'Stopped. ' * history.interrupted}In {history.games[-1] - history.games[0]:,} games"
    if not history.scores:
        return f"{games}, it had no opponent to be tested against"
    name, scores = list(history.scores.items())[-1]
    if history.alone:
        what, form = "the mean score", ",.3g"
    elif history.for_scores:
        what, form = f"the mean return against {name}", ",.3g"
    else:
        what, form = f"the score against {name}", ".0%"
    if len(scores) == 1:
        now = f"After {history.games[0]:,} games, {what} is {scores[0]:{form}}"
        return "Stopped. " * history.interrupted + now
    return f"{games}, {what} went from {scores[0]:{form}} to {scores[-1]:{form}}"


def runs(scores: Mapping[str, Sequence[float]], title: str) -> Picture:
    """Each training run's score, and each recipe's mean with its interval."""
    figure, (ax,) = canvas(height=1.3 + 0.45 * len(scores), left=2.0, top=0.55)
    plots.intervals(ax, {name: Estimate.of_mean(values) for name, values in scores.items()})
    for y, values in enumerate(scores.values()):
        ax.plot(values, [y] * len(values), "o", color=INK, ms=4)
    ax.set_xlim(0, 1)
    ax.set_xlabel("score against greedy (small dots: runs; bar: 95% interval for the mean)")
    percent_axis(ax, "x")
    headline(figure, title)
    return Picture.of(figure, "; ".join(f"{k}: {np.mean(v):.0%}" for k, v in scores.items()))


def game_rows(rng: Seed = None) -> Live:
    """One game of Mancala, and the training row that each of its moves becomes."""
    rng, state, turns = np.random.default_rng(rng), Mancala(), list[Turn]()
    while not state.is_over:
        turns.append(Turn(state, greedy_agent(state, rng)))
        state = state.play(turns[-1].move)
    stores = [side[-1] for side in state.sides]

    def draw(move: int) -> svg.Drawing:
        before, pit = turns[move - 1]
        assert isinstance(before, Mancala)
        mine, theirs = stores[before.player], stores[1 - before.player]
        width, height, board, sides, _ = paint(before.play(pit), Scene(history=[turns[move - 1]]))
        margin = f"{mine} − {theirs} = {mine - theirs:+}"
        heading = f"Move {move}, by {sides[before.player]}: label {margin}"
        parts = [svg.title(heading), svg.tag("g", *board, transform="translate(0 10)")]
        old, new = (as_row(state) for state in (before, before.play(pit)))
        for y, name, row in [(height + 34, "before", old), (height + 66, "after", new)]:
            parts.append(svg.left(14, y, name))
            for i, number in enumerate(row):
                x, fill = 84 + 36 * i + 10 * (i // 7), "#FBE7BF" if old[i] != new[i] else "white"
                parts.append(svg.rect(x, y - 14, 34, 28, fill, stroke=GREY))
                parts.append(svg.text(x + 17, y, number))
        alt = f"{heading}. A board, and two rows of 15 numbers."
        return svg.Drawing.of(width, height + 92, parts, alt).unclickable()

    return Live(draw, move=slider("Move", 1, 1, len(turns)))
