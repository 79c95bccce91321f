"""AlphaZero's loop, for any game: the network guides a search, and the search teaches it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any, Self, TypeAlias

import numpy as np
from joblib import Parallel, delayed

from mclab.games._contract import LONGEST_GAME
from mclab.games._playing import endless, moves_of, require_choice, result_of
from mclab.games.state import CHANCE, Returns, State, has_secrets, pick, roll_dice, view
from mclab.learn import _encoding as encoding
from mclab.learn import _game_records as game_records
from mclab.learn.heads import DenseHeads, Heads, Stakes
from mclab.learn.labels import Label, Review, discount_for, labels, mean, review
from mclab.learn.network import Array, Network
from mclab.learn.sharing import MOST_CELLS, SharedHeads
from mclab.learn.training import Adam, cross_entropy, descend, one_thread, softmax, squared_error
from mclab.learn.weights import Saveable, Saved
from mclab.search import Decision, mcts, mcts_many, puct
from mclab.search.decision import best
from mclab.workshop.arguments import Seed, as_count

Symmetries: TypeAlias = Callable[[Array, Array], Iterable[tuple[Array, Array]]]
"""From a position's features and its policy, the pair for each of its images, itself included."""
Example: TypeAlias = tuple[Array, Array, list[float]]  # features, a policy and the value

NOISE = 0.25  # the share of the root's priors that is random
BREADTH = 7  # the likeliest moves, which a search tries whatever the network thinks of them
ROLLS = 6  # the most ways for the dice to fall that a leaf is judged by
TOGETHER = 64  # games whose leaves share one call of the network
BATCH = 64
SETTLE = 2_500  # after this many games it learns at half the pace, after twice as many a third...
WARMTH = 0.05  # a move that looks this much worse is played e times less often


