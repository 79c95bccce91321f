import numpy as np
import pytest
from sampling import assert_near, assert_share
from toy_games import Gamble

from mclab import Estimate
from mclab.arena import match, tournament
from mclab.games import ConnectFour, IslandConquest, TicTacToe
from mclab.search import Bot, mcts, minimax, random_agent


def test_random_tic_tac_toe_has_its_known_odds_in_each_seat():
    played = match(TicTacToe(), random_agent, random_agent, 4_000, rng=0)
    assert len(played.as_player(0).games) == 2_000
    assert_share(played.as_player(0).wins / 2_000, 737 / 1260, 2_000)
    assert_share(played.as_player(1).losses / 2_000, 737 / 1260, 2_000)
    assert_share(played.draws / 4_000, 8 / 63, 4_000)


def test_the_arena_rolls_the_dice():
    played = match(Gamble(), lambda state, rng: 2, lambda state, rng: 0, 2_000, rng=0)
    assert_near(played.score, (2 / 3 + 1 / 2) / 2)


@pytest.mark.parametrize("chances", [(0.3, 0.3, 0.4), (0.05, 0.9, 0.05), (0.7, 0, 0.3)])
def test_score_intervals_cover_at_least_95_percent(chances):
    truth, counts = (
        chances[0] + chances[1] / 2,
        np.random.default_rng(0).multinomial(200, chances, 2_000),
    )
    assert 0.93 < np.mean([Estimate.of_score(*count).covers(truth) for count in counts]) < 0.99


@pytest.mark.parametrize("counts", [(200, 0, 0), (0, 200, 0), (0, 0, 1)])
def test_a_one_sided_match_still_has_an_interval(counts):
    score = Estimate.of_score(*counts)
    assert 0 <= score.low <= score.value <= score.high <= 1 and score.high - score.low > 0.01


def test_results_do_not_depend_on_n_jobs():
    one, two = (
        match(
            TicTacToe(),
            Bot(mcts, 5),
            lambda s, rng: random_agent(s, rng),
            40,
            0,
            opening=2,
            n_jobs=n,
        )
        for n in (1, 2)
    )
    assert one == two


def test_openings_come_from_the_given_moves():
    seen = set()

    def spy(state, rng):
        seen.add(state.claimed[:1])
        return random_agent(state, rng)

    match(IslandConquest(), spy, spy, 50, rng=0, opening=1, opening_moves=[2, 4])
    assert seen == {(2,), (4,)}
    with pytest.raises(ValueError, match="no opening"):
        match(IslandConquest(), spy, spy, opening=4)


def test_an_illegal_move_stops_a_match_but_only_forfeits_in_a_tournament():
    agents = {"cheat": lambda s, rng: 9, "crash": lambda s, rng: 1 / 0, "perfect": Bot(minimax)}
    with pytest.raises(ValueError, match="9 is not a legal move"):
        match(IslandConquest(), agents["cheat"], random_agent)
    played = tournament(IslandConquest(), agents, 10, rng=0)
    assert next(iter(played.ranking)) == "perfect"
    assert (played.table.loc["perfect", "cheat"], played.table.loc["crash", "cheat"]) == (1, 0)
    assert played.forfeits["crash", "ZeroDivisionError: division by zero"] == 15
    assert "9 is not a legal move" in repr(played)


def first(state, rng):
    return state.legal_moves()[0]


def last(state, rng):
    return state.legal_moves()[-1]


def test_games_that_were_repeats_do_not_narrow_the_interval():
    played, two = match(TicTacToe(), first, last, 400, 0), Estimate.of_score(1, 0, 1)
    assert (played.score.low, played.score.high) == pytest.approx((two.low, two.high))
    assert played.score.n == 2 and "Only 2 of the 400 games count" in repr(played)
    assert "repeats" in repr(tournament(TicTacToe(), {"a": first, "b": last}, 4, 0))
    varied = match(TicTacToe(), random_agent, last, 100, 0)
    plain = Estimate.of_score(varied.wins, varied.draws, varied.losses)
    assert vars(varied.score) == pytest.approx(vars(plain)) and "repeats" not in repr(varied)


def test_each_opening_is_played_from_both_seats_and_the_interval_covers():
    assert match(TicTacToe(), first, first, 30, 0, opening=2).score.value == 0.5
    openings = [TicTacToe().play(a).play(b) for a in range(9) for b in range(9) if a != b]
    truth = np.mean([match(state, first, last, 2).score.value for state in openings])
    scores = [match(TicTacToe(), first, last, 20, seed, opening=2).score for seed in range(150)]
    assert np.mean([score.covers(truth) for score in scores]) > 0.9


def test_an_odd_number_of_games_gives_nobody_an_extra_start():
    played = tournament(TicTacToe(), dict.fromkeys("abc", first), 3, 0, opening=2)
    assert [score.value for score in played.ranking.values()] == [0.5] * 3
    assert len(played.matches["a"]["b"].games) == 4


def test_free_wins_neither_rank_the_broken_nor_narrow_an_interval():
    agents = {"broken": lambda s, rng: 1 / 0, "illegal": lambda s, rng: 99, "a": first, "b": last}
    played = tournament(TicTacToe(), agents, 20, 0, opening=2)
    ranking, real = played.ranking, played.matches["a"]["b"].score
    assert ranking["broken"].value == ranking["illegal"].value == 0
    assert ranking["a"].value == pytest.approx((real.value + 2) / 3)
    assert ranking["a"].high - ranking["a"].low == pytest.approx((real.high - real.low) / 3)


def test_an_agent_with_a_generator_of_its_own_repeats_no_games_in_other_processes():
    def games(n_jobs):
        own = np.random.default_rng(0)

        def agent(state, rng):
            return own.choice(state.legal_moves())

        return match(ConnectFour(), agent, agent, 40, rng=0, n_jobs=n_jobs).games

    with pytest.warns(UserWarning, match="run in only one"):
        assert len({game.moves for game in games(n_jobs=2)}) == 40
