# %% [markdown]
"""
# 9. Gomoku: a network guides the search

In Gomoku you take turns to place a stone anywhere, and five in a line wins. Here Black has three in
a row with both ends open. Unless White blocks one end now, Black makes an open four, and nothing
can stop that. You saw it at a glance. **Why does tree search need thousands of playouts to see it,
and how can it learn to glance?**
"""

# %%
from mclab.games import Gomoku, after
from mclab.ui import Board, show

danger = after(Gomoku(size=8, k=5), [26, 9, 27, 54, 28])
show(danger, heading="White must block, at either end of the three")

# %% [markdown]
"""
In this lesson you will build the method of AlphaGo Zero and AlphaZero at a size that trains in
seconds, learn what to do when such a program plays badly, and then teach it a game of your own. You need the tree search of
[lesson 6](06_island_conquest.ipynb) and the self-play of [lesson 8](08_mancala.ipynb).

## Why plain UCT struggles

The threat is the same on any size of board. How often does UCT block it? Cells are numbered in
reading order, so the three starts at cell `3 * size + 2`.
"""

# %%
import numpy as np

from mclab import Estimate
from mclab.search import Bot, fast_mcts

rng = np.random.default_rng(9)


# %%
def blocks(size, simulations):
    at = 3 * size + 2
    state = after(Gomoku(size, 5), [at, size + 1, at + 1, 6 * size + 6, at + 2])
    hits = sum(fast_mcts(state, simulations, rng).move in [at - 1, at + 3] for _ in range(20))
    return Estimate.of_proportion(hits, 20)


# %%
from mclab.ui.figures import games

budgets = [100, 1_000, 10_000, 50_000]
rates = {f"{size} × {size}": [blocks(size, n) for n in budgets] for size in [8, 15]}
games.strength(budgets, rates, "A wider board needs a far bigger budget", "simulations", "blocks")

# %% [markdown]
"""
UCT has two troubles here. It must try every move before it tries any twice, and to prove the threat
it has to look four moves ahead: on the 15 × 15 board that is 220 × 219 × 218 × 217 lines, or over
two billion. And its playouts say little, because two idiots scattering stones over a big board
seldom touch the one line that matters.

A network can mend both. We give it two outputs, called **heads**. The **value head** guesses the
return, and replaces the playout. The **policy head** gives each move a probability, called its
**prior** because it comes before any search.

## PUCT

The prior $P$ goes into the selection rule, which becomes **PUCT**, with P for "predictor":
"""

# %% [markdown]
r"""
$$Q + c\,P\,\frac{\sqrt{N}}{1 + n}$$

Here $Q$ is the move's *mean* value (lesson 5's $Q/n$). As before, $n$ is its visits and $N$ its
parent's. An untried move no longer scores infinity. It borrows the mean of the moves tried so far,
so a move with a tiny prior may never be tried at all. But as $n$ grows the bonus fades, and what
the search has found overrules the first impression.
"""


# %%
def puct_score(q, n, parent_visits, prior):
    return q + 1.25 * prior * np.sqrt(max(parent_visits, 1)) / (1 + n)


# %% [markdown]
"""
(The `max` lets the prior count on the very first visit.) Nothing else in the search changes. `mcts`
takes our rule, and an **evaluator**: a function that gives a position's priors, and the return that
each player can expect. Let's borrow the evaluator from the network that ships with the course, and
give it a mere 30 simulations.
"""

# %% tags=["nbval-ignore-output"]
from mclab import data_path
from mclab.learn.gomoku import GomokuLearner
from mclab.search import mcts

shipped = GomokuLearner.load(data_path("gomoku.npz"))
search = mcts(danger, 30, rng, rule=puct_score, evaluate=shipped.evaluate)
print("the package's PUCT agrees:", search.visits == shipped.think(danger, 30).visits)

# %%
show(danger, search, "With a prior, 30 simulations are plenty")

