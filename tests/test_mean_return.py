"""Matches, tournaments and practice in games for scores."""

import math

import numpy as np
import pytest
from sampling import assert_near
from secret_games import BET, EQUILIBRIUM, PASS, Kuhn, always_bet, equilibrium
from toy_games import Coins, Tree

from mclab.arena import match, tournament, usual_opening
from mclab.games import CHANCE, CamelUp, TicTacToe
from mclab.learn import SelfPlay
from mclab.learn.practice import History, practise
from mclab.search import random_agent
from mclab.ui import train_live


def first(state, rng):
    return state.legal_moves()[0]


def last(state, rng):
    return state.legal_moves()[-1]


def exact(state, chances):
    """Player 0's mean return in Kuhn poker, where `chances[player]` is a table like EQUILIBRIUM."""
    if state.is_over:
        return state.returns()[0]
    below = [exact(state.play(move), chances) for move in state.legal_moves()]
    if state.player == CHANCE:
        return np.mean(below)
    bet = chances[state.player][state.bets][state.cards[state.player]]
    return bet * below[BET] + (1 - bet) * below[PASS]


def over_both_seats(mine, theirs):
    return (exact(Kuhn(), [mine, theirs]) - exact(Kuhn(), [theirs, mine])) / 2


ALWAYS, NEVER = (dict.fromkeys(EQUILIBRIUM, (chance,) * 3) for chance in (1, 0))


def test_always_betting_wins_most_hands_and_loses_money():
    assert over_both_seats(ALWAYS, EQUILIBRIUM) == pytest.approx(-1 / 9)
    played = match(Kuhn(), always_bet, equilibrium, 10_000, 0)
    assert_near(played.mean_return, -1 / 9)
    assert_near(played.reversed().mean_return, 1 / 9)
    assert played.score.low > 0.55 and f"mean return {played.mean_return}" in repr(played)


def test_it_is_the_agents_own_return_and_exact_if_nothing_was_random():
    start = Tree((0, ((1, ((3, 10), (4, 20))), (1, ((5, 30), (6, 40))))))
    played = match(start, first, last, 20, 0)
    mean = played.mean_return
    assert (mean.low, mean.high, mean.n) == (17, 17, 2)  # 4 as player 0, and 30 as player 1
    assert played.reversed().mean_return.value == (5 + 20) / 2
    assert played.as_player(0).mean_return.value == 4
    assert match(start, first, last, 3, 0).mean_return.value == pytest.approx((4 + 30 + 4) / 3)


def test_repeats_by_an_agent_that_might_have_varied_are_no_certainty():
    def nearly_first(state, rng):
        return last(state, rng) if rng.random() < 1e-6 else first(state, rng)

    mean = match(Coins(), nearly_first, last, 20, 0).mean_return
    assert (mean.low, mean.high, mean.n) == (-math.inf, math.inf, 2)


def test_in_a_game_of_wins_and_losses_it_follows_from_the_score():
    played = match(TicTacToe(), random_agent, random_agent, 50, 0)
    assert played.mean_return.value == pytest.approx((played.wins - played.losses) / 50)
    assert "mean return" not in repr(played)


@pytest.mark.parametrize(("opening", "games"), [(0, 30), (0, 31), (2, 30)])
def test_the_interval_covers_with_unequal_seats_and_paired_openings(opening, games):
    class Unequal(Coins):
        def returns(self):
            lead, _ = super().returns()
            return lead + 100, -lead

    start = Unequal((9, 3, 8, 1, 6, 4))
    rows = [start.play(a).play(b) for a in (0, 1) for b in (0, 1)] if opening else [start]

    def value(state, seat):
        if state.is_over:
            return state.returns()[seat]
        moves = [0] if state.player == seat else [0, 1]
        return np.mean([value(state.play(move), seat) for move in moves])

    truth = np.mean([value(row, game % 2) for row in rows for game in range(games)])
    found = [match(start, first, random_agent, games, seed, opening=opening) for seed in range(400)]
    assert 0.9 < np.mean([played.mean_return.covers(truth) for played in found]) < 0.99


def test_a_tournament_is_ranked_by_mean_return():
    agents = {"bold": always_bet, "sound": equilibrium, "shy": first}
    played = tournament(Kuhn(), agents, 2_000, 0)
    tables = {"bold": ALWAYS, "sound": EQUILIBRIUM, "shy": NEVER}
    for name, mean in played.ranking.items():
        truths = [over_both_seats(tables[name], tables[b]) for b in tables if b != name]
        assert_near(mean, np.mean(truths))
    assert played.table.loc["bold", "shy"] == 1 and "mean returns" in repr(played)
    duel = tournament(Kuhn(), {"bold": always_bet, "sound": equilibrium}, 6_000, 0)
    assert list(duel.ranking) == ["sound", "bold"] and duel.score("bold").value > 0.5


def test_a_tournaments_interval_covers_though_the_opponents_differ():
    agents = {"sound": equilibrium, "bold": always_bet, "shy": first}
    truth = (over_both_seats(ALWAYS, EQUILIBRIUM) + 1) / 2
    found = [tournament(Kuhn(), agents, 20, seed).ranking["bold"] for seed in range(300)]
    assert 0.89 < np.mean([mean.covers(truth) for mean in found]) < 0.995


def test_a_forfeit_never_pays_even_to_dodge_a_loss_that_nobody_else_meets():
    doomed = (0, ((-500, 0), (-501, 0)))
    for _ in range(14):  # random play hardly ever gets this far
        doomed = (0, ((1, ((2, 3), (3, 2))), doomed))
    start = Tree(doomed)

    def quitter(state, rng):
        return 9 if state.play(1).is_over and state.player == 0 else 1

    assert match(start, quitter, first, 1, 0, forfeits=True).mean_return.value == -501
    played = tournament(start, {"quitter": quitter, "stayer": last, "broken": None}, 2, 0)
    assert played.matches["quitter"]["stayer"].games[0].returns == (-501, 3)
    assert played.ranking["broken"].value == -501
    assert played.table.loc["stayer", "broken"] == 3


def test_only_games_that_need_one_get_a_random_opening():
    games = [TicTacToe(), Coins(), Kuhn(), CamelUp(), Coins(players=1), Coins((1, 2))]
    assert [usual_opening(game) for game in games] == [2, 2, 0, 0, 0, 0]


def test_practice_is_measured_by_mean_return(capsys):
    learner = SelfPlay(Kuhn(), Kuhn.features, 2, 0, games=4)
    history = practise(learner, 1, {"bold": always_bet}, tests=1, games=2_000)
    chances = {
        bets: [learner.think(Kuhn((card, card), bets), rng=0).move for card in range(3)]
        for bets in EQUILIBRIUM
    }
    assert_near(history.scores["bold"][-1], over_both_seats(chances, ALWAYS))
    assert "mean return against bold" in repr(history)
    train_live(learner, 1, {"bold": always_bet}, games=2)  # so few that the intervals are open
    assert "the mean return against bold went" in capsys.readouterr().out


def test_a_mistyped_opponent_is_named_and_leaves_the_history_alone():
    learner = SelfPlay(Coins(), Coins.features, 2, 0, games=2)
    history = practise(learner, 1, {"random": random_agent}, tests=1, games=20)
    before = repr(history)
    with pytest.raises(ValueError, match=r"'typo': choose from \['random'\]"):
        history.latest("typo")
    with pytest.raises(KeyError):
        history.scores["typo"]
    assert repr(history) == before and math.isnan(History().latest("random"))
