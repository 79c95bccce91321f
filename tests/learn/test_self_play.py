from itertools import product

import numpy as np
import pytest
from traps import trap

from mclab import data_path
from mclab.arena import match
from mclab.games import ConnectFour, Gomoku, Mancala, after, unfinished_positions
from mclab.games.mancala_rows import as_row, every_move
from mclab.games.state import pick
from mclab.learn import load_agent
from mclab.learn.gomoku import GomokuLearner, features, symmetries
from mclab.learn.mancala import STONES, MancalaLearner, Recipe, greedy_agent
from mclab.learn.practice import practise
from mclab.search import Bot, fast_mcts, mcts, minimax, puct, random_agent


def random_positions(start, games, rng):
    for _ in range(games):
        state = start
        while not state.is_over:
            yield state
            state = state.play(pick(state.legal_moves(), rng))


def margin(state):
    return state.sides[0][-1] - state.sides[1][-1]


def test_the_fifteen_numbers_of_the_lessons_opening():
    state = Mancala()
    for pit, text in [
        (5, "444440 1 555444 0 | 2"),
        (1, "444440 1 506555 1 | 2"),
        (0, "444440 1 017666 1 | 1"),
    ]:
        state = state.play(pit)
        assert repr(state) == text
        assert as_row(state).tolist() == [int(digit) for digit in text if digit.isdigit()]


@pytest.mark.parametrize("start", [Mancala(), Mancala(7, 9), type("Plain", (Mancala,), {})()])
def test_playing_many_boards_at_once_matches_playing_each(start):
    states = list(random_positions(start, 10, np.random.default_rng(0)))
    legal, rows, results = every_move(start, np.array([as_row(state) for state in states]))
    assert [tuple(np.flatnonzero(row)) for row in legal] == [s.legal_moves() for s in states]
    children = [state.play(move) for state in states for move in state.legal_moves()]
    assert np.array_equal(rows, [as_row(child) for child in children])
    truth = [child.returns()[0] if child.is_over else np.nan for child in children]
    assert np.array_equal(results, truth, equal_nan=True)


@pytest.mark.parametrize(("label", "result"), [("margin", lambda m: m / STONES), ("win", np.sign)])
def test_each_move_is_labelled_with_how_its_game_ended(label, result):
    learner = MancalaLearner(Recipe(label, games=1), 0)
    before, boards, labels = learner._label(learner._play_games())
    assert np.array_equal(before[:-1], boards[1:])  # one game, from its last move back
    end = boards[0]
    assert end[6] + end[13] == 48 and labels == pytest.approx(result(end[6] - end[13]))


def test_self_play_learns_the_true_values_of_a_tiny_game_with_extra_turns():
    start = Mancala(3, 1)
    learner = MancalaLearner(Recipe(view=True, trust=0.6, explore=0.5), 0, start)
    for _ in range(60):
        learner.practise()
    truths, misses = [], []
    for state in unfinished_positions(start):
        learned = learner.think(state).values
        for move, truth in minimax(state, score=margin).values.items():
            truths.append(abs(truth))
            misses.append(abs(STONES * learned[move] - truth))
    assert np.mean(misses) < 0.2 * np.mean(truths)


def test_a_learner_practises_by_the_rules_of_a_variant():
    class Backwards(Mancala):
        def legal_moves(self):
            return super().legal_moves()[-2:]

        def returns(self):
            return super().returns()[::-1]

    start = Backwards(3, 2)
    learner = MancalaLearner(Recipe(view=True, trust=0.6, explore=0.5, games=32), 0, start)
    for _ in range(40):
        learner.practise()
    assert set(learner.think(start).values) == {1, 2}
    assert match(start, Bot(learner.think), random_agent, 100, 0).score.low > 0.5


def test_greedy_takes_the_capture():
    assert greedy_agent(after(Mancala(), [4, 0]), 0) == 0


def test_features_match_a_count_by_brute_force():
    size, k = 6, 4
    for state in list(random_positions(Gomoku(size, k), 2, np.random.default_rng(0)))[::3]:
        cells, expected = state.cells, np.zeros((size, size, 4 * k + 1))
        for row, column in np.argwhere(cells < 0):
            expected[row, column, -1] = 1
            for side, (down, across) in product(range(2), [(0, 1), (1, 0), (1, 1), (1, -1)]):
                who, held = state.player ^ side, []
                for back in range(k):
                    line = [(row + i * down, column + i * across) for i in range(-back, k - back)]
                    if all(
                        0 <= r < size and 0 <= c < size and cells[r, c] != 1 - who for r, c in line
                    ):
                        held.append(sum(cells[place] == who for place in line))
                        expected[row, column, 2 * k * side + held[-1]] += 1
                if held:
                    expected[row, column, 2 * k * side + k + max(held)] += 1
        assert np.array_equal(features([state])[0], expected.reshape(size * size, -1))


