"""SelfPlay on games that it was not written for."""

import math
import pickle
from dataclasses import dataclass, replace

import numpy as np
import pytest
from small_games import Fences, Heaps, Ladder, Poison, best_moves, one_hot, share_right
from toy_games import Gamble

from mclab import data_path
from mclab.arena import tournament
from mclab.games import CHANCE, ConnectFour, TicTacToe
from mclab.learn import Network, SelfPlay
from mclab.learn.gomoku import GomokuLearner, symmetries
from mclab.learn.practice import practise
from mclab.learn.sharing import SharedHeads
from mclab.search import Bot, random_agent
from mclab.ui import Board, train_live


def learner_of(start, **options):
    return SelfPlay(start, type(start).features, start.n_moves, 0, **options)


@pytest.mark.parametrize(
    "start",
    [Poison((2, 3, 3)), Fences((1, 0, 0, 1, 0, 0, 0, 1, 0)), Heaps((2, 3, 4)), Ladder(top=6)],
    ids=repr,
)
def test_it_learns_a_poisoned_last_move_extra_turns_and_dice(start):
    learner, best = learner_of(start), best_moves(start)
    assert share_right(learner, best).value < 0.85
    for _ in range(25):
        learner.practise()
    assert share_right(learner, best).value > 0.9


@dataclass(frozen=True)
class Guess:
    """A hidden die shows 0, 1, 1 or 1. Player 0 wins by naming it."""

    secret: int | None = None
    guess: int | None = None
    redrawn: bool = False

    @property
    def player(self):
        return CHANCE if self.secret is None else 0

    @property
    def is_over(self):
        return self.guess is not None

    def legal_moves(self):
        return range(0 if self.is_over else 4 if self.secret is None else 2)

    def play(self, move):
        return Guess(min(move, 1)) if self.secret is None else replace(self, guess=move)

    def returns(self):
        return (1, -1) if self.guess == self.secret else (-1, 1)

    def seen_by(self, player, rng):
        return Guess(min(int(rng.integers(4)), 1), redrawn=True)


def test_features_see_no_secret_no_dice_and_no_finished_game(tmp_path):
    def features(state):
        assert state.redrawn and state.player == 0 and not state.is_over
        return [1]

    learner = SelfPlay(Guess(), features, 2, 0)
    for _ in range(3):
        learner.practise()
    learner.save(tmp_path / "guess.npz")
    assert learner.think(Guess(0)).priors[1] > 0.6  # it is right three times in four


def test_it_practises_plays_on_a_board_and_enters_a_tournament():
    learner = SelfPlay(Gamble(), lambda state: [1], 3, 0)
    history = practise(learner, 3, {"random": random_agent}, games=10)
    assert history.games[-1] == 192 and learner.think(Gamble()).move == 2
    agents = {"alone": Bot(learner.think), "search": Bot(learner.think, 5)}
    assert not tournament(Gamble(), agents, 4, 0).forfeits
    board = Board(Gamble(), agents, 0)
    board.side.value = 1
    assert board.state.is_over


@dataclass(frozen=True)
class Plank:
    """Step back (0) or on (1). Whoever steps off the end loses, so good play goes on for ever."""

    at: int = 0
    player: int = 0

    @property
    def is_over(self):
        return self.at == 3

    def legal_moves(self):
        return [] if self.is_over else [0, 1]

    def play(self, move):
        return Plank(max(self.at + 2 * move - 1, 0), 1 - self.player)

    def returns(self):
        return (-1, 1) if self.player else (1, -1)


def test_practice_ends_even_if_the_best_play_never_does():
    learner = SelfPlay(Plank(), lambda state: one_hot(state.at, 3), 2, 0)
    for _ in range(3):
        learner.practise()
    assert learner.think(Plank(2)).move == 0


def cells(state):
    return [state.cells == state.player, state.cells == 1 - state.player]


def test_symmetries_and_a_network_of_your_own_are_used():
    def images(x, policy):
        boards = [np.stack(pair) for pair in zip(*map(symmetries, x), strict=True)]
        return zip(boards, symmetries(policy.reshape(3, 3)), strict=True)

    network = Network.random([18, 32, 10], 0)
    before = network.parameters[0].copy()
    learner = SelfPlay(TicTacToe(), cells, 9, 0, symmetries=images, network=network, games=4)
    learner.practise()
    assert not np.allclose(network.parameters[0], before)
    for examples in learner.buffer.rounds[0].values():
        assert len(examples) == 8
        assert all(np.array_equal(x.sum(0).ravel() == 0, policy > 0) for x, policy, _ in examples)


