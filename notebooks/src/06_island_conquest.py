# %% [markdown]
"""
# 6. Island Conquest: growing a search tree

Blue and Red take turns to claim one of four islands. Own islands 1 and 2, or 1 and 4, and you win
at once. Own 2 and 3, or 3 and 4, and you lose at once. If it ends with 1 and 3 against 2 and 4, it
is a tie. **Which island should Blue take first, and how could a program find that out?**
"""

# %%
from mclab.games import IslandConquest
from mclab.ui import Board, show

start = IslandConquest()
Board(start, rng=6)

# %% [markdown]
"""
Try each first move, and then try playing Red. You will have solved the game in a minute, and that
is the point: it is small enough that we can see everything a search does.

In this lesson you will write **Monte Carlo tree search** (MCTS) as four short functions, watch it
work one step at a time, and use it to repair the bot of [lesson 4](04_two_idiots.ipynb). You need
that lesson's playouts, and the UCT score from [lesson 5](05_uct_maths.ipynb).

## The whole game

A **game tree** draws every position as a **node**, with a branch for each move. The start, at the
top, is the **root**. The nodes just below a node are its **children**, and it is their **parent**.
A node with no children is a **leaf**. Each circle here shows the island that was just taken.
"""

# %%
from mclab.ui.figures import trees

trees.game_tree()

# %% [markdown]
"""
**Exercise 1.** Blue opens with island 2. Read the tree: which island must Red take, to avoid
losing?
"""

# %%
### BEGIN SOLUTION
# stub: red_reply = ...
red_reply = 1
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Under each of Red's three replies, look at Blue's two choices. Blue will take a +1 if there is one.
"""

# %%
from mclab.exercises import check

check("06.red_reply", red_reply)

# %% [markdown]
"""
You just did a piece of minimax. Work upwards from the leaves, letting Blue take the largest value
and Red the smallest, and every node gets its value under perfect play. (A node with only one way
to go is worth the same as its child.)
"""

# %%
trees.game_tree(values=True)

# %% [markdown]
"""
The first moves are worth +1, 0, −1 and 0. Two idiots would put them at 2/3, 0, −2/3 and 0, which is
the mean of the six endings under each.
"""

# %%
from mclab.search import flat_monte_carlo, minimax

print("perfect play:", minimax(start).values)
flat_monte_carlo(start, 2_000, rng=6)

# %% [markdown]
"""
The interval for island 2 just misses the true 0, as one interval in twenty will.

Minimax is right, but it needs the whole tree, which no real game allows. The idiots need no tree,
but they are biased. MCTS starts as the idiots and turns, little by little, into minimax. It keeps
only a part of the tree, and adds one node for each playout, wherever the play looks best.

## The four phases

Each node is one of lesson 5's jars. It counts its visits, and adds up its score *for the player who
moved into it*, since that is who will be deciding whether to come again.
"""

# %%
import math

import numpy as np

rng = np.random.default_rng(6)


# %%
class Node:
    def __init__(self, state, parent=None):
        self.state, self.parent = state, parent
        self.visits, self.total = 0, 0
        self.children = {}  # move -> Node
        self.untried = list(state.legal_moves())


# %% [markdown]
"""
**Selection.** Start at the root. As long as every move here has been tried, go to the child with
the highest UCT score. Stop at a node that has an untried move, or where the game is over.
"""


# %%
def uct(child):
    bonus = math.sqrt(2 * math.log(child.parent.visits) / child.visits)
    return child.total / child.visits + bonus


def select(node):
    while node.children and not node.untried:
        node = max(node.children.values(), key=uct)
    return node


# %% [markdown]
"""
**Expansion.** Pick one of the untried moves, and add its position to the tree. A finished game has
no moves, so there is nothing to add.
"""


# %%
def expand(node, rng):
    if not node.untried:
        return node
    move = node.untried.pop(rng.integers(len(node.untried)))
    node.children[move] = Node(node.state.play(move), parent=node)
    return node.children[move]


# %% [markdown]
"""
**Simulation.** We know nothing about the new position, so we call in the idiots for one playout.
Their moves are not added to the tree.
"""


# %%
def simulate(state, rng):
    while not state.is_over:
        moves = state.legal_moves()
        state = state.play(moves[rng.integers(len(moves))])
    return state.returns()


# %% [markdown]
"""
**Backpropagation.** Carry the result back up to the root. Every node on the way gains a visit, and
the return of the player who chose it. That is the player whose turn it was at its parent.
"""


# %%
def backpropagate(node, returns):
    while node.parent is not None:
        node.visits += 1
        node.total += returns[node.parent.state.player]
        node = node.parent
    node.visits += 1  # the root


# %% [markdown]
"""
The search is those four phases in a loop. One turn of the loop is also called a **simulation**, and
the number of them is the search's budget. (We pass in the last phase as `update`, so that we can
break it later.)
"""


# %%
def search(state, simulations, rng, update=backpropagate):
    root = Node(state)
    for _ in range(simulations):
        leaf = expand(select(root), rng)
        update(leaf, simulate(leaf.state, rng))
    return root


# %%
def report(root):
    for move, child in sorted(root.children.items()):
        print(f"  island {move}: {child.visits:>4} visits, mean {child.total / child.visits:+.2f}")


report(search(start, 1_000, rng))

# %% [markdown]
"""
Nearly all the visits go to island 1, and its mean has climbed from the idiots' 2/3 to nearly the
true +1. The other means are rough, because the search saw no need to refine them. We put no error
bars on these means. The playouts behind one are not draws from a fixed jar, since the play keeps
improving as the tree grows.

