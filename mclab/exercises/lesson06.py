"""Checks for lesson 06, Island Conquest."""

from types import SimpleNamespace
from typing import Any

from mclab.arena import match
from mclab.exercises.feedback import Function, Unanswered, Wrong, require
from mclab.games import ConnectFour, IslandConquest, Mancala, State
from mclab.search import Bot, flat_monte_carlo, minimax


def red_reply(answer: object) -> str:
    values = minimax(IslandConquest().play(2)).values
    require(answer in list(values), "Give the number of an island that is still free: 1, 3 or 4.")
    require(answer != 3, "Then Blue takes island 1, and wins with 1 and 2.")
    require(answer != 4, "Then Blue takes island 1, and wins. Which island does Blue need?")
    return "Blue must then take 4, since 3 would lose, and the game is tied."


def _line(start: State, moves: list[int]) -> list[Any]:
    nodes = [SimpleNamespace(state=start, parent=None, visits=3, total=0)]
    for move in moves:
        nodes.append(
            SimpleNamespace(state=nodes[-1].state.play(move), parent=nodes[-1], visits=3, total=0)
        )
    return nodes


def next_root(answer: Function) -> str:
    root, child = _line(IslandConquest(), [2])
    root.children, child.children = {2: child}, {}
    try:
        kept, fresh = answer(root, 2), answer(root, 3)
    except KeyError:
        raise Wrong("A move that was never tried has no child. Make a new Node for it.") from None
    require(kept.state == child.state, "Return the node for the position after the move.")
    require(kept.visits == 3, "That throws away the visits. Keep the child that is already there.")
    require(kept.parent is None, "It still has a parent, so results would climb into the old tree.")
    require(fresh.state == root.state.play(3), "For an untried move, play it to get the new state.")
    require(fresh.parent is None, "The new Node is a root too, so it has no parent.")
    return "Strong programs do this, and so start each move with work already done."


def fair_backpropagate(answer: Any) -> str:
    """For older hand-outs."""

    def totals(start: State, moves: list[int]) -> list[int]:
        nodes = _line(start, moves)
        answer.__wrapped__(nodes[-1], (1, -1))
        require(all(node.visits == 4 for node in nodes), "Every node on the path gains one visit.")
        return [node.total for node in nodes[1:]]

    got = totals(IslandConquest(), [2, 3, 1])
    require(got != [1, 1, 1], "After a win for Blue, every move on the path gained 1.")
    require(got != [-1, 1, -1], "After a win for Blue, Blue's moves lose 1. Whose return is that?")
    require(got == [1, -1, 1], "After a win for Blue, Blue's moves gain 1 and Red's lose 1.")
    require(
        totals(Mancala(), [2, 0, 1]) == [1, 1, -1],
        "That works while turns alternate, but not with extra turns. Ask the parent's state.",
    )
    return "Each player now searches for their own good."


def main_line(answer: Function) -> str:
    def tree(visits: int, total: int, **children: Any) -> Any:
        below = {int(name[1:]): child for name, child in children.items()}
        state = SimpleNamespace(is_over=False)
        return SimpleNamespace(visits=visits, total=total, children=below, state=state, untried=[])

    likely = tree(20, 8, m1=tree(4, 4), m3=tree(15, 3, m4=tree(14, 0)))
    try:
        got = list(answer(tree(23, 0, m1=tree(3, 3), m2=likely)))
    except ValueError:
        raise Wrong(
            "A tree may stop before the game does. Stop where there are no children."
        ) from None
    require(got != [1], "You followed the best mean. Follow the most visits.")
    require(all(isinstance(move, int) for move in got), "Return the moves, not the nodes.")
    require(
        got == [2, 3, 4], f"I expected [2, 3, 4] and got {got}. Go on until a node has no children."
    )
    return "Chess programs call this the principal variation."


def challenger(answer: Any) -> str:
    bare = getattr(answer, "__name__", "") in ("fast_mcts", "mcts")
    require(not bare, "A search needs a budget to be an agent: Bot(fast_mcts, n).")
    played = match(ConnectFour(), answer, Bot(flat_monte_carlo, 1_000), 200, rng=0)
    require(played.score.low > 0.6, f"You {played}. The whole interval must be above 0.6.")
    return f"You {played}."


def eager_mancala(answer: Any) -> str:
    if not any(not name.startswith("__") for name in vars(answer)):
        raise Unanswered

    def sow(mine: tuple[int, ...], theirs: tuple[int, ...]) -> object:
        return answer(3, 2, sides=(mine, theirs)).play(0).sides

    require(
        sow((1, 0, 2, 0), (3, 0, 3, 0)) == ((0, 0, 2, 1), (3, 0, 3, 0)),
        "A last stone in an empty pit must go to the store, even with no stones opposite.",
    )
    require(
        sow((1, 0, 2, 0), (1, 2, 3, 0)) == ((0, 0, 2, 3), (1, 0, 3, 0)),
        "When there are stones opposite, they must still be captured too.",
    )
    require(
        sow((1, 1, 2, 0), (1, 2, 3, 0)) == ((0, 2, 2, 0), (1, 2, 3, 0)),
        "Yours also captures when the last stone lands in a pit that was not empty.",
    )
    return "Every search and the board now play by your rule. Try mcts(EagerMancala())."
