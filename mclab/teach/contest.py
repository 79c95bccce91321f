"""A class tournament, from a folder with a .py file for each student."""

import threading
from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from mclab.arena import Fixture, draw_up, one_game, play_all, standings
from mclab.games import CamelUp, ConnectFour, Gomoku, Mancala, State, TicTacToe
from mclab.search.flat import count_players
from mclab.standings import Game, Match, Tournament
from mclab.teach.entries import Entry, GameFile, start_of
from mclab.teach.referee import Referee
from mclab.teach.tables import write_table
from mclab.workshop.arguments import Seed, as_count

STARTS: dict[str, State] = {
    "tic_tac_toe": TicTacToe(),
    "connect_four": ConnectFour(),
    "mancala": Mancala(),
    "gomoku": Gomoku(8, 5),
    "camel_up": CamelUp(),
}
_STOPS, _OF_LAST = 5, 10  # each stop costs seconds, so an agent that keeps hanging is withdrawn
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
    """A tournament with each agent's `thinking`. After Ctrl-C, some games are `unplayed`."""

    thinking: dict[str, Thinking] = field(compare=False)
    unplayed: int = 0

    def __repr__(self) -> str:
        lines = [super().__repr__()] if self.matches else []
        for name in self.ranking:
            time = self.thinking[name]
            lines += [f"{name} thought for {time.mean:.3f} s a move, {time.longest:.3f} s at most"]
        if self.unplayed:
            lines += [f"Stopped with {self.unplayed:,} games to go, so the ranking is not fair."]
        return "\n".join(lines)

    def write(self, folder: Path) -> None:
        """Write standings.csv, with a row for each agent, and games.csv, with one for each game."""
        rows, games, alone = [], list[list[Any]](), self.alone
        for name, score in self.ranking.items():
            own = Match(
                tuple(g for match in self.matches[name].values() for g in match.games), alone
            )
            counts = ["", "", ""] if alone else [own.wins, own.draws, own.losses]
            time = self.thinking[name]
            rest = [len(own.forfeits), time.mean, time.longest, self.withdrawn.get(name, "")]
            rows += [[name, score.value, score.low, score.high, *counts, *rest]]
            if alone:
                games += [[name, i + 1, g.result, g.forfeit] for i, g in enumerate(own.games)]
        for a, b in combinations(self.matches, 2):
            for seat, result, why, *_ in self.matches[a].get(b, Match(())).games:
                nobody = not result or {a, b} <= self.withdrawn.keys()
                games += [
                    [*((b, a) if seat else (a, b)), "" if nobody else [b, a][result > 0], why]
                ]
        heading = "agent score low high won drawn lost forfeited mean_seconds longest_seconds"
        write_table(folder / "standings.csv", [*heading.split(), "withdrawn"], rows)
        heading = "agent game score forfeit" if alone else "player_0 player_1 winner forfeit"
        write_table(folder / "games.csv", heading.split(), games)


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

    `game` is a key of STARTS, or "file.py:Class". Ctrl-C gives back the games played so far.
    """
    if not 0 < seconds <= 10**6:
        raise ValueError(f"seconds must be above 0 and at most a million, not {seconds!r}.")
    file, _, name = game.rpartition(":")
    if game not in STARTS and not file.endswith(".py"):
        raise ValueError(f"Choose a game from {', '.join(STARTS)} or FILE.py:Class, not {game!r}.")
    start = STARTS[game] if game in STARTS else GameFile.read(Path(file), name)
    if opening is None:  # Camel Up's dice make the games differ, and a game for one is all yours
        opening = 0 if game == "camel_up" or count_players(start_of(start)) == 1 else 2
    files = [
        path
        for path in sorted(Path(folder).glob("*.py"))
        if not path.name.startswith(".") and path.resolve() != Path(file).resolve()
    ]
    if len(files) < 2:
        raise ValueError(
            f"A tournament needs at least two .py files, and {folder} has {len(files)}."
        )
    # In the order of their code, so that renaming a file changes none of its games.
    entries = sorted((Entry(p.stem, p.read_bytes()) for p in files), key=lambda entry: entry.code)
    opening = as_count(opening, "opening", least=0)
    rules = _Rules({entry.name: entry for entry in entries}, start, seconds, opening, uuid4().hex)
    return _hold(draw_up(start_of(start), list(rules.entries), games, rng, opening), rules, n_jobs)


def _hold(todo: list[Fixture], rules: _Rules, n_jobs: int | None) -> ClassTournament:
    """Play the arena's fixtures, keeping the clock, and withdrawing those who keep hanging."""
    todo, played = _in_turns(todo, list(rules.entries)), []
    thinking = dict.fromkeys(rules.entries, Thinking())
    stops = {name: deque[int](maxlen=_OF_LAST) for name in rules.entries}
    withdrawn: dict[str, str] = {}
    still_on: Any = (None if withdrawn.keys() & f.names else f for f in todo)
    try:
        with suppress(KeyboardInterrupt):
            results = play_all(partial(_game, rules), still_on, len(todo), n_jobs, batch_size=1)
            for fixture, result in zip(todo, results, strict=True):
                # Decided here, in order, so that it does not matter how far ahead the workers are.
                if withdrawn.keys() & fixture.names:
                    result = Game(fixture.seat, 0, luck=fixture.luck), {}
                played.append((fixture, result[0]))
                for name, (times, stopped) in result[1].items():
                    thinking[name] = thinking[name].plus(times)
                    stops[name].append(stopped)
                    if sum(stops[name]) >= _STOPS:
                        withdrawn[name] = f"it was stopped in {_STOPS} of {_OF_LAST} games in a row"
    finally:
        _keep_referees(0)
    table = standings(start_of(rules.game), played, withdrawn)
    return ClassTournament(table.matches, table.withdrawn, thinking, len(todo) - len(played))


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