## Watch it grow

The pale tree below is the whole game, and the dark part is what the search has stored. It has made
four simulations, one for each island, and is starting its fifth.
"""

# %%
trees.stepper(rng=1)

# %% [markdown]
"""
Press **Next phase** a dozen times, and before each press, say what will happen. The tables show the
UCT terms at each choice on the orange path. In backpropagation, notice that one result moves Blue's
nodes and Red's nodes in opposite directions.

Then press **Ten more** several times. The tree grows lopsided, deep under island 1 and thin under
island 3. Watch the bonus of a neglected island creep up until it earns one more visit. Finally set
$c$ to 3. Island 1 is still the favourite, but the other three get about twice the visits that they
had, and the tree fills out. Set it to 0, and nearly every visit goes to whichever island was lucky
first. Press **Start again** a few times, and that is not always island 1.

## Playing a game

When the budget is spent, MCTS plays the **most visited** move. Why not the best mean? A move with
three lucky visits can have a perfect mean. But a move gets many visits only by looking good again
and again, while the opponent's replies are being improved against it. The visits are the more
trustworthy number.

After each move, the search starts afresh from the new position. Here it plays both sides.
"""


# %%
def most_visited(root):
    return max(root.children, key=lambda move: root.children[move].visits)


# %%
state = start
while not state.is_over:
    root = search(state, 1_000, rng)
    print(["Blue", "Red"][state.player], "takes island", most_visited(root))
    report(root)
    state = state.play(most_visited(root))
print("returns", state.returns())

# %% [markdown]
"""
Red's three moves all come out near −1. It knows that it is lost, and shares its visits evenly in
search of a way out.

**Exercise 2.** The tree holds a whole plan, not just a move. Write a function that starts at `root`
and keeps following the most visited child until it reaches a leaf. Return the list of moves.
"""


# %%
def main_line(root):
    ### BEGIN SOLUTION
    moves, node = [], root
    while node.children:
        moves.append(most_visited(node))
        node = node.children[moves[-1]]
    return moves
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
`most_visited` works on any node that has children, and `node.children[move]` takes you one step
down.
"""

# %%
check("06.main_line", main_line)

# %% [markdown]
"""
The package's `mcts` is the same search, with some options that we will want later. You now know
enough to read it: its loop is in `mclab/search/tree.py`, and its four phases, under the same names
as ours, are in the same file. It agrees with ours.
"""

# %%
from mclab.search import mcts

mcts(start, 1_000, rng=6)

# %% [markdown]
"""
## A bug that hides

Here is a mistake that is very easy to make. We are searching on behalf of the player at the root,
so why not add that player's result to every node?
"""


# %%
def selfish_backpropagate(node, returns):
    path = [node]
    while path[-1].parent is not None:
        path.append(path[-1].parent)
    for node in path:
        node.visits += 1
        node.total += returns[path[-1].state.player]


# %% [markdown]
"""
Will this search still find island 1? We make it explore for longer, to see what it believes about
the others.
"""

# %%
report(search(start, 20_000, rng, update=selfish_backpropagate))

# %% [markdown]
"""
It still picks island 1, so a quick test would pass. But it rates islands 2 and 4 near +1, when they
are ties. In its tree, Red's nodes are rewarded when *Blue* wins, so Red learns to help. The search
is planning for an opponent who is on its side.

A harder test brings the bug out. We take 300 tic-tac-toe positions at random, and count how often a
search's move throws away value, as judged by minimax.
"""

# %%
from functools import cache