# %% [markdown]
"""
Both blocks have a low value, because White is still behind after them. The next widget draws the
tree itself, in a quieter position. Its first slider, our faith in the prior, raises every prior to
a power: at 0 all moves are equally likely, and at 1 they are as the network says.
"""

# %% tags=["nbval-ignore-output"]
from mclab.ui.figures import priors

priors.pruning(after(Gomoku(8, 5), [27, 28, 36, 18]), shipped)

# %% [markdown]
"""
Slide the faith down to 0. The search now has to try nearly all 60 moves, and although the value
head still helps it to pick a favourite, it has few simulations left to look deeply. Slide back to 1,
and it tries only a handful of moves, and looks further ahead. At 2 it is deeper still, but it could
hardly find a move that the network has overlooked.

**Exercise 1.** The favourite move has so many visits that its bonus is negligible. Another move has
never been tried. It has a prior of 0.01, and its borrowed $Q$ is 0.2 below the favourite's. With
$c = 1.25$, how large must $N$ be for that move to draw level?
"""

# %%
### BEGIN SOLUTION
# stub: visits_until_tried = ...
visits_until_tried = (0.2 / (1.25 * 0.01)) ** 2
### END SOLUTION

# %% [markdown] tags=["hint"]
r"""
The untried move has $n = 0$, so its bonus is just $c\,P\sqrt{N}$. That must make up the gap.
"""

# %%
from mclab.exercises import check

check("09.visits_until_tried", visits_until_tried)

# %% [markdown]
"""
## What the network sees

The obvious input is the stones themselves. But then the network must discover what a line is, and
discover it again in every place and direction. Big programs do that, with deep networks and days of
computing. We have seconds, so **the representation decides this lesson**.

Call any five cells in a row a **line**. It is still *winnable* for you if your opponent has no
stone in it. For one empty cell, we count the winnable lines through it that hold 0, 1, 2, 3 and 4
of a player's stones.
"""


# %%
def lines_through(state, row, column, player):
    counts = [0] * state.k
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for back in range(state.k):
            line = [(row + i * down, column + i * across) for i in range(-back, state.k - back)]
            if all(0 <= r < state.size and 0 <= c < state.size for r, c in line):
                owners = [state.cells[place] for place in line]
                if 1 - player not in owners:
                    counts[owners.count(player)] += 1
    return counts


# %%
from mclab.learn.gomoku import features

print("Black's lines through the cell right of the three:", lines_through(danger, 3, 5, player=0))
groups = features([danger])[0, 3 * 8 + 5, :20].reshape(4, 5)
names = ["White's lines", "White's directions", "Black's lines", "Black's directions"]
for name, group in zip(names, groups, strict=True):
    print(f"the package, {name:19}", group)

# %% [markdown]
"""
Two of Black's lines there hold three stones already, and the package agrees. But they are both in
the same row, so they are really one threat. To tell that from two, it also notes the fullest line
in each of the four *directions*, and counts those in the same way: for Black, one direction has
three stones, and three have none. A last input, not shown, says that the cell is empty. These
**features** follow from the rules alone. They don't say that a three is dangerous, or that blocking
is good.

One tiny network, the **trunk**, reads each cell's features in turn, with the same weights for every
cell. The policy head turns its output into a score for that cell, and softmax makes the scores into
priors. For the value we need one answer for the whole board, so we take the maximum and the mean of
each output over all the cells, which is called **pooling**.
"""

# %%
shipped.network

# %% [markdown]
"""
## Closing the loop

Where do good priors come from? From the search. Even a poor network, once it has looked ahead,
chooses better than it would alone. So the search is a teacher that is always a step ahead of its
student. We train the policy head to predict the **share of visits** that each move got, with
cross-entropy, and the value head to predict the search's **value** for the move that it chose, with
squared error. (AlphaZero waits for the game's result. As in lesson 8, an opinion from a little
further on has far less noise.) Here is one game of self-play, turned into examples.
"""


