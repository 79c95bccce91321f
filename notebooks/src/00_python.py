# %% [markdown]
"""
# 0. The Python that you will need

There are 23 people at a party. **What is the chance that two of them share a birthday?** By the end
of this short lesson, you will have answered that by having the computer invent 10,000 parties.

You need to know loops, functions and lists. The course also uses a few other parts of Python, and
this lesson teaches them. It is optional. You can read it now, or come back when a later lesson
links to one of its sections.

This page is a notebook, made of **cells**. To run a cell of code, click it and press Shift+Enter.
Run them in order from the top, since each may use names that the ones above it have made. In code,
anything after a `#` is a **comment**, which Python ignores.

## Can you skip this lesson?

Answer these four questions in your head. Put each answer in place of the three dots, run that cell,
and then run the check below it. If all four are right, and you have met dictionaries, f-strings and
plots, go on to [lesson 1](01_marble_jar.ipynb). If the questions mean nothing to you yet, that is
fine: start at "First steps", and try them at the end.

**Exercise 1.** If `a` is `np.array([3, 6, 1, 6, 4])`, what is `a[a > 3].sum()`?
"""

# %%
### BEGIN SOLUTION
# stub: first_answer = ...
first_answer = 16
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The section on masks explains it.
"""

# %%
from mclab.exercises import check

check("00.first_answer", first_answer)

# %% [markdown]
"""
**Exercise 2.** An array `b` has the shape `(50, 4)`. How many numbers are in `b.max(axis=1)`?
"""

# %%
### BEGIN SOLUTION
# stub: second_answer = ...
second_answer = 50
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The section on rows and columns explains it.
"""

# %%
check("00.second_answer", second_answer)

# %% [markdown]
"""
**Exercise 3.** One array has the shape `(3, 1)`, and another has the shape `(2,)`. How many numbers
are in the array that you get by adding them with `+`?
"""

# %%
### BEGIN SOLUTION
# stub: third_answer = ...
third_answer = 6
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The section on broadcasting explains it.
"""

# %%
check("00.third_answer", third_answer)

# %% [markdown]
"""
**Exercise 4.** What is `max([k - 4 for k in range(7)], key=lambda x: x * x)`?
"""

# %%
### BEGIN SOLUTION
# stub: fourth_answer = ...
fourth_answer = -4
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The sections on comprehensions and on `lambda` explain it.
"""

# %%
check("00.fourth_answer", fourth_answer)

# %% [markdown]
"""
## First steps

A **library** is a collection of functions that someone else has written. `import` loads one. The
first line below loads NumPy, the library for work with numbers, and gives it the short name `np`.
We reach its functions with a dot, as in `np.sqrt`, the square root. The other form,
`from mclab.exercises import check`, loads one function under its own name.

The next line makes a **random number generator**, which we call `rng`. It has functions of its own,
called **methods**, and we reach those with a dot too. `rng.integers(1, 7)` gives a whole number
from 1 up to 7, but not including 7. So it rolls a die. The 0 in `default_rng(0)` makes it give the
same rolls on your computer as on ours, and lesson 1 says more about that.
"""

# %%
import numpy as np

rng = np.random.default_rng(0)
rng.integers(1, 7)  # a notebook shows the value of a cell's last line

# %% [markdown]
"""
NumPy writes `np.int64` around the number, to say that it is a whole number. `print` leaves that
out.

The next cell shows four more small things. A function can give an argument a **default**, which is
used if you leave that argument out. You can give any argument by its name, as in `sides=20`. A
function can return several values, as a **tuple**, which is a list that can't be changed. And
`a, b = ...` takes a tuple or a list apart.
"""


# %%
def two_dice(sides=6):
    first = rng.integers(1, sides + 1)
    second = rng.integers(1, sides + 1)
    return first, second


a, b = two_dice(sides=20)
print(a, b)

# %% [markdown]
"""
A **dictionary** holds values under names, which are called keys. You write it with curly brackets,
and look up a value with square ones. Here we throw two dice 6,000 times, and count the doubles,
which are throws where both show the same number.

`{}` is an empty dictionary, and `counts["triple"] = 0` would add a new key. `6_000` is just 6000,
written so that it is easier to read. A loop that has no use for its counter calls it `_`. And
`x += 1` is short for `x = x + 1`.
"""

# %%
counts = {"double": 0, "mixed": 0}
for _ in range(6_000):
    a, b = two_dice()
    if a == b:
        counts["double"] += 1
    else:
        counts["mixed"] += 1

for name, count in counts.items():  # .items() gives each key with its value
    print(name, count)

