import json
from pathlib import Path

import numpy as np
import pytest

from mclab import data_path
from mclab.games import CamelUp, Gomoku, Mancala, TicTacToe, after
from mclab.learn import Network, SelfPlay, Sigmoid, load_agent, mancala, weights
from mclab.learn.camel_up import REPAIRED, Recipe, Student
from mclab.learn.gomoku import GomokuLearner

TRACK = CamelUp.from_stacks({1: [0, 1], 3: [2, 3, 4]})


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "toy.npz"
    weights.save(
        path, "toy", {"net": Network.random([3, 4, 2], 0, hidden=Sigmoid)}, {"n": np.int64(1)}
    )
    return path


def rewrite(path, header=(), **arrays):
    with np.load(path) as old:
        arrays = dict(old) | arrays
    np.savez(
        path, **arrays | {"header": json.dumps(json.loads(arrays["header"].item()) | dict(header))}
    )


def test_a_file_of_format_1_opens_whole():
    networks, recipe = weights.load(Path(__file__).parent / "format_1.npz", "example")
    # It holds the weights [[1, -1], [2, 0]] and biases [0, 1], then ReLU, a sum and a sigmoid.
    assert networks["net"]([3, 1]) == pytest.approx(1 / (1 + np.exp(-5)))
    assert recipe == {"note": "été"}


@pytest.mark.parametrize(
    ("game", "state", "learner"),
    [
        ("camel_up", TRACK, Student(Recipe(), 0)),
        ("camel_up", TRACK, Student(REPAIRED, 0)),
        ("mancala", Mancala(), mancala.MancalaLearner(mancala.Recipe(label="win"), 0)),
        (
            "mancala",
            Mancala(4, 2),
            mancala.MancalaLearner(mancala.Recipe(view=True), 0, Mancala(4, 2)),
        ),
        ("gomoku", Gomoku(6, 4).play(7), GomokuLearner(Gomoku(6, 4), 0, width=8)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_saved_agent_thinks_the_same_thoughts(tmp_path, game, state, learner):
    learner.save(tmp_path / "mine")
    assert load_agent(game, path=tmp_path / "mine").think(state) == learner.think(state)
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_any_damage_is_reported_or_harmless(file):
    whole, rng = file.read_bytes(), np.random.default_rng(0)
    expected = weights.load(file, "toy").networks["net"](np.ones(3))
    for place in rng.integers(len(whole), size=150):
        for damaged in (
            whole[:place],
            whole[:place] + bytes([whole[place] ^ 85]) + whole[place + 1 :],
        ):
            file.write_bytes(damaged)
            try:
                assert np.array_equal(
                    weights.load(file, "toy").networks["net"](np.ones(3)), expected
                )
            except ValueError as error:
                assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"header": {"format": 2}}, "newer mclab"),
        ({"header": {"purpose": "gomoku"}}, "for 'gomoku', not for 'toy'"),
        ({"net.2": np.ones((5, 2))}, "damaged"),
        ({"net.1": np.full(4, np.nan)}, "damaged"),
        ({"net.1": np.array([{}, {}, {}, {}])}, "damaged"),  # a pickle
    ],
)
def test_a_mismatched_file_is_refused(file, change, cause):
    rewrite(file, **change)
    with pytest.raises(ValueError, match=cause):
        weights.load(file, "toy")


@pytest.mark.parametrize("game", ["camel_up", "mancala", "gomoku"])
def test_the_wrong_network_under_the_right_name_is_refused(file, game):
    networks, recipe = weights.load(data_path(f"{game}.npz"), game)
    weights.save(file, game, dict.fromkeys(networks, Network.random([3, 1], 0)), recipe)
    with pytest.raises(ValueError, match="does not match"):
        load_agent(game, path=file)
    assert data_path(f"{game}.npz").stat().st_size < 1e6 and "seed" in recipe


def test_an_interrupted_save_keeps_the_old_file(file, monkeypatch):
    def interrupted(stream, **arrays):
        stream.write(b"half")
        raise KeyboardInterrupt

    before = file.read_bytes()
    monkeypatch.setattr(np, "savez_compressed", interrupted)
    with pytest.raises(KeyboardInterrupt):
        weights.save(file, "toy", {"net": Network.random([1, 1], 0)})
    assert file.read_bytes() == before and list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: load_agent("chess"), "Choose"),
        (lambda: load_agent("mancala", -1), "simulations"),
        (lambda: load_agent("camel_up", 10), "simulations=0"),
        (lambda: load_agent("gomoku", path="nowhere.npz"), "no weights file"),
        (lambda: load_agent("gomoku")(Gomoku(6, 4)), "k=5"),
        (lambda: load_agent("mancala")(Mancala(4, 4)), "6 pits"),
        (lambda: load_agent("camel_up")(Mancala()), "plays CamelUp"),
        (lambda: load_agent("camel_up")(CamelUp()), "chance"),
    ],
)
def test_bad_requests_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def cells(state):
    return [state.cells == state.player, state.cells == 1 - state.player]


def test_a_loaded_learner_keeps_its_settings_unless_it_is_given_others(tmp_path):
    path = tmp_path / "mine.npz"
    SelfPlay(TicTacToe(), cells, 9, 0, games=5, window=3, c=0.7).save(path)
    learner = SelfPlay.load(path, TicTacToe(), cells, games=2, replays=1)
    assert learner.settings == {"games": 2, "simulations": 8, "window": 3, "replays": 1}
    assert learner.c == 0.7 and learner.symmetries is None


STORED = Path(__file__).parent / "stored"
OPENERS = {
    "camel_up": (CamelUp(), Student.load),
    "mancala": (Mancala(), mancala.MancalaLearner.load),
    "gomoku": (Gomoku(8, 5), GomokuLearner.load),
    "gomoku_6": (Gomoku(6, 4), GomokuLearner.load),
    "dense_planes": (TicTacToe(), lambda path: SelfPlay.load(path, TicTacToe(), cells)),
}


@pytest.mark.parametrize("name", OPENERS)
def test_a_released_file_thinks_as_it_did_even_when_saved_again(name, tmp_path):
    """The first three were written by fafd7b6, and the others and the opinions by 0cd7505."""
    start, load = OPENERS[name]
    load(STORED / f"{name}.npz").save(tmp_path / "again.npz")
    for learner in (load(STORED / f"{name}.npz"), load(tmp_path / "again.npz")):
        for record in json.loads((STORED / "opinions.json").read_bytes())[name]:
            found = learner.think(after(start, record["moves"]))
            opinion = list((found.priors or found.values).values())
            assert opinion == pytest.approx(record["opinion"], abs=1e-4)


def test_a_released_gomoku_network_goes_on_learning():
    learner = GomokuLearner.load(STORED / "gomoku.npz", 0)
    learner.settings |= {"games": 2, "simulations": 4}
    assert learner.practise()["value"] < 0.2 and learner.games == 7_682
