import _thread
import math
import signal
import threading
from functools import cache
from itertools import count
from unittest.mock import Mock

import numpy as np
import pytest
from sampling import SIGMAS, assert_near
from toy_games import Gamble
from traps import trap

from mclab import Estimate
from mclab.games import (
    ConnectFour,
    Gomoku,
    IslandConquest,
    Mancala,
    TicTacToe,
    after,
    unfinished_positions,
)
from mclab.games.state import pick
from mclab.search import fast_mcts, flat_monte_carlo, mcts, mcts_many, minimax, puct, trace, uct

SAMPLERS = [flat_monte_carlo, mcts, fast_mcts]
COMPILED = [TicTacToe(), ConnectFour(), Mancala(), Gomoku(5, 4)]


@cache
def value(state, combine=None):
    """Player 0's result by brute force: with perfect play, or with `combine` at every turn."""
    if state.is_over:
        return state.returns()[0]
    results = [value(state.play(move), combine) for move in state.legal_moves()]
    return (combine or (min if state.player else max))(results)


def test_minimax_agrees_with_brute_force():
    for state in unfinished_positions(TicTacToe())[::9] + unfinished_positions(Mancala(3, 2))[::9]:
        sign = 1 - 2 * state.player
        assert minimax(state).values == {
            m: sign * value(state.play(m)) for m in state.legal_moves()
        }


def test_kalah_with_one_stone_is_won_by_two():
    solved = minimax(Mancala(6, 1), score=lambda end: end.sides[0][-1] - end.sides[1][-1])
    assert solved.values[solved.move] == 2


@pytest.mark.parametrize("game", [IslandConquest(), TicTacToe(), Mancala(3, 2).play(0)], ids=repr)
def test_flat_values_are_those_of_random_play(game):
    for move, found in flat_monte_carlo(game, 5_000, rng=0).estimates.items():
        assert_near(found, (1 - 2 * game.player) * value(game.play(move), np.mean))


@pytest.mark.parametrize("game", COMPILED, ids=lambda game: type(game).__name__)
def test_compiled_playouts_match_plain_ones(game):
    rng, results = np.random.default_rng(0), []
    for _ in range(3_000):
        state = game.play(3)
        while not state.is_over:
            state = state.play(pick(state.legal_moves(), rng))
        results.append(state.returns()[0])
    assert_near(Estimate.of_mean(results), flat_monte_carlo(game, 100_000, rng).values[3])


def test_choosing_by_fewest_losses_takes_the_sure_draw():
    assert flat_monte_carlo(Gamble(), 500, rng=0, choose="fewest_losses").move == 0


@pytest.mark.parametrize("search", [flat_monte_carlo, mcts])
def test_chance_is_sampled_and_never_chosen(search):
    found = search(Gamble(), 5_000, rng=0)
    assert found.move == 2 and found.values[2] == pytest.approx(1 / 3, abs=0.07)
    assert minimax(Gamble()).values == pytest.approx({0: 0, 1: -1 / 3, 2: 1 / 3})


@pytest.mark.parametrize(("search", "stride"), [(fast_mcts, 1), (mcts, 23)])
def test_tree_searches_play_tic_tac_toe_perfectly(search, stride):
    rng, states = np.random.default_rng(0), unfinished_positions(TicTacToe())[::stride]
    kept = [value(state.play(search(state, 1_000, rng).move)) == value(state) for state in states]
    assert np.mean(kept) >= 0.995


@pytest.mark.parametrize("game", COMPILED, ids=lambda game: type(game).__name__)
def test_the_twins_spread_their_visits_alike(game):
    rng, moves = np.random.default_rng(0), game.legal_moves()
    slow, fast = (
        np.array([[found.visits[m] for m in moves] for found in decisions])
        for decisions in (
            mcts_many([game] * 100, 300, rng),
            [fast_mcts(game, 300, rng) for _ in range(100)],
        )
    )
    error = np.sqrt((slow.var(axis=0) + fast.var(axis=0)) / 100)
    assert np.all(abs(slow.mean(axis=0) - fast.mean(axis=0)) <= SIGMAS * error)


@pytest.mark.parametrize("search", [mcts, fast_mcts])
@pytest.mark.parametrize("name", ["opponent_cooperates", "extra_turn_sign"])
def test_positions_that_expose_wrong_signs(search, name):
    state, _, expected = trap(name)
    assert search(state, 3_000, rng=0).move in expected["best_moves"]


def test_the_twins_agree_exactly_where_no_playout_has_a_choice():
    state = after(TicTacToe(), [0, 1, 2, 4, 3, 5, 7])  # two cells left: one loses, one draws
    assert mcts(state, 45_000, rng=0).visits == fast_mcts(state, 45_000, rng=0).visits


@pytest.mark.parametrize("expand_all", [False, True])
def test_a_trace_is_the_search_itself(expand_all):
    *_, last = trace(IslandConquest(), 100, rng=0, expand_all=expand_all)
    tree = mcts(IslandConquest(), 100, rng=0, expand_all=expand_all).tree
    assert [(n.state, n.visits, n.total) for n in last.root.walk()] == [
        (n.state, n.visits, n.total) for n in tree.walk()
    ]
    for node in tree.walk():
        below = sum(child.visits for child in node.children.values())
        assert below == (0 if node.state.is_over else max(node.visits - (node is not tree), 0))