# %% [markdown]
"""
About one throw in six is a double, as it should be.

## Arrays

An **array** is NumPy's kind of list. Give `rng.integers` a third argument, and it rolls that many
dice into an array. You pick out items as you do from a list. The first has the **index** 0, and the
last has the index −1. A **slice** such as `rolls[2:5]` takes items 2, 3 and 4. `rolls[:3]` starts
at the first item, and `rolls[3:]` goes on to the last.
"""

# %%
rolls = rng.integers(1, 7, 10)
print(rolls)
print("first and last: ", rolls[0], rolls[-1])
print("the first three:", rolls[:3])

# %% [markdown]
"""
What makes an array special is that arithmetic works on every item at once, with no loop. This is
shorter to write, and often a hundred times as fast. Two arrays of the same length are combined item
by item. (`**` means "to the power of".)
"""

# %%
print(rolls + 10)
print(rolls**2)
print(rolls + rolls)

# %% [markdown]
"""
An array also has methods that describe it with one number. Each exists as a function too, so
`rolls.mean()` and `np.mean(rolls)` are the same. `np.cumsum` gives the running total: the first
item, then the first two added, then the first three, and so on.
"""

# %%
print("sum and mean:        ", rolls.sum(), rolls.mean())
print("smallest and largest:", rolls.min(), rolls.max())
print("in order:            ", np.sort(rolls))
print("running total:       ", np.cumsum(rolls))

# %% [markdown]
"""
There are four common ways to make an array that is not random. NumPy prints `0.` for 0.0, a number
that may have decimals.
"""

# %%
print(np.array([3, 1, 4]))  # from a list
print(np.zeros(4))  # four zeros; np.ones is similar
print(np.arange(1, 7))  # like range: from 1, up to but not including 7
print(np.arange(4))  # with one argument, it starts from 0
print(np.linspace(0, 1, 5))  # five evenly spaced numbers, from 0 to 1

# %% [markdown]
"""
## Masks

A comparison works on every item too. You can use `<`, `<=`, `>`, `>=`, `==` (is equal to) and `!=`
(is not equal to). The result is an array of `True` and `False`, which is called a **mask**.
"""

# %%
is_high = rolls >= 5
print(rolls)
print(is_high)

# %% [markdown]
"""
A mask has three uses. The first is to count. Python takes `True` as 1 and `False` as 0. So a mask's
sum is how many items are true, and its mean is the **share** that are true. (In this course, a
share is a fraction of a whole: 3 out of 10 is a share of 0.3.) The second is to select: put a mask
in square brackets, and you keep only the items where it is true. The third is to choose.
`np.where(mask, x, y)` gives `x` where the mask is true, and `y` elsewhere.
"""

# %%
print("how many, and what share:", is_high.sum(), is_high.mean())
print("only the high rolls:     ", rolls[is_high])
print("win 2 or lose 1:         ", np.where(is_high, 2, -1))

# %% [markdown]
"""
To combine masks, write `&` for "and", `|` for "or", and `~` for "not". Put round brackets around
each comparison. A mask's method `.any()` says whether any item is true, and `.all()` whether all
are.
"""

# %%
in_middle = (rolls > 2) & (rolls < 5)
print("a 3 or a 4:    ", rolls[in_middle])
print("anything else: ", rolls[~in_middle])
print("is any one high:", is_high.any())

# %% [markdown]
"""
**Exercise 5.** Write a function that takes an array of rolls, and returns the mean of those that
are not ones. Try to do it with a mask, and no loop.
"""


# %%
def mean_without_ones(rolls):
    ### BEGIN SOLUTION
    kept = rolls[rolls != 1]
    return kept.mean()
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
First select the rolls that are not equal to 1, and then take the mean of what is left.
"""

# %%
check("00.mean_without_ones", mean_without_ones)

# %% [markdown]
"""
## Rows and columns

An array can be a table. Its **shape** is a tuple that gives its number of rows, and then its number
of columns. Ask for the shape `(4, 3)`, and you get four throws of three dice. In this course, a row
is nearly always one **trial**, which means one repeat of a random experiment.
"""

# %%
throws = rng.integers(1, 7, (4, 3))
print(throws)
print("shape:", throws.shape)

# %% [markdown]
"""
To pick from a table, give a row and then a column. A colon by itself means "all of them".
"""

# %%
print("row 0, column 2:", throws[0, 2])
print("row 0:          ", throws[0])
print("the last column:", throws[:, -1])

# %% [markdown]
"""
Each direction of a table is an **axis**. Axis 0 runs down the table, and axis 1 runs across it.
`throws.sum()` would add up all twelve numbers. With `axis=1` it adds across, and gives one total
for each row. With `axis=0` it adds down, and gives one total for each column. The same goes for
`mean`, `min`, `max`, `any` and `all`.
"""

# %%
print("each throw's total:", throws.sum(axis=1))
print("each die's total:  ", throws.sum(axis=0))

# %% [markdown]
"""
If you are unsure which axis you need, print the shape of the result. The axis that you name is the
one that disappears. With `axis=1`, the shape `(4, 3)` became `(4,)`, which is how Python writes a
tuple of one number.