from mclab import Estimate
from mclab.games import TicTacToe, unfinished_positions

everything = unfinished_positions(TicTacToe())
positions = [everything[i] for i in rng.choice(len(everything), 300)]


@cache
def best_moves(state):
    values = minimax(state).values
    return [move for move in values if values[move] == max(values.values())]


def blunder_rate(choose, positions):
    blunders = sum(choose(state) not in best_moves(state) for state in positions)
    return Estimate.of_proportion(blunders, len(positions))


# %%
for update in [selfish_backpropagate, backpropagate]:
    rate = blunder_rate(lambda s, u=update: most_visited(search(s, 500, rng, u)), positions)
    print(f"{update.__name__:22}", rate)

# %% [markdown]
"""
The selfish search blunders in about one position in fifteen, and the correct one in none. So test
a search where you know the right answers, in many positions, and look at its values as well as its
move.

**Exercise 3.** Someone tried to mend the selfish search, and made it worse: now it chooses island
3. Without looking back, put it right. It should work even for a game in which a player sometimes
moves twice in a row.
"""


# %%
def fair_backpropagate(node, returns):
    while node.parent is not None:
        node.visits += 1
        ### BEGIN SOLUTION
        # stub: node.total += returns[node.state.player]
        node.total += returns[node.parent.state.player]
        ### END SOLUTION
        node = node.parent
    node.visits += 1


# %% [markdown] tags=["hint"]
"""
Who looks at a node's total, when deciding whether to go there? Is that the player whose turn it is
*in* that node?
"""

# %%
check("06.fair_backpropagate", fair_backpropagate)

# %% [markdown]
"""
## Two choices of design

Some descriptions of MCTS expand a node by adding *all* its children at once, and then simulate from
one of them. (The widget above has a switch for it.) Does that play any better? We use a tiny
budget, so that there are blunders to count, and we also count the nodes that each way stores.
"""

# %%
many = [everything[i] for i in rng.choice(len(everything), 2_000)]
for expand_all in [False, True]:
    rate = blunder_rate(lambda s, e=expand_all: mcts(s, 10, rng, expand_all=e).move, many)
    nodes = len(list(mcts(TicTacToe(), 1_000, rng, expand_all=expand_all).tree.walk()))
    print(f"expand all: {expand_all!s:5}  blunders {rate}   nodes after 1,000: {nodes:,}")

# %% [markdown]
"""
The two rates agree, within their intervals, because an unvisited child has an infinite score and is tried
next either way. It only stores more nodes.

The second choice is the playout. Our idiots will walk past a win. A **heuristic**, or rule of
thumb, can make them less foolish: if a move wins at once, take it.
"""


# %%
def sharp_playout(state, rng):
    while not state.is_over:
        options = [state.play(move) for move in state.legal_moves()]
        wins = [s for s in options if s.is_over and s.returns()[state.player] == 1]
        state = wins[0] if wins else options[rng.integers(len(options))]
    return state.returns()


# %% [markdown]
"""
`mcts` lets us replace the simulation phase with an **evaluator**: a function that takes a list of
states, and gives a pair for each: `None`, a place that lesson 9 will fill, and the returns.
"""


# %%
def sharp(states, rng):
    return [(None, sharp_playout(state, rng)) for state in states]


print("random playouts", blunder_rate(lambda s: mcts(s, 10, rng).move, many))
print("sharp playouts ", blunder_rate(lambda s: mcts(s, 10, rng, evaluate=sharp).move, many))

# %% [markdown]
"""
The blunders fall by about a third. But it is not free: each move of a sharp playout tries every
option, so it takes several times as long, and that time could have bought more simulations. A
heuristic can also bring blind spots of its own. The only fair test is a match at equal *time*.

## The trap, repaired

In lesson 4, no number of playouts could make O block at cell 3. Here is MCTS in the same position.
"""

# %%
from mclab.games import after

trap = after(TicTacToe(), [4, 8, 5])
show(trap, mcts(trap, 1_000, rng=6), "MCTS blocks at 3")

# %% [markdown]
"""
Each card gives a move's mean, and its share of the visits. Inside the tree X has learned to take
the win, so everything but the block looks as bad as it is.

Does the tree pay off in a real game? We give each method the same number of playouts for a move of
Connect Four, and play it against a fixed opponent, MCTS with 1,000 simulations. Flat Monte Carlo
divides its budget among the seven columns. `fast_mcts` is our search again, compiled to machine
code.
"""

# %%
from mclab.arena import match
from mclab.games import ConnectFour
from mclab.search import Bot, fast_mcts


