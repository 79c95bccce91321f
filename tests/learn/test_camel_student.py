import numpy as np
import pytest

from mclab.arena import match
from mclab.games import CamelUp, after
from mclab.games.camel_up import LOSER, ROLL, TILE, WINNER
from mclab.games.state import pick, roll_dice, view
from mclab.learn import load_agent
from mclab.learn.camel_up import (
    REPAIRED,
    Recipe,
    Student,
    encode,
    record_games,
    simple_teacher,
    strong_teacher,
)
from mclab.search import Bot, flat_monte_carlo, mcts


@pytest.fixture(scope="module")
def games():
    return record_games(strong_teacher(), 300, rng=0).split()


@pytest.mark.parametrize(
    ("stacks", "moves", "action"),
    [
        ({1: [0], 5: [1, 2], 7: [3], 11: [4]}, [], WINNER + 4),
        ({1: [0], 5: [1, 2], 7: [3], 11: [4]}, [WINNER + 4, TILE], LOSER + 0),
        ({1: [0], 5: [1, 2], 6: [3], 10: [4]}, [], LOSER + 0),  # not past space 10
        ({2: [0], 5: [1, 2], 8: [3], 11: [4]}, [], TILE + 4),  # each gap is only 3
        ({2: [0], 5: [1, 2], 8: [3], 11: [4]}, [TILE + 4] * 3, ROLL),
    ],
)
def test_the_simple_teachers_rules_in_order(stacks, moves, action):
    state = after(CamelUp.from_stacks(stacks, dice_left=[0]), moves)
    assert simple_teacher(25)(state, np.random.default_rng(0)) == action


def test_the_strong_teacher_takes_the_most_expected_coins():
    state, teacher = CamelUp.from_stacks({5: [0, 1, 2, 3], 16: [4]}), strong_teacher()
    assert teacher(state) == WINNER + 4  # a certain 8 beats a certain 5
    state = after(state, [WINNER + 4, WINNER + 4, LOSER, LOSER])
    assert teacher(state) == TILE + 4
    assert teacher(after(state, [TILE + 4] * 3)) == ROLL


def test_no_agents_move_depends_on_the_opponents_secret():
    direct = [
        simple_teacher(5),
        strong_teacher(),
        load_agent("camel_up"),
        Student(Recipe(spread=1), 0),
    ]
    searches, rng = [Bot(mcts, 20), Bot(flat_monte_carlo, 1)], np.random.default_rng(0)
    for seed in range(12):
        state = roll_dice(CamelUp(), rng)
        for _ in range(2 * seed + 1):
            state = roll_dice(state.play(pick(range(2), rng) * (TILE in state.legal_moves())), rng)
        if state.is_over:
            continue
        moves = set()
        for secret in range(WINNER, LOSER):
            hidden, mind = state.play(secret), np.random.default_rng(seed)
            moves.add(
                (
                    *(a(hidden, mind) for a in direct),
                    *(a(view(hidden, mind), mind) for a in searches),
                )
            )
        assert len(moves) == 1


def test_the_27_numbers():
    state = CamelUp.from_stacks({1: [0, 1], 3: [4, 2, 3]}, dice_left=[0, 2])
    assert encode(after(state, [WINNER, TILE + 3, ROLL, 0])) == [
        *[2, 2, 3, 3, 3],
        *[1, 1, 0, 1, 1],
        *[1, 0, 1, 0, 2],
        *[0, 0, 0, 1, 0],
        *[0, 0, 1, 0],
        *[3, 4, 1],
    ]


def test_no_game_is_on_both_sides_of_the_split(games):
    train, test = games
    assert set(train.game) == set(range(240)) and set(test.game) == set(range(240, 300))
    assert train.legal[range(len(train)), train.action].all()


def test_recorded_games_differ_from_each_other_and_not_by_the_number_of_processes():
    one, two = (record_games(simple_teacher(5), 6, rng=0, slips=0.1, n_jobs=n) for n in (None, 2))
    assert all(np.array_equal(vars(one)[name], vars(two)[name]) for name in vars(one))
    assert len({tuple(two.action[two.game == game]) for game in range(6)}) == 6


def test_a_ranked_student_cannot_tell_colours_apart():
    student, repaint = Student(REPAIRED, 0), [3, 0, 4, 2, 1]
    a = CamelUp.from_stacks({1: [0, 1], 3: [4, 2], 4: [3]}, [0, 2]).play(TILE + 2)
    b = CamelUp.from_stacks({1: [3, 0], 3: [1, 4], 4: [2]}, [3, 4]).play(TILE + 4)
    first, second = student.think(a).priors, student.think(b).priors
    for kind in (TILE, WINNER, LOSER):
        assert [first[kind + c] for c in range(5)] == pytest.approx(
            [second[kind + c] for c in repaint]
        )


def test_a_student_learns_and_never_picks_an_illegal_action(games):
    train, test = games
    student = Student(REPAIRED, 0)
    assert test.legal[range(len(test)), student.choices(test)].all()
    agreement = student.study(train, 800, 0).agreement(test)
    assert agreement.low > np.mean(test.action == ROLL) + 0.2
    assert agreement.value == pytest.approx(student.confusion(test).trace() / len(test))


@pytest.mark.parametrize("balanced", [False, True])
def test_the_error_of_agreement_matches_a_bootstrap_over_games(games, balanced):
    train, test = games
    student = Student(REPAIRED, 0).study(test, 300, 0)
    tables = np.array([student.confusion(train[train.game == g]) for g in range(240)])

    def mark(counts):
        if balanced:
            return np.mean([row[a] / row.sum() for a, row in enumerate(counts) if row.any()])
        return counts.trace() / counts.sum()

    resamples = np.random.default_rng(0).integers(240, size=(1_000, 240))
    spread = np.std([mark(tables[rows].sum(axis=0)) for rows in resamples])
    agreement = student.agreement(train, balanced)
    assert agreement.value == pytest.approx(mark(tables.sum(axis=0)))
    assert agreement.stderr == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize(
    ("agent", "opponent", "score"),
    [("strong", "simple", 0.87), ("network", "simple", 0.85), ("network", "strong", 0.45)],
)
def test_strength(agent, opponent, score):
    agents = {
        "simple": simple_teacher(25),
        "strong": strong_teacher(),
        "network": load_agent("camel_up"),
    }
    found = match(CamelUp(), agents[agent], agents[opponent], 300, rng=0).score
    assert found.value + 3 * found.stderr > score


def test_a_student_that_always_rolls_has_a_balanced_agreement_near_one_in_sixteen(games):
    train, _ = games
    student = Student(REPAIRED, 0)
    student.choices = lambda examples: np.zeros(len(examples), int)
    found = student.agreement(train, balanced=True)
    assert found.value == pytest.approx(1 / len(set(train.action)))
    assert found.low <= found.value <= found.high < 0.2