`cumsum` is different, because it keeps every item. With `axis=1`, it gives the running total along
each row.
"""

# %%
print(np.cumsum(throws, axis=1))

# %% [markdown]
"""
## Broadcasting

When we wrote `rolls + 10`, NumPy used the same 10 for every item. It can repeat a whole row or a
whole column in the same way, and this is called **broadcasting**. If you add a row to a table, it
is added to each of the table's rows.
"""

# %%
bonus = np.array([100, 200, 300])
print(throws + bonus)

# %% [markdown]
"""
If you add a column to a row, both are repeated, and you get a table of every combination. The
method `reshape` puts the same numbers into a new shape, so `reshape(6, 1)` makes a column. Here are
all 36 totals of two dice.
"""

# %%
row = np.arange(1, 7)
column = row.reshape(6, 1)
totals = column + row
print(totals)
print("the chance of a 7:", np.mean(totals == 7))

# %% [markdown]
"""
## Comprehensions

We often build a list by starting with an empty one, and appending to it in a loop. A **list
comprehension** says the same in one line. Read it from the middle: "for each `face` in this range,
take `face * face`". These two ways make the same list.
"""

# %%
squares = []
for face in range(1, 7):
    squares.append(face * face)
print(squares)

squares = [face * face for face in range(1, 7)]
print(squares)

# %% [markdown]
"""
## Lambda

