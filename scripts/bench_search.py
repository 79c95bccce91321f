"""Time both tree searches beside OpenSpiel's: c = sqrt(2), one playout, no solver, one thread."""

import math
import tracemalloc
from functools import partial

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts as spiel
from timing import best_of

from mclab.games import ConnectFour, Gomoku, Mancala, TicTacToe
from mclab.search import fast_mcts, mcts

C, BUDGET = math.sqrt(2), 10_000
GAMES = {
    "tic_tac_toe": TicTacToe(),
    "connect_four": ConnectFour(),
    "mancala": Mancala(),
    "gomoku(size=8,connect=5)": Gomoku(8, 5),
}


def their_cpp(game: pyspiel.Game, simulations: int) -> int:
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(game, evaluator, C, simulations, 10_000, False, 0, False)
    return bot.step(game.new_initial_state())


def their_python(game: pyspiel.Game, simulations: int) -> int:
    rng = np.random.RandomState(0)
    evaluator = spiel.RandomRolloutEvaluator(1, rng)
    bot = spiel.MCTSBot(game, C, simulations, evaluator, solve=False, random_state=rng)
    return bot.step(game.new_initial_state())


def race(ours, theirs, simulations: int, rounds: int) -> None:
    print(f"{ours.__name__} against {theirs.__name__}, {simulations:,} simulations")
    for name, state in GAMES.items():
        search = partial(ours, state, simulations, rng=0)
        ours(state, 10)  # compile
        we, they = best_of(rounds, search, partial(theirs, pyspiel.load_game(name), simulations))
        tracemalloc.start()
        search()
        memory = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"  {name:26}{1e3 * we:8.1f} ms{1e3 * they:8.1f} ms{they / we:6.1f}x{memory:7.1f} MB")


if __name__ == "__main__":
    race(fast_mcts, their_cpp, BUDGET, rounds=15)
    race(fast_mcts, their_cpp, 10 * BUDGET, rounds=3)
    race(mcts, their_python, BUDGET, rounds=3)