# %%
def self_play(learner, state, rng):
    while not state.is_over:
        search = mcts(state, 32, rng, rule=puct_score, evaluate=learner.evaluate, noise=0.25)
        shares = [search.policy.get(cell, 0) for cell in range(state.size**2)]
        yield features([state])[0], shares, [search.values[search.move]]
        state = state.play(rng.choice(len(shares), p=shares))


# %% [markdown]
"""
Lesson 8 showed that self-play dies without exploration, and there are two kinds here. **Root
noise** replaces a quarter of the priors at the root with random ones, so that a neglected move
sometimes gets its chance. And we draw the move in proportion to its visits, instead of taking the
most visited, so that the games differ. That is called a **temperature** of 1. At a temperature $T$,
the visits are first raised to the power $1/T$, so a cold player is a choosy one: at 1/3, visits of
8 and 2 become 512 and 8.

**Exercise 2.** Write the function that turns an array of visits into the chance of each move, at a
given temperature. The chances must add up to 1. (To be thorough, divide by the largest count first.
That changes no chance, and a very cold power such as $380^{200}$ is too large for the computer.)
"""


# %%
def move_chances(visits, temperature):
    ### BEGIN SOLUTION
    sizes = (visits / visits.max()) ** (1 / temperature)
    return sizes / sizes.sum()
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
`**` works on a whole array. Divide by the sum *after* taking the power.
"""

# %%
check("09.move_chances", move_chances)

# %% [markdown]
"""
Training is lesson 7's, except that there are two losses, and the network takes the blame from both.
"""

# %%
from mclab.learn import cross_entropy, squared_error


def study(learner, examples, rng):
    X, policies, values = map(np.array, zip(*examples, strict=True))
    for batch in rng.integers(len(X), size=(150, 32)):
        scores, guesses = learner.network(X[batch])
        _, to_scores = cross_entropy(scores, policies[batch])
        _, to_guesses = squared_error(guesses, values[batch])
        learner.network.backward(to_scores, to_guesses)
        learner.optimiser.step(learner.network)


# %% [markdown]
"""
And that is all of AlphaZero: play, study, and play again. We try it on a small game, four in a row
on 6 × 6. For now, `GomokuLearner` is only a box that holds a new network. Will 12 games teach it
anything?
"""

# %% tags=["nbval-ignore-output"]
from mclab.arena import match
from mclab.search import random_agent

small = Gomoku(size=6, k=4)
novice, examples = GomokuLearner(small, rng=9), []
print("before:", match(small, Bot(novice.think), random_agent, 40, rng, opening=2))
for _ in range(3):
    examples += [example for _ in range(4) for example in self_play(novice, small, rng)]
    study(novice, examples, rng)
print("after: ", match(small, Bot(novice.think), random_agent, 40, rng, opening=2))

# %% [markdown]
"""
With no search at all, it now beats a random player nearly every time.

## Watch it learn

The package's `SelfPlay` is this loop for any game, and `GomokuLearner` is a `SelfPlay` with our
features and our network. You can read it in `mclab/learn/self_play.py`. It plays many games side by
side, so that one call of the network serves them all, and it studies only its last few rounds, a
**replay window**, so as not to keep learning from its own childhood.

It differs in its labels, because it has to make do with far shorter searches than AlphaZero's 800
simulations. The visits of a few dozen say little. So it tries each of the likeliest moves at least
once, and values them by minimax on the little tree. The label is the prior, tilted toward the
better moves: of two that it liked equally, the one that looks 0.1 better gets 20 times the share. A
win counts for a little less if it is further off, or the network would see no reason to finish a
won game.

It keeps the noise at the root. It draws its move by value instead of by visits, and early in a game
it sometimes moves wholly at random. And half of its games begin at a position that it remembers, so that odd ones get a second look.

