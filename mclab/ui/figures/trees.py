"""Pictures of game trees, and the search stepped through on one, for lesson 06."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from mclab.games import IslandConquest
from mclab.search import minimax, trace, uct
from mclab.search.tree import Node
from mclab.search.tree_search import Step
from mclab.ui.boards.pieces import PLAYER_COLOURS, heat
from mclab.ui.kit import Live, Luck, slider, switch
from mclab.ui.kit.style import GREEN, GREY, INK, PALE, PURPLE
from mclab.ui.kit.svg import Drawing, caption, circle, left, line, rect, text, title
from mclab.workshop.arguments import Seed

Path = tuple[int, ...]
WIDTH = 760
_HALO: dict[str, Any] = {"stroke": "white", "stroke_width": 4, "paint_order": "stroke"}


def _layout(
    path: Path = (), x: float = 66, room: float = WIDTH - 70
) -> Iterator[tuple[Path, tuple[float, float]]]:
    """Every position of Island Conquest, and its place on the page."""
    yield path, (x + room / 2, 74 + 66 * len(path))
    moves = IslandConquest(path).legal_moves()
    for i, move in enumerate(moves):
        yield from _layout((*path, move), x + i * room / len(moves), room / len(moves))


_PLACES = dict(_layout())
_ROWS = [left(8, 140 + 66 * i, ("Blue", "Red")[i % 2], 14, PLAYER_COLOURS[i % 2]) for i in range(4)]


def _edge(path: Path, colour: str, width: float) -> str:
    return line(*_PLACES[path[:-1]], *_PLACES[path], colour, width) if path else ""


def _blob(path: Path, fill: str, ink: str, width: float = 1.5) -> str:
    (x, y), r = _PLACES[path], 17 if len(path) < 3 else 11
    name = text(x, y, path[-1] if path else "start", 14 if path else 11, ink)
    return circle(x, y, r, fill, stroke=ink, stroke_width=width) + name


def game_tree(values: bool = False) -> Drawing:
    """The whole game, with Blue's result under each ending, or under every position."""
    heading = "Island Conquest has 24 ways to go, and Blue's result is under each"
    if values:
        heading = "With perfect play only island 1 wins for Blue"
    parts = [title(heading), *_ROWS, *(_edge(path, GREY, 1) for path in _PLACES)]
    for path, (x, y) in _PLACES.items():
        state = IslandConquest(path)
        if not (state.is_over or (values and len(path) < 3)):
            parts.append(_blob(path, "white", INK))
            continue
        sign = 1 - 2 * state.player
        value = state.returns()[0] if state.is_over else sign * max(minimax(state).values.values())
        words = f"{value:+}" if value else "0"
        at = (x, y + 22) if state.is_over else (x, y + 38) if len(path) == 2 else (x + 32, y - 6)
        parts += [_blob(path, heat(value), INK), text(*at, words, 13, font_weight="bold", **_HALO)]
    key = "At the left: who has just moved. Blue circles are wins for Blue, orange for Red."
    parts.append(caption(388, key))
    return Drawing.of(WIDTH, 402, parts, f"{heading}. A tree four moves deep.")


def stepper(rng: Seed = None) -> Live:
    """Step through the four phases, on the drawn tree."""
    luck = Luck(rng)
    step = slider("Step", 17, 1, 800)

    def advance(by: int) -> None:
        step.value += by

    def restart() -> None:
        luck.renew()
        step.value = 1

    def draw(step: int, c: float, expand_all: bool) -> Drawing:
        steps = trace(IslandConquest(), 200, luck.seed, rule=uct(c), expand_all=expand_all)
        known = True  # whether the phase ended at a position that the tree already held
        for now in islice(steps, step):
            if now.phase == "selection":
                selected = now.node
            known = now.node is selected
        return _phase(now, c, known)

    jumps = {"Back": -1, "Next phase": 1, "Next simulation": 4, "Ten more": 40}
    buttons = {name: partial(advance, by) for name, by in jumps.items()}
    c = slider("Constant c", math.sqrt(2), 0, 3, 0.01)
    family = switch("Expand all children")
    return Live(draw, {**buttons, "Start again": restart}, expand_all=family, step=step, c=c)


def _path(node: Node) -> Path:
    assert isinstance(node.state, IslandConquest)
    return node.state.claimed


