"""Blackjack, and lesson 18's code, against values that were worked out by another program."""

import numpy as np
import pytest
from promises.lesson_code import code_of

from mclab.games import Blackjack, check_game
from mclab.games.blackjack import HIT, STAND, Hand
from mclab.search import mcts, minimax
from mclab.ui import Board

lesson = code_of("18", "game", "choices", "bold")
STANDS_ON = {  # against 2 to 10, and then an ace
    False: [13, 13, 12, 12, 12, 17, 17, 17, 17, 17],
    True: [18, 18, 18, 18, 18, 18, 18, 19, 19, 19],
}
CARD = {
    state: STAND if state.hand.total >= STANDS_ON[state.hand.soft][state.dealer.total - 2] else HIT
    for state in lesson.choices
}


def test_minimax_gives_the_known_card_and_values():
    assert "kept the contract" in check_game(Blackjack())
    assert {state: minimax(state).move for state in lesson.choices} == CARD
    assert lesson.exact_values(CARD)(Blackjack()) == pytest.approx(-0.046556, abs=1e-6)
    bold = lesson.exact_values(lesson.bold)
    assert bold(Blackjack()) == pytest.approx(-0.353554, abs=1e-6)
    assert bold(Blackjack(Hand(13, True), Hand(2), 0)) == pytest.approx(-0.277204, abs=1e-6)


def test_the_tree_search_weighs_the_tens():
    state = Blackjack(Hand(11), Hand(10), 0)
    found, truth = mcts(state, 3_000, 0), minimax(state)
    assert found.move == HIT and found.values[HIT] == pytest.approx(truth.values[HIT], abs=0.1)


def test_control_comes_within_a_cent_of_perfect_play():
    policy, _ = lesson.learn(Blackjack(), 10, np.random.default_rng(0))
    assert lesson.exact_values(policy)(Blackjack()) > -0.046556 - 0.01


def test_the_table_shows_the_cards_and_the_score():
    board = Board(type("Tens", (Blackjack,), {"deck": (10,)})(), rng=0)
    assert board.drawing.svg.count(">10<") == 4  # three cards, and the dealer's total
    assert 'aria-label="Hit"' in board.drawing.svg and 'aria-label="Stand"' in board.drawing.svg
    board.play(HIT)
    assert "You lose." in board.drawing.alt and "30, bust" in board.drawing.svg
    board.new_game()
    board.play(STAND)
    assert "A tie." in board.drawing.alt