Here is a new network's policy, when White must block a three.
"""

# %% tags=["nbval-ignore-output"]
learner = GomokuLearner(small, rng=9, games=16, simulations=32)
puzzle = after(small, [14, 13, 15, 7, 16])
show(puzzle, learner.think(puzzle), "Before: every cell looks alike")

# %% [markdown]
"""
You may press Jupyter's stop button while the curves grow. Running the cell again trains it more.
"""

# %% tags=["nbval-ignore-output"]
from mclab.ui import train_live

opponents = {"UCT 1,000": Bot(fast_mcts, 1_000), "UCT 100": Bot(fast_mcts, 100)}
history = train_live(learner, rounds=10, opponents=opponents, tests=5, games=40)

# %% [markdown]
"""
Those scores are for the policy head alone, with no search at all. After ten rounds of 16 games it nearly always
beats UCT 100, and at least holds its own against UCT 1,000. As in lesson 8, the losses are a poor guide. The
value loss is low from the start, only because a network that knows nothing agrees with its own search.
"""

# %% tags=["nbval-ignore-output"]
show(puzzle, learner.think(puzzle), "After: the block stands out")

# %% [markdown]
"""
The block is at cell 17. So young a network may also like a move that makes a three of White's own,
which is a move too slow. But a prior only has to draw up a short list. The search does the rest.
"""

# %% tags=["nbval-ignore-output"]
print("with 32 simulations, it plays cell", learner.think(puzzle, 32, rng=9).move)

# %% [markdown]
"""
### Symmetry, and a fair test of the representation

A board turned or mirrored is the same position, so each example is really eight. A network that
reads raw stones has to be shown all eight. Our features are the same whichever way up the board is,
so they get that for nothing.

Let's give raw stones a chance. `SelfPlay` needs a start, a function that gives a position's
features, and the number of possible moves. It builds an ordinary network, several times the size of
ours. We also tell it how to make the eight images of an example, and give it the same practice.
"""

# %%
from mclab.learn import SelfPlay
from mclab.learn.gomoku import symmetries


def stones(state):  # +1 for the mover's, -1 for the opponent's
    return 1.0 * (state.cells == state.player) - (state.cells == 1 - state.player)


def images(board, policy):
    return zip(symmetries(board), symmetries(policy.reshape(board.shape)), strict=True)


# %% tags=["nbval-ignore-output"]
raw = SelfPlay(small, stones, 36, rng=9, symmetries=images, games=16, simulations=32)
for _ in range(10):
    raw.practise()
raw_score = match(small, Bot(raw.think), opponents["UCT 1,000"], 100, rng, opening=2).score
our_score = match(small, Bot(learner.think), opponents["UCT 1,000"], 100, rng, opening=2).score
print("against UCT 1,000, raw stones score", raw_score, "\nand our features score", our_score)

# %% [markdown]
"""
The network with more weights and eight times the examples does worse. It is still spending its
effort on learning what a line is.

**Exercise 3.** This function mirrors a training example, given as two square arrays. A network
trained with it learns to play on the wrong side of the board half the time. Mend it.
"""


# %%
def mirrored(board, policy):
    ### BEGIN SOLUTION
    # stub: return np.fliplr(board), policy
    return np.fliplr(board), np.fliplr(policy)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
If the winning cell was on the left, where is it in the mirror?
"""

# %%
check("09.mirrored", mirrored)

# %% [markdown]
r"""
## A misplaced bracket

It is easy to copy the bonus as $c\,P\sqrt{N / (n + 1)}$, with everything under the root. It looks
more like UCT, and the program still runs and still learns a little. What harm could it do? Try the
smallest possible case: two moves with equal priors, one always worth 0.5 and the other always 0.
"""


# %%
def miscopied(q, n, parent_visits, prior):
    return q + 1.25 * prior * np.sqrt(parent_visits / (n + 1))


def wasted(rule, simulations):
    good = bad = 0
    for total in range(simulations):
        if rule(0.5, good, total, 0.5) >= rule(0.0, bad, total, 0.5):
            good += 1
        else:
            bad += 1
    return bad / simulations


# %%
for n in [800, 8_000, 80_000]:
    print(
        f"{n:>6,} simulations: right {wasted(puct_score, n):.1%}, miscopied {wasted(miscopied, n):.1%}"
    )

