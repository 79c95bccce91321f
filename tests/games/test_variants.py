"""A subclass that changes one method is obeyed everywhere."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pytest
from sampling import assert_near

from mclab.arena import match
from mclab.games import (
    CamelUp,
    ConnectFour,
    Gomoku,
    IslandConquest,
    Mancala,
    TicTacToe,
    after,
    check_game,
)
from mclab.games._twins import twin_of, twin_of_race
from mclab.games.camel_up import leg_odds
from mclab.search import Bot, fast_mcts, flat_monte_carlo, mcts, minimax, playout, random_agent
from mclab.ui import Board, show


def misere(game):
    return type("Misere", (game,), {"returns": lambda self: game.returns(self)[::-1]})


@dataclass(frozen=True)
class Forbidden(ConnectFour):
    column: int = 3

    def legal_moves(self):
        return [] if self.is_over else [c for c in super().legal_moves() if c != self.column]


class Greedy(Mancala):
    def captures(self, own, opposite):
        return own == 1


class Small(Gomoku):
    def __init__(self, label):
        super().__init__(4, 3)
        self.label = label

    @cached_property
    def stones(self):
        return int((self.cells >= 0).sum())


class NoLeftovers(Mancala):
    def legal_moves(self):
        return [pit for pit in super().legal_moves() if self.sides[self.player][pit] > 1]

    def swept(self):
        return self


GAMES = [TicTacToe, ConnectFour, Mancala, IslandConquest, CamelUp]
VARIANTS = [*(misere(game)() for game in GAMES), Forbidden(column=0), Greedy(), Small("a")]
VARIANTS += [NoLeftovers()]


@pytest.mark.parametrize("start", VARIANTS, ids=lambda start: type(start).__mro__[1].__name__)
def test_a_variant_stays_itself_has_no_twin_and_is_drawn(start):
    check_game(start, 20)
    state, rng = start, np.random.default_rng(0)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
        assert type(state) is type(start) and not twin_of(state) and not twin_of_race(state)
    assert "monospace" not in show(state).svg  # the board of a game with no drawing


@cache
def by_brute_force(state, combine):
    if state.is_over:
        return state.returns()[0]
    results = [by_brute_force(state.play(move), combine) for move in state.legal_moves()]
    return (combine or (min if state.player else max))(results)


@pytest.mark.parametrize("state", [after(misere(TicTacToe)(), [0, 3, 1, 4]), Greedy(3, 1)], ids=str)
def test_every_search_plays_by_the_changed_rule(state):
    truth = {move: by_brute_force(state.play(move), None) for move in state.legal_moves()}
    assert minimax(state).values == truth
    for search in (mcts, fast_mcts):
        assert truth[search(state, 2_000, 0).move] == max(truth.values())
    for move, found in flat_monte_carlo(state, 500, 0).estimates.items():
        assert_near(found, by_brute_force(state.play(move), np.mean))


def test_in_misere_three_in_a_row_loses():
    end = after(misere(TicTacToe)(), [0, 3, 1, 4, 2])
    assert playout(end) == (-1, 1) and "O won" in show(end).alt


def test_a_game_with_a_forbidden_column_is_drawn_when_the_rest_is_full():
    played = match(Forbidden(), Bot(mcts, 3), random_agent, 6, 0)
    assert len(played.games) == 6 and 'data-move="3"' not in Board(Forbidden()).surface.svg
    lonely = type("OneColumn", (ConnectFour,), {})
    lonely.legal_moves = lambda self: [c for c in ConnectFour.legal_moves(self) if c == 0]
    end = after(lonely(), [0] * 6)
    assert end.is_over and end.returns() == (0, 0)


def test_another_capture_rule_takes_a_lone_stone():
    sides = ((1, 0, 2, 0), (3, 0, 3, 0))
    assert Greedy(3, 3, sides=sides).play(0).sides[0] == (0, 0, 2, 1)
    assert Mancala(3, 3, sides=sides).play(0).sides[0] == (0, 1, 2, 0)


def test_a_subclass_keeps_its_attributes_and_forgets_what_it_cached():
    start = Small("mine")
    assert (start.stones, start.play(0).stones, start.play(0).label) == (0, 1, "mine")
    assert misere(TicTacToe)() != TicTacToe()


def test_the_odds_follow_a_loaded_die():
    class AlwaysThree(CamelUp):
        def legal_moves(self):
            return [move for move in super().legal_moves() if move % 3 == 2 or not self.rolling]

    stacks = {1: [0], 3: [1, 2, 3, 4]}
    assert leg_odds(AlwaysThree.from_stacks(stacks, dice_left=[0])).first[0] == 1
