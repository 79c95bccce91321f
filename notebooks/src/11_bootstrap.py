# %% [markdown]
"""
# 11. The bootstrap

Charles Darwin grew maize in pairs. In each pair one plant came from a flower fertilised by another
plant ("crossed"), and one from a flower fertilised by itself ("selfed"). Here is how much taller the
crossed plant grew, in eighths of an inch. **How sure can you be, from one sample of fifteen?**
"""

# %%
import numpy as np

from mclab.ui.figures import resampling

darwin = np.array([49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48])
resampling.plants(darwin)

# %% [markdown]
"""
Darwin published the heights in 1876, and Ronald Fisher came back to them in 1935. Crossing seems
to be worth about 21 eighths. But two pairs went strongly the other way. With fifteen other pairs,
might the mean have been 5? Might it have been below zero? Write down a range that you would bet on.

In lesson 1 we learned the size of our luck by drawing from the jar again and again. Darwin's jar is
gone. In this lesson you will get an error bar from the one sample that you have, test whether
chance alone could explain it, find out when these methods fail, and plan how large an experiment
should be. You need only [lesson 1](01_marble_jar.ipynb).

## The sample as a jar

We can't draw from all the maize that Darwin might have grown, which is called the **population**.
But the best picture of the population that we have is the sample itself. So write the fifteen
numbers on fifteen marbles, put them in a jar, and draw fifteen with replacement. That is a
**resample**.
"""

# %%
rng = np.random.default_rng(11)
for _ in range(3):
    again = rng.choice(darwin, 15)
    print(np.sort(again), f"mean {again.mean():.1f}")

# %% [markdown]
"""
Some pairs come up twice or more, and others not at all, so the mean moves. The bet we are making is
that resamples vary around the sample much as samples vary around the population. Bradley Efron
proposed this in 1979. He called it the **bootstrap**, since it seems as unlikely as lifting
yourself by your own bootstraps.

Any number worked out from a sample, such as its mean, is a **statistic**. To get many at once, we
make a table with one resample in each row. `axis=1` asks NumPy for one answer from each row.
"""


# %%
def resample(data, times, rng):
    return rng.choice(data, (times, len(data)))


def bootstrap(data, statistic, times, rng):
    return statistic(resample(data, times, rng), axis=1)


# %%
resampling.resamples(darwin, resample, rng=11)

# %% [markdown]
"""
Set **Resamples** to 1 and press **Draw again** a few times. A mean below 10 nearly always comes from
drawing the two negative pairs twice or more between them. Then slide up to 10,000. The pile gets smoother, but it gets no narrower. Last,
change the **Statistic** to the median, the middle value of the fifteen. Its pile has gaps, because
the median of a resample is always one of Darwin's own numbers.

### From a pile to an interval

The standard deviation of the pile is the bootstrap's standard error. For the mean, and for hardly
any other statistic, a formula says exactly what endless resampling would give: the sample's
standard deviation, divided by the square root of its size.
"""

# %%
means = bootstrap(darwin, np.mean, 10_000, rng)
print(f"bootstrap {means.std():.1f}   exact {darwin.std() / np.sqrt(15):.2f}")

# %% [markdown]
"""
For an interval, cut 2.5% off each end of the pile. The value with a share `q` of the pile below it
is called a **quantile**, or in hundredths a percentile, so this is the **percentile interval**. Its
two ends come from a simulation, which means that each has a small error bar of its own.
"""

# %%
from mclab import Estimate

print("low end ", Estimate.of_quantile(means, 0.025))
print("high end", Estimate.of_quantile(means, 0.975))

# %% [markdown]
"""
So crossing is worth somewhere between about 1 and 38 eighths. Was your range as wide? (Counting
every possible resample gives exactly 1.40 and 38.13.)

There are two kinds of luck here, and it pays to keep them apart. The luck of our resampling blurs
each end by less than 1, and more computing would shrink that. The luck of Darwin's plants makes the
interval 37 wide, and only more plants would shrink that.

SciPy has a tested bootstrap, and it agrees with ours. (It takes a list of samples, so ours goes in
brackets.)
"""

# %%
from scipy import stats

result = stats.bootstrap([darwin], np.mean, method="percentile", rng=rng)
print("from {:.1f} to {:.1f}".format(*result.confidence_interval))

# %% [markdown]
"""
**Exercise 1.** The bootstrap earns its keep where no formula is at hand. Find the standard error of
the *median* of Darwin's differences, from 10,000 resamples. Do you expect it to be larger than the
mean's, or smaller?
"""

