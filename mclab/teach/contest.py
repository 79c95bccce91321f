"""A class tournament, from a folder with a .py file for each student."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from mclab.arena import Match, Tournament, usual_opening
from mclab.arena.fixtures import Fixture, tournament_fixtures
from mclab.arena.playing import one_game
from mclab.arena.processes import play_all
from mclab.arena.results import Game
from mclab.arena.scoring import make_tournament
from mclab.games import CamelUp, ConnectFour, Gomoku, Mancala, State, TicTacToe
from mclab.teach.entries import Entry, GameFile, entries_in, start_of
from mclab.teach.referee import Referee
from mclab.teach.tables import write_table
from mclab.teach.withdrawal import Withdrawals
from mclab.workshop.arguments import Seed, as_count

STARTS: dict[str, State] = {
    "tic_tac_toe": TicTacToe(),
    "connect_four": ConnectFour(),
    "mancala": Mancala(),
    "gomoku": Gomoku(8, 5),
    "camel_up": CamelUp(),
}
_GROUP = 4  # group meets group, so that a worker need keep only two groups' processes
_worker = threading.local()


class Thinking(NamedTuple):
    """An agent's time on the clock."""

    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    @property
    def mean(self) -> float:
        return self.seconds / max(self.moves, 1)

    def plus(self, times: list[float]) -> "Thinking":
        longest = max([self.longest, *times])
        return Thinking(self.moves + len(times), self.seconds + sum(times), longest)


@dataclass(frozen=True, repr=False)
class ClassTournament(Tournament):
    """A tournament with each agent's `thinking`, and the reason for each file `not_entered`.

    After Ctrl-C, some games are `unplayed`.
    """

    thinking: dict[str, Thinking] = field(default_factory=dict, compare=False)
    unplayed: int = 0
    not_entered: dict[str, str] = field(default_factory=dict)

    @property
    def stopped(self) -> str:
        """What to tell anyone who reads the ranking, if it was stopped."""
        if not self.unplayed:
            return ""
        return f"Stopped with {self.unplayed:,} games to go, so the ranking is not fair."

    def __repr__(self) -> str:
        lines = [super().__repr__()] if self.matches else []
        for name in self.ranking:
            time = self.thinking[name]
            lines += [f"{name} thought for {time.mean:.3f} s a move, {time.longest:.3f} s at most"]
        lines += _listed(self.not_entered)
        if self.stopped:
            lines += [self.stopped]
        return "\n".join(lines)

    def write(self, folder: Path) -> None:
        """Write standings.csv, with a row for each agent, and games.csv, with one for each game.

        If any files were not entered, not_entered.csv lists them.
        """
        heading = "agent score low high won drawn lost forfeited mean_seconds longest_seconds"
        columns = [*heading.split(), "withdrawn", "stopped"]
        if self.for_scores and not self.alone:
            columns[1:1] = ["mean_return", "mean_return_low", "mean_return_high"]
        waiting = [name for name in self.thinking if name not in self.matches]  # for a first game
        rows = []
        for name in [*self.ranking, *waiting]:
            cells = self._standing(name)
            rows.append([cells.get(column, "") for column in columns])
        write_table(folder / "standings.csv", columns, rows)
        write_table(folder / "games.csv", *self._games())
        if self.not_entered:
            files = list(self.not_entered.items())
            write_table(folder / "not_entered.csv", ["file", "reason"], files)

    def _own_games(self, name: str) -> Match:
        games = [game for match in self.matches[name].values() for game in match.games]
        return Match(tuple(games), self.alone)

    def _standing(self, name: str) -> dict[str, Any]:
        cells: dict[str, Any] = {"agent": name, "stopped": self.stopped}
        if name not in self.matches:
            return cells
        own, time = self._own_games(name), self.thinking[name]
        score, mean = self.score(name), self.mean_return(name)
        cells.update(score=score.value, low=score.low, high=score.high)
        cells.update(mean_return=mean.value, mean_return_low=mean.low, mean_return_high=mean.high)
        if not self.alone:
            cells.update(won=own.wins, drawn=own.draws, lost=own.losses)
        cells.update(mean_seconds=time.mean, longest_seconds=time.longest)
        cells.update(forfeited=len(own.forfeits), withdrawn=self.withdrawn.get(name, ""))
        return cells

    def _games(self) -> tuple[list[str], list[list[Any]]]:
        """The heading and the rows of games.csv."""
        rows: list[list[Any]] = []
        if self.alone:
            for name in self.ranking:
                for number, game in enumerate(self._own_games(name).games, start=1):
                    rows.append([name, number, game.result, game.forfeit])
            return ["agent", "game", "score", "forfeit"], rows
        for a, b in combinations(self.matches, 2):
            for i, game in enumerate(self.matches[a].get(b, Match(())).games):
                nobody = not game.result or {a, b} <= self.withdrawn.keys()
                winner = "" if nobody else a if game.result > 0 else b
                players = [b, a] if game.seat else [a, b]
                returns = {a: game.returns[0], b: self.matches[b][a].games[i].returns[0]}
                amounts = [returns[name] for name in players] if self.for_scores else []
                rows.append([*players, winner, game.forfeit, *amounts])
        heading = ["player_0", "player_1", "winner", "forfeit"]
        return heading + (["return_0", "return_1"] if self.for_scores else []), rows


