"""AlphaZero's loop, for any game: the network guides a search, and the search teaches it.

One round of `SelfPlay.practise` has three steps:

1. Play some games against itself. Each move is chosen after a short tree search, in which the
   network gives the priors of the moves and the values of the leaves.
2. Label each position with what its search found: a better policy and a better value than the
   network's own (labels.py). Put those examples in a replay buffer (replay.py).
3. Train the network on random batches from the buffer. The next round's searches are then better.

The method is from Silver and others (2018). Read `practise` first, and then the methods in order.
"""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.random import Generator

from mclab.games._contract import LONGEST_GAME
from mclab.games._playing import endless, moves_of, require_choice
from mclab.games.state import CHANCE, State, has_secrets, pick, roll_dice, view
from mclab.learn import _guards as guard
from mclab.learn._game_records import KnownGame, require_match
from mclab.learn._threads import one_thread
from mclab.learn.dice import Prediction, mean_over_rolls
from mclab.learn.encoding import Features, Symmetries, images, legal_mask, stack_features
from mclab.learn.heads import DenseHeads, Heads
from mclab.learn.labels import SearchResult, discount_for, make_labels, summarise
from mclab.learn.network import Array, Network
from mclab.learn.replay import Example, ReplayBuffer, Round, Turn
from mclab.learn.sharing import SharedHeads, suits_sharing
from mclab.learn.survey import survey_of
from mclab.learn.training import Adam, cross_entropy, gradient_descent, softmax, squared_error
from mclab.learn.tuning import DENSE, SHARED, Tuning
from mclab.learn.value_scale import ValueScale
from mclab.learn.weights import Saveable, loading
from mclab.search import Decision, mcts, mcts_many, puct
from mclab.search.decision import best
from mclab.workshop.arguments import Seed, as_count

# These hold for every network. The settings that depend on the network are in tuning.py.
GROUP_SIZE = 64  # games that are played side by side, and share each call of the network
NOISE = 0.25  # the share of the root's priors that is replaced by Dirichlet noise
BREADTH = 7  # a search tries this many of the likeliest moves once, before PUCT has a say
TEMPERATURE = 0.05  # a move whose value is this much lower is played e times less often
LONG_GAME = 200  # a game with this many turns may be going round in circles
BATCH_SIZE = 64
FEWEST_STEPS = 150  # of gradient descent, in a round
HALF_RATE_GAMES = 2_500  # the learning rate is a half after this many, a third after twice as many
ILLEGAL = -1e9  # a score that softmax turns into a probability of 0