# %%
my_rng = np.random.default_rng()
### BEGIN SOLUTION
# stub: median_error = ...
median_error = bootstrap(darwin, np.median, 10_000, my_rng).std()
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Give `bootstrap` the function `np.median`, and measure the spread of what comes back.
"""

# %%
from mclab.exercises import check

check("11.median_error", median_error)

# %% [markdown]
"""
**Exercise 2.** Here is a bug hunt. Some people each ran a race `before` and `after` a month of
training, and the two arrays list them in the same order. Every one of them got faster, yet this
function's resamples say that the mean change could easily be zero. Mend it.
"""


# %%
def mean_changes(before, after, times, rng):
    ### BEGIN SOLUTION
    # stub: return bootstrap(after, np.mean, times, rng) - bootstrap(before, np.mean, times, rng)
    return bootstrap(after - before, np.mean, times, rng)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
What was drawn from the population: times, or people? A slow runner is slow in both races. Darwin's
fifteen numbers came from thirty plants.
"""

# %%
check("11.mean_changes", mean_changes)

# %% [markdown]
"""
## Could it be chance alone?

A sceptic says that crossing does nothing. One plant of each pair was bound to be the taller, and
which one was a toss of a coin. Such a claim, that there is no effect, is a **null hypothesis**.

We can simulate the sceptic's world. If the labels mean nothing, then the 49 could as easily have
been −49, and so on for every pair. So we give each difference a random sign, and take the mean. How
often will it be as far from zero as Darwin's: one time in 5, in 20, or in 1,000?
"""


# %%
def flipped_means(data, times, rng):
    signs = rng.choice([-1, 1], (times, len(data)))
    return np.mean(signs * data, axis=1)


by_chance = flipped_means(darwin, 10_000, rng)
resampling.chance_alone(by_chance, darwin.mean())

# %% [markdown]
"""
The hatched share of the pile is the **p-value**: the chance of a result at least as extreme as
ours, *if* the null hypothesis is true. We count both ends of the pile, its **tails**, because a
lead for the selfed plants would have been news too. And since we found it by counting hits, it is
an estimate like any other.

A tie counts as a hit, and that takes care. To a computer, `0.1 + 0.2` is a hair more than `0.3`, so
two means that are really equal can differ in their last digit. We allow a little `slack` for that.
"""


# %%
def p_value(data, times, rng):
    slack = 1e-12 * np.abs(data).max()
    extreme = abs(flipped_means(data, times, rng)) >= abs(np.mean(data)) - slack
    return Estimate.of_proportion(extreme.sum(), times)


for times in [1_000, 10_000, 100_000]:
    print(p_value(darwin, times, rng))

# %% [markdown]
"""
By custom, a p-value of 0.05 or less is called **significant**. A thousand trials can't tell which
side of that line Darwin is on, and a report of "p = 0.04" from so few might be only the computer's
luck. Here we can settle it. Fifteen signs can fall in only 32,768 ways, and Fisher counted the
extreme ones by hand. `product` lists them all for us.

Flipping a sign swaps the labels "crossed" and "selfed" in one pair. Tests that reshuffle labels are
called **permutation tests**, and SciPy has them too.
"""

# %%
from itertools import product

all_signs = np.array(list(product([-1, 1], repeat=15)))
extreme = abs(np.sum(all_signs * darwin, axis=1)) >= darwin.sum()
print(f"exact: {extreme.sum():,} of {len(extreme):,}, or {extreme.mean():.4f}")

result = stats.permutation_test([darwin], np.mean, permutation_type="samples", n_resamples=np.inf)
print(f"SciPy: {result.pvalue:.4f}")

# %% [markdown]
"""
So chance alone does this about one time in nineteen. That is *not* the chance that the sceptic is
right: we assumed that he was right in order to work it out. It says that the data would be a mild
surprise to him, and 0.053 is hardly less of a surprise than 0.049.

**Exercise 3.** Often there are no pairs, only two separate groups. If the labels mean nothing, we
may pour both groups together, shuffle, and deal them out again in their old sizes. Do that `times`
times. Return an `Estimate` of how often the two means are at least as far apart as the real ones,
in either direction. Remember the slack.
"""


