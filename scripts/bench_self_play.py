"""What SelfPlay learns at its defaults, in so many seconds of one core.

uv run python scripts/bench_self_play.py small|boards|connect_four [--solved FILE] [--seed N]

FILE is JSON, with a list of `positions` that each have their `moves` and the `optimal` replies.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import numpy as np
from board_games import Hex, Othello

from mclab import Estimate
from mclab.arena import match
from mclab.games import ConnectFour, after, unfinished_positions
from mclab.learn import SelfPlay
from mclab.learn._threads import one_thread
from mclab.search import Bot, fast_mcts, mcts

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import small_games


def train(learner: SelfPlay, seconds: float) -> None:
    """Practise until another round like the last would overrun."""
    end, last = time.process_time() + seconds, 0.0
    while (now := time.process_time()) + last < end:
        learner.practise()
        last = time.process_time() - now


def small(seed: int) -> None:
    for game in (small_games.Poison, small_games.Fences, small_games.Heaps, small_games.Ladder):
        learner = SelfPlay(game(), game.features, game.n_moves, seed)
        train(learner, 30)
        print(
            f"{game.__name__}: {len(unfinished_positions(game()))} positions, {learner.games} games"
        )
        print("  best moves:", small_games.share_right(learner, small_games.best_moves(game())))


def boards(seed: int) -> None:
    """The same features, as planes for the shared network, and as one row for the dense one."""
    for game in (Othello, Hex):
        shared = SelfPlay(game(), game.features, game.n_moves, seed)
        dense = SelfPlay(game(), lambda state: state.features().ravel(), game.n_moves, seed)
        train(shared, 120)
        train(dense, 120)
        print(f"{game.__name__}: shared, {shared.games:,} games, against dense, {dense.games:,}")
        for simulations, count in [(0, 400), (30, 100)]:
            agents = Bot(shared.think, simulations), Bot(dense.think, simulations)
            played = match(game(), *agents, count, seed, opening=4)
            print(f"  {simulations:2} simulations:", played, flush=True)


def planes(state: ConnectFour) -> list:
    """Mine, theirs and playable."""
    cells = state.cells
    playable = cells < 0
    playable[:-1] &= cells[1:] >= 0
    return [cells == state.player, cells == 1 - state.player, playable]


def mirror(x: np.ndarray, policy: np.ndarray) -> list:
    return [(x, policy), (x[..., ::-1], policy[::-1])]


def connect_four(solved: Path, seed: int, out: Path | None) -> None:
    positions = json.loads(solved.read_text(encoding="utf-8"))["positions"]
    states = [after(ConnectFour(), position["moves"]) for position in positions]
    learner = SelfPlay(ConnectFour(), planes, 7, seed, symmetries=mirror)

    def mark(name: str, agent: Bot) -> None:
        right = [agent(state, i) in positions[i]["optimal"] for i, state in enumerate(states)]
        print(f"  {name:18}", Estimate.of_proportion(sum(right), len(right)), flush=True)

    mark("plain mcts, 100", Bot(mcts, 100))
    mark("fast_mcts, 10,000", Bot(fast_mcts, 10_000))
    for seconds, total in [(180, "3 minutes"), (420, "10 minutes")]:
        train(learner, seconds)
        print(f"after {total}, {learner.games:,} games")
        mark("alone", Bot(learner.think))
        mark("with 100", Bot(learner.think, 100))
    if out:
        learner.save(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["small", "boards", "connect_four"])
    parser.add_argument("--solved", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="a file for the Connect Four network")
    given = parser.parse_args()
    if given.what != "connect_four":
        one_thread(small if given.what == "small" else boards)(given.seed)
    elif given.solved:
        one_thread(connect_four)(given.solved, given.seed, given.out)
    else:
        parser.error("connect_four needs --solved")
