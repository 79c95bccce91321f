"""How often each search picks an optimal move, in every unfinished tic-tac-toe position."""

import numpy as np

from mclab import Estimate
from mclab.games import TicTacToe, unfinished_positions
from mclab.search import fast_mcts, mcts, minimax

if __name__ == "__main__":
    rng = np.random.default_rng(0)
    truths = {state: minimax(state).values for state in unfinished_positions(TicTacToe())}
    for search in (fast_mcts, mcts):
        right = sum(v[search(s, 1_000, rng).move] == max(v.values()) for s, v in truths.items())
        print(f"{search.__name__:10} {right:,} right:", Estimate.of_proportion(right, len(truths)))