def _listed(not_entered: Mapping[str, str]) -> list[str]:
    return [f"{file} was not entered: {why}" for file, why in not_entered.items()]


class _Rules(NamedTuple):
    entries: Mapping[str, Entry]
    game: State | GameFile
    seconds: float
    opening: int
    run: str  # a worker may outlive one tournament, and its agents must not


def class_tournament(
    folder: str | Path,
    game: str,
    games: int = 50,
    rng: Seed = 0,
    n_jobs: int | None = None,
    *,
    seconds: float = 60,
    opening: int | None = None,
) -> ClassTournament:
    """Play every pair of entries, with `seconds` for a move. This runs the students' code.

    `folder` has a .py file for each entry. `game` is a key of STARTS, or "file.py:Class". `games`,
    `rng`, `n_jobs` and `opening` are as in `mclab.arena.tournament`, but unless you give an
    `opening`, one is chosen to suit the game. Ctrl-C gives back the games played so far.
    """
    if not 0 < seconds <= 10**6:
        raise ValueError(f"seconds must be above 0 and at most a million, not {seconds!r}.")
    file, _, name = game.rpartition(":")
    if game not in STARTS and not file.endswith(".py"):
        raise ValueError(f"Choose a game from {', '.join(STARTS)} or FILE.py:Class, not {game!r}.")
    start = STARTS[game] if game in STARTS else GameFile.read(Path(file), name)
    if opening is None:
        opening = usual_opening(start_of(start))
    entries, not_entered = entries_in(Path(folder), Path(file) if file else None)
    if len(entries) < 2:
        problem = f"A tournament needs at least two .py files, and {folder} has {len(entries)}."
        raise ValueError("\n".join([problem, *_listed(not_entered)]))
    # In the order of their code, so that renaming a file changes none of its games.
    entries.sort(key=lambda entry: entry.code)
    opening = as_count(opening, "opening", least=0)
    rules = _Rules({entry.name: entry for entry in entries}, start, seconds, opening, uuid4().hex)
    todo = tournament_fixtures(start_of(start), list(rules.entries), games, rng, opening)
    return replace(_hold(todo, rules, n_jobs), not_entered=not_entered)


def _hold(todo: list[Fixture], rules: _Rules, n_jobs: int | None) -> ClassTournament:
    """Play the arena's fixtures, keeping the clock, and withdrawing those who keep hanging."""
    todo = _in_turns(todo, list(rules.entries))
    played = []
    thinking = dict.fromkeys(rules.entries, Thinking())
    withdrawals = Withdrawals(rules.entries)
    still_on: Any = (None if withdrawals.cancels(fixture) else fixture for fixture in todo)
    try:
        with suppress(KeyboardInterrupt):
            results = play_all(partial(_game, rules), still_on, len(todo), n_jobs, batch_size=1)
            for fixture, result in zip(todo, results, strict=True):
                # Decided here, in order, so that it does not matter how far ahead the workers are.
                if withdrawals.cancels(fixture):
                    played.append(Game(fixture.seat, 0, dice_seed=fixture.dice_seed))
                    continue
                game, clocks = result
                played.append(game)
                for name, (times, stops) in clocks.items():
                    thinking[name] = thinking[name].plus(times)
                    withdrawals.record(name, stops)
    finally:
        _keep_referees(0)
    table = make_tournament(start_of(rules.game), todo[: len(played)], played, withdrawals.reasons)
    unplayed = len(todo) - len(played)
    return ClassTournament(table.matches, table.withdrawn, table.for_scores, thinking, unplayed)


def _in_turns(todo: list[Fixture], names: list[str]) -> list[Fixture]:
    """Group meets group, and there the pairs take turns, so that ten games in a row are a mix."""
    group = {name: i // _GROUP for i, name in enumerate(names)}
    done, places = defaultdict[tuple[str, ...], int](int), []
    for fixture in todo:
        places.append(([group[name] for name in fixture.names], done[fixture.names] // 2))
        done[fixture.names] += 1
    return [todo[i] for i in sorted(range(len(todo)), key=places.__getitem__)]


def _game(rules: _Rules, fixture: Fixture | None) -> Any:
    """In a worker: the game, and for each agent its times and whether it had to be stopped."""
    if fixture is None:
        return None
    kept, referees = vars(_worker).setdefault("referees", {}), {}
    for name in fixture.names:
        key, entry = (rules.run, name), rules.entries[name]
        referee = kept.pop(key, None) or Referee(entry, rules.game, rules.seconds)
        referee.times, referee.stops = [], 0
        referees[name] = kept[key] = referee
    _keep_referees(2 * _GROUP)
    game = one_game(start_of(rules.game), referees, fixture, rules.opening, forfeits=True)
    return game, {name: (referee.times, referee.stops) for name, referee in referees.items()}


def _keep_referees(most: int) -> None:
    """End all this worker's processes but those that played last."""
    kept = vars(_worker).get("referees", {})
    while len(kept) > most:
        kept.pop(next(iter(kept))).close()