def score(bot):
    return match(ConnectFour(), bot, Bot(fast_mcts, 1_000), 100, rng).score


# %%
from mclab.ui.figures import games

budgets = [70, 280, 1_120, 4_480, 17_920]
scores = {
    "MCTS": [score(Bot(fast_mcts, n)) for n in budgets],
    "flat": [score(Bot(flat_monte_carlo, n // 7)) for n in budgets],
}
games.strength(
    budgets, scores, "Flat Monte Carlo levels off; MCTS keeps improving", "playouts a move"
)

# %%
for name, line in scores.items():
    print(f"{name:4} at {budgets[-1]:,} playouts:", line[-1])

# %% [markdown]
"""
With few playouts there is hardly a tree, and both are weak. With many, flat Monte Carlo only
becomes surer of its biased values, while MCTS turns the extra work into strength. See how far you
get against it.
"""

# %%
Board(ConnectFour(), rng=6)

# %% [markdown]
"""
Beat **Easy** first, then try **Medium**. With the bot's thoughts showing, watch the values as you
play. When they all turn orange, it has seen your defeat coming.

**Exercise 4.** Build an agent that clearly beats lesson 4's bot, flat Monte Carlo with 1,000
playouts for each column (about 7,000 a turn), at Connect Four. Over 200 games, the whole of its
interval must lie above 0.6. That part is easy. The challenge is to do it with the smallest budget
that you can. `fast_mcts` also takes a constant, as in `c=1.0`.
"""

# %%
### BEGIN SOLUTION
# stub: challenger = ...
challenger = Bot(fast_mcts, 3_000, c=1.2)
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Start from `Bot(fast_mcts, 500)`, and test with `match`. If you try many settings and keep the
luckiest, test it again on fresh games before you believe it.
"""

# %%
check("06.challenger", challenger)

# %% [markdown]
"""
## Change a rule

The search knows a game only through its five members, so it will play whatever you can write. You
needn't start from nothing. A **subclass** inherits everything from a game, except for the methods
that you write again, and `super()` reaches the original. In this tic-tac-toe, three in a row
*loses*. X has two along the top, and O has two across the middle. What will the search make of cell 2?
"""


# %%
class Misere(TicTacToe):
    def returns(self):
        x, o = super().returns()
        return o, x


awkward = after(Misere(), [0, 3, 1, 4])
print("perfect play:", minimax(awkward).values)
show(awkward, mcts(awkward, 1_000, rng=6), "When three in a row loses, X shuns cell 2")

# %% [markdown]
"""
Cell 2 would lose on the spot, and both searches now know it. Neither was told that a rule had
changed, and the board did not need to be drawn again.

**Exercise 5.** In **Mancala**, which is lesson 8's game, players sow stones round a ring of pits.
Its rules are in `mclab/games/mancala.py`, or run `Mancala??` in a new cell. Find the method that
decides on a capture. Then write a variant in which a last stone that lands in an empty pit of yours
*always* goes to your store, even when the pit opposite is empty. Once the check passes, play it
with `Board(EagerMancala())`.
"""

# %%
from mclab.games import Mancala


class EagerMancala(Mancala):
    ### BEGIN SOLUTION
    # stub: ...  # write one of Mancala's methods again
    def captures(self, own, opposite):
        return own == 1

    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
Copy the method `captures`, and remove half of its condition. `own` already counts the last stone.
"""

# %%
check("06.eager_mancala", EagerMancala)

# %% [markdown]
"""
## Summary

MCTS repeats four phases: select a path by UCT, expand one new node, simulate a playout from it, and
backpropagate the result to each player's own nodes. It then plays the most visited move. Given time
it approaches minimax, and you can stop it whenever you like.

It suits games whose rules are quick to simulate, where the players see the whole position, and
where a random finish says something about who is ahead. It needs no expert to say what a good
position looks like, which is why it transformed computer Go from 2006 on. It does less well in
chess, where one exact line of moves can overturn everything and random play misses it.

AlphaGo, which beat Lee Sedol at Go in 2016, ran these same four phases each time it chose a move.
It added neural networks in two places: one told selection which moves deserved a look, and another
helped the playouts to judge a leaf. We will build that in [lesson 9](09_gomoku.ipynb). But what is
a neural network, and how can it learn from a simulation? That is [lesson 7](07_camel_up.ipynb).

## Further reading

Section 8.11 of Sutton and Barto's *Reinforcement Learning: An Introduction* (second edition, 2018)
describes the four phases in a few pages. Cameron Browne and others' "A Survey of Monte Carlo Tree
Search Methods" (2012) collects the many variations.
"""