# %%
def shuffle_test(a, b, times, rng):
    ### BEGIN SOLUTION
    pool, hits = np.concatenate([a, b]), 0
    slack = 1e-12 * np.abs(pool).max()
    for _ in range(times):
        dealt = rng.permutation(pool)
        gap = dealt[: len(a)].mean() - dealt[len(a) :].mean()
        hits += abs(gap) >= abs(np.mean(a) - np.mean(b)) - slack
    return Estimate.of_proportion(hits, times)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
`np.concatenate([a, b])` joins the groups, and `rng.permutation(pool)` gives a shuffled copy. Its
first `len(a)` items are the new first group, and the rest are the second.
"""

# %%
check("11.shuffle_test", shuffle_test)

# %% [markdown]
"""
## Does the bootstrap keep its promise?

Something is odd. The 95% interval left out zero, but the test says that zero can't quite be ruled
out. The test's count is exact. Could the interval be too narrow?

We can measure its coverage, as in lesson 1. Invent a population whose truth we know, draw a sample
of 30, bootstrap it, and see whether the interval holds the truth. One of our populations is
**lognormal**, which is lopsided like incomes: most values are small, and a few are huge. The other
is **uniform**, with every value from 0 to 1 as likely as any other. Theory gives us the truths:
this lognormal has a median of 1 and a mean of `np.exp(0.5)`, about 1.65, and the uniform's maximum
is 1. (`lambda` makes a function in one line.)
"""


# %%
def experiment(world, statistic, n, rng):
    sample = world(n, rng)
    return np.quantile(bootstrap(sample, statistic, 500, rng), [0.025, 0.975])


cases = {  # a way to draw n values, a statistic, and its true value
    "median of a lognormal": (lambda n, rng: rng.lognormal(size=n), np.median, 1),
    "mean of a lognormal": (lambda n, rng: rng.lognormal(size=n), np.mean, np.exp(0.5)),
    "maximum of a uniform": (lambda n, rng: rng.uniform(size=n), np.max, 1),
}

# %% [markdown]
"""
Each interval claims 95%. Which of the three do you trust least?
"""

# %%
for name, (world, statistic, truth) in cases.items():
    bounds = [experiment(world, statistic, 30, rng) for _ in range(1_000)]
    caught = sum(low <= truth <= high for low, high in bounds)
    print(f"{name:22}", Estimate.of_proportion(caught, 1_000))

# %% [markdown]
"""
For the median, the promise is very nearly kept. For the mean, the interval misses more than twice as
often as it claims. For the maximum it *never* holds the truth. The next widget shows why.
"""

# %%
resampling.promise(experiment, cases, rng=11)

# %% [markdown]
"""
Each upright line is one sample's interval. For the mean, nearly all that miss are too low, and
narrow as well. Those samples happened to hold none of the rare huge values, and a resample can't
draw what the sample lacks. Slide **Sample size** down to 5, where about three in ten miss, and up
to 100, where about one in twelve do. A count from only a hundred intervals is easily out by five, so
press **New samples** a few times at each size, and read the running total in the title.

Now choose the maximum. No resample can exceed the largest value in the sample, which is always short
of 1, so no size of sample helps.

The bootstrap takes the sample for the whole population. It works when the sample is large enough to
look like the population *in the ways that matter to your statistic*. Fifteen pairs are few, so our
interval for Darwin is indeed somewhat too narrow. It also needs independent observations.
Resampling one day's temperatures, minute by minute, says nothing about the next day.

## How many plants should he have grown?

Suppose that crossing really is worth 20 eighths, and that pairs vary about as much as Darwin's did,
with a standard deviation of 38. The chance that an experiment then gives a significant result is
called its **power**. What is the power of fifteen pairs? Guess.

To find out, we simulate the whole study, test and all. For the plants we use `rng.normal`, which
draws from a bell curve with a given mean and standard deviation. To save time, each test makes only
199 trials.
"""


# %%
def study(effect, pairs, rng):
    data = rng.normal(effect, 38, pairs)
    return data.mean(), p_value(data, 199, rng).value


def power(effect, pairs, rng):
    significant = sum(study(effect, pairs, rng)[1] <= 0.05 for _ in range(2_000))
    return Estimate.of_proportion(significant, 2_000)


for pairs in [15, 30, 45]:
    print(pairs, "pairs:", power(20, pairs, rng))

# %% [markdown]
"""
Darwin's experiment was about a coin toss: even with a real effect of that size, it would fail to
show it half the time. The usual aim is a power of 80%, which takes a little over 30 pairs.

