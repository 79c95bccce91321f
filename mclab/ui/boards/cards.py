"""Blackjack's table."""

from mclab.games import CHANCE, Blackjack
from mclab.games._playing import result_of
from mclab.games.blackjack import HIT, STAND
from mclab.ui.boards.pieces import Painting, Scene, paint, target
from mclab.ui.kit.style import GREY, PALE
from mclab.ui.kit.svg import rect, text


@paint.register
def _(state: Blackjack, scene: Scene) -> Painting:
    mine, theirs = list[int](), list[int]()  # a position knows only the totals
    for before, card in scene.history:
        if isinstance(before, Blackjack) and before.player == CHANCE:
            (theirs if before.stood or not theirs else mine).append(card)
    parts = [rect(14, 0, 532, 190, "#1F6B4A", rx=24)]
    for y, name, hand, cards in [
        (16, "Dealer", state.dealer, theirs),
        (104, "You", state.hand, mine),
    ]:
        total = f"{'soft ' * hand.soft}{hand.total}{', bust' * (hand.total > 21)}"
        parts += [text(80, y + 22, name, 15, "white"), text(80, y + 48, total, 20, "white")]
        for i, card in enumerate(cards):
            x = 150 + i * min(58, 330 // len(cards))
            parts.append(rect(x, y, 52, 70, "white", rx=6, stroke=GREY))
            parts.append(text(x + 26, y + 35, "A" if card == 1 else card, 26))
    for x, move, name in [(150, HIT, "Hit"), (290, STAND, "Stand")] * (state.player == 0):
        if not state.is_over:
            parts += [rect(x, 202, 120, 40, PALE, rx=8, stroke=GREY), text(x + 60, 222, name, 17)]
            parts += [scene.note(move, x + 60, 264, 70, 36), target(state, move, x, 202, 120, 40)]
    return Painting(560, 284, parts, ("You", "Dealer"), _verdict(state))


def _verdict(state: Blackjack) -> str:
    if not state.is_over:
        return ""
    (dollars,) = result_of(state)
    if dollars == 0:
        return "A tie."
    words = "You win" if dollars > 0 else "You lose"
    if abs(dollars) == 1:
        return f"{words}."
    return f"{words} {abs(dollars):g}."  # a variant may pay more or less than the bet