def _story(step: Step, known: bool) -> str:
    where = "-".join(map(str, _path(step.node))) or "the start"
    if step.phase == "selection":
        why = "the game is over" if step.node.state.is_over else "there is something new to try"
        if step.node.parent and not step.node.visits:
            why = "there has been no visit yet"
        return f"Follow the highest UCT scores down to position {where}, where {why}."
    if step.phase == "expansion":
        if known and not step.node.visits:
            return f"The tree already holds {where}, so there is nothing to add."
        if known:
            return f"The game is over at {where}, so there is nothing to add."
        family = step.node.parent.children.values() if step.node.parent else []
        if sum(not node.visits for node in family) > 1:
            return f"Position {where} joins the tree with its siblings, and is simulated first."
        return f"Position {where} joins the tree, with no visits yet."
    result = step.returns[0] if step.returns else 0
    outcome = {1: "Blue wins", 0: "a tie", -1: "Red wins"}[int(result)]
    if step.phase == "simulation":
        how = "The game is already over at" if step.node.state.is_over else "Play at random from"
        return f"{how} {where}: {outcome}."
    return f"Each node on the path gains a visit. Blue's add {result:+}, and Red's add {-result:+}."


def _phase(step: Step, c: float, known: bool) -> Drawing:
    nodes, here = {_path(node): node for node in step.root.walk()}, _path(step.node)
    route = [here[:depth] for depth in range(len(here) + 1)]
    heading = f"Simulation {step.simulation}: {step.phase}"
    parts = [title(heading), left(14, 43, _story(step, known)), *_ROWS]
    for path in _PLACES:
        pen = (PURPLE, 5) if path in route else (GREY, 1.5) if path in nodes else (PALE, 1)
        parts.append(_edge(path, *pen))
    for path, (x, y) in _PLACES.items():
        if path not in nodes:
            parts.append(_blob(path, "white", "#C4C4C4", 1))
            continue
        node = nodes[path]
        red_moved = len(path) % 2 == 0
        for_blue = -node.value if red_moved else node.value
        parts.append(_blob(path, heat(for_blue), INK, 4 if path == here else 1.5))
        if not path:
            parts.append(text(x + 52, y, f"N = {node.visits}", 13, **_HALO))
        elif len(path) < 3:
            parts.append(text(x, y + 28, f"{node.total:g}/{node.visits}", 13, **_HALO))
        else:  # these stand too close together for anything but an upright fraction
            parts.append(text(x, y + 19, f"{node.total:g}", 10, **_HALO))
            parts.append(text(x, y + 31, node.visits, 10, **_HALO))
            parts.append(line(x - 8, y + 25, x + 8, y + 25, INK))
    if step.phase == "simulation" and not step.node.state.is_over:
        x, y = _PLACES[here]
        dots = {"stroke_dasharray": "2 7", "stroke_linecap": "round"}
        parts.append(line(x, y + 36, x, 352, GREEN, 4, **dots))
        parts.append(text(x, 366, "playout", 13, GREEN, font_weight="bold"))
    choosers = [nodes[path] for path in route if len(nodes[path].state.legal_moves()) > 1]
    for column, node in enumerate([node for node in choosers if node.visits or not node.parent]):
        parts += _scores(node, c, 14 + 250 * column, here)
    key = "Under a node: total / visits for whoever moved there. Orange is good for Red."
    parts.append(caption(530, key))
    return Drawing.of(WIDTH, 544, parts, f"{heading}. {_story(step, known)}")


def _scores(node: Node, c: float, x: float, here: Path) -> Iterator[str]:
    """The UCT terms of one node's moves, as a small table."""
    path = _path(node)
    who = f"{('Blue', 'Red')[node.state.player]} at {'-'.join(map(str, path)) or 'the start'}"
    yield left(x, 394, f"{who}, N = {node.visits}", font_weight="bold")
    for at, words in [(62, "mean"), (126, "+ bonus"), (192, "= UCT")]:
        yield text(x + at, 413, words, 13, INK)
    for i, move in enumerate(node.state.legal_moves()):
        y, child = 434 + 22 * i, node.children.get(move)
        if here[: len(path) + 1] == (*path, move):
            yield rect(x - 4, y - 10, 228, 21, "#F3DCE9", rx=4)
        cells = ["", "untried", "∞"]
        if child and child.visits:
            score = uct(c)(child.value, child.visits, node.visits, 1)
            cells = [f"{number:z.2f}" for number in (child.value, score - child.value, score)]
        for at, words in zip((8, 62, 130, 196), [str(move), *cells], strict=True):
            yield text(x + at, y, words, 14)