Our test has no formula for its power. The **t test**, which textbooks use for the same job, assumes
a bell curve and does have one. It gives 48%, 80% and 93%, close to our three. But the simulation
works for any test and any population that you can write down. In the next widget each mark is one
whole study, and the dots are the significant ones.
"""

# %%
resampling.power(study, rng=11)

# %% [markdown]
"""
Set the **True effect** to 0. About 5% of studies still report an effect, as the line at 0.05 allows.
Now set it to 10, and look at where the dots are. A small study is significant only when it is
lucky, so those that succeed report about twice the true effect, or more. If only they are published,
everyone is misled. Raise **Pairs** to 120, and the dots come down to the truth.

**Exercise 4.** You are applying for a greenhouse, and an effect as small as 12 eighths would matter
to you. About how many pairs give a power of 90%? Any answer within 15% will do.
"""

# %%
### BEGIN SOLUTION
# stub: pairs_needed = ...
pairs_needed = 80
while power(12, pairs_needed, my_rng).value < 0.9:
    pairs_needed += 5
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Try `power(12, 50, my_rng)`, and work your way up. The square-root law gives a good first guess: to
see half the effect, you need four times the pairs.
"""

# %%
check("11.pairs_needed", pairs_needed)

# %% [markdown]
"""
## Your own numbers

Paste one column or one row from a spreadsheet between the quotes, in place of these made-up journey
times. Leave out its heading, and write decimals with a point. Signs such as $ and %, and commas
between thousands, can stay, so `120,135` is one number. If you type a list, put a space between its
numbers. The left chart says how many were read: check that it is right.

Then choose a statistic: `np.mean`, `np.median` and `np.std` all work, and so does any function of
yours that takes an array and gives one number.
"""

# %%
pasted = """
31 28 35 30 52 29 33 27 41 30
34 29 68 32 31 36 28 45 30 33
"""
mine, my_statistic = resampling.read_numbers(pasted), np.mean

found = [my_statistic(rng.choice(mine, len(mine))) for _ in range(5_000)]
print(f"the statistic of the sample itself: {my_statistic(mine):,.12g}")
resampling.own_numbers(mine, found)

# %% [markdown]
"""
Before you quote the interval, ask three things. Are the numbers independent of each other? Are there
a few dozen at least, and more if they are lopsided? Does the statistic depend on the bulk of them,
and not on one or two extremes? Our twenty journeys are doubtful on the second count, so the true
mean may well lie further to the right than the interval admits.

## Summary

When you can't draw from the population again, draw from the sample. The spread of a statistic over
resamples estimates its standard error, and the middle 95% is an interval. To test a claim of no
effect, simulate the world in which it is true, and count. To plan an experiment, simulate it first.
Each of these is a recipe, and you can test any recipe on a population that you invented.

All of it rested on independent observations. What if each one depends on the one before, like the
waits of people in a line? [Lesson 12](12_queues.ipynb) builds such a line.

## Going further

### A better interval

Left to itself, SciPy does not use the percentile interval. It uses one called **BCa** ("bias-corrected
and accelerated"), which cuts the same pile at other places, to allow for its being lopsided. Does
that mend the lognormal's mean? We give both recipes the same 1,000 samples.
"""

# %%
samples, truth = rng.lognormal(size=(1_000, 30)), np.exp(0.5)
for method in ["percentile", "BCa"]:
    low, high = stats.bootstrap(
        [samples], np.mean, axis=1, n_resamples=999, batch=100, method=method, rng=rng
    ).confidence_interval
    print(f"{method:10}", Estimate.of_proportion(np.sum((low <= truth) & (truth <= high)), 1_000))

# %% [markdown]
"""
It helps by a point or so, and is still well short of 95%. Use it, since it costs you nothing. But no
recipe can tell you about values that your sample never met.

### A p-value of zero

If none of 1,000 flips is as extreme as your data, the p-value is not zero. It is lesson 1's green
marble again, and the interval says how small you have shown it to be.
"""

# %%
print(p_value(abs(darwin), 1_000, rng))  # as if every crossed plant had won
print(f"exact: 2 of 32,768, or {2 / 32_768:.5f}")

# %% [markdown]
"""
For this reason, when SciPy simulates a p-value it counts the real data as one more trial, which is
always a hit. Then no simulation can report zero.

## Further reading

Tim Hesterberg's "What Teachers Should Know about the Bootstrap" (2015) shows when the percentile
interval falls short, and what does better. Sheldon Ross's *Simulation* has the bootstrap in
"Statistical Analysis of Simulated Data".
"""
