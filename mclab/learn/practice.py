"""Practise, and keep a record of how strong it makes you."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from mclab.arena import match
from mclab.arguments import Seed, as_count
from mclab.estimate import Estimate
from mclab.learn.gomoku import GomokuLearner
from mclab.learn.mancala import MancalaLearner
from mclab.progress import notice, progress
from mclab.search import Bot
from mclab.search.decision import Agent


@dataclass
class History:
    """At each test: the `games` practised, and the network's `scores` against each opponent."""

    games: list[int] = field(default_factory=list)
    scores: dict[str, list[Estimate]] = field(default_factory=lambda: defaultdict(list))
    losses: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    interrupted: bool = False

    def __repr__(self) -> str:
        ends = [
            f"against {name}: {line[0].value:.2f} -> {line[-1]}"
            for name, line in self.scores.items()
        ]
        return "\n".join(ends)


def practise(
    learner: MancalaLearner | GomokuLearner,
    rounds: int,
    opponents: Mapping[str, Agent],
    *,
    tests: int = 4,
    games: int = 100,
    rng: Seed = 0,
    watch: Callable[[History], object] = lambda history: None,
) -> History:
    """Run `rounds` of practice. Before the first, and `tests` times on the way, play `games`
    against each opponent, and tell `watch`. An interrupt ends it early, and loses nothing."""
    rounds, history, rng = as_count(rounds, "rounds"), History(), np.random.default_rng(rng)
    due = set(np.linspace(0, rounds, as_count(tests, "tests") + 1).round().tolist())
    try:
        for done in progress(range(rounds + 1), rounds + 1, "round"):
            for name, loss in learner.practise().items() if done else ():
                history.losses[name][learner.games] = loss
            if done in due:
                scores = {
                    name: match(
                        learner.start, Bot(learner.think), agent, games, rng, opening=2
                    ).score
                    for name, agent in opponents.items()
                }
                history.games.append(learner.games)
                for name, score in scores.items():
                    history.scores[name].append(score)
                watch(history)
    except KeyboardInterrupt:
        history.interrupted = True
        notice(f"Stopped. The learner keeps what it learned from {learner.games:,} games.")
    return history