def test_a_board_gets_shared_weights_which_are_saved_and_need_their_symmetries(tmp_path):
    def mirror(x, policy):
        return [(x, policy), (x[..., ::-1], policy[::-1])]

    start, path = ConnectFour(), tmp_path / "four.npz"
    learner = SelfPlay(start, cells, 7, 0, symmetries=mirror, games=2, simulations=3)
    learner.practise()
    learner.save(path)
    again = SelfPlay.load(path, start, cells)
    assert isinstance(again.network, SharedHeads) and again.think(start) == learner.think(start)
    with pytest.raises(ValueError, match="pass the same `symmetries=`"):
        again.practise()
    assert SelfPlay.load(path, start, cells, symmetries=mirror).practise()["policy"] > 0


def test_training_stops_at_a_nan_and_keeps_its_weights():
    learner = learner_of(Poison((2, 3, 3)), games=2, symmetries=lambda x, p: [(x * math.nan, p)])
    before = learner.think(learner.start)
    with pytest.raises(ValueError, match="loss is not finite"):
        learner.practise()
    assert learner.think(learner.start) == before


def test_a_saved_learner_comes_back_but_not_for_another_game(tmp_path):
    start, path = Poison((2, 3, 3)), tmp_path / "poison.npz"
    learner = learner_of(start, network=Network.random([27, 8, 10], 0), games=4)
    learner.practise()
    learner.save(path)
    again = SelfPlay.load(path, start, Poison.features)
    assert (again.games, again.settings) == (4, learner.settings)
    assert again.think(start, 20, 0).values == learner.think(start, 20, 0).values
    sweet = type("Poison", (Poison,), {"legal_moves": lambda self: Poison.legal_moves(self)[:2]})
    for game, features, cause in [
        (TicTacToe(), cells, "the game Poison, not TicTacToe"),
        (Poison((1, 3, 3)), Poison.features, "its start or its rules differ"),
        (sweet((2, 3, 3)), Poison.features, "its start or its rules differ"),
        (start, lambda state: state.jars, "other features"),
        (start, lambda state: state.features()[::-1], "other features"),
    ]:
        with pytest.raises(ValueError, match=cause):
            SelfPlay.load(path, game, features)
    with pytest.raises(ValueError, match="for 'gomoku'"):
        SelfPlay.load(data_path("gomoku.npz"), start, Poison.features)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SelfPlay(Poison(), lambda s: [1] * sum(s.jars), 9), "same length"),
        (lambda: SelfPlay(Poison(), lambda s: [1 if s.jars[0] else math.nan], 9), "NaN"),
        (lambda: SelfPlay(Poison(), lambda s: "abc", 9), "list of numbers"),
        (lambda: SelfPlay(Poison(), lambda s: [s.jars, 1], 9), "np.hstack"),
        (lambda: Bot(learner_of(Poison()), 30), "learner.think, not a SelfPlay"),
        (lambda: learner_of(Poison()).think(Poison(), np.random.default_rng(0)), "in a Bot"),
        (lambda: SelfPlay(Poison(), lambda s: one_hot(0, 2), 8), "move 8, but n_moves=8"),
        (lambda: SelfPlay(Poison, Poison.features, 9), r"such as Poison\(\)"),
        (lambda: learner_of(Poison(), network=Network.random([27, 9])), "needs 10 outputs"),
        (lambda: learner_of(Heaps(), games=1, symmetries=lambda x, p: [x]).practise(), "pairs"),
        (lambda: learner_of(Poison()).think(TicTacToe()), "plays Poison, not TicTacToe"),
        (lambda: learner_of(type("Listy", (Poison,), {"__hash__": None})()), "unhashable"),
        (lambda: GomokuLearner(ConnectFour()), "use SelfPlay"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("calls", "title"),
    [(0, "Stopped. After 0 games, the score against random is"), (2, "Stopped. In 8 games")],
)
def test_the_stop_button_leaves_a_true_chart_and_a_learner_that_goes_on(calls, title, capsys):
    learner = learner_of(Poison((2, 3, 3)), games=4)
    honest, left = learner.practise, iter(range(calls))

    def stopped():
        if next(left, None) is None:
            raise KeyboardInterrupt
        return honest()

    learner.practise = stopped
    history = train_live(learner, 100, {"random": random_agent}, games=4)
    assert title in capsys.readouterr().out and history.games[-1] == 4 * calls
    learner.practise = honest
    train_live(learner, 1, {"random": random_agent}, games=4)
    assert "In 4 games" in capsys.readouterr().out


def test_the_memory_is_not_sent_to_the_processes_that_play(monkeypatch):
    sizes, play = [], SelfPlay.play

    def weighed(self, states, rng):
        sizes.append(len(pickle.dumps(self)))
        return play(self, states, rng)

    monkeypatch.setattr(SelfPlay, "play", weighed)
    learner = learner_of(Poison(), games=16)
    for _ in range(3):
        learner.practise()
    assert sizes[2] < sizes[1] + 100
