"""The program that runs one entry, in a process of its own. referee.py is its other end.

Pickles come in on stdin: the entry and the game, then a position for each move. (kind, value)
pairs go out on stdout. Just before it is stopped, it writes where it had got to on stderr.
"""

import faulthandler
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import Any, NoReturn

import numpy as np

from mclab.games._twins import accelerator, twin_of, twin_of_race
from mclab.games.state import require_legal
from mclab.teach.entries import Entry, agent_of, start_of

_exit = os._exit


class _Player:
    def __init__(self) -> None:
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.last_words = os.dup(2)
        self.inbox: SimpleQueue[bytes] = SimpleQueue()
        self.limit = self.spent = self.since = 0.0
        self.compiling, self.timing = 0, False

    def serve(self) -> None:
        entry, game = pickle.load(self.requests)
        Thread(target=self.listen, daemon=True).start()
        self.start = start_of(game)
        if b"mclab" in entry.code or b"numba" in entry.code or "numba" in sys.modules:
            self.prepare_compiler()
        for stream in (0, 1, 2):  # what an entry reads or prints must not reach the pipes
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        faulthandler.enable(self.last_words)
        vars(os)["_exit"] = self.exit
        self.send("ready", None)
        while True:
            self.limit, state, seed = pickle.loads(self.inbox.get())
            self.send(*self.timed(partial(_answer, entry, state, seed)))

    def listen(self) -> None:
        try:
            while True:
                self.inbox.put(pickle.load(self.requests))
        finally:  # the referee has gone, so don't think on for ever
            _exit(0)

    def send(self, kind: str, value: Any) -> None:
        pickle.dump((kind, value), self.replies)
        self.replies.flush()

    def exit(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self.last_words)
        _exit(status)

    def timed(self, think: Callable[[], Any]) -> tuple[str, Any]:
        self.spent, self.timing = 0.0, True
        self.start_clock()
        try:
            kind, value = "answer", think()
        except BaseException as error:
            lines = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
            kind, value = "error", (f"{type(error).__name__}: {error}", lines[::-1])
        self.stop_clock()
        self.timing = False
        return kind, (value, self.spent)

    def start_clock(self) -> None:
        left = max(self.limit - self.spent, 0.001)
        faulthandler.dump_traceback_later(left, file=self.last_words)
        self.since = time.perf_counter()

    def stop_clock(self) -> None:
        self.spent += time.perf_counter() - self.since
        faulthandler.cancel_dump_traceback_later()

    def prepare_compiler(self) -> None:
        """Load the accelerator now, and stop the clock whenever Numba compiles."""
        twin_of(self.start)
        twin_of_race(self.start)
        nest_in, nest_out = partial(self.nest, 1), partial(self.nest, -1)
        accelerator("compiled").watch_compiler("compiler_lock", nest_in, nest_out)

    def nest(self, step: int) -> None:
        if not self.timing or current_thread() is not main_thread():
            return
        if not self.compiling:
            self.stop_clock()
            self.send("compiling", None)
        self.compiling += step
        if not self.compiling:
            self.send("thinking", self.spent)
            self.start_clock()


def _answer(entry: Entry, state: Any, seed: int) -> int | None:
    """The move's place in the list. With no state, only load the agent."""
    agent = agent_of(entry)
    if state is None:
        return None
    moves = list(state.legal_moves())
    require_legal(state, move := agent(state, np.random.default_rng(seed)))
    return moves.index(move)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the referee
    _Player().serve()
