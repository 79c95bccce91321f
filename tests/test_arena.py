import numpy as np
import pytest
from sampling import assert_near, assert_share
from toy_games import Gamble

from mclab import Estimate
from mclab.arena import match, tournament
from mclab.games import IslandConquest, TicTacToe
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
    assert (played.table.loc["perfect", "cheat"], played.table.loc["crash", "cheat"]) == (1, 0.5)
    assert played.forfeits["crash", "ZeroDivisionError: division by zero"] == 15
    assert "9 is not a legal move" in repr(played)
