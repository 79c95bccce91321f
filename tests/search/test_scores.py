"""Weighted dice, scores in any unit, games in which both can gain, and games for one."""

import inspect
import warnings
from functools import cache
from itertools import product

import cloudpickle
import numpy as np
import pytest
from sampling import assert_near
from toy_games import Coins, Pig, Tree, pig_value

from mclab.arena import match, solo, tournament
from mclab.games import CHANCE, TicTacToe, after, check_game, win_draw_loss
from mclab.learn import SelfPlay
from mclab.learn.practice import practise
from mclab.search import (
    Bot,
    fast_mcts,
    flat_monte_carlo,
    mcts,
    mcts_many,
    minimax,
    puct,
    random_agent,
    trace,
    uct,
)
from mclab.ui import Board, show, train_live

WIN, LOSS = (1, -1), (-1, 1)
CARDS = Tree((0, ((CHANCE, (WIN, WIN, WIN, LOSS)), (0, 0))))


def hold_at(pot):
    return lambda state, rng: int(state.pot < pot)


def test_a_chance_move_listed_twice_is_twice_as_likely_everywhere():
    assert "kept the contract" in check_game(CARDS)
    assert minimax(CARDS).values[0] == 0.5
    for options in ({}, {"expand_all": True}):
        assert mcts(CARDS, 2_000, 0, **options).values[0] == pytest.approx(0.5, abs=0.01)
    assert_near(flat_monte_carlo(CARDS, 2_000, 0).estimates[0], 0.5)
    played = match(CARDS, lambda state, rng: 0, random_agent, 1_000, 0)
    assert_near(played.as_player(0).score, 0.75)
    learner = SelfPlay(CARDS, lambda state: [1], 2, 0)
    ((_, (_, returns)),) = learner.play([CARDS], np.random.default_rng(0))
    assert returns == pytest.approx((0.5, -0.5))


def test_check_game_refuses_a_player_who_lists_a_move_twice():
    with pytest.raises(ValueError, match="only chance may list a move twice"):
        check_game(Tree((0, (WIN, WIN, LOSS))))


@pytest.mark.parametrize("search", [mcts, fast_mcts])
@pytest.mark.parametrize("players", [1, 2])
def test_the_search_is_the_same_whatever_the_unit(search, players):
    for seed in range(5):
        found = [search(Coins(players=players, unit=2.0**n), 300, seed) for n in (0, -30, 30)]
        assert (
            found[0].move == players - 1 and found[0].visits == found[1].visits == found[2].visits
        )


@pytest.mark.parametrize("make_rule", [uct, puct])
def test_a_rule_with_no_c_follows_the_unit_even_as_a_copy_in_another_process(make_rule):
    copy = cloudpickle.loads(cloudpickle.dumps(make_rule()))
    in_millions = mcts(Coins(unit=2.0**20), 300, 1, rule=copy)
    assert in_millions.visits == mcts(Coins(), 300, 1, rule=make_rule()).visits


def test_the_three_tree_searches_spell_out_the_same_options():
    one, many, traced = (
        list(inspect.signature(search).parameters.values())[1:]
        for search in (mcts, mcts_many, trace)
    )
    assert one == many == traced
    assert all(f"`{option.name}`" in mcts.__doc__ for option in one)


@pytest.mark.parametrize("rare", [(5,), (40,)])
def test_scores_that_are_alike_bring_no_warning_about_samples(rare):
    game = Tree((CHANCE, ((5,),) * 199 + (rare,)))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        score = solo(game, random_agent, 300, rng=0)
        repr(tournament(game, {"a": random_agent, "b": random_agent}, 300, rng=0))
    assert score.covers((199 * 5 + rare[0]) / 200)


def test_only_a_c_that_was_not_chosen_follows_the_unit():
    assert mcts(Coins(), 300, 1, rule=uct()).visits == mcts(Coins(), 300, 1).visits
    assert any(mcts(Coins(), 300, seed, c=2**0.5).move == 0 for seed in range(20))
    assert mcts(TicTacToe(), 300, 1).visits == mcts(TicTacToe(), 300, 1, c=2**0.5).visits