In Python a function is a value, like a number or a list. So you can hand it to another function, by
writing its name with no brackets after it. For example, `max` has an argument called `key`, which
takes a function. (It has nothing to do with a dictionary's keys.) `max` then returns the item for
which that function is largest. Which total of two dice is the commonest?
"""


# %%
def ways_to_get(total):
    return np.sum(totals == total)


print(max(range(2, 13), key=ways_to_get))

# %% [markdown]
"""
A function as small as that does not need a name. `lambda` makes one just where you need it. Its
arguments stand before the colon, and what it returns stands after it. This line does just what the
last cell did.
"""

# %%
print(max(range(2, 13), key=lambda total: np.sum(totals == total)))

# %% [markdown]
"""
## F-strings

Put an `f` before a string, and Python replaces whatever is in curly brackets with its value. After
a colon, you can say how the value should look.
"""

# %%
chance = 1 / 6
print(f"with three decimals: {chance:.3f}")
print(f"as a percentage:     {chance:.1%}")
print(f"with commas:         {6**8:,}")
print(f"at least 8 wide:     {42:8}")

# %% [markdown]
"""
## Plots

Now for our parties. We number the days of the year from 0 to 364, and assume that they are all
equally likely as birthdays. `np.unique` keeps one copy of each value in an array. So if it leaves
fewer days than there are people, then some birthday is shared. We call that a match. Here is one
party. Does it have one?
"""


# %%
def has_match(people):
    birthdays = rng.integers(0, 365, people)
    different_days = np.unique(birthdays)
    return len(different_days) < people


has_match(23)

# %% [markdown]
"""
One party tells us little, so we make 10,000, and find the share that have a match.

There is an exact answer to compare it with. Suppose that all the birthdays are to differ. The first
person may have any day, which has a chance of 365/365. The second must avoid one day, which has a
chance of 364/365. The third must avoid two days, which has a chance of 363/365, and so on. We
multiply those chances, with `np.prod`, and subtract the result from 1.
"""


# %%
def simulated_chance(people, parties):
    matches = [has_match(people) for _ in range(parties)]
    return np.mean(matches)


def exact_chance(people):
    days_left = 365 - np.arange(people)
    return 1 - np.prod(days_left / 365)


print(f"simulated {simulated_chance(23, 10_000):.1%}")
print(f"exact     {exact_chance(23):.1%}")

# %% [markdown]
"""
The chance is about a half, which surprises most people. A plot will show how it grows with the size
of the party.

The library for plots is matplotlib. A large library has parts, whose names follow a dot. We need
its part `pyplot`, whose short name is `plt`. We also load `mclab.ui`, a part of the course's own
library. `plt.plot(x, y)` joins points with a line. A third argument changes the style: `"o"` draws
dots, `"."` small dots, and `"--"` a dashed line. Arguments such as `color` and `linestyle` change
how a line looks. `plt.xlabel`, `plt.ylabel` and `plt.title` write words along the bottom, the side
and the top. `plt.legend` shows each line's `label`, and `plt.show` finishes the picture.
"""

# %% alt="Simulated dots follow the exact curve, which passes one half at 23 people and is near 1 at 60."
import matplotlib.pyplot as plt

import mclab.ui  # this gives plots the course's colours and sizes

sizes = range(2, 61, 3)  # the third number is the step: 2, 5, 8, ... 59
simulated = [simulated_chance(people, 500) for people in sizes]
exact = [exact_chance(people) for people in sizes]

plt.plot(sizes, exact, label="exact")
plt.plot(sizes, simulated, "o", label="500 parties")
plt.axhline(0.5, color="grey", linestyle="--")  # a horizontal line; axvline draws a vertical one
plt.xlabel("people at the party")
plt.ylabel("chance of a shared birthday")
plt.title("With 23 people, the chance of a shared birthday is a half")
plt.legend()
plt.show()

# %% [markdown]
"""
The dots miss the curve a little, and lesson 1 is about how far they can miss.

The other plot that you will often meet is the **histogram**. It cuts the range of some numbers into
equal **bins**, and draws a bar for how many fall in each. You can give `bins` as a number, or as
the edges between the bins. Here are the totals of three dice.
"""

# %% alt="A histogram of totals from 3 to 18, which is highest at 10 and 11 and falls on both sides."
many_throws = rng.integers(1, 7, (10_000, 3))
edges = np.arange(2.5, 19)  # 2.5, 3.5, ... 18.5: a bin for each whole number
plt.hist(many_throws.sum(axis=1), bins=edges, edgecolor="white")  # white lines between the bars
plt.xlabel("total of three dice")
plt.ylabel("number of throws")
plt.title("Totals in the middle are the most common")
plt.show()

# %% [markdown]
"""
**Exercise 6.** An old gambler's bet was that four rolls of a die would show at least one six. Write
a function that takes a table with a row for each trial and a column for each roll. It should return
the share of the rows that hold at least one six.
"""


# %%
def share_with_a_six(table):
    ### BEGIN SOLUTION
    is_six = table == 6
    has_a_six = is_six.any(axis=1)
    return has_a_six.mean()
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
Make a mask of the sixes. Then ask of each row whether any of its items is true.
"""

# %%
check("00.share_with_a_six", share_with_a_six)

# %% [markdown]
"""
## Tracebacks

When Python can't go on, it prints a **traceback**. To see one, remove the `#` from the last line of
this cell, and run it. Then put the `#` back.
"""


# %%
def add_a_bonus(table):
    return table + np.array([100, 200])


# add_a_bonus(throws)

# %% [markdown]
"""
With some lines left out, it looks like this:

```text
----> 5 add_a_bonus(throws)
----> 2     return table + np.array([100, 200])
ValueError: operands could not be broadcast together with shapes (4,3) (2,)
```

Read it from the bottom. The last line says what went wrong. Here, a row of two numbers can't be
added to a table with three columns. Above it, each arrow points to a line that was running. Find
the lowest arrow that is in your own code, and print the values that this line uses.

Three errors are especially common in this course.

| The last line says | The usual cause |
|---|---|
| `NameError` | A name is misspelt, or you have not run the cell that makes it. Choose **Run > Run All Cells** |
| `could not be broadcast` | Two shapes don't fit. Print `.shape` for each array |
| `The truth value of an array ... is ambiguous` | You used `if`, `and`, `or` or `max(a, b)` on a whole array. Use `np.where`, a mask, or `np.maximum(a, b)`, which takes the larger at each place |

## Summary

An array does arithmetic on all its items at once. A comparison gives a mask, whose mean is a share.
In a table, each row is a trial, and `axis=1` gives one result for each. Comprehensions and `lambda`
are short ways to write a loop and a function. Read a traceback from the bottom.

### New terms

| Term | Meaning |
|---|---|
| array | NumPy's kind of list, on which arithmetic works item by item |
| axis | A direction in an array: 0 runs down a table, and 1 runs across it |
| broadcasting | Repeating a number, a row or a column, so that it fits a larger array |
| dictionary | Values that are stored under names, called keys |
| histogram | A plot with a bar for how many values fall in each bin |
| list comprehension | A loop inside square brackets, which builds a list |
| mask | An array of `True` and `False`, for counting, selecting or choosing |
| shape | How many items an array has along each axis |
| traceback | Python's report of an error, and of the lines that led to it |

Our 10,000 parties gave nearly the exact answer, but not quite. How far off can such an answer be,
and how would you know without the exact one? That is [lesson 1](01_marble_jar.ipynb).
"""
