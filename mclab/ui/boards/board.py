"""Click-to-play boards for any game."""

from collections.abc import Mapping
from numbers import Integral
from textwrap import wrap

import ipywidgets as widgets
import numpy as np

from mclab.games._playing import (
    GameError,
    faults_of,
    moves_of,
    only_win_or_lose,
    require_game,
    result_of,
)
from mclab.games._twins import twin_of
from mclab.games.state import CHANCE, State, has_secrets, pick, require_legal, view
from mclab.search import Bot, Decision, fast_mcts, mcts
from mclab.search.decision import Agent
from mclab.search.flat import count_players
from mclab.ui.boards import cards, track  # noqa: F401  (they teach `paint` two more games)
from mclab.ui.boards.pieces import Scene, Turn, paint
from mclab.ui.kit.clickable import Clickable
from mclab.ui.kit.controls import button, choice, row, switch
from mclab.ui.kit.panel import Panel
from mclab.ui.kit.picture import Bundle
from mclab.ui.kit.style import GREY
from mclab.ui.kit.svg import Drawing, tag, text, title
from mclab.workshop.arguments import Seed

BOTH = -1  # in place of the human's side, when two people share the board


def show(state: State, thoughts: Decision | None = None, heading: str = "") -> Drawing:
    """A picture of a position, with what a search thinks of each move."""
    _require_drawable(state)
    heading = heading or _status(state, BOTH, count_players(state) == 1)
    return _framed(state, Scene(thoughts), heading).unclickable()


def _require_drawable(state: State) -> None:
    require_game(state)
    moves = [] if state.is_over else moves_of(state)
    if not all(isinstance(move, Integral) for move in moves):
        mistake = f"On a board, moves must be whole numbers, and these are not: {moves}."
        raise GameError(type(state).__name__, mistake)


def _framed(state: State, scene: Scene, heading: str, footer: str = "") -> Drawing:
    width, height, parts, *_ = paint(state, scene)
    lines = wrap(footer or _key(scene.thoughts), 100) or [""]
    body = [title(heading), tag("g", *parts, transform="translate(0 40)")]
    for i, words in enumerate(lines):
        body.append(text(14, height + 50 + 17 * i, words, 13, GREY, text_anchor="start"))
    width = max(width, 28 + round(max(9.6 * len(heading), 7 * max(map(len, lines)))))
    alt = f"{heading.rstrip('.')}. {' / '.join(str(state).splitlines())}"
    return Drawing.of(width, height + 49 + 17 * len(lines), body, alt)


def _key(thoughts: Decision | None) -> str:
    if thoughts is None:
        return ""
    parts = ["value for the mover"] if thoughts.values else []
    parts += ["share of visits"] if thoughts.visits and not thoughts.estimates else []
    parts += ["prior (p)"] if thoughts.priors else []
    if thoughts.estimates:
        margin = max(e.high - e.low for e in thoughts.estimates.values()) / 2
        parts.append(f"give or take {margin:.2f}")
    return f"Cards: {', '.join(parts)}. Outlined: the choice."


def _status(state: State, human: int, alone: bool) -> str:
    painting = paint(state, Scene())
    sides = painting.sides

    def name(player: int) -> str:
        who = "you" if player == human else "the bot"
        return sides[player] if human == BOTH else f"{sides[player]} ({who})"

    if state.is_over:
        returns = result_of(state)
        if len(returns) == 1:
            return painting.verdict or f"Game over: the score is {returns[0]:,.6g}."
        first, second = returns
        verdict = "a draw" if first == second else name(int(second > first)) + " won"
        scores = f", {max(returns):,.6g} to {min(returns):,.6g}"
        return f"Game over: {verdict}{'' if only_win_or_lose([returns]) else scores}."
    if state.player == CHANCE:
        return "The dice are to be rolled."
    return "Your move." if alone else f"{name(state.player)} to move."


