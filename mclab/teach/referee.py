"""An agent that thinks in another process, which is killed if it takes too long."""

import pickle
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

from mclab.games import State
from mclab.games._playing import Forfeit, Unplayable
from mclab.teach.entries import Entry, GameFile, start_of
from mclab.teach.isolation import isolated

GRACE = 0.2  # so that a search which is given all the time may finish its last simulation
LOADING = 30.0  # seconds to run the file itself
COMPILING = 300.0  # seconds of compilation in one move


class Referee:
    """`times` gains the seconds of each move, and `stops` counts the processes lost."""

    def __init__(self, entry: Entry, game: State | GameFile, seconds: float) -> None:
        self.entry, self.game, self.seconds = entry, game, seconds
        self.times: list[float] = []
        self.stops = 0
        self._process: Any = None
        self._holdings = ExitStack()  # what lasts as long as the process
        self._unloadable = ""

    def __call__(self, state: State, rng: Any) -> int:
        if self._unloadable:
            raise Forfeit(self._unloadable)
        if not self._process:
            self._launch()
            try:
                self._ask(None, 0, max(LOADING, self.seconds))
            except Forfeit as error:
                self._unloadable = f"{error}, while loading"
                self.close()
                raise Forfeit(self._unloadable) from None
        place = self._ask(state, int(rng.integers(2**63)), self.seconds)
        return list(state.legal_moves())[int(place)]

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            self._holdings.close()
            with suppress(OSError):
                process.stdin.close()

    def _launch(self) -> None:
        folder, environment = self._holdings.enter_context(isolated())
        self._last_words = self._holdings.enter_context(TemporaryFile())  # noqa: SIM115
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mclab.teach.player"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            cwd=folder,
            env=environment | {"MCLAB_QUIET": "1"},
            start_new_session=True,
        )
        Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()
        self._send((self.entry, self.game))
        if self._next(COMPILING)[0] != "ready":  # none of the student's code has run yet
            raise Unplayable(_name(self.game), f"No process would start for it:\n{self._stop()}")

    def _send(self, message: object) -> None:
        with suppress(OSError):  # if it has died, the reply will say so
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _next(self, seconds: float) -> tuple[str, Any]:
        try:
            return self._replies.get(timeout=max(seconds, 0))
        except Empty:
            return "late", None

    def _ask(self, state: State | None, seed: int, seconds: float) -> Any:
        limit, began = seconds + GRACE, time.monotonic()
        try:
            self._send(pickle.dumps((limit, state, seed)))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise Unplayable(type(state).__name__, f"It can't be pickled: {error}.") from None
        value: Any
        kind, value = "thinking", 0.0
        while kind in ("thinking", "compiling"):  # the extra half second lets it say where it is
            left = began + limit + COMPILING - time.monotonic()
            wait = limit - value + 0.5 if kind == "thinking" else left
            kind, value = self._next(min(wait, left))
        value, spent = value or (None, limit if kind == "late" else 0.0)
        if state is not None and kind != "died":
            self.times.append(spent)
        if kind in ("late", "died") or spent > limit:
            why = "its process died" if kind == "died" else f"it took over {seconds:g} s"
            frames = re.findall(r'File "(.*)", line (\d+)', self._stop())
            raise Forfeit(why + self._where((file, int(line)) for file, line in frames))
        if kind == "error":
            raise Forfeit(value[0] + self._where(value[1]))
        return value

    def _stop(self) -> str:
        """Kill the process, and give what it last wrote."""
        self.stops += 1
        self._process.kill()
        self._process.wait()
        self._last_words.seek(0)
        words = self._last_words.read().decode(errors="replace")
        self.close()
        return words

    def _where(self, frames: Iterable[tuple[str, int]]) -> str:
        """The innermost line of the student's own file."""
        file, lines = f"{self.entry.name}.py", self.entry.code.splitlines()
        for name, number in frames:
            is_own = name in (file, file.encode("ascii", "backslashreplace").decode())
            if is_own and 0 < number <= len(lines):
                return (
                    f" (line {number}: {lines[number - 1].decode('utf-8-sig', 'replace').strip()})"
                )
        return ""


def _name(game: State | GameFile) -> str:
    return type(start_of(game)).__name__


def _listen(pipe: Any, replies: SimpleQueue[tuple[str, Any]]) -> None:
    with pipe, suppress(Exception):
        while True:
            replies.put(pickle.load(pipe))
    replies.put(("died", None))
