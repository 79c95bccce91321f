import csv
from pathlib import Path

import pytest
import secret_games
import toy_games
from extras import on_a_dask_cluster

from mclab.cli import GAMES, main
from mclab.teach import contest
from mclab.teach.contest import STARTS, class_tournament
from mclab.teach.entries import entries_in

ANY = "\ufeffdef agent(state, rng):\r\n    print('é')\r\n    return rng.choice(state.legal_moves())"
RACE = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Race:
    total: int = 0
    player: int = 0
    is_over = property(lambda self: self.total >= 9)
    def legal_moves(self): return [] if self.is_over else [1, 2]
    def returns(self): return (1, -1) if self.player else (-1, 1)
    def play(self, move):
        if self.total < 0: raise KeyError("a slip")
        return Race(self.total + move, 1 - self.player)
"""


def write(folder, **entries):
    for name, code in entries.items():
        (folder / f"{name}.py").write_bytes(code.encode())
    return str(folder)


def test_faulty_agents_forfeit_with_the_reason_and_the_rest_play_on(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mclab.teach.withdrawal.MOST_STOPS", 1)
    folder = write(
        tmp_path,
        race=RACE,
        any="from race import Race\n" + ANY[1:],
        hängt="def agent(state, rng):\n    return sum(range(10**15))",
        dies="import os\ndef agent(state, rng):\n    os._exit(1)",
        illegal="def agent(state, rng):\n    return 99",
        raises="def agent(state, rng):\n    return 1 / 0",
        misnamed="def my_agent(state, rng): ...",
    )
    options = ["--games", "2", "--seconds", "1", "--out", f"{folder}/out"]
    assert main(["tournament", folder, "--game", f"{folder}/race.py:Race", *options]) == 0
    table, standings = capsys.readouterr().out.split("\n\n")
    assert table.split()[0] == "any" and standings.count("95% interval") == 6
    for reason in [
        "hängt forfeited 1: it took over 1 s (line 2: return sum(range(10**15)))",
        "its process died (line 3: os._exit(1))",
        "division by zero (line 2: return 1 / 0)",
        "99 is not a legal move",
        "called `agent`",
        "hängt was withdrawn",
        "hängt thought for 1.2",
    ]:
        assert reason in standings
    with (tmp_path / "out/standings.csv").open(encoding="utf-8-sig") as file:
        best = next(csv.DictReader(file))
    assert (best["agent"], best["won"], best["forfeited"]) == ("any", "10", "0")
    assert (tmp_path / "out/games.csv").read_bytes().count(b"\n") == 1 + 15 * 2


def test_only_the_referees_own_calls_can_convict_the_game(tmp_path, capsys):
    digs = "def agent(state, rng):\n    type(state)(-1).play(1)"  # where only its process goes
    folder = write(tmp_path, race=RACE, digs=digs, fair=ANY)
    played = class_tournament(folder, f"{folder}/race.py:Race", 2)
    assert played.ranking["fair"].value == 1 and "digs forfeited 2: KeyError" in repr(played)
    write(tmp_path, race=RACE.replace("total < 0", "total == 8"), digs=ANY)
    assert main(["tournament", folder, "--game", f"{folder}/race.py:Race"]) == 2
    assert "Race can't be played" in capsys.readouterr().err


def test_renaming_changes_nothing_and_the_withdrawn_count_alike_for_all(tmp_path, monkeypatch):
    monkeypatch.setattr("mclab.teach.withdrawal.MOST_STOPS", 1)
    tires = """
import os
turns = iter(range(4))
def agent(state, rng):
    return 2 if next(turns, None) is not None else os._exit(1)
"""
    codes, results = [ANY, "agent = lambda state, rng: 1", tires], []
    for names in ("abc", "cba"):
        folder = write(tmp_path, race=RACE, **dict(zip(names, codes, strict=True)))
        played = class_tournament(folder, f"{folder}/race.py:Race", 5)
        assert list(played.withdrawn) == [names[2]] == list(played.ranking)[-1:]
        assert [played.matches[name][names[2]].wins for name in names[:2]] == [6, 6]
        results.append([played.ranking[name] for name in names])
    assert results[0] == results[1]


def test_a_game_for_one_is_ranked_by_score_in_a_fresh_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    nosy = f"""
import os, pathlib
assert "TEACHERS_TOKEN" not in os.environ and not os.listdir()
assert pathlib.Path.home() != pathlib.Path({str(Path.home())!r})
agent = lambda state, rng: int(state.pot < 20)
"""
    game = Path(toy_games.__file__).read_text(encoding="utf-8")
    folder = write(tmp_path, pig=game, bold=nosy, shy="agent = lambda state, rng: 0")
    assert (
        main(["tournament", folder, "--game", f"{folder}/pig.py:Pig", f"--out={folder}/out"]) == 0
    )
    with (tmp_path / "out/standings.csv").open(encoding="utf-8-sig") as file:
        bold, shy = csv.DictReader(file)
    assert (bold["agent"], bold["forfeited"], shy["score"]) == ("bold", "0", "0")
    assert float(bold["score"]) == pytest.approx(toy_games.pig_value(20), abs=7)


def test_compiling_is_off_the_clock(tmp_path):
    slow = """