def random_tree(rng, depth, leaf):
    if depth == 0:
        return leaf(*rng.normal(0, 5, 2).tolist())
    player = [0, 1, CHANCE][rng.integers(3)]
    return player, tuple(random_tree(rng, depth - 1, leaf) for _ in range(rng.integers(1, 4)))


def backed_up(tree):
    if Tree(tree).is_over:
        return tree
    below = [backed_up(subtree) for subtree in tree[1]]
    return np.mean(below, axis=0) if tree[0] is CHANCE else max(below, key=lambda r: r[tree[0]])


def test_minimax_is_exact_for_any_returns():
    assert minimax(Tree((0, ((3, 0), (1, ((1, 2), (5, 9))))))).values == {0: 3, 1: 5}
    assert minimax(Tree((0, (WIN, (1, ((0, 0), (5, 9))))))).values == {0: 1, 1: 5}
    assert minimax(Tree((0, ((0, (WIN, (7, -7))), (0, 0))))).values == {0: 7, 1: 0}
    assert minimax(Coins()).values == {0: -10, 1: 20}
    rng = np.random.default_rng(0)
    for leaf, _ in product([lambda a, b: (a, b), lambda a, b: (a, -a)], range(30)):
        root = (0, tuple(random_tree(rng, 3, leaf) for _ in range(3)))
        truth = [backed_up(subtree)[0] for subtree in root[1]]
        assert list(minimax(Tree(root)).values.values()) == pytest.approx(truth)


def test_minimax_chooses_alike_with_and_without_pruning():
    plain = type("Plain", (TicTacToe,), {"returns": lambda self: TicTacToe.returns(self)})
    for moves in ([0, 1, 4], [0, 1, 4, 3, 6, 7], [4, 1, 0, 8], [0, 3, 1]):
        pruned, whole = (
            [minimax(after(game(), moves), seed) for seed in range(8)]
            for game in (TicTacToe, plain)
        )
        assert pruned == whole


def test_a_false_promise_of_wins_and_losses_is_caught():
    boastful = type("Boast", (Coins,), {"returns": win_draw_loss(lambda s: Coins.returns(s))})
    with pytest.raises(ValueError, match="marked win_draw_loss"):
        minimax(boastful())


def test_every_search_plays_a_game_for_one():
    assert "kept the contract" in check_game(Pig(2))
    assert minimax(Pig(2)).values[1] == pytest.approx(2 * pig_value(20))
    assert minimax(Coins(players=1)).values == {0: 25, 1: 11}
    assert_near(flat_monte_carlo(Coins(players=1), 500, 0).estimates[0], (25 + 11) / 2)
    for search in (mcts, fast_mcts, flat_monte_carlo):
        assert [search(Pig(pot=pot), 2_000, 0).move for pot in (6, 28)] == [1, 0]


def test_solo_gives_the_mean_score_and_match_points_to_it():
    assert_near(solo(Pig(2), hold_at(20), 2_000, 0), 2 * pig_value(20))
    assert solo(Pig(), hold_at(9), 20, 0) == solo(Pig(), hold_at(9), 20, 0, n_jobs=2)
    exact = solo(Coins(players=1), Bot(minimax), 10, 0)
    assert (exact.low, exact.high, exact.n) == (25, 25, 1)
    with pytest.raises(ValueError, match="solo"):
        match(Pig(), hold_at(2), hold_at(20))
    with pytest.raises(ValueError, match="match"):
        solo(TicTacToe(), random_agent)


