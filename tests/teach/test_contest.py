import pytest
from extras import needs
from joblib import parallel_config

from mclab.cli import GAMES, main
from mclab.teach.contest import STARTS, class_tournament

ENTRIES = {
    "search": "from mclab.search import Bot, fast_mcts\nagent = Bot(fast_mcts, 300)",
    "any move": "\ufeffdef agent(state, rng):\r\n    return rng.choice(state.legal_moves())  # é",
    "illegal": "def agent(state, rng):\n    return 99",
    "raises": "def agent(state, rng):\n    return 1 / 0",
    "typo": "def agent(state, rng)",
    "misnamed": "def my_agent(state, rng): ...",
}


@pytest.fixture
def folder(tmp_path):
    for name, code in ENTRIES.items():
        (tmp_path / f"{name}.py").write_bytes(code.encode())
    return tmp_path


def test_the_command_ranks_the_class_and_explains_forfeits(folder, capsys):
    assert main(["tournament", str(folder), "--games", "10"]) == 0
    table, standings = capsys.readouterr().out.split("\n\n")
    assert table.split()[:3] == ["search", "any", "move"] and standings.count("95% interval") == 6
    for reason in ["99 is not a legal move", "ZeroDivisionError", "SyntaxError", "called `agent`"]:
        assert reason in standings


@pytest.mark.parametrize("game", sorted({*GAMES, *STARTS}))
def test_the_command_offers_every_game(tmp_path, capsys, game):
    for name in "ab":
        (tmp_path / f"{name}.py").write_bytes(ENTRIES["any move"].encode())
    assert main(["tournament", str(tmp_path), "--game", game, "--games", "2"]) == 0
    assert "forfeited" not in capsys.readouterr().out


def test_a_dask_cluster_gives_the_same_games(folder):
    distributed = needs("distributed")
    local = class_tournament(folder, "connect_four", 4)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster) as client,
        distributed.get_task_stream(client) as stream,
        parallel_config(backend="dask", n_jobs=-1),
    ):
        assert class_tournament(folder, "connect_four", 4) == local
    assert stream.data  # the workers really did the work
