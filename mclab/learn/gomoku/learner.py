"""Self-play: the search's visits train the policy, and the games' results train the value."""

import gc
from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed

from mclab.arguments import Seed, as_count
from mclab.games import Gomoku
from mclab.games.state import Returns, pick, require_choice
from mclab.learn import weights
from mclab.learn.gomoku.features import features
from mclab.learn.gomoku.heads import TwoHeads
from mclab.learn.network import Array
from mclab.learn.training import Adam, cross_entropy, one_thread, softmax, squared_error
from mclab.search import Decision, mcts, mcts_many, puct
from mclab.search.tree import Evaluator

NOISE = 0.25  # the share of the root's priors that is random, in self-play
# Noise buys a visit each for many bad moves. A network that has to predict those can never be sure
# of anything, not even of blocking a four, so its labels are the visits raised to this power.
SHARPNESS = 3
SOFTNESS = 2  # a search needs doubt, though, so its priors come from the scores divided by this
TOGETHER = 32  # games whose leaves share one call of the network


def evaluate(
    network: TwoHeads, states: Sequence[Gomoku], rng: Seed = None
) -> list[tuple[Array, Returns]]:
    """For `mcts`: the priors and the returns that the network expects."""
    scores, values = network(features(states))
    returns = [
        (-v, v) if s.player else (v, -v) for s, v in zip(states, values[:, 0].tolist(), strict=True)
    ]
    return list(zip(softmax(scores / SOFTNESS), returns, strict=True))


@one_thread
def self_play(
    network: TwoHeads, start: Gomoku, games: int, simulations: int, rng: Seed = None
) -> tuple[Array, Array, Array]:
    """For each position of some games: features, sharpened visits, and the mover's return."""
    rng, judge = np.random.default_rng(rng), partial(evaluate, network)
    # A random first stone for each side makes games that are less even, and less often drawn.
    states = [start] * games
    for _ in range(2):
        states = [state.play(pick(state.legal_moves(), rng)) for state in states]
    seen, policies, numbers = [], [], []
    while going := [game for game in range(games) if not states[game].is_over]:
        roots = [states[game] for game in going]
        for game, policy in zip(going, _search(roots, simulations, judge, rng), strict=True):
            seen.append(states[game])
            policies.append(policy**SHARPNESS / np.sum(policy**SHARPNESS))
            numbers.append(game)
            # Always at temperature 1: careful players draw, and draws teach the value nothing.
            states[game] = states[game].play(rng.choice(len(policy), p=policy))
    results = [[states[game].returns()[s.player]] for game, s in zip(numbers, seen, strict=True)]
    return features(seen), np.array(policies, np.float32), np.array(results, np.float32)


def _search(roots: Sequence[Gomoku], simulations: int, judge: Evaluator, rng: Seed) -> Array:
    """Each cell's share of the visits, for each root."""
    # Python's garbage collector would spend a fifth of the time looking through the growing trees.
    # So it rests, and we unlink the nodes ourselves, which frees them at once.
    collecting = gc.isenabled()
    gc.disable()
    try:
        searches = mcts_many(roots, simulations, rng, rule=puct(), evaluate=judge, noise=NOISE)
        nodes = [search.tree for search in searches if search.tree]
        for node in nodes:
            node.parent = None
            nodes += node.children.values()
        policies = np.zeros((len(roots), roots[0].size ** 2))
        for policy, search in zip(policies, searches, strict=True):
            policy[list(search.visits)] = list(search.policy.values())
        del searches, nodes
    finally:
        if collecting:
            gc.enable()
    return policies


class GomokuLearner:
    """A round of practice is `games` of self-play, then training on the last `window` rounds."""

    def __init__(
        self,
        start: Gomoku,
        rng: Seed = None,
        *,
        games: int = 32,
        simulations: int = 64,
        window: int = 8,
        width: int = 32,
        n_jobs: int | None = None,
    ) -> None:
        as_count(start.k, "k", least=3)
        self.start, self.rng, self.n_jobs = start, np.random.default_rng(rng), n_jobs
        self.settings = {
            "games": as_count(games, "games"),
            "simulations": as_count(simulations, "simulations"),
            "window": as_count(window, "window"),
            "width": as_count(width, "width"),
        }
        self.network = TwoHeads(start.k, width, self.rng)
        self.optimiser, self.games = Adam(0.003), 0
        self._memory: deque[list[Array]] = deque(maxlen=self.settings["window"])

    @one_thread
    def practise(self) -> dict[str, float]:
        """One round. Returns the two losses."""
        games, simulations = self.settings["games"], self.settings["simulations"]
        sizes = [min(TOGETHER, games - done) for done in range(0, games, TOGETHER)]
        played = Parallel(self.n_jobs)(
            delayed(self_play)(self.network, self.start, size, simulations, rng)
            for size, rng in zip(sizes, self.rng.spawn(len(sizes)), strict=True)
        )
        self._memory.append([np.concatenate(part) for part in zip(*played, strict=True)])
        self.games += games

        x, policies, results = map(np.concatenate, zip(*self._memory, strict=True))
        steps, losses = max(len(self._memory[-1][0]) // 16, 60), []
        for rows in self.rng.integers(len(x), size=(steps, 64)):
            scores, values = self.network(x[rows])
            policy_loss, to_scores = cross_entropy(scores, policies[rows])
            value_loss, to_value = squared_error(values, results[rows])
            self.network.backward(to_scores, to_value)
            self.optimiser.step(self.network)
            losses.append((policy_loss, value_loss))
        return dict(zip(["policy", "value"], np.mean(losses, axis=0).tolist(), strict=True))

    def evaluate(self, states: Sequence[Gomoku], rng: Seed = None) -> list[tuple[Array, Returns]]:
        return evaluate(self.network, states)

    def think(self, state: Gomoku, simulations: int = 0, rng: Seed = None) -> Decision:
        """The network's first choice, or with `simulations`, that of PUCT guided by it."""
        if not isinstance(state, Gomoku) or state.k != self.start.k:
            raise ValueError(f"This agent plays only Gomoku with k={self.start.k}, of any size.")
        require_choice(state)
        if simulations:
            return mcts(state, simulations, rng, rule=puct(), evaluate=self.evaluate)
        ((priors, _),) = self.evaluate([state])
        return Decision(
            int(priors.argmax()), priors={m: float(priors[m]) for m in state.legal_moves()}
        )

    def save(self, path: str | Path, **notes: Any) -> None:
        recipe = {"size": self.start.size, "k": self.start.k, "learner": self.settings}
        weights.save(path, "gomoku", self.network.parts, recipe | {"games": self.games} | notes)

    @classmethod
    def load(cls, path: str | Path, rng: Seed = None) -> Self:
        with weights.opened(path, "gomoku") as (networks, notes):
            learner = cls(Gomoku(notes["size"], notes["k"]), rng, **notes["learner"])
            parts = learner.network.parts
            parts |= {name: weights.like(part, networks[name]) for name, part in parts.items()}
            learner.games = notes["games"]
        return learner
