"""How a prior shapes a search tree, for lesson 09."""

from collections.abc import Iterator, Sequence

from mclab.games import Gomoku
from mclab.games.state import Returns
from mclab.learn.gomoku import GomokuLearner
from mclab.learn.network import Array
from mclab.search import mcts, puct
from mclab.search.tree import Node
from mclab.ui.boards.pieces import Scene, paint
from mclab.ui.kit import Live, slider, steps, svg
from mclab.ui.kit.style import GREY, INK, ORANGE, SKY
from mclab.workshop.arguments import Seed

DEEPEST = 14  # the rows that fit on the page


def pruning(state: Gomoku, learner: GomokuLearner) -> Live:
    """One search, with the network's priors raised to a power between 0 and 2."""

    def draw(power: float, simulations: int) -> svg.Drawing:
        def evaluate(states: Sequence[Gomoku], rng: Seed) -> list[tuple[Array, Returns]]:
            return [(priors**power, returns) for priors, returns in learner.evaluate(states, rng)]

        search = mcts(state, simulations, 0, rule=puct(), evaluate=evaluate)
        width, _, board, *_ = paint(state, Scene(search))
        blocks = list(_blocks(search.tree, 400, 340, 0))
        tried, depth = len(search.values), max(depth for depth, _ in blocks)
        heading = f"It tried {tried} of {len(search.visits)} moves, and looked {depth} moves ahead"
        parts = [svg.title(heading)]
        parts.append(svg.tag("g", *board, transform=f"translate(0 36) scale({390 / width:.3f})"))
        parts += [block for depth, block in blocks if depth <= DEEPEST]
        key = "The tree, from its root down. A block is a position, as wide as its visits."
        parts.append(svg.text(740, 428, key, 13, GREY, text_anchor="end"))
        alt = f"{heading}. A board beside a tree."
        return svg.Drawing.of(750, 444, parts, alt).unclickable()

    return Live(
        draw,
        power=slider("Faith in the prior", 1.0, 0, 2, 0.25),
        simulations=steps("Simulations", 200, [25, 50, 100, 200, 400, 800]),
    )


def _blocks(node: Node, x: float, width: float, depth: int) -> Iterator[tuple[int, str]]:
    fill = (SKY, ORANGE)[depth % 2] if depth else GREY
    edge = {"stroke": "white" if width > 4 else INK, "stroke_width": 1 if width > 4 else 0.15}
    yield depth, svg.rect(x, 42 + 25 * depth, width, 23, fill, **edge)
    for child in sorted(node.children.values(), key=lambda child: -child.visits):
        share = width * child.visits / node.visits
        yield from _blocks(child, x, share, depth + 1)
        x += share