@pytest.mark.parametrize("search", SAMPLERS)
def test_a_seed_repeats_and_one_simulation_is_enough(search):
    state, _, expected = trap("zero_or_one_simulation")
    assert search(state, 50, rng=1).values == search(state, 50, rng=1).values
    found = search(state, 1, rng=0)
    assert found.move in expected["legal_moves"] and sum(found.policy.values()) == pytest.approx(1)


@pytest.mark.parametrize("search", SAMPLERS)
@pytest.mark.parametrize(
    ("state", "budget", "cause"),
    [
        (trap("terminal_root")[0], 10, "game is over"),
        (Gamble().play(1), 10, "chance"),
        (TicTacToe(), 0, "at least 1"),
        (TicTacToe(), 10**12, "limited to"),
    ],
    ids=["over", "chance", "zero", "huge"],
)
def test_hopeless_searches_are_refused(search, state, budget, cause):
    with pytest.raises(ValueError, match=cause):
        search(state, budget)


@cache
def outlook(state):
    """By brute force: player 0's result, and the moves left if the winner hurries."""
    if state.is_over:
        return state.returns()[0], 0
    result, moves = max(map(outlook, map(state.play, state.legal_moves())), key=taste(state))
    return result, moves + 1


def taste(state):
    sign = 1 - 2 * state.player
    return lambda found: (sign * found[0], -sign * found[0] * found[1])


def test_minimax_wins_soonest_and_loses_latest():
    states = unfinished_positions(TicTacToe())[::3] + unfinished_positions(Mancala(3, 2))[::9]
    for seed, state in enumerate(states):
        marks = {move: taste(state)(outlook(state.play(move))) for move in state.legal_moves()}
        assert marks[minimax(state, seed).move] == max(marks.values())


@pytest.mark.parametrize("search", [mcts, fast_mcts])
def test_a_budget_in_seconds_ends_when_the_clock_says(search, monkeypatch):
    def visits(*budget, seconds):
        monkeypatch.setattr("mclab.search.budget.time", Mock(perf_counter=count().__next__))
        return sum(search(ConnectFour(), *budget, rng=0, seconds=seconds).visits.values())

    assert visits(seconds=3_000 if search is mcts else 30) > (1_000 if search is mcts else 10_000)
    assert visits(seconds=8) == 4 * visits(seconds=2) and visits(seconds=1e-9) >= 1
    assert visits(7, seconds=1_000) == 7
    for bad in (0, -1, math.nan, math.inf, "1"):
        with pytest.raises(ValueError, match="seconds must be"):
            search(ConnectFour(), seconds=bad)


def test_c_is_the_constant_of_uct():
    assert mcts(Gamble(), 99, 0, c=0.3).visits == mcts(Gamble(), 99, 0, rule=uct(0.3)).visits
    with pytest.raises(ValueError, match="not both"):
        mcts(Gamble(), c=1, rule=uct())


def test_minimax_says_when_a_game_is_too_large():
    with pytest.raises(ValueError, match="Too large"):
        minimax(ConnectFour(), max_positions=1_000)


@pytest.mark.parametrize(
    ("search", "budget"), [(fast_mcts, 20_000_000), (flat_monte_carlo, 10**9), (mcts, 2_000_000)]
)
def test_a_long_search_can_be_interrupted(search, budget):
    search(Gomoku(15), 1)
    # A job started in the background ignores Ctrl+C, and the search would then run for days.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.3, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            search(Gomoku(15), budget)
    finally:
        signal.signal(signal.SIGINT, before)


def fixed(prior):
    return lambda states, rng: [(np.array(prior, dtype=float), (0, 0)) for _ in states]


def test_priors_that_are_all_on_illegal_moves_become_even():
    state, position, expected = trap("all_moves_masked")
    found = mcts(state, 2_000, rng=0, rule=puct(), evaluate=fixed(position["prior"]))
    assert [found.priors.get(cell, 0) for cell in range(9)] == pytest.approx(
        expected["masked_prior"]
    )
    assert found.move in expected["best_moves"]


def test_the_first_visit_follows_the_prior():
    state, position, expected = trap("prior_ignored_first_visit")
    found = mcts(state, 1, rng=0, rule=puct(), evaluate=fixed(position["prior"]))
    assert found.move == expected["first_child_visited"]


@pytest.mark.parametrize(
    "evaluate", [fixed(trap("nan_prior")[1]["prior"]), lambda s, rng: [(None, (math.nan, 0))]]
)
def test_a_broken_evaluator_is_named(evaluate):
    with pytest.raises(ValueError, match="evaluator"):
        mcts(trap("nan_prior")[0], 10, rule=puct(), evaluate=evaluate)


def test_noise_mixes_into_the_root_priors():
    found = mcts(TicTacToe(), 1, rng=0, rule=puct(), evaluate=fixed([1] + [0] * 8), noise=0.25)
    assert sum(found.priors.values()) == pytest.approx(1) and 0.75 < found.priors[0] < 1


def test_a_player_in_trouble_still_follows_the_prior():
    def gloomy(states, rng):
        return [([0.01] * 8 + [0.92], (-0.9, 0.9))] * len(states)

    assert mcts(TicTacToe(), 30, 0, rule=puct(), evaluate=gloomy).policy[8] > 0.7