class SelfPlay(Saveable):
    """Learns a game by playing it against itself.

    - `start` is the opening position.
    - `features(state)` gives numbers that describe a position, as the player to move sees it. If
      their shape is (planes, rows, columns), the network is convolutional: it shares its weights
      all over that board. Otherwise, or if the board has over 400 cells, it is dense.
    - `n_moves` says that the moves are numbered 0 to `n_moves` - 1.
    - `rng` is a seed or a generator, for the first weights and for all the practice.
    - `symmetries(features, policy)` gives such a pair for each turned or mirrored image of a
      position, itself included. The network is trained on them all.
    - `network` is a `Network` of your own, with an output for each move and one more for the
      value. Two players with scores need two values.
    - `games` is the number of games in a round.
    - `simulations` is the size of the search for each move of those games.
    - `window` is the most rounds that the replay buffer keeps.
    - `replays` is how many examples a round trains on, for each position that it played.
    - `c` is PUCT's exploration constant.
    - `n_jobs` is the number of processes that play. Each takes 64 games at a time.

    The defaults of `simulations`, `window`, `replays` and `c` depend on the kind of network, and
    are in `mclab/learn/tuning.py`. So is that of the attribute `tilt`, the inverse temperature of
    the policy target. The attribute `games` counts all the games so far.
    """

    purpose = "self_play"

    def __init__(
        self,
        start: State,
        features: Features,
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
        self.features = features
        self.n_moves = as_count(n_moves, "n_moves")
        self.rng = np.random.default_rng(rng)
        self.symmetries = symmetries
        self.n_jobs = n_jobs
        self.games = 0

        # Some random games show what kind of game this is.
        survey = survey_of(start)
        legal_mask(survey.positions, self.n_moves)  # only to find a wrong n_moves early
        typical_features = stack_features(features, survey.positions)
        self._feature_shape = typical_features.shape[1:]
        self._game = KnownGame(start, features)  # a guard, which refuses another game's positions
        self._has_secrets = has_secrets(start)
        self.scale = ValueScale.of(survey.results)  # its unit is 1, unless the game is for scores
        if survey.has_dice or self._has_secrets or self.scale.for_scores:
            self.discount = 1.0  # none, since here a discount would change which move is best
        else:
            self.discount = discount_for(survey.mean_length)  # so that a quick win counts for more

        self.network = self._with_two_heads(network, typical_features)
        self.network.bounded = not self.scale.for_scores

        tuning = self._tuning()
        self.optimiser = Adam(tuning.learning_rate, tuning.weight_decay)
        self.value_weight = tuning.value_weight
        self.tilt = tuning.tilt
        self.c = tuning.c if c is None else c
        given = {"games": games, "simulations": simulations, "window": window, "replays": replays}
        defaults = {
            "simulations": tuning.simulations,
            "window": tuning.window,
            "replays": tuning.replays,
        }
        self.settings = guard.as_counts(given, defaults)
        self.buffer = ReplayBuffer(self.settings["window"], keep_repeats=self._has_secrets)

    def _with_two_heads(self, network: Network | Heads | None, typical_features: Array) -> Heads:
        """The network to train, which gives a score for each move and the position's value."""
        if isinstance(network, Heads):
            return network
        n_values = self.scale.n_values
        if network is None and suits_sharing(self._feature_shape):
            return SharedHeads(typical_features, self.n_moves, n_values, self.rng)
        return DenseHeads(typical_features, self.n_moves, n_values, network, self.rng)

    def _tuning(self) -> Tuning:
        """The settings that suit this kind of network."""
        if isinstance(self.network, DenseHeads):
            return DENSE
        return SHARED

    @property
    def start(self) -> State:
        """The opening position.

        Running a notebook cell again makes a new class for the game. If its rules are the same,
        the position is of that new class.
        """
        return self._game.start()

    @one_thread
    def practise(self) -> dict[str, float]:
        """One round: play, remember and train. Returns the mean loss of each head."""
        self._game.renew_keys(self.buffer.rounds)  # in case the notebook has a new class: see start
        starts = self._starting_positions()
        turns = self._play_in_groups(starts)
        self.games += len(starts)
        if not turns:  # the dice ended every game before anyone had a move
            return {}

        new_round = self._examples_from(turns)
        self.buffer.add(new_round)

        n_examples = len(new_round) * self.settings["replays"]
        steps = max(n_examples // BATCH_SIZE, FEWEST_STEPS)
        return self._train(steps)

    # Step 1: play.

    def _starting_positions(self) -> list[State]:
        """Half the games take up a remembered position, so that a rare one gets a fresh label too.

        With secrets none do, since that would change how likely each secret is.
        """
        n_games = self.settings["games"]
        remembered = self.buffer.positions()
        starts = []
        if remembered and not self._has_secrets:
            for _ in range(n_games // 2):
                starts.append(pick(remembered, self.rng))
        n_from_opening = n_games - len(starts)
        return starts + [self.start] * n_from_opening

    def _play_in_groups(self, starts: list[State]) -> list[Turn]:
        """Each group has a random stream of its own, so `n_jobs` does not change the games."""
        player = copy(self)
        del player.buffer  # which would take longer to send to another process than to play
        jobs = []
        for first in range(0, len(starts), GROUP_SIZE):
            group = starts[first : first + GROUP_SIZE]
            group_rng = self.rng.spawn(1)[0]
            jobs.append(delayed(player.play)(group, group_rng))

        turns = []
        for turns_of_group in Parallel(self.n_jobs)(jobs):
            turns += turns_of_group
        return turns

    @one_thread
    def play(self, states: list[State], rng: Generator) -> list[Turn]:
        """Play on from all of `states`, side by side. Returns each turn's position and label."""
        positions: list[State] = []  # one for every turn of every game
        searches: dict[State, SearchResult] = {}
        moves_played: dict[State, int] = {}  # the latest, if a position came up more than once

        for turn_number in range(LONGEST_GAME):
            states = [roll_dice(state, rng) for state in states]
            if not self.scale.for_scores:
                guard.require_no_scores(states)
            states = [state for state in states if not state.is_over]
            if not states:
                return self._labelled(positions, searches, moves_played)

            # A player gets a view of the state, in which any secrets have been drawn afresh.
            views = [view(state, rng) for state in states]
            positions += views
            self._search_new_positions(views, searches, rng)

            next_states = []
            for state, position in zip(states, views, strict=True):
                move = self._choose_move(position, searches[position], turn_number, rng)
                moves_played[position] = move
                next_states.append(state.play(move))
            states = next_states
        raise endless(self.start, LONGEST_GAME)

    def _search_new_positions(
        self, positions: list[State], searches: dict[State, SearchResult], rng: Generator
    ) -> None:
        """Search each of `positions` that is not yet in `searches`, and add its result there."""
        distinct = dict.fromkeys(positions)  # like a set, but it keeps the order
        new_positions = [position for position in distinct if position not in searches]
        rule = puct(self.c * self.scale.unit)  # PUCT leaves values unscaled, so we scale c
        if self._has_secrets:
            rule = follow_priors
        decisions = mcts_many(
            new_positions,
            self.settings["simulations"],
            rng,
            rule=rule,
            evaluate=self.evaluate,
            noise=NOISE,
            breadth=BREADTH,
        )
        for position, decision in zip(new_positions, decisions, strict=True):
            searches[position] = summarise(decision.tree, self.discount)

    def _choose_move(
        self, position: State, search: SearchResult, turn_number: int, rng: Generator
    ) -> int:
        """Usually one of the better moves, but with a chance `epsilon`, any legal move at all."""
        if turn_number < LONG_GAME:
            # 1/2, then 1/3, 1/4 and so on. So even a short game reaches every kind of position,
            # and a long one is not cut short by blunders.
            epsilon = 1 / (turn_number + 2)
        else:
            epsilon = 1 / 2  # the players may be going in circles, which random moves break
        if rng.random() < epsilon:
            return pick(moves_of(position), rng)

        # Add Gumbel noise to each value, and take the highest. This is the Gumbel-max trick: it
        # draws a move with a probability in proportion to exp(value / temperature).
        temperature = TEMPERATURE * self.scale.unit
        noisy_values = {}
        for move, value in search.values.items():
            noisy_values[move] = value + temperature * rng.gumbel()
        return best(noisy_values, rng)

    # Step 2: label the positions, and make examples of them.

    def _labelled(
        self,
        positions: list[State],
        searches: dict[State, SearchResult],
        moves_played: dict[State, int],
    ) -> list[Turn]:
        """Give each position its two targets.

        The policy target is the priors, shifted toward the moves that the search found better. The
        value target is a lambda-return: the best move's value, corrected by the later searches.
        """
        labels = make_labels(
            searches, moves_played, self.n_moves, self.discount, self.scale.unit, self.tilt
        )
        return [Turn(position, labels[position]) for position in positions]

    def _examples_from(self, turns: list[Turn]) -> Round:
        """The turns as arrays. Unless the game has secrets, a repeated position counts once."""
        kept = self.buffer.turns_to_keep(turns)
        inputs = self.inputs([turn.position for turn in kept.values()])
        new_round: Round = {}
        for key, features in zip(kept, inputs, strict=True):
            position, label = kept[key]
            value = self.scale.to_values(label.returns, position.player)
            pairs = images(features, label.policy, self.symmetries)
            new_round[key] = [Example(x, policy, value) for x, policy in pairs]
        return new_round

    # Step 3: train.

    def _train(self, steps: int) -> dict[str, float]:
        """Take `steps` of gradient descent, each on a random batch from the replay buffer."""
        examples = self.buffer.examples()

        def backpropagate(rows: Array) -> tuple[float, float]:
            batch = [examples[row] for row in rows.tolist()]
            x = np.array([example.features for example in batch])
            policy_targets = np.array([example.policy for example in batch])
            value_targets = np.array([example.value for example in batch], np.float32)

            scores, values = self.network(x)
            is_legal = policy_targets > 0  # a target gives every legal move at least a little
            scores = np.where(is_legal, scores, ILLEGAL)
            policy_loss, score_gradient = cross_entropy(scores, policy_targets)
            value_loss, value_gradient = squared_error(values, value_targets)
            self.network.backward(score_gradient, self.value_weight * value_gradient)
            return policy_loss, value_loss

        batches = self.rng.integers(len(examples), size=(steps, BATCH_SIZE))
        rate_factor = 1 / (1 + self.games / HALF_RATE_GAMES)
        losses = gradient_descent(self.network, self.optimiser, batches, backpropagate, rate_factor)
        policy_loss, value_loss = losses.mean(axis=0).tolist()
        return {"policy": policy_loss, "value": value_loss}

    # Asking the network, in a search or in a real game.

    def think(self, state: State, simulations: int = 0, rng: Seed = None) -> Decision:
        """The network's first choice, or with `simulations`, that of a search guided by it."""
        if simulations:
            rule = puct(self.c * self.scale.unit)
            return mcts(state, simulations, rng, rule=rule, evaluate=self.evaluate)

        require_choice(state)
        position = state
        if self._has_secrets:
            position = view(state, np.random.default_rng(rng))
        policy, _ = self._predict([position])[0]
        priors = {move: float(policy[move]) for move in state.legal_moves()}
        likeliest = max(priors, key=lambda move: priors[move])
        return Decision(likeliest, priors=priors)

    def evaluate(self, states: Sequence[Any], rng: Seed = None) -> list[Prediction]:
        """For `mcts`: the priors of each state's moves, and the returns to expect from it.

        If the dice are about to be rolled, the returns are the mean over some rolls.
        """
        rng = np.random.default_rng(rng)
        players = [state.player for state in states]
        if CHANCE in players:
            return mean_over_rolls(states, self._predict, rng)
        views = [view(state, rng) for state in states]
        return self._predict(views)

    def _predict(self, positions: Sequence[State]) -> list[Prediction]:
        """One call of the network, for positions in which a player is to move."""
        scores, values = self.network(self.inputs(positions))
        is_legal = legal_mask(positions, scores.shape[1])
        all_priors = softmax(np.where(is_legal, scores, ILLEGAL))
        predictions = []
        for position, priors, value in zip(positions, all_priors, values.tolist(), strict=True):
            returns = self.scale.to_returns(value, position.player)
            predictions.append((priors, returns))
        return predictions

    def inputs(self, states: Sequence[Any]) -> Array:
        """The features of each state. A subclass may have a quicker way to get many at once."""
        self._game.require(states)
        return stack_features(self.features, states, self._feature_shape)

    def __repr__(self) -> str:
        game = self._game.name
        return f"{type(self).__name__} of {game}, after {self.games:,} games:\n{self.network}"

    # Saving and loading. `save` itself comes from `Saveable`.

    @property
    def parts(self) -> dict[str, Network]:
        return self.network.parts

    def notes(self) -> dict[str, Any]:
        return self._game.record | {
            "learner": self.settings | {"c": self.c},
            "games": self.games,
            "n_moves": self.n_moves,
            "stakes": self.scale,
            "symmetries": self.symmetries is not None,
        }

    @classmethod
    def load(
        cls,
        path: str | Path,
        start: State,
        features: Features,
        n_moves: int | None = None,
        rng: Seed = None,
        *,
        symmetries: Symmetries | None = guard.not_given,
        network: Network | Heads | None = None,
        games: int | None = None,
        simulations: int | None = None,
        window: int | None = None,
        replays: int | None = None,
        c: float | None = None,
        n_jobs: int | None = None,
    ) -> Self:
        """The learner that was saved at `path`. The other arguments mean what they do in the class.

        A file holds no code, so give the same `start` and `features` as before. To train further,
        give the same `symmetries` too, or None to go on without them. Give a `network` only if it
        was a subclass of `Heads` that you wrote: the saved weights are put into it.

        `n_moves` is only checked against the file. `games`, `simulations`, `window`, `replays` and
        `c` are as they were saved, unless you give others.
        """
        with loading(path, cls.purpose) as (networks, notes):
            guard.require_same_n_moves(n_moves, notes["n_moves"])
            require_match(notes, start, features)
            if symmetries is guard.not_given and not notes.get("symmetries"):
                symmetries = None
            if network is None:
                network = networks.get("network")  # only a dense learner's file has one

            settings = dict(notes["learner"])
            changes = dict(
                games=games, simulations=simulations, window=window, replays=replays, c=c
            )
            for name, value in changes.items():
                if value is not None:
                    settings[name] = value

            learner = cls(
                start,
                features,
                notes["n_moves"],
                rng,
                symmetries=symmetries,
                network=network,
                n_jobs=n_jobs,
                **settings,
            )
            learner.games = notes["games"]
            learner.scale = ValueScale(*notes.get("stakes", ()))
            learner.network.bounded = not learner.scale.for_scores
            learner.take_weights(networks)
        return learner


def follow_priors(q: float, n: int, parent_visits: int, prior: float) -> float:
    """A selection rule that shares out the visits as the priors do, whatever the results.

    A move has the value `q` and `n` visits. Each visit lowers its score, so the scores stay about
    equal, and 1 + n stays in proportion to the prior.

    In a short search with secrets, PUCT would drop a move after one unlucky draw, and so teach
    too low a value for every risk.
    """
    return prior / (1 + n)