import time, numba.extending

def one(): ...

@numba.extending.overload(one)
def while_compiling():
    time.sleep(1.5)
    return lambda: 1

compiled = numba.njit(lambda: one())
agent = lambda state, rng: state.legal_moves()[-compiled()]
"""
    folder = write(tmp_path, race=RACE, a=slow, b=ANY)
    assert not class_tournament(folder, f"{folder}/race.py:Race", 1, seconds=0.5).forfeits


def test_an_interrupt_keeps_the_games_played(tmp_path, monkeypatch):
    def three(items, *_):
        yield from (next(items) for _ in range(3))
        raise KeyboardInterrupt

    monkeypatch.setattr("mclab.arena.processes.progress", three)
    played = class_tournament(write(tmp_path, a=ANY, b=ANY, c=ANY), "camel_up", 4)
    assert len(played.matches["a"]["b"].games) == 2 and "9 games to go" in repr(played)
    played.write(tmp_path / "out")
    assert ["9 games to go" in row["stopped"] for row in rows_of(tmp_path / "out")] == [True] * 3


def rows_of(folder, name="standings.csv"):
    with (folder / name).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert all(None not in row and None not in row.values() for row in rows), "ragged rows"
    return rows


def test_a_tournament_stopped_before_its_first_game_says_so(tmp_path, monkeypatch):
    def at_once(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(contest, "play_all", at_once)
    class_tournament(write(tmp_path, a=ANY, b=ANY), "tic_tac_toe", 4).write(tmp_path / "out")
    rows = rows_of(tmp_path / "out")
    assert [(row["agent"], row["score"]) for row in rows] == [("a", ""), ("b", "")]
    assert all("4 games to go" in row["stopped"] for row in rows)


def hand_in(folder, files):
    for name, code in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(code if isinstance(code, bytes) else code.encode())


def test_every_file_is_entered_or_listed(tmp_path):
    entered = {
        "lee/agent.py": "lee",
        "KIM.PY": "KIM",
        "max.py.txt": "max",
        "ann.lee.py": "ann.lee",
        "bo/week 6/mine.py": "bo",
        "group/cy.py": "group/cy",
        "group/di.py": "group/di",
        "Ed.py": "Ed.py",
        "ed.py.txt": "ed.py.txt",
        "ed/agent.py": "ed/agent.py",
    }
    listed = {
        "bo/helpers.py": "no `agent`",
        "fay.ipynb": "not a .py file",
        "gil.zip": "unpack",
        "._KIM.PY": "hidden",
        "lee/notes.txt": "not a .py file",
    }
    hand_in(
        tmp_path, {name: f"{ANY}  # {name}" for name in entered} | dict.fromkeys(listed, "x = 1")
    )
    (tmp_path / "hal").mkdir()
    entries, reasons = entries_in(tmp_path, None)
    assert {entry.code.decode().split("# ")[1]: entry.name for entry in entries} == entered
    assert reasons.pop("hal") == "it is an empty folder" and reasons.keys() == listed.keys()
    assert all(listed[file] in why for file, why in reasons.items())


def test_too_few_entries_are_refused_with_the_files_that_were_left_out(tmp_path):
    hand_in(tmp_path, {"ann.py": ANY, "bo.zip": ""})
    with pytest.raises(ValueError, match=r"has 1.\nbo.zip was not entered"):
        class_tournament(tmp_path, "tic_tac_toe")


def test_a_game_for_scores_is_ranked_by_mean_return_in_print_and_on_file(tmp_path, capsys):
    files = {
        "poker.py": Path(secret_games.__file__).read_bytes(),
        "bold/agent.py": "agent = lambda state, rng: 1",
        "shy.py.txt": "agent = lambda state, rng: 0".encode("utf-16"),
        "BROKEN.PY": "def agent(state, rng):\n    return 1 / 0",
        "late.docx": "",
    }
    hand_in(tmp_path, files)
    options = ["--game", f"{tmp_path}/poker.py:Kuhn", "--games", "6", f"--out={tmp_path}/out"]
    assert main(["tournament", str(tmp_path), *options]) == 0
    assert "late.docx was not entered" in capsys.readouterr().out
    rows = rows_of(tmp_path / "out")
    # Bold takes 1 a hand from shy, and a forfeit is worth 2, the most that a hand can be.
    means = [(row["agent"], float(row["mean_return"]), row["stopped"]) for row in rows]
    assert means == [("bold", 1.5, ""), ("shy", 0.5, ""), ("BROKEN", -2, "")]
    for game in rows_of(tmp_path / "out", "games.csv"):
        assert (float(game["return_0"]) > 0) == (game["winner"] == game["player_0"])
    assert rows_of(tmp_path / "out", "not_entered.csv")[0]["file"] == "late.docx"


def test_the_command_offers_every_game():
    assert set(GAMES) == set(STARTS)


def test_a_dask_cluster_gives_the_same_games_as_one_core(tmp_path):
    local = class_tournament(write(tmp_path, a=ANY, b=ANY), "connect_four", 20)
    with on_a_dask_cluster():
        played = class_tournament(write(tmp_path, a=ANY, b=ANY), "connect_four", 20)
    assert played.matches == local.matches