# %% [markdown]
"""
The right rule wastes less and less on the worse move. The miscopied one gives it 26% of the visits
for ever, because its bonus depends only on a move's *share* of the visits, and so never fades.
Those shares are our training labels, so the policy would learn to be vague as well.

## "It looks right, but it plays badly"

You will say this one day. A learning program hides its bugs, since it does its best to learn around
them. Staring at the code seldom helps, and nor does training for longer. Here is a method in three
steps.

**First, test on positions with known answers.** We collect positions from random games in which the
opponent threatens to win in just one cell, and the mover has no win. The only right move is the
block.
"""


# %%
def winning_cells(state):
    return [move for move in state.legal_moves() if any(state.play(move).returns())]


def find_puzzle(rng):
    while True:
        state = small
        while not state.is_over and not winning_cells(state):
            before, state = state, state.play(rng.choice(state.legal_moves()))
        safe = [m for m in before.legal_moves() if not winning_cells(before.play(m))]
        if len(safe) == 1:
            return before, safe[0]


# %% tags=["nbval-ignore-output"]
puzzles = [find_puzzle(np.random.default_rng(seed)) for seed in range(60)]
solved = sum(learner.think(state).move == block for state, block in puzzles)
print("the network alone solves", Estimate.of_proportion(solved, 60))

# %% [markdown]
"""
A random player would solve about one in twenty, and 160 games of practice solve nearly all of them.
Any miss is a small position that you can look into, instead of a whole lost game.

**Second, vary the budget.** A sound search gets no worse with more simulations, and in the end gets
better. **Third, take the parts apart**: try the network alone, the search alone, and both. To see
how a bug shows up, we add a sick program, the patient, whose evaluator gives each player the
other's return. (The package's `evaluate` takes a list of positions, to judge many in one call.)
"""


# %%
def swapped(states, rng):
    return [(prior, returns[::-1]) for prior, returns in learner.evaluate(states)]


def score(agent):
    return match(small, agent, opponents["UCT 1,000"], 40, rng, opening=2).score


# %% tags=["nbval-ignore-output"]
budgets = [2, 8, 32]
marks = {
    "both": [score(Bot(learner.think, n)) for n in budgets],
    "the patient": [score(Bot(mcts, n, rule=puct_score, evaluate=swapped)) for n in budgets],
    "search alone": [score(Bot(fast_mcts, n)) for n in budgets],
    "network alone": [score(Bot(learner.think))] * len(budgets),
}
games.strength(
    budgets, marks, "A search that gets worse as it thinks longer has a bug", "simulations"
)

# %% [markdown]
"""
Read it as a doctor would. The search alone is hopeless at these budgets, as it should be, since the
opponent is the same search with 1,000 simulations. The two together keep up with the network alone,
as near as 40 games can tell. But the patient gets *worse* the longer it thinks, so the fault must
lie in how the search uses that network: most often a sign, or a mix-up of players. Had the network
alone been weak, we would look at its features and labels instead. Had the search alone stayed weak
at any budget, we would look at the rules and the four phases.

Your numbers will differ a little from ours, but these checks should hold.
"""

# %%
from mclab.exercises import confirm

confirm(
    {
        "the network alone beats UCT 100": history.latest("UCT 100") > 0.75,
        "it solves most of the puzzles": solved > 30,
        "with a search, it finds the block": learner.think(puzzle, 32, rng=9).move == 17,
        "features beat raw stones": our_score.value > raw_score.value - 0.05,
        "the patient is weaker": marks["the patient"][-1].value < marks["both"][-1].value,
    }
)

# %% [markdown]
"""
**Exercise 4.** Here is another patient. Its network alone is fine, but search makes it worse. A
test on known positions shows that its values are right when Black is to move, and backwards when
White is. The network's `value` is for the player to move, and `mcts` wants the returns of players 0
and 1. Mend it.
"""


# %%
def returns_from(value, state):
    ### BEGIN SOLUTION
    # stub: return value, -value
    return (value, -value) if state.player == 0 else (-value, value)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
