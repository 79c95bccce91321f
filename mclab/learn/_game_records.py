"""A record of a game and its features, so that a network is never loaded for another.

A file can't hold code. It holds what the code did instead: the moves of some random games, and at
each position, the player, the legal moves and a weighted sum of the features.

A learner keeps such a record too. Running a notebook's cell again makes a new class with the old
name, and only the record can tell whether that is still the same game.
"""

import io
import pickle
from collections.abc import MutableSequence, Sequence
from types import FunctionType
from typing import Any

import numpy as np

from mclab.games._playing import moves_of, require_game, result_of
from mclab.games.state import CHANCE, State, pick, view
from mclab.learn.encoding import Features

GAMES = 12  # in a record
MOST_MOVES = 200  # of each


class KnownGame:
    """The game that a learner was made for, however often its class has been defined since."""

    def __init__(self, start: State, features: Features) -> None:
        self._start = start
        self._features = features
        self.name = type(start).__name__
        # Made now, since old methods call new code as soon as the cell has been run again.
        # A built-in game has no cell, so its record can wait until it is saved.
        built_in = type(start).__module__.startswith("mclab.")
        self._record = None if built_in else record_of(start, features)
        self._accepted = {type(start)}
        self._last_seen = type(start)
        self._kind_of_keys = type(start)

    @property
    def record(self) -> dict[str, Any]:
        return self._record or record_of(self._start, self._features)

    def start(self) -> State:
        """The opening position, as an object of the newest class that has the recorded rules."""
        kind = type(self._start)
        newest = _newest(kind, kind)
        if newest is not self._last_seen:
            try:
                self._start = self._checked_start(newest)
            except ValueError:
                self._checked_start(kind)  # the old class will do, if it uses none of the new code
            self._last_seen = newest
        return self._start

    def require(self, states: Sequence[State]) -> None:
        """Refuse the positions of another game. Those of a subclass or a base class will do."""
        kinds = set(map(type, states))
        for kind in kinds - self._accepted:
            self._require_kind(kind)
            self._accepted.add(kind)

    def _require_kind(self, kind: type) -> None:
        own = type(self._start)
        if issubclass(kind, own) or issubclass(own, kind):
            return
        for base in kind.__mro__:
            if base.__name__ == self.name:  # the game's class, defined again
                self._checked_start(base)
                return
        newest = _newest(own, own)
        if not issubclass(newest, kind):
            raise ValueError(f"This agent plays {self.name}, not {kind.__name__}.")
        self._checked_start(newest)

    def renew_keys(self, rounds: MutableSequence[dict[Any, Any]]) -> None:
        """Give remembered positions the class of the start, so that they equal today's."""
        kind = type(self.start())
        if kind is self._kind_of_keys:
            return
        for i, old_round in enumerate(list(rounds)):
            new_keys = _renewed(list(old_round), kind)
            rounds[i] = dict(zip(new_keys, old_round.values(), strict=True))
        self._kind_of_keys = kind

    def _checked_start(self, kind: type) -> State:
        start = self._start
        try:
            if kind is not type(start):
                start = _renewed(start, kind)
            require_match(self.record, start, self._features)
        except Exception as error:  # the new code may do anything with the old fields
            raise ValueError(
                f"The class {kind.__name__} has changed since this agent was made. "
                f"{str(error).rstrip('.')}. Put the class back as it was, or make a new learner."
            ) from error
        return start


def _newest(old: Any, game: Any) -> Any:
    """The class that now has the name of the class `old`, where the code of `game` was run."""
    for method in vars(game).values():
        if not isinstance(method, FunctionType):
            continue
        names = method.__globals__
        if names.get("__name__") == old.__module__:
            found = names.get(old.__qualname__)
            if isinstance(found, type) and found.__name__ == old.__name__:
                return found
    return old


def _renewed(value: Any, game: type) -> Any:
    """A copy of `value` that is made of `game`, and of the newest classes of its pieces."""
    code: list[Any] = []  # classes and functions are handed across, and not pickled

    class Writer(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if isinstance(part, type) and part.__name__ == game.__name__:
                code.append(game)
            elif isinstance(part, type):
                code.append(_newest(part, game))
            elif isinstance(part, FunctionType):
                code.append(part)
            else:
                return None
            return len(code) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: int) -> Any:
            return code[place]

    stream = io.BytesIO()
    Writer(stream).dump(value)
    stream.seek(0)
    return Reader(stream).load()


def record_of(start: State, features: Features) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    records = []
    for _ in range(GAMES):
        state = start
        states = [start]
        moves: list[int] = []
        while not state.is_over and len(moves) < MOST_MOVES:
            move = pick(moves_of(state), rng)
            state = state.play(move)
            moves.append(move)
            states.append(state)
        rules = [_rules_at(state) for state in states]
        sums = _feature_sums(states, features)
        records.append({"moves": _as_saved(moves), "rules": _as_saved(rules), "features": sums})
    return {"game": type(start).__name__, "records": records}


def require_match(notes: dict[str, Any], start: State, features: Features) -> None:
    """Refuse a game or features that differ from those in a file's `notes`."""
    require_game(start)
    game = notes["game"]
    if game != type(start).__name__:
        raise ValueError(f"It was trained on the game {game}, not {type(start).__name__}.")
    for record in notes["records"]:
        states = _replay(record, start)
        sums = _feature_sums(states, features)
        if not np.allclose(sums, record["features"], rtol=1e-5, atol=1e-5):
            raise ValueError(f"It was trained with other features, or other rules of {game}.")


def _replay(record: dict[str, Any], start: State) -> list[State]:
    """The positions of one recorded game, at each of which the rules must be as recorded."""
    moves = record["moves"]
    state = start
    states = [start]
    for done, expected in enumerate(record["rules"]):
        if _as_saved(_rules_at(state)) != expected:
            raise ValueError(
                f"It was trained on another game of {type(start).__name__}: its start or its rules "
                f"differ, as shows after the moves {moves[:done]}."
            )
        if done < len(moves):
            legal = moves_of(state)
            place = _as_saved(legal).index(moves[done])
            state = state.play(legal[place])
            states.append(state)
    return states


def _as_saved(value: Any) -> Any:
    """A file gives back lists in place of tuples, such as a chance move (cell, tile)."""
    if isinstance(value, list | tuple):
        return [_as_saved(part) for part in value]
    return value


def _rules_at(state: State) -> list[Any]:
    if state.is_over:
        return list(result_of(state))
    return [int(state.player), sorted(moves_of(state))]


def _feature_sums(states: list[State], features: Features) -> list[list[float]]:
    """At each player's turn: the number of features, and a checksum that depends on their order."""
    sums = []
    for state in states:
        if state.is_over or state.player == CHANCE:
            continue
        position = view(state, np.random.default_rng(0))
        x = np.asarray(features(position), np.float32).ravel()
        weights = np.cos(np.arange(x.size))
        sums.append([x.size, float(x @ weights)])
    return sums
