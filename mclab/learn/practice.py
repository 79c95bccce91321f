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
    the mean scores of "the network" and of each rival.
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
        label = "" if self.alone else "mean return against " if self.for_scores else "against "
        ends = [
            f"{label}{name}: {line[0].value:.2f} -> {line[-1]}"
            for name, line in self.scores.items()
        ]
        return "\n".join(ends)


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
    """Run `rounds` of practice. Before the first, and `tests` times on the way, play `games`
    against each opponent, and tell `watch`.

    An interrupt ends it early, after one last test, and loses nothing that was learned.
    """
    rounds, history, rng = as_count(rounds, "rounds"), History(), np.random.default_rng(rng)
    due = set(np.linspace(0, rounds, as_count(tests, "tests") + 1).round().tolist())
    start, player = learner.start, Bot(learner.think)
    history.alone, opening = count_players(start) == 1, usual_opening(start)
    history.for_scores = not only_win_or_lose(random_results(start))

    def score_of(agent: Agent) -> Estimate:
        if history.alone:
            return solo(start, agent, games, rng)
        played = match(start, player, agent, games, rng, opening=opening)
        return played.mean_return if history.for_scores else played.score

    def test() -> None:
        agents: Any = {**opponents, "the network": player} if history.alone else opponents
        scores = {name: score_of(agent) for name, agent in agents.items()}
        history.games.append(learner.games)
        for name, score in scores.items():
            history.scores.setdefault(name, []).append(score)
        watch(history)

    try:
        for done in progress(range(rounds + 1), rounds + 1, "round"):
            for name, loss in learner.practise().items() if done else ():
                history.losses.setdefault(name, {})[learner.games] = loss
            if done in due:
                test()
    except KeyboardInterrupt:
        history.interrupted = True
        notice(
            f"Stopped. The learner keeps what it learned from {learner.games:,} games. "
            "To train it further, run this cell again."
        )
        if history.games[-1:] != [learner.games]:
            with suppress(KeyboardInterrupt):
                test()
    return history