class SelfPlay(Saveable):
    """Learns the game that begins at `start`, whose moves are numbered 0 to `n_moves` - 1.

    `features(state)` gives numbers that describe a position, as the player to move sees it. If
    their shape is (planes, rows, columns), the network shares its weights all over that board.
    A round of practice is `games` of self-play with `simulations` a move, and then training on the
    last `window` rounds, with `replays` examples for each new position. `c` is PUCT's constant.
    A `network` of your own needs an output for each move, and one more for the value.
    """

    purpose = "self_play"

    def __init__(
        self,
        start: State,
        features: encoding.Features,
        n_moves: int,
        rng: Seed = None,
        *,
        symmetries: Symmetries | None = None,
        network: Network | Heads | None = None,
        games: int = 64,
        simulations: int | None = None,
        window: int | None = None,
        replays: int | None = None,
        c: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.features, self.n_moves = features, as_count(n_moves, "n_moves")
        self.symmetries, self.n_jobs = symmetries, n_jobs
        self.rng, self.games = np.random.default_rng(rng), 0
        sample = encoding.sample_of(start)
        encoding.legal_mask(sample.positions, n_moves)  # to show a mistake early
        typical = encoding.stacked(features, sample.positions, None)
        self.shape, self.stakes = typical.shape[1:], Stakes.of(sample.results)
        self._game, self._secrets = game_records.KnownGame(start, features), has_secrets(start)
        # With dice, secrets or scores, a discount would change which move is best.
        plain = not (sample.dice or self._secrets or self.stakes.scores)
        self.discount = discount_for(sample.length) if plain else 1.0

        if network is None and len(self.shape) == 3 and typical[0, 0].size <= MOST_CELLS:
            network = SharedHeads(typical, n_moves, self.stakes.scores or 1, self.rng)
        elif network is None or isinstance(network, Network):
            network = DenseHeads(typical, n_moves, self.stakes.scores or 1, network, self.rng)
        self.network, network.bounded = network, not self.stakes.scores
        if isinstance(network, DenseHeads):
            # Its steps are cheap. It would spend them on the policy, whose blame is far larger,
            # but every label is made of values, so those must be accurate.
            self.optimiser, self.value_weight = Adam(0.004, decay=0.1), 20
            self.tilt, self.c = 30, 2.0 if c is None else c
            self.settings = {"simulations": 12, "window": 40, "replays": 40}
        else:
            # A gentle tilt lets it spend its few weights on the mistakes that matter.
            self.optimiser, self.value_weight = Adam(0.01, decay=0.05), 4
            self.tilt, self.c = 12, 1.25 if c is None else c
            self.settings = {"simulations": 8, "window": 100, "replays": 10}
        counts = {"games": games, "simulations": simulations, "window": window, "replays": replays}
        self.settings |= {name: as_count(n, name) for name, n in counts.items() if n is not None}
        self._memory: deque[dict[Any, list[Example]]] = deque(maxlen=self.settings["window"])
        self._rounds = 0

    @property
    def start(self) -> State:
        """The opening position: of the new class, if its cell was run again with the same rules."""
        return self._game.start()

    def inputs(self, states: Sequence[Any]) -> Array:
        """The features of each state. A subclass may have a quicker way to get many at once."""
        self._game.require(states)
        return encoding.stacked(self.features, states, self.shape)

    @one_thread
    def practise(self) -> dict[str, float]:
        """One round. Returns the two losses."""
        self._game.renew_keys(self._memory)
        starts = self._starts(self.settings["games"])
        groups = [starts[done : done + TOGETHER] for done in range(0, len(starts), TOGETHER)]
        player = copy(self)
        del player._memory  # which would take longer to send to another process than to play
        jobs = map(delayed(player.play), groups, self.rng.spawn(len(groups)))
        turns = [turn for some in Parallel(self.n_jobs)(jobs) for turn in some]
        self.games += len(starts)
        if not turns:  # the dice have ended every game
            return {}
        self._memory.append(taught := self._examples(turns))
        self._rounds += 1
        if len(self._memory) > 2 + self._rounds / 2:  # the early labels know too little
            self._memory.popleft()
        return self._study(steps=max(len(taught) * self.settings["replays"] // BATCH, 150))

    @one_thread
    def play(self, states: list[State], rng: np.random.Generator) -> list[tuple[State, Label]]:
        """Play on from all of `states`, side by side. Returns each turn's position and label."""
        turns, played = list[State](), dict[State, int]()
        searched: dict[State, Review] = {}  # a position that comes up again is searched only once
        for turn in range(LONGEST_GAME):
            states = [roll_dice(state, rng) for state in states]
            if self.network.bounded:
                encoding.require_bounded([result_of(state) for state in states if state.is_over])
            states = [state for state in states if not state.is_over]
            if not states:
                found = labels(
                    searched, played, self.n_moves, self.discount, self.stakes.unit, self.tilt
                )
                return [(state, found[state]) for state in turns]
            seen = [view(state, rng) for state in states]
            turns += seen
            new = [state for state in dict.fromkeys(seen) if state not in searched]
            searched |= zip(new, self._search(new, rng), strict=True)
            moves = [self._move(state, searched[state], turn, rng) for state in seen]
            played |= zip(seen, moves, strict=True)
            states = [state.play(move) for state, move in zip(states, moves, strict=True)]
        raise endless(self.start, LONGEST_GAME)

    def evaluate(self, states: Sequence[Any], rng: Seed = None) -> list[tuple[Any, Returns]]:
        """For `mcts`: priors, and the returns to expect. Before dice, the mean of some rolls'."""
        rng = np.random.default_rng(rng)
        if not any(state.player == CHANCE for state in states):
            return self._opinions([view(state, rng) for state in states])
        rolls = [_rolls(state, rng) for state in states]
        going_on = [view(state, rng) for some in rolls for state in some if not state.is_over]
        opinions, judged = iter(self._opinions(going_on) if going_on else []), []
        for some in rolls:
            each = [(None, result_of(state)) if state.is_over else next(opinions) for state in some]
            judged.append((each[0][0], mean([returns for _, returns in each])))
        return judged

    def think(self, state: State, simulations: int = 0, rng: Seed = None) -> Decision:
        """The network's first choice, or with `simulations`, that of a search guided by it."""
        if simulations:
            rule = puct(self.c * self.stakes.unit)
            return mcts(state, simulations, rng, rule=rule, evaluate=self.evaluate)
        require_choice(state)
        seen = view(state, np.random.default_rng(rng)) if self._secrets else state
        ((chances, _),) = self._opinions([seen])
        priors = {move: float(chances[move]) for move in state.legal_moves()}
        return Decision(max(priors, key=priors.__getitem__), priors=priors)

    def _opinions(self, states: Sequence[State]) -> list[tuple[Any, Returns]]:
        scores, values = self.network(self.inputs(states))
        priors = softmax(np.where(encoding.legal_mask(states, scores.shape[1]), scores, -1e9))
        returns = map(self.stakes.returns, values.tolist(), [state.player for state in states])
        return list(zip(priors, returns, strict=True))

    def _starts(self, games: int) -> list[State]:
        """Half the games take up a remembered position, so that a rare one gets a fresh label too.

        With secrets none do, since that would change how likely each secret is.
        """
        known = list(self._latest())
        again = games // 2 if known and not self._secrets else 0
        return [pick(known, self.rng) for _ in range(again)] + [self.start] * (games - again)

    def _search(self, states: list[State], rng: np.random.Generator) -> list[Review]:
        budget, rule = self.settings["simulations"], puct(self.c * self.stakes.unit)
        if self._secrets:
            rule = _by_priors
        found = mcts_many(
            states, budget, rng, rule=rule, evaluate=self.evaluate, noise=NOISE, breadth=BREADTH
        )
        return [review(search.tree, self.discount) for search in found]

    def _move(self, state: State, search: Review, turn: int, rng: np.random.Generator) -> int:
        """One of the better moves, or with a chance of 1/2, then 1/3, 1/4 and so on, any at all.

        So even a short game reaches every kind of position, and a long one is not cut short by
        blunders. A very long one may be going round in circles, and only blunders will end it.
        """
        if rng.random() < (1 / (turn + 2) if turn < 200 else 1 / 2):
            return pick(moves_of(state), rng)
        luck = WARMTH * self.stakes.unit
        return best({move: x + luck * rng.gumbel() for move, x in search.values.items()}, rng)

    def _examples(self, turns: list[tuple[State, Label]]) -> dict[Any, list[Example]]:
        """A position counts once, however often it came up. In a game with secrets, though, how
        often is how likely each secret is, so there every turn counts."""
        kept = {object() if self._secrets else state: (state, label) for state, label in turns}
        inputs, examples = self.inputs([state for state, _ in kept.values()]), {}
        for x, (key, (state, (policy, returns))) in zip(inputs, kept.items(), strict=True):
            value = self.stakes.values(returns, state.player)
            examples[key] = [(*pair, value) for pair in encoding.images(x, policy, self.symmetries)]
        return examples

    def _latest(self) -> dict[Any, list[Example]]:
        """A position that came up in several rounds keeps only its newest examples."""
        latest: dict[Any, list[Example]] = {}
        for taught in self._memory:
            latest |= taught
        return latest

    def _study(self, steps: int) -> dict[str, float]:
        examples = [example for some in self._latest().values() for example in some]

        def blame(rows: Array) -> tuple[float, float]:
            x, policies, values = map(np.array, zip(*[examples[row] for row in rows], strict=True))
            scores, guesses = self.network(x)
            scores = np.where(policies > 0, scores, -1e9)  # an illegal move has no chance
            policy_loss, to_scores = cross_entropy(scores, policies)
            value_loss, to_value = squared_error(guesses, values.astype(np.float32))
            self.network.backward(to_scores, self.value_weight * to_value)
            return policy_loss, value_loss

        batches = self.rng.integers(len(examples), size=(steps, BATCH))
        losses = descend(
            self.network, self.optimiser, batches, blame, 1 / (1 + self.games / SETTLE)
        )
        return dict(zip(["policy", "value"], losses.mean(axis=0).tolist(), strict=True))

    def __repr__(self) -> str:
        game = self._game.name
        return f"{type(self).__name__} of {game}, after {self.games:,} games:\n{self.network}"

    @property
    def parts(self) -> dict[str, Network]:
        return self.network.parts

    def notes(self) -> dict[str, Any]:
        return self._game.record | {
            "learner": self.settings | {"c": self.c},
            "games": self.games,
            "n_moves": self.n_moves,
            "stakes": self.stakes,
            "symmetries": self.symmetries is not None,
        }

    @classmethod
    def rebuilt(
        cls,
        saved: Saved,
        start: State,
        features: encoding.Features,
        n_moves: int | None = None,
        rng: Seed = None,
        **options: Any,
    ) -> Self:
        """Code is not saved, so `load` needs the game, the features and any symmetries."""
        networks, notes = saved
        if n_moves not in (None, notes["n_moves"]):
            raise ValueError(f"It was trained with n_moves={notes['n_moves']}, not {n_moves}.")
        game_records.require_match(notes, start, features)
        usual: dict[str, Any] = {"network": networks.get("network")}
        usual |= {"symmetries": _missing} if notes.get("symmetries") else {}
        learner = cls(start, features, notes["n_moves"], rng, **notes["learner"] | usual | options)
        learner.games, learner.stakes = notes["games"], Stakes(*notes.get("stakes", ()))
        learner.network.bounded = not learner.stakes.scores
        return learner


def _missing(x: Array, policy: Array) -> Any:
    raise ValueError(
        "This network was trained with symmetries, which a file can't hold. To train it further, "
        "pass the same `symmetries=` to `load`, or `symmetries=None` to go on without."
    )


def _by_priors(q: float, n: int, parent_visits: int, prior: float) -> float:
    """A selection rule that shares out the visits as the priors do, whatever the results.

    In a short search with secrets, PUCT would drop a move after one unlucky draw, and so teach
    too low a value for every risk.
    """
    return prior / (1 + n)


def _rolls(state: State, rng: np.random.Generator) -> list[State]:
    """Where the dice may lead: everywhere, or to a sample if there are many. With no dice, here."""
    if state.player != CHANCE:
        return [state]
    rng.shuffle(moves := moves_of(state))
    return [roll_dice(state.play(move), rng) for move in moves[:ROLLS]]