class Board(Panel):
    """Play against a bot, or move for both sides. `levels` maps names to agents.

    It starts with the `level` of that name, or else the middle one. Without `levels` the bot is a
    tree search. An agent made with `Bot` can show its thoughts, which in a game for one is all
    that it does.
    """

    def __init__(
        self,
        start: State,
        levels: Mapping[str, Agent] | None = None,
        rng: Seed = None,
        level: str | None = None,
    ) -> None:
        _require_drawable(start)
        self._start, self._levels = start, dict(levels or _usual_levels(start))
        self._dice, self._mind, self._overlay = np.random.default_rng(rng).spawn(3)
        names, sides = list(self._levels), paint(start, Scene()).sides
        if level is not None and level not in names:
            raise ValueError(f"There is no level called {level!r}. Choose from {names}.")
        self.level = choice("Bot", names, level or names[len(names) // 2])
        self.side = choice("You play", [(sides[0], 0), (sides[1], 1), ("both sides", BOTH)])
        self.thinking = switch("Show what the bot would play")
        self.surface = Clickable(self.play)
        self.side.observe(lambda _: self.new_game(), names="value")
        for control in (self.level, self.thinking):
            control.observe(lambda _: self._go_on(), names="value")
        self._resume = button("Let the bot move", self.surface.focus, self._go_on)
        buttons = [button("New game", self.new_game), button("Undo", self.undo), self._resume]
        self._alone = count_players(start) == 1  # then the bot only gives advice
        rows = [
            row([self.level] if self._alone else [self.level, self.side]),
            row([*buttons, self.thinking]),
        ]
        self.widget = widgets.VBox([*rows, self.surface])
        self.new_game()

    def still(self) -> Bundle:
        return self.drawing._repr_mimebundle_()

    def new_game(self) -> None:
        self.state, self._history = self._start, list[Turn]()
        self._go_on()

    def play(self, move: int) -> None:
        """Make the human's move, and get the reply."""
        if self._is_humans(self.state):
            require_legal(self.state, move)
            self._go_on(move)
        else:
            self._go_on()

    def undo(self) -> None:
        """Go back to before the human's last move."""
        if mine := [i for i, turn in enumerate(self._history) if self._is_humans(turn.before)]:
            self.state, self._history = self._history[mine[-1]].before, self._history[: mine[-1]]
        self._go_on()

    def _is_humans(self, state: State) -> bool:
        if state.is_over or state.player == CHANCE:
            return False
        return self.side.value in (state.player, BOTH)

    def _go_on(self, move: int | None = None) -> None:
        """Play `move`, and then on until it is the human's turn. However that ends, the picture
        shows the true position, and says what went wrong: in a callback, nobody else would."""
        try:
            if move is not None:
                self._advance(move)
            while not self.state.is_over and not self._is_humans(self.state):
                self._advance(self._others_move())
            self._redraw()
            if self.thinking.value and not self.state.is_over:
                self._show_thoughts()
        except KeyboardInterrupt:
            self._redraw("You stopped the bot while it was thinking.", stalled=True)
        except GameError as error:
            self._redraw(str(error), stalled=True)
        except Exception as error:
            self._redraw(f"The bot failed with {type(error).__name__}: {error}", stalled=True)

    def _others_move(self) -> int:
        moves = moves_of(self.state)
        if self.state.player == CHANCE:
            return pick(moves, self._dice)
        self._redraw()  # the human sees their own move while the bot thinks
        move = self._levels[self.level.value](view(self.state, self._mind), self._mind)
        require_legal(self.state, move)
        return move

    def _advance(self, move: int) -> None:
        with faults_of(self._start):
            child = self.state.play(move)
            (result_of if child.is_over else moves_of)(child)
        self.state, self._history = child, [*self._history, Turn(self.state, move)]

    def _show_thoughts(self) -> None:
        bot, seen = self._levels[self.level.value], view(self.state, self._overlay)
        if isinstance(bot, Bot):
            self._redraw(thoughts=bot.think(seen, self._overlay))
        else:
            self._redraw(f"It would play {bot(seen, self._overlay)}.")

    def _redraw(
        self, footer: str = "", thoughts: Decision | None = None, stalled: bool = False
    ) -> None:
        state, human = self.state, self.side.value
        waiting = not (state.is_over or self._is_humans(state))
        viewer = human if human != BOTH else 0 if state.is_over else state.player % 2
        scene = Scene(thoughts, self._history, viewer, two_players=human == BOTH, waiting=waiting)
        drawing = _framed(state, scene, _status(state, human, self._alone), footer)
        self.drawing = drawing.unclickable() if waiting else drawing
        self._resume.layout.display = None if stalled and waiting else "none"
        self.surface.show(self.drawing)
        self.keep_still()


def _usual_levels(state: State) -> dict[str, Agent]:
    compiled = twin_of(state) and not has_secrets(state)
    search, budgets = (fast_mcts, (20, 2_000, 100_000)) if compiled else (mcts, (5, 200, 2_000))
    names = ("Easy", "Medium", "Hard")
    return {
        f"{name} ({n:,} simulations)": Bot(search, n)
        for name, n in zip(names, budgets, strict=True)
    }
