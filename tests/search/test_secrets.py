"""No search gains from the true secret, and each averages over what the mover can't see."""

from dataclasses import replace

import numpy as np
import pytest
from sampling import assert_near
from secret_games import (
    BET,
    JACK,
    KING,
    LOOK,
    PASS,
    QUEEN,
    TAKE,
    WAIT,
    HiddenCoin,
    Kuhn,
    Trump,
    WhoseTurn,
)

from mclab import Estimate
from mclab.games import CamelUp, IslandConquest, after, check_game
from mclab.games.camel_up import LOSER, TILE, WINNER
from mclab.learn import SelfPlay
from mclab.search import fast_mcts, flat_monte_carlo, mcts, mcts_many, minimax, puct, trace, uct
from mclab.search.tree_search import decide

RACE = CamelUp.from_stacks({12: [0, 1], 14: [2], 15: [3, 4]})
QUEEN_FACING_A_BET = [Kuhn((other, QUEEN), (BET,)) for other in (JACK, KING)]
DIFFER_IN_SECRET = [
    QUEEN_FACING_A_BET,
    [HiddenCoin(0), HiddenCoin(1)],
    [Trump(0), Trump(3)],
    [WhoseTurn(0), WhoseTurn(1)],
    [RACE.play(WINNER + 0), RACE.play(WINNER + 4)],
]


def traced(state, simulations, rng):
    *_, last = trace(state, simulations, rng)
    return decide(last.root, np.random.default_rng(0))


def side_by_side(state, simulations, rng):
    return mcts_many([state, state], simulations, rng, expand_all=True, noise=0.25)[1]


def learner_of(start):
    return SelfPlay(start, type(start).features, start.n_moves, 0)


@pytest.mark.parametrize(
    "start", [Kuhn(), HiddenCoin(None), HiddenCoin(1, True), Trump(), WhoseTurn()]
)
def test_the_games_keep_the_contract(start):
    check_game(start)


@pytest.mark.parametrize("search", [mcts, fast_mcts, flat_monte_carlo, traced, side_by_side])
@pytest.mark.parametrize("states", DIFFER_IN_SECRET, ids=lambda states: type(states[0]).__name__)
def test_the_true_secret_changes_nothing(search, states):
    for seed in range(3):
        one, other = (replace(search(state, 30, seed), tree=None) for state in states)
        assert one == other


@pytest.mark.parametrize("simulations", [0, 30])
def test_a_learner_is_not_told_the_secret_even_if_its_features_ask(simulations):
    learner = SelfPlay(Kuhn(), lambda state: state.cards, 2, 0, games=8)
    learner.practise()
    one, other = (learner.think(state, simulations, 0) for state in QUEEN_FACING_A_BET)
    assert replace(one, tree=None) == replace(other, tree=None)


@pytest.mark.parametrize("state", QUEEN_FACING_A_BET)
def test_with_a_queen_a_call_is_worth_0_and_a_fold_minus_1(state):
    flat = flat_monte_carlo(state, 2_000, 0)
    assert_near(flat.estimates[BET], 0)
    for found in (flat, mcts(state, 2_000, 0), learner_of(Kuhn()).think(state, 2_000, 0)):
        assert found.move == BET and found.values[PASS] == -1
        assert found.values[BET] == pytest.approx(0, abs=4.5 * 2 / found.visits[BET] ** 0.5)


@pytest.mark.parametrize("coin", [0, 1, None], ids=["heads", "tails", "tossed later"])
def test_it_does_not_plan_to_guess_as_if_it_knew(coin):
    for options in ({}, {"expand_all": True}, {"rule": puct()}):
        assert mcts(HiddenCoin(coin), 3_000, 0, **options).move == TAKE
    wide = mcts(HiddenCoin(coin), 3_000, 0, c=20)
    assert wide.values[WAIT] == pytest.approx(0.5, abs=4.5 * 0.5 / wide.visits[WAIT] ** 0.5)
    assert_near(flat_monte_carlo(HiddenCoin(coin), 1_000, 0).estimates[WAIT], 0.5)