def test_a_turned_board_gets_a_turned_policy():
    state, position, expected = trap("symmetry_last_move")
    agent, policy = load_agent("gomoku"), np.eye(64)[position["winning_move"]].reshape(8, 8)
    images = zip(symmetries(state.cells), symmetries(policy), strict=True)
    ours = {cells.tobytes(): int(turned.argmax()) for cells, turned in images}
    assert len(ours) == 8
    for image in expected["images"]:
        turned = after(Gomoku(8, 5), image["moves"])
        assert ours[turned.cells.tobytes()] == image["winning_move"] == agent(turned)
        assert sorted(agent.think(turned).priors.values()) == pytest.approx(
            sorted(agent.think(state).priors.values()), abs=1e-5
        )


def test_a_mirrored_board_gets_a_mirrored_policy():
    state, position, expected = trap("symmetry_policy")
    assert np.array_equal(
        symmetries(state.cells)[1], after(ConnectFour(), expected["mirrored_moves"]).cells
    )
    assert symmetries(np.array([position["policy"]]))[1].tolist() == [expected["mirrored_policy"]]


class TwoDoors:
    """One move, worth 0.5 or 0."""

    player = 0

    def __init__(self, door=None):
        self.door, self.is_over = door, door is not None

    def legal_moves(self):
        return [] if self.is_over else [0, 1]

    def play(self, move):
        return TwoDoors(move)

    def returns(self):
        return (0, 0) if self.door else (0.5, -0.5)


@pytest.mark.parametrize(
    ("rule", "simulations", "share"),
    [
        (puct(1.25), 800, 0.04),
        (puct(1.25), 8_000, 0.0135),
        (lambda q, n, parent, p: q + 1.25 * p * (parent / (n + 1)) ** 0.5, 8_000, 0.26),
    ],
)
def test_the_share_that_puct_wastes_on_a_worse_move(rule, simulations, share):
    assert mcts(TwoDoors(), simulations, 0, rule=rule).policy[1] == pytest.approx(share, rel=0.1)


def test_practice_improves_gomoku_and_does_not_depend_on_n_jobs():
    start = Gomoku(5, 4)
    one, two = (GomokuLearner(start, 0, games=66, simulations=6, n_jobs=n) for n in (1, 2))
    assert one.practise() == pytest.approx(two.practise(), rel=1e-3)
    assert match(start, Bot(one.think), random_agent, 100, 0, opening=2).score.low > 0.8


@pytest.mark.parametrize(
    ("game", "start", "budget"), [("mancala", Mancala(), 1_000), ("gomoku", Gomoku(8, 5), 3_000)]
)
def test_the_shipped_networks_beat_plain_search(game, start, budget):
    assert match(start, load_agent(game), Bot(fast_mcts, budget), 80, 0, opening=2).score.low > 0.55


@pytest.mark.parametrize("winner", [0, 1])
@pytest.mark.parametrize("winner_to_move", [True, False])
def test_an_open_four_is_a_likely_win_for_its_owner_alone(winner, winner_to_move):
    four, corners = [26, 27, 28, 29], [0, 7, 56, 63, 3][: 3 + winner + winner_to_move]
    stones = (corners, four) if winner else (four, corners)
    state = after(Gomoku(8, 5), [stones[i % 2][i // 2] for i in range(len(four + corners))])
    assert (state.player == winner) == winner_to_move
    learner = GomokuLearner.load(data_path("gomoku.npz"))
    ((_, returns),) = learner.evaluate([state])
    assert returns[winner] == -returns[1 - winner] > 0.5


def test_the_guided_search_blocks_an_open_three():
    assert load_agent("gomoku", 200)(after(Gomoku(8, 5), [26, 9, 27, 54, 28]), 0) in (25, 29)


def test_the_mancala_search_sees_through_an_extra_turn():
    state, _, expected = trap("extra_turn_sign")
    assert load_agent("mancala", 50)(state, 0) in expected["best_moves"]


def test_an_interrupt_keeps_the_history_and_what_was_learned():
    def watch(history):
        if len(history.games) == 2:
            raise KeyboardInterrupt

    learner = MancalaLearner(Recipe(view=True, trust=0.6), 0)
    history = practise(learner, 1_000, {"random": random_agent}, tests=100, games=60, watch=watch)
    assert history.interrupted and history.games == [0, 2_560] and learner.games == 2_560
    assert match(Mancala(), Bot(learner.think), random_agent, 60, 0).score.low > 0.7