Suppose that it is White's turn, and the value is +0.9. What should Black's return be?
"""

# %%
check("09.returns_from", returns_from)

# %% [markdown]
"""
## Play it

The shipped network learned five in a row on 10 × 10, from about ten minutes of self-play. It has seen no
expert's game, no opening book and no rule of tactics.
"""

# %%
from mclab.learn import load_agent

levels = {
    "network alone": load_agent("gomoku"),
    "100 simulations": load_agent("gomoku", simulations=100),
    "1,000 simulations": load_agent("gomoku", simulations=1_000),
}
Board(Gomoku(8, 5), levels, rng=9)

# %% [markdown]
"""
Tick **Show what the bot would play**. The best cells then show a move's value, its share of the
visits, and its prior. Look for a
turn where the visits disagree with the prior: that is the search correcting the network, and it is
exactly what self-play learns from. A draw is a good result.

Nothing in the features depends on the size of the board. So here is the same network, with no
search, on the full 15 × 15 board, which it has never seen.
"""

# %% tags=["nbval-ignore-output"]
match(Gomoku(15, 5), levels["network alone"], Bot(fast_mcts, 10_000), 12, rng, opening=2)

# %% [markdown]
"""
It wins most of its games, against a search that makes 10,000 playouts a move. Try
`Board(Gomoku(15, 5), levels)` in a new cell.

**Exercise 5.** Train a `GomokuLearner` for four in a row on 5 × 5, until its
network alone scores above 0.55 against UCT 100. How few games can you do it in?
"""

# %%
### BEGIN SOLUTION
# stub: my_learner = ...
my_learner = GomokuLearner(Gomoku(5, 4), games=16, simulations=32)
for _ in range(8):
    my_learner.practise()
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Make it as we made `learner`, and call its `practise()` for each round. You can also set `games`,
`simulations` and `window`.
"""

# %%
check("09.my_learner", my_learner)

# %% [markdown]
"""
## Your own game

Nothing in `SelfPlay` knows about Gomoku. It takes any class with lesson 4's five members (extra
turns, dice, scores and games for one included), as long as the moves are numbered from 0. Here is **Chomp**. A move names a
square of a chocolate bar, and eats it with everything below it and to its right. Square 0 is
poisoned, so whoever eats it loses.
"""

# %%
from dataclasses import dataclass


