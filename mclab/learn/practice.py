"""Practise, and keep a record of how strong it makes you."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from mclab.arena import match, random_results, solo, usual_opening
from mclab.estimate import Estimate
from mclab.games._playing import only_win_or_lose
from mclab.games.state import State
from mclab.search import Bot, Decision
from mclab.search.decision import Agent
from mclab.search.flat import count_players
from mclab.workshop.arguments import Seed, as_count
from mclab.workshop.progress import notice, progress


class Learner(Protocol):
    """Anything that improves at a game by practice, such as a `SelfPlay` or a `MancalaLearner`."""

    games: int  # practised so far

    @property
    def start(self) -> State:
        """The opening position of its game."""

    def practise(self) -> dict[str, float]:
        """One round of practice. Returns its losses, by name."""

    def think(self, state: Any, simulations: int = 0, rng: Seed = None) -> Decision:
        """Its move, with no search or with `simulations`."""


@dataclass
class History:
    """At each test: the `games` practised, and the network's `scores` against each opponent.

    In a game `for_scores` they are its mean returns. In a game for one, played `alone`, they are
    the mean scores of "the network" and of each rival. `losses` has each loss by its name, and then
    by the number of games practised.
    """

    games: list[int] = field(default_factory=list)
    scores: dict[str, list[Estimate]] = field(default_factory=dict)
    losses: dict[str, dict[int, float]] = field(default_factory=dict)
    interrupted: bool = False
    alone: bool = False
    for_scores: bool = False

    def latest(self, opponent: str) -> float:
        """The score in the last test against `opponent`, or NaN if it was stopped before any."""
        if not self.games:
            return math.nan
        if opponent not in self.scores:
            raise ValueError(
                f"There is no score for {opponent!r}: choose from {list(self.scores)}."
            )
        return self.scores[opponent][-1].value

    def __repr__(self) -> str:
        if self.alone:
            prefix = ""
        elif self.for_scores:
            prefix = "mean return against "
        else:
            prefix = "against "
        lines = []
        for name, scores in self.scores.items():
            first = scores[0]
            last = scores[-1]
            lines.append(f"{prefix}{name}: {first.value:.2f} -> {last}")
        return "\n".join(lines)


def practise(
    learner: Learner,
    rounds: int,
    opponents: Mapping[str, Agent],
    *,
    tests: int = 4,
    games: int = 100,
    rng: Seed = 0,
    watch: Callable[[History], object] = lambda history: None,
) -> History:
    """Let `learner` practise, and test its network, with no search, as it goes.

    - `rounds` is how many times to call `learner.practise()`.
    - `opponents` holds the agents to test it against, by name.
    - `tests` is how many tests to spread over the rounds. One more comes before the first round.
    - `games` is the number of games against each opponent, in each test.
    - `rng` is a seed or a generator for the tests. The practice draws from the learner's own.
    - `watch(history)` is called after each test, for instance to draw it.

    An interrupt ends it early, after one last test, and loses nothing that was learned.
    """
    rounds = as_count(rounds, "rounds")
    tests = as_count(tests, "tests")
    rng = np.random.default_rng(rng)
    evenly_spaced = np.linspace(0, rounds, tests + 1)
    test_after = set(evenly_spaced.round().tolist())

    start = learner.start
    player = Bot(learner.think)
    history = History()
    history.alone = count_players(start) == 1
    opening = usual_opening(start)
    history.for_scores = not only_win_or_lose(random_results(start))
    agents = dict(opponents)
    if history.alone:
        agents["the network"] = player

    def score_of(agent: Agent) -> Estimate:
        if history.alone:
            return solo(start, agent, games, rng)
        played = match(start, player, agent, games, rng, opening=opening)
        if history.for_scores:
            return played.mean_return
        return played.score

    def test() -> None:
        # All the matches come first, so that an interrupt can't leave half a test in the history.
        scores = {name: score_of(agent) for name, agent in agents.items()}
        history.games.append(learner.games)
        for name, score in scores.items():
            history.scores.setdefault(name, []).append(score)
        watch(history)

    def practise_one_round() -> None:
        losses = learner.practise()
        for name, loss in losses.items():
            curve = history.losses.setdefault(name, {})
            curve[learner.games] = loss

    try:
        for round_number in progress(range(rounds + 1), rounds + 1, "round"):
            if round_number > 0:  # round 0 is only the first test
                practise_one_round()
            if round_number in test_after:
                test()
    except KeyboardInterrupt:
        history.interrupted = True
        notice(
            f"Stopped. The learner keeps what it learned from {learner.games:,} games. "
            "To train it further, run this cell again."
        )
        if learner.games not in history.games:
            with suppress(KeyboardInterrupt):
                test()
    return history
