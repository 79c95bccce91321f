"""The replay buffer: the examples from recent rounds of self-play (Lin, 1992)."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from mclab.games.state import State
from mclab.learn.labels import Label
from mclab.learn.network import Array


class Turn(NamedTuple):
    """A position that came up in self-play, and what the search taught about it."""

    position: State
    label: Label


class Example(NamedTuple):
    """An input for the network, and the target for each of its heads."""

    features: Array
    policy: Array
    value: list[float]


Round: TypeAlias = dict[Any, list[Example]]
"""For each position of a round, an example for each of its images under the symmetries."""


class ReplayBuffer:
    """Keeps the later half of the rounds so far, and at most `window` of them.

    A position counts once, however often it came up, and keeps only its newest examples. In a game
    with secrets, though, how often a position comes up is how likely its secret is. So there we
    `keep_repeats`, and every turn counts.
    """

    def __init__(self, window: int, keep_repeats: bool) -> None:
        self.rounds: deque[Round] = deque(maxlen=window)
        self.keep_repeats = keep_repeats
        self._rounds_added = 0

    def turns_to_keep(self, turns: Sequence[Turn]) -> dict[Any, Turn]:
        """Those of the next round's `turns` that count, each under the key to store it by."""
        kept: dict[Any, Turn] = {}
        for number, turn in enumerate(turns):
            if self.keep_repeats:
                unique_key = (self._rounds_added, number)
                kept[unique_key] = turn
            else:
                kept[turn.position] = turn
        return kept

    def add(self, new_round: Round) -> None:
        self.rounds.append(new_round)
        self._rounds_added += 1
        # The early labels came from a network that knew too little.
        if len(self.rounds) > 2 + self._rounds_added / 2:
            self.rounds.popleft()

    def positions(self) -> list[State]:
        """Each remembered position, once. A buffer that keeps repeats does not store them."""
        if self.keep_repeats:
            return []
        return list(self._merged())

    def examples(self) -> list[Example]:
        """Everything that there is to train on."""
        examples = []
        for images in self._merged().values():
            examples += images
        return examples

    def _merged(self) -> Round:
        merged: Round = {}
        for one_round in self.rounds:  # from the oldest, so that newer examples replace older ones
            merged.update(one_round)
        return merged
