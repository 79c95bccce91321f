"""A record of a game and its features, so that a network is never loaded for another.

A file can't hold code. It holds what the code did instead: the moves of some random games, and at
each position, the player, the legal moves and a weighted sum of the features.

A learner keeps such a record too. Running a notebook's cell again makes a new class with the old
name, and only the record can tell whether that is still the same game.
"""

import io
import pickle
from collections.abc import Iterator, MutableSequence, Sequence
from types import FunctionType
from typing import Any

import numpy as np

from mclab.games._playing import moves_of, require_game, result_of
from mclab.games.state import CHANCE, State, pick, view
from mclab.learn._encoding import Features


class KnownGame:
    """The game that a learner was made for, however often its class has been defined since."""

    def __init__(self, start: State, features: Features) -> None:
        self._start, self._features = start, features
        self.name = type(start).__name__
        # Made now, since old methods call new code as soon as the cell has been run again.
        # A built-in game has no cell, so its record can wait until it is saved.
        built_in = type(start).__module__.startswith("mclab.")
        self._record = None if built_in else record_of(start, features)
        self._accepted = {type(start)}
        self._last_seen = self._kind_of_keys = type(start)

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
        for kind in set(map(type, states)) - self._accepted:
            own, name = type(self._start), self.name
            if not (issubclass(kind, own) or issubclass(own, kind)):
                namesakes = [base for base in kind.__mro__ if base.__name__ == name]
                if not namesakes and not issubclass(_newest(own, own), kind):
                    raise ValueError(f"This agent plays {name}, not {kind.__name__}.")
                self._checked_start(namesakes[0] if namesakes else _newest(own, own))
            self._accepted.add(kind)

    def renew_keys(self, memory: MutableSequence[dict[Any, Any]]) -> None:
        """Give remembered positions the class of the start, so that they equal today's."""
        kind = type(self.start())
        if kind is not self._kind_of_keys:
            for i, old in enumerate(list(memory)):
                memory[i] = dict(zip(_renewed(list(old), kind), old.values(), strict=True))
            self._kind_of_keys = kind

    def _checked_start(self, kind: type) -> State:
        try:
            start: State = self._start if kind is type(self._start) else _renewed(self._start, kind)
            require_match(self.record, start, self._features)
        except Exception as error:  # the new code may do anything with the old fields
            raise ValueError(
                f"The class {kind.__name__} has changed since this agent was made. "
                f"{str(error).rstrip('.')}. Put the class back as it was, or make a new learner."
            ) from error
        return start


def _newest(old: Any, game: Any) -> Any:
    """The class that now has the name of the class `old`, where the code of `game` was run."""
    methods = [x for x in vars(game).values() if isinstance(x, FunctionType)]
    for method in methods:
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
            if isinstance(part, type):
                code.append(game if part.__name__ == game.__name__ else _newest(part, game))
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
    rng, records = np.random.default_rng(0), []
    for _ in range(12):
        states, moves = [start], list[int]()
        while not states[-1].is_over and len(moves) < 200:
            moves.append(pick(moves_of(states[-1]), rng))
            states.append(states[-1].play(moves[-1]))
        rules, sums = list(map(_rules_at, states)), list(_sums(states, features))
        records.append({"moves": _as_saved(moves), "rules": _as_saved(rules), "features": sums})
    return {"game": type(start).__name__, "records": records}


def require_match(notes: dict[str, Any], start: State, features: Features) -> None:
    """Refuse a game or features that differ from those in a file's `notes`."""
    require_game(start)
    if (game := notes["game"]) != type(start).__name__:
        raise ValueError(f"It was trained on the game {game}, not {type(start).__name__}.")
    for record in notes["records"]:
        states, moves = [start], record["moves"]
        for done, expected in enumerate(record["rules"]):
            if _as_saved(_rules_at(states[-1])) != expected:
                raise ValueError(
                    f"It was trained on another game of {game}: its start or its rules "
                    f"differ, as shows after the moves {moves[:done]}."
                )
            if done < len(moves):
                move = next(m for m in moves_of(states[-1]) if _as_saved(m) == moves[done])
                states.append(states[-1].play(move))
        if not np.allclose(list(_sums(states, features)), record["features"], 1e-5, 1e-5):
            raise ValueError(f"It was trained with other features, or other rules of {game}.")


def _as_saved(value: Any) -> Any:
    """A file gives back lists in place of tuples, such as a chance move (cell, tile)."""
    return list(map(_as_saved, value)) if isinstance(value, list | tuple) else value


def _rules_at(state: State) -> list[Any]:
    if state.is_over:
        return list(result_of(state))
    return [int(state.player), sorted(moves_of(state))]


def _sums(states: list[State], features: Features) -> Iterator[list[float]]:
    for state in states:
        if not state.is_over and state.player != CHANCE:
            x = np.ravel(np.asarray(features(view(state, np.random.default_rng(0))), np.float32))
            yield [x.size, float(x @ np.cos(np.arange(x.size)))]
