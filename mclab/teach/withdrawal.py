"""When a class tournament withdraws an agent, since each stop of one that hangs costs seconds."""

from collections import deque
from collections.abc import Iterable

from mclab.arena.fixtures import Fixture

MOST_STOPS = 5
RECENT_GAMES = 10


class Withdrawals:
    """Withdraws an agent that had to be stopped in `MOST_STOPS` of its `RECENT_GAMES`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.reasons: dict[str, str] = {}  # for each agent that is withdrawn
        self._recent_stops = {name: deque[int](maxlen=RECENT_GAMES) for name in names}

    def record(self, name: str, stops: int) -> None:
        """Count a game, in which the agent had to be stopped so many times."""
        recent = self._recent_stops[name]
        recent.append(stops)
        if sum(recent) >= MOST_STOPS:
            self.reasons[name] = f"it was stopped in {MOST_STOPS} of {RECENT_GAMES} games in a row"

    def cancels(self, fixture: Fixture) -> bool:
        """Whether one of the fixture's agents is withdrawn, so that it need not be played."""
        return any(name in self.reasons for name in fixture.names)
