"""One game between agents: roll the dice, ask each agent in turn, and record the result."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.random import Generator

from mclab.arena.fixtures import Fixture
from mclab.arena.forfeits import reason_for, with_penalty
from mclab.arena.openings import random_opening
from mclab.arena.results import Game
from mclab.games._contract import LONGEST_GAME
from mclab.games._playing import Unplayable, endless, faults_of, moves_of, result_of
from mclab.games.state import CHANCE, State, pick, require_legal, view
from mclab.search.decision import Agent
from mclab.search.flat import tally
from mclab.workshop.arguments import as_count


def one_game(
    start: State,
    agents: Mapping[str, Agent],
    fixture: Fixture,
    opening: int = 0,
    opening_moves: Collection[int] | None = None,
    forfeits: bool = False,
) -> Game:
    """Play a fixture. `opening`, `opening_moves` and `forfeits` are as in `match`."""
    game = GameInProgress(start, agents, fixture)
    if as_count(opening, "opening", least=0) > 0:
        game.play_opening(opening, opening_moves)

    with faults_of(start):  # an error that gets out of this block is a mistake in the rules
        while not game.state.is_over and game.agent_error is None:
            game.play_turn()
        if game.agent_error is None:
            return game.finished()
        forfeited = game.forfeited(game.agent_error)

    if not forfeits or isinstance(game.agent_error, Unplayable):
        raise game.agent_error
    return forfeited


class GameInProgress:
    """A game that is being played. Its agents are numbered 0 and 1, in the fixture's order."""

    def __init__(self, start: State, agents: Mapping[str, Agent], fixture: Fixture) -> None:
        self.state = start
        self.fixture = fixture
        self.agents = [agents[name] for name in fixture.names]
        self.alone = len(self.agents) == 1

        # Each agent has a generator of its own, so that it can't foresee the dice.
        self.dice = random_stream(fixture.dice_seed, 0)
        self.agent_rngs = []
        for agent in range(len(self.agents)):
            self.agent_rngs.append(random_stream(fixture.agent_seed, 1 + agent))
        self.rng_states_at_start = self.rng_states()

        self.moves: list[int] = []
        self.turns = [0, 0]  # the legal moves that each agent has made
        self.used_dice = False  # for a roll, or for the opening
        self.agent_error: BaseException | None = None

    def rng_states(self) -> list[object]:
        """These change whenever an agent draws a random number."""
        return [rng.bit_generator.state for rng in self.agent_rngs]

    def agent_to_move(self) -> int:
        return 0 if self.state.player == self.fixture.seat else 1

    def play_opening(self, length: int, allowed: Collection[int] | None) -> None:
        self.state = random_opening(self.state, length, allowed, self.dice)
        self.used_dice = True

    def play_turn(self) -> None:
        """Make one move. If the agent fails to give a legal one, set `agent_error` instead."""
        if len(self.moves) >= LONGEST_GAME:
            raise endless(self.state, LONGEST_GAME)
        legal = moves_of(self.state)
        if self.state.player == CHANCE:
            move = pick(legal, self.dice)
            self.used_dice = True
        else:
            agent = self.agent_to_move()
            rng = self.agent_rngs[agent]
            seen = view(self.state, rng)  # without any secret that this agent may not know
            try:
                answer = self.agents[agent](seen, rng)
                if answer not in legal:
                    require_legal(self.state, answer)  # raises an error that lists the moves
            except (Exception, SystemExit) as error:
                self.agent_error = error
                return
            move = legal[legal.index(answer)]  # the game's own 3, if the answer was NumPy's 3.0
            self.turns[agent] += 1
        self.state = self.state.play(move)
        self.moves.append(move)

    def finished(self) -> Game:
        """The record of a game that was played to its end."""
        returns = result_of(self.state)
        if self.fixture.seat == 1:
            returns = returns[::-1]  # so that the first agent's comes first
        if self.alone:
            result = returns[0]
        else:
            result = (returns[0] - returns[1]) / 2

        agents_drew = self.rng_states() != self.rng_states_at_start
        return Game(
            self.fixture.seat,
            result,
            dice_seed=self.fixture.dice_seed,
            moves=None if self.used_dice else tuple(self.moves),
            turns=tuple(self.turns),
            returns=returns,
            deterministic=not self.used_dice and not agents_drew,
        )

    def forfeited(self, error: BaseException) -> Game:
        """The record of a game that the agent to move has lost by an `error`."""
        # The agent may only have run into a mistake in the rules. If so, these playouts should
        # raise it too. They also show which returns were at stake.
        endings = tally(self.state, 10, self.dice)
        worst = min(min(returns) for returns in endings)
        best = max(max(returns) for returns in endings)

        result = -1 if self.agent_to_move() == 0 else 1
        game = Game(
            self.fixture.seat,
            result,
            forfeit=reason_for(error),
            dice_seed=self.fixture.dice_seed,
            turns=tuple(self.turns),
        )
        return with_penalty(game, worst, best, self.alone)


def random_stream(seed: int, number: int) -> Generator:
    """One of many independent generators that the same seed can give."""
    sequence = np.random.SeedSequence(seed, spawn_key=[number])
    return np.random.default_rng(sequence)
