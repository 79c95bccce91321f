"""What a search teaches, against values that were worked out another way."""

import numpy as np
import pytest
from small_games import Fences, Heaps, Ladder, Poison, exact_value

from mclab.games import ConnectFour, TicTacToe, after
from mclab.learn import SelfPlay
from mclab.learn.labels import (
    LAMBDA,
    REGRET_SCALE,
    SearchResult,
    improved_policy,
    make_labels,
    summarise,
)
from mclab.learn.tuning import SHARP_TILT
from mclab.search import mcts, mcts_many, puct


def knows_nothing(states, rng):
    return [(None, (0, 0))] * len(states)


def knows_everything(states, rng):
    return [(None, (exact_value(state), -exact_value(state))) for state in states]


@pytest.mark.parametrize(
    ("start", "evaluate", "simulations"),
    [
        (Poison((1, 2, 1), player=1), knows_nothing, 300),
        (Fences((1, 1, 0, 1, 0, 1, 0, 1, 0)), knows_nothing, 300),
        (Heaps((1, 2, 0), die=1), knows_nothing, 300),
        (Heaps((3, 2, 4), turn=1, die=2), knows_everything, 12),
        (Ladder(top=6), knows_everything, 12),
    ],
)
def test_a_whole_tree_or_a_perfect_guess_gives_exact_values(start, evaluate, simulations):
    truth = {m: exact_value(start.play(m)) * (1 - 2 * start.player) for m in start.legal_moves()}
    for seed in range(5):
        tree = mcts(start, simulations, seed, c=50, evaluate=evaluate).tree
        assert summarise(tree, 1).values == pytest.approx(truth)


def test_a_later_search_passes_back_a_share_of_its_temporal_difference_error():
    start, even = Fences(), dict.fromkeys(range(9), 1 / 9)
    first = SearchResult({0: (0.2, -0.2), 5: (-0.5, 0.5)}, {0: 0.2, 5: -0.5}, even)
    later = SearchResult({7: (-0.9, 0.9)}, {7: 0.9}, even)
    errors = {0: -0.65, 5: 0.05 * np.exp(-0.7 / REGRET_SCALE), 8: 0}  # 8 was not tried
    for move, error in errors.items():
        child = start.play(move)
        searches = {start: first, child: later}
        found = make_labels(searches, {start: move, child: 7}, 9, 0.5, unit=1, tilt=SHARP_TILT)
        chances, returns = found[start]
        assert returns[0] == -returns[1] == pytest.approx(0.2 + LAMBDA * error)
        assert chances[0] > 0.99 and tuple(np.flatnonzero(chances)) == tuple(start.legal_moves())


def test_a_move_that_is_a_little_better_every_time_takes_over():
    priors = {0: 0.01, 3: 0.99}
    for _ in range(20):
        chances = improved_policy(
            Poison(), SearchResult({}, {0: 0.55, 3: 0.5}, priors), 9, SHARP_TILT
        )
        priors = {move: chances[move] for move in priors}
    assert priors[0] > 0.99


def test_among_equal_results_it_teaches_the_quick_win_and_the_slow_loss():
    discount = SelfPlay(TicTacToe(), lambda state: state.cells, 9).discount

    def taught(moves):
        state = after(TicTacToe(), moves)
        tree = mcts(state, 3_000, 0, c=50, evaluate=knows_nothing).tree
        assert len(set(summarise(tree, 1).values.values())) == 1, "every move has the same result"
        chances = np.full(9, 1 / 9)
        for _ in range(3):  # rounds, each of which starts from the last one's policy
            search = summarise(tree, discount)._replace(priors=dict(enumerate(chances)))
            chances = improved_policy(state, search, 9, SHARP_TILT)
        return chances

    assert taught([0, 1, 4])[8] > 0.5  # O is lost, but should block
    assert taught([0, 1, 4, 3, 6, 7])[[2, 8]].sum() > 0.9  # X would win later by cell 5, too


def test_only_a_game_with_no_dice_is_discounted():
    games = [Poison, Fences, Heaps, Ladder]
    discounts = [SelfPlay(game(), game.features, game.n_moves).discount for game in games]
    assert discounts == pytest.approx([0.98, 0.98, 1, 1], abs=0.005)


def test_breadth_finds_a_win_that_the_prior_overlooks():
    def blinkered(states, rng):
        return [([0, 1, 1, 1, 1, 1, 1], (0, 0))] * len(states)

    state = after(ConnectFour(), [0, 1, 0, 2, 0, 1])
    narrow, broad = (
        mcts_many([state], 12, 0, rule=puct(), evaluate=blinkered, breadth=n)[0] for n in (0, 8)
    )
    assert narrow.visits[0] == 0 and broad.move == 0


def test_a_leaf_before_the_dice_is_worth_the_mean_of_its_rolls():
    learner, leaf = SelfPlay(Heaps(), Heaps.features, 3, 0), Heaps((2, 0, 1), turn=1)
    rolled = [returns for _, returns in learner.evaluate([leaf.play(die) for die in (1, 2, 3)])]
    assert learner.evaluate([leaf])[0][1] == pytest.approx(np.mean(rolled, axis=0), abs=1e-6)