def test_it_plans_to_use_what_a_move_of_chance_will_announce():
    found = mcts(HiddenCoin(may_look=True), 3_000, 0)
    assert found.move == LOOK and found.values[LOOK] == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize("game", [Trump, WhoseTurn])
@pytest.mark.parametrize("card", [0, 1])
def test_the_legal_moves_the_turn_and_the_end_may_depend_on_the_secret(game, card):
    """In both games a lead loses to one card in four, so it is worth 3/4 - 1/4."""
    guided = learner_of(game()).think(game(card), 4_000, 0)
    for found in (mcts(game(card), 4_000, 0), mcts(game(card), 4_000, 0, expand_all=True), guided):
        assert found.move == 1 and found.values[1] == pytest.approx(0.5, abs=0.1)


def test_a_move_is_explored_by_the_number_of_times_that_it_was_legal():
    replies = mcts(Trump(), 4_000, 0).tree.children[1]
    assert replies.available[0] == replies.visits - 1
    assert replies.available[1] / replies.available[0] == pytest.approx(1 / 4, abs=0.04)


def test_self_play_learns_the_mean_over_the_secrets():
    coin, rng = learner_of(HiddenCoin()), np.random.default_rng(0)
    guesses = [coin.play([HiddenCoin(0, choice=WAIT)], rng)[0] for _ in range(600)]
    assert_near(Estimate.of_mean([returns[0] for _, (_, returns) in guesses]), 0.5)
    poker = learner_of(Kuhn())
    for _ in range(10):
        poker.practise()
    hands = [(KING, JACK), (JACK, KING)]
    assert [poker.think(Kuhn(cards, (BET,)), rng=0).move for cards in hands] == [PASS, BET]


@pytest.mark.parametrize("state", [*QUEEN_FACING_A_BET, HiddenCoin(None), RACE])
def test_minimax_refuses_to_read_a_secret_now_or_later(state):
    for seed in range(5):
        with pytest.raises(ValueError, match="has secrets"):
            minimax(state, seed)


def test_minimax_solves_a_position_whose_secrets_are_out():
    assert minimax(after(HiddenCoin(1, may_look=True), [LOOK, 1])).values == {0: -0.1, 1: 0.9}


def test_a_search_of_camel_up_keeps_its_own_bets():
    state = after(RACE, [WINNER + 4, LOSER + 0, TILE + 1, WINNER + 2])
    for node in mcts(state, 100, 0).tree.walk():
        assert node.state.bets_of(0)[WINNER] == 4


@pytest.mark.parametrize(
    ("seen_by", "cause"),
    [
        (lambda self, player, rng: None, "must return a state"),
        (lambda self, player, rng: replace(self, moves=()), "whose turn it is"),
        (lambda self, player, rng: replace(self, card=1), "keep the legal moves"),
    ],
)
def test_a_search_refuses_a_redraw_that_changes_what_the_mover_can_see(seen_by, cause):
    careless = type("Careless", (Trump,), {"seen_by": seen_by})
    with pytest.raises(ValueError, match=cause):
        mcts(careless(), 10, 0)


@pytest.mark.parametrize(
    "options",
    [{"simulations": 50, "c": 0.3}, {"simulations": 50, "rule": uct(3), "seconds": 600}, {}],
)
def test_trace_and_mcts_many_take_what_mcts_takes(options):
    visits = mcts(IslandConquest(), rng=0, **options).visits
    *_, last = trace(IslandConquest(), rng=0, **options)
    assert {move: child.visits for move, child in last.root.children.items()} == visits
    assert mcts_many([IslandConquest()], rng=0, **options)[0].visits == visits
    with pytest.raises(ValueError, match="not both"):
        next(trace(IslandConquest(), 5, c=1, rule=uct()))