@dataclass(frozen=True)
class Chomp:
    rows: tuple = (5, 5, 5, 5)  # the squares left in each
    player: int = 0

    @property
    def is_over(self):
        return self.rows[0] == 0

    def legal_moves(self):
        return [5 * row + column for row, left in enumerate(self.rows) for column in range(left)]

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"Square {move} has been eaten.")
        rows = (left if i < move // 5 else min(left, move % 5) for i, left in enumerate(self.rows))
        return Chomp(tuple(rows), 1 - self.player)

    def returns(self):  # the player whose turn it would be has not eaten the poison
        return (1, -1) if self.player == 0 else (-1, 1)

    def __str__(self):
        lines = ([f"{5 * row + i:2}" for i in range(left)] for row, left in enumerate(self.rows))
        return "\n".join(map(" ".join, lines))


# %% [markdown]
"""
Test the rules before you train on them. Then choose the features: numbers that describe a position
*as the player to move sees it*, always the same number of them. Both players face the same bar, so
we just say which squares are left. A grid of numbers like this, with one for each square, is called
a **plane**. A game with stones would have two or three: mine, theirs, and where I may play.

The raw stones did badly above, because an ordinary network must learn each pattern again in every
place. Given a list of planes, `SelfPlay` builds one that **shares its weights** instead.
"""

# %%
from mclab.ui.figures import networks

networks.sharing()

# %% [markdown]
"""
One small network reads every run of four squares, across, down and diagonally, and tells each of
the four what it saw. A second does the same for every block of 2 × 2, and a third reads the runs
again, so that news of a threat can travel. Each square then votes for the move with its own number,
so number your moves as the squares are, row by row, if you can. What is learned in one corner is
known at once in all the others, and one game gives each small network thousands of examples. Our
Gomoku trunk shared its weights too, but we had to count the lines for it, and this network finds
its own features. (Layers of this kind are called **convolutional**.)
"""

# %%
from mclab.games import check_game


def squares_left(state):
    return [[[column < left for column in range(5)] for left in state.rows]]  # one plane


print(check_game(Chomp()))
chomper = SelfPlay(Chomp(), squares_left, n_moves=20, rng=9)

# %% tags=["nbval-ignore-output"]
chomp_history = train_live(chomper, rounds=20, opponents={"UCT 10": Bot(mcts, 10)}, games=40)

# %% [markdown]
"""
Each round was 64 games of practice, and each test 40 games. Even a perfect player would not score
100% here, since two random opening moves sometimes hand it a lost game. But Chomp is small enough for minimax, so we can mark the network against the truth, in
every position that can be won.
"""

# %% tags=["nbval-ignore-output"]
from mclab.games import unfinished_positions
from mclab.search import minimax

truths = {s: minimax(s).values for s in unfinished_positions(Chomp()) if s.player == 0}
winnable = [state for state, values in truths.items() if max(values.values()) == 1]
right = sum(truths[state][chomper.think(state).move] == 1 for state in winnable)
print(f"the network alone finds a winning move in {right} of {len(winnable)} positions")

# %% tags=["nbval-ignore-output"]
Board(Chomp(), {"network": Bot(chomper.think), "with search": Bot(chomper.think, 200)}, rng=9)

# %% [markdown]
"""
The first player can always win, but only one of the twenty openings does it. Look for it, and then
ask the bot. To keep a learner, call `chomper.save("chomp.npz")`, and get it back with
`SelfPlay.load("chomp.npz", Chomp(), squares_left)`. A bigger game needs more rounds and, as we saw,
better features. [The manual](../docs/games.md) has advice on both, and shows how to
add dice.

**Exercise 6.** Paste in your `Nim` from lesson 4 (take 1, 2 or 3 stones, and the last stone wins).
Teach a network to play it perfectly from a heap of 21, with no search. You choose the features and `n_moves`. Then play it on a board, and see
whether you can put its rule into words.
"""


# %%
### BEGIN SOLUTION
# stub: nim_learner = ...
@dataclass(frozen=True)
class Nim:
    stones: int = 10
    player: int = 0

    @property
    def is_over(self):
        return self.stones == 0

    def legal_moves(self):
        return [take for take in [1, 2, 3] if take <= self.stones]

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"You can't take {move}.")
        return Nim(self.stones - move, 1 - self.player)

    def returns(self):
        return (1, -1) if self.player == 1 else (-1, 1)


nim_learner = SelfPlay(Nim(21), lambda state: [state.stones == n for n in range(22)], n_moves=4)
for _ in range(20):
    nim_learner.practise()
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The moves 1, 2 and 3 need `n_moves=4`, with move 0 never legal. To a network, 12 stones are much like
13, though one loses and the other wins. Lesson 8's one-hot inputs cure that. (A heap is no board,
so it needs no planes.)
"""

# %%
check("09.nim_learner", nim_learner)

# %% [markdown]
"""
## Summary

A value head replaces the playout, and a policy head tells PUCT where to look. The search improves
on the network, the network learns from the search, and noise and temperature keep the games varied.
The same loop learns any game that you can write down. On a laptop, the right features are worth more than a big network. When it plays badly, test it on
known answers, vary the budget, and try each part alone.

We have now had nine lessons of success. When does Monte Carlo give a confident answer that is
simply wrong? That is [lesson 10](10_when_it_fails.ipynb).

## Further reading

David Silver and others' "Mastering the Game of Go without Human Knowledge" (2017) is the paper on
AlphaGo Zero. Section 16.6 of Sutton and Barto's *Reinforcement Learning: An Introduction* (second
edition, 2018) is a gentler account.
"""