def test_a_tournament_for_one_deals_the_same_dice_and_ranks_by_mean():
    @cache
    def twenty(state):
        return int(state.pot < 20)

    agents = {"2": hold_at(2), "20": hold_at(20), "twin": lambda state, rng: twenty(state)}
    agents |= {"crash": lambda state, rng: 1 // (state.pot < 6), "never": lambda state, rng: 9}
    played = tournament(Pig(2), agents, 400, 0)
    ranking = played.ranking
    assert (
        list(ranking) == ["20", "twin", "2", "crash", "never"] and ranking["20"] == ranking["twin"]
    )
    assert_near(ranking["2"], 2 * pig_value(2))
    assert ranking["never"].value == 0 and "never was withdrawn" in repr(played)


def test_a_board_gives_the_score_and_names_no_false_winner():
    board = Board(Coins(players=1), rng=0)
    assert "Your move" in board.drawing.alt
    board.play(0)
    board.thinking.value = True
    board.play(0)
    assert "the score is 25" in board.drawing.alt and "bot" not in board.drawing.alt
    assert "Player 0 won, 18 to -18" in show(after(Coins(), [0, 1, 0, 0])).alt


@pytest.mark.parametrize("start", [Coins(unit=1e-3), Coins((4, 9, 2, 20, 1, 6), 1, 1e3)], ids=repr)
def test_self_play_learns_the_true_scores(start, tmp_path):
    learner, truth = SelfPlay(start, Coins.features, 2, 0, games=16), minimax(start)
    for _ in range(8):
        learner.practise()
    learner.save(tmp_path / "coins.npz")
    learner = SelfPlay.load(tmp_path / "coins.npz", start, Coins.features)
    assert learner.think(start).move == learner.think(start, 50, 0).move == truth.move
    assert learner.evaluate([start])[0][1][0] == pytest.approx(truth.values[truth.move], rel=0.2)


def test_self_play_learns_that_both_can_gain():
    start = Tree((0, ((3, 0), (1, ((1, 2), (5, 9))))))
    learner = SelfPlay(start, lambda state: [state.player], 2, 0, games=8)
    for _ in range(4):
        learner.practise()
    assert learner.think(start).move == 1
    assert learner.evaluate([start])[0][1] == pytest.approx((5, 9), abs=0.5)


def test_practice_at_a_game_for_one_is_measured_by_its_mean_score(capsys):
    learner = SelfPlay(Pig(), Pig.features, 2, 0)
    history = practise(learner, 8, {"hold at 2": hold_at(2)}, tests=1, games=300)
    assert_near(history.scores["hold at 2"][-1], pig_value(2))
    assert [learner.think(Pig(pot=pot)).move for pot in (4, 10, 29)] == [1, 1, 0]
    assert history.scores["the network"][-1].low > pig_value(2)
    train_live(learner, 1, {}, games=20)
    assert "the mean score went from" in capsys.readouterr().out


def test_self_play_refuses_a_prize_that_random_games_never_showed():
    tree = (0, ((9, -9), LOSS))
    learner = SelfPlay(Tree((0, (WIN, LOSS))), lambda state: [1], 2, 0)
    with pytest.raises(ValueError, match="multiply all the returns"):
        learner.play([Tree(tree)] * 9, np.random.default_rng(0))


def test_a_pretended_opponent_is_refused():
    with pytest.raises(ValueError, match="Player 1 never moves"):
        tournament(Tree((0, ((5, -5), (9, -9)))), dict.fromkeys("ab", random_agent))


def test_playouts_that_all_scored_alike_claim_no_certainty():
    lottery = Tree((0, ((CHANCE, ((0,),) * 199 + ((2e4,),)),)))
    assert flat_monte_carlo(lottery, 2, 0).estimates[0].covers(100)


def test_a_learner_comes_back_when_chances_moves_are_pairs(tmp_path):
    class Paired(Pig):
        def legal_moves(self):
            return [(1, 1), (2, 2)] if self.player == CHANCE else Pig.legal_moves(self)

        def play(self, move):
            return Paired(**vars(Pig(**vars(self)).play(int(np.max(move)))))

    learner = SelfPlay(Paired(), Pig.features, 2, 0)
    learner.save(tmp_path / "pairs.npz")
    again = SelfPlay.load(tmp_path / "pairs.npz", Paired(), Pig.features)
    assert again.think(Paired()) == learner.think(Paired())
