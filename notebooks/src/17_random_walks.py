# %% [markdown]
"""
# 17. Random walks and prices

You take 20 euros to a roulette table, and bet one euro on red at every spin. Red comes up 18 times
in 37, which is very nearly half. You will leave when you have 40 euros, or nothing. **What is the
chance that you leave with 40?**
"""

# %% alt="Three jagged paths start at 20 euros, and wander up and down for 150 spins."
import matplotlib.pyplot as plt
import numpy as np

from mclab.ui.figures import walks

rng = np.random.default_rng(17)
plt.plot(20 + rng.choice([1, -1], (150, 3), p=[18 / 37, 19 / 37]).cumsum(axis=0), lw=1.2)
plt.gca().set(xlabel="spins", ylabel="euros", title="Three gamblers: can you see the house's edge?")
plt.show()

# %% [markdown]
"""
Write down a guess. A running total of random steps is a **random walk**, and this time one sample
is a whole path. You will follow such paths from the casino to the stock market, put a price on a
bet about one, and meet an error that no number of samples can remove. You need [lesson
1](01_marble_jar.ipynb), and it helps to have seen the control variates of [lesson
3](03_area_under_curve.ipynb).

## The gambler's ruin

We can't tell how long an evening will last, so we simulate one at a time. `replicate` calls a
function many times, with fresh luck for each, and collects the results.
"""

# %%
from mclab import Estimate, replicate


def gamble(start, goal, p, rng):
    path = [start]
    while 0 < path[-1] < goal:
        path.append(path[-1] + (1 if rng.random() < p else -1))
    return path


Estimate.of_mean(replicate(lambda rng: gamble(20, 40, 18 / 37, rng)[-1] == 40, 2_000, rng=17))

# %% [markdown]
"""
About one in four, although you win 48.6% of your bets. This old problem, the **gambler's ruin**,
has an exact answer. On a fair wheel, your mean fortune never changes, so the chance must be the
start over the goal. Otherwise it depends on the odds against you at one spin, raised to the number
of bets that you can afford.
"""


# %%
def exact_win(start, goal, p):
    odds = (1 - p) / p
    return start / goal if p == 0.5 else (odds**start - 1) / (odds**goal - 1)


print(f"{exact_win(20, 40, 18 / 37):.3f}")

# %%
walks.casino(gamble, exact_win, rng=17)

# %% [markdown]
"""
Small bets feel careful, but they take hundreds of spins, and the house has its edge on every one.
Slide **Stake** up to 20, and the chance rises to 48.6%. Then tick **Fair wheel**: now the chance is
a half, whatever the stake.

**Exercise 1.** On a fair wheel, with a start of 10 and a goal of 20, how many spins does an evening
last on average? Guess, and then give an `Estimate` whose interval is no wider than 10.
"""

# %%
my_rng = np.random.default_rng()
### BEGIN SOLUTION
# stub: spins = ...
spins = Estimate.of_mean(replicate(lambda rng: len(gamble(10, 20, 0.5, rng)) - 1, 2_000, my_rng))
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
A path has one more entry than there were spins. Copy the line with `replicate`, and give it
`rng=my_rng`.
"""

# %%
from mclab.exercises import check

check("17.spins", spins)

# %% [markdown]
"""
## Steps at random times

A wheel spins to a timetable. Insurance claims and phone calls don't: they may come at any moment,
whatever has happened so far. The gaps between such events follow the **exponential** distribution,
and their running count is a **Poisson process**. Say that claims come at three a week. How often
will a week pass with none?
"""

# %%
from scipy import stats

times = rng.exponential(1 / 3, (50_000, 30)).cumsum(axis=1)  # a row of 30 claims for each run
counts = (times < 1).sum(axis=1)
for k in [0, 3, 8]:
    print(f"{k} claims:", Estimate.of_mean(counts == k), f"  exact {stats.poisson(3).pmf(k):.4f}")

# %% [markdown]
"""
One week in 20 has none, and one in about 120 has eight, with no cause but chance. The count in any
stretch of time has the **Poisson distribution**, which gave us the exact answers. The customers of
[lesson 12](12_queues.ipynb) arrive in this way.

## Smaller and smaller steps

Now go the other way, to something that moves all the time. Squeeze `n` fair steps into one unit of
time. Lesson 1 showed that the luck in a total grows as the square root of `n`, so we divide each
step by that, to keep the picture the same size.
"""


# %%
def coin_walks(n, paths, rng):
    return rng.choice([-1, 1], (paths, n)).cumsum(axis=1) / np.sqrt(n)


walks.finer(coin_walks, rng=17)

# %% [markdown]
r"""
Slide **Steps** up. The spread of the ends stays at 1, and their pile becomes the bell curve, as the
central limit theorem says it must. From 256 steps on, the paths hardly change in character. Their
limit is **Brownian motion**. Its move over any time $t$ is normal, with a standard deviation of
$\sqrt{t}$, and is independent of its past. So we need no tiny steps to simulate it: one normal
number takes us to the next date that we care about.

## A price that wanders

A share's price moves by percentages, and can't go below zero. So we let its *logarithm* be a
Brownian motion, which makes the price a **geometric Brownian motion**. The **volatility** is the
logarithm's standard deviation after a year, here 0.2. Our share starts at 100 euros, and grows on
average at the bank's interest rate of 5%.
"""

# %% alt="Sixty paths fan out from 100 euros, a little further upwards than downwards."
RATE, VOLATILITY = 0.05, 0.2


def prices(steps, paths, rng, start=100):  # a row for each path, over one year
    drift = (RATE - VOLATILITY**2 / 2) / steps
    moves = rng.normal(drift, VOLATILITY / np.sqrt(steps), (paths, steps))
    return start * np.exp(moves.cumsum(axis=1))


plt.plot(np.arange(1, 251), prices(250, 60, rng).T, color="C0", lw=0.6, alpha=0.6)
plt.gca().set(
    xlabel="trading day", ylabel="price (euros)", title="Sixty ways that the year might go"
)
plt.show()

# %% [markdown]
"""
A **call option** is the right to buy the share in a year for a price fixed now, the **strike**.
With a strike of 100, it pays 30 euros if the share ends at 130, and nothing if it ends below 100.
What is a fair price for it?

Finance has a surprising answer. A seller can cancel the risk by trading the share along the way, so
nobody's hopes for the share matter. Pretend that it grows at the bank's rate, as ours does, take
the mean payoff, and **discount** it, which means taking off a year's interest. This is
**risk-neutral pricing**. For a call there is also an exact formula, Black and Scholes's.
"""

# %%
DISCOUNT = np.exp(-RATE)


def call(price):
    return DISCOUNT * np.maximum(price - 100, 0)


def exact_call(mean, sd):  # when log(price / 100) is normal, with this mean and sd
    bell = stats.norm.cdf
    return DISCOUNT * 100 * (np.exp(mean + sd**2 / 2) * bell(mean / sd + sd) - bell(mean / sd))


DRIFT = RATE - VOLATILITY**2 / 2
monthly = prices(12, 100_000, rng)
print(Estimate.of_mean(call(monthly[:, -1])), f"  exact {exact_call(DRIFT, VOLATILITY):.3f}")

# %% [markdown]
"""
**Exercise 2.** Here is a bug hunt. A colleague needs only the price at the year's end, so he gets
there in one step. His calls come out too dear, and the more volatile the share, the worse they are.
The mean price should be 105.1, whatever the volatility. Mend it.
"""


# %%
def year_end(volatility, paths, rng):
    ### BEGIN SOLUTION
    # stub: return 100 * np.exp(rng.normal(RATE, volatility, paths))
    return 100 * np.exp(rng.normal(RATE - volatility**2 / 2, volatility, paths))
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
`np.exp(0.5)` is a gain of 65%, but `np.exp(-0.5)` is a loss of only 39%. So even luck in the
logarithm raises the mean price. How does `prices` make up for that?
"""

# %%
check("17.year_end", year_end)

# %% [markdown]
"""
A rise in the logarithm gains more than an equal fall loses, so luck alone lifts the mean price. The
`volatility**2 / 2` in `prices` takes off just that lift.

## An option with no formula

An airline buys fuel all year, so it cares about the *average* price. An **Asian option** is a call
on the average of the twelve monthly prices. It has no simple formula, but for us it is one line.
"""

# %%
asian = call(monthly.mean(axis=1))
Estimate.of_mean(asian)

# %% [markdown]
"""
It is cheaper than the plain call, since an average wanders less. But our price is unsure by five
cents, and to get that down to a tenth of a cent would take 2,500 times as many paths.

The option has a twin, which uses the **geometric** average: take the mean of the logarithms, and
turn that back into a price. A mean of normal numbers is normal, so our formula prices the twin
exactly, once it is given that average's own mean and spread. (You need not follow those.) How closely do the two payoffs agree,
path by path?
"""

# %% alt="Dots lie almost exactly on a rising straight line."
twin = call(np.exp(np.log(monthly).mean(axis=1)))
dates = np.arange(1, 13) / 12
exact_twin = exact_call(
    DRIFT * dates.mean(), VOLATILITY * np.sqrt(np.minimum.outer(dates, dates).mean())
)
print("the twin:", Estimate.of_mean(twin), f"  exact {exact_twin:.4f}")

plt.plot(twin[:1_000], asian[:1_000], ".", ms=3)
plt.gca().set(xlabel="the twin's payoff (euros)", ylabel="the Asian's payoff (euros)")
plt.title("A path that is lucky for one is just as lucky for the other")
plt.show()

# %% [markdown]
"""
We can see how lucky our paths were for the twin, because we know its true price. So take that luck
off the Asian's payoffs, scaled by the slope of the line. The twin is a **control variate**. We
measure the gain by the **variance**, the square of the standard deviation: halve it, and you need
half the paths.
"""

# %%
slope = np.polyfit(twin, asian, 1)[0]
controlled = asian - slope * (twin - exact_twin)
print(Estimate.of_mean(controlled))
print(f"the variance is {asian.var() / controlled.var():,.0f} times smaller")

# %% [markdown]
"""
The same paths now do the work of over a hundred million.

## A bias that more paths can't cure

A **barrier option** is a call that is cancelled if the share ever touches a barrier, here 90 euros.
"Ever" means at any moment of the year. This one has a formula too, which gives 8.665. Let's strike
out every path that we see at 90 or below. Will we get the same?
"""


# %%
def looking(paths):
    return call(paths[:, -1]) * (paths.min(axis=1) > 90)


Estimate.of_mean(looking(monthly))

# %% [markdown]
"""
We are 90 cents too high, with an error bar of 9. More paths would only close in on 9.57, which is
the right price for another contract, whose barrier is checked once a month. Between two of our
looks, a path can dip under 90 and come back. An error that stays however many samples you take is a
**bias**, and this kind is called **discretisation bias**. Perhaps we should look more often?
"""

# %%
finer = {steps: prices(steps, 40_000, rng) for steps in [1, 4, 12, 52, 250]}
looked = {steps: Estimate.of_mean(looking(paths)) for steps, paths in finer.items()}
walks.looks({"looking": looked}, 8.665, "Even a look every trading day leaves the price too high")

# %% [markdown]
r"""
The bias shrinks only as the square root of the step, so to halve it takes four times the work.

### The Brownian bridge

We don't need to *see* the dips, if we know their chance. A Brownian motion that is pinned at both
ends of a step is called a **Brownian bridge**. Say that its ends are $a$ and $b$ above the barrier,
in logarithms, and that the step's variance is $v$. Then the chance that it touched the barrier on
the way is exactly

$$e^{-2ab/v}$$

That is 1 if either end is on the barrier, and falls quickly as they move away. So multiply each
path's payoff by the chance that it survived every one of its steps.
"""


# %%
def survival(paths):
    above = np.log(np.insert(paths, 0, 100, axis=1) / 90).clip(min=0)  # with the start put in
    variance = VOLATILITY**2 / paths.shape[1]
    touched = np.exp(-2 * above[:, :-1] * above[:, 1:] / variance)
    return (1 - touched).prod(axis=1)


print(Estimate.of_mean(call(monthly[:, -1]) * survival(monthly)), "  exact 8.665")

# %%
bridged = {n: Estimate.of_mean(call(paths[:, -1]) * survival(paths)) for n, paths in finer.items()}
walks.looks({"looking": looked, "bridge": bridged}, 8.665, "The bridge is right with a single step")

# %% [markdown]
"""
The bias has gone, at every size of step. There is a second gain too. We could have used each chance
to toss a coin, and cancelled the option or not. That is also unbiased. Which do you think has the
smaller variance?
"""

# %%
payoff, chance = call(finer[1][:, -1]), survival(finer[1])
print(f"variance with a coin     {np.var(payoff * (rng.random(len(chance)) < chance)):.0f}")
print(f"variance with its chance {np.var(payoff * chance):.0f}")

# %% [markdown]
"""
The coin only adds noise. To replace a random outcome by its exact mean, given what you have drawn
so far, is called **conditioning**, and it never raises the variance. Simulate only what you can't
work out.

**Exercise 3.** What is the chance that our share touches 120 euros at some moment in the year? Give
an `Estimate` with no bias, and an interval no wider than 0.01.
"""

# %%
### BEGIN SOLUTION
# stub: touches = ...
below = np.log(120 / prices(1, 100_000, my_rng)[:, 0]).clip(min=0)
touches = Estimate.of_mean(np.exp(-2 * np.log(120 / 100) * below / VOLATILITY**2))
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
The bridge's formula works upside down, with $a$ and $b$ as distances *below* the barrier. One step
is enough. An end above 120 has a distance of 0.
"""

# %%
check("17.touches", touches)

# %% [markdown]
"""
## A path of your own

Here is a gambler's ruin that most of us will play. You retire with 500 thousand euros, and take out
22 thousand at the start of each year. What is left grows, after inflation, by 3% in a middling year, with
a volatility of 0.12. At a steady 3% it would last for 36 years. Will it last for 30?
"""


# %%
def savings(rng, spending=22):  # in thousands of euros
    path = [500]
    for _ in range(30):
        path.append(max(path[-1] - spending, 0) * rng.lognormal(0.03, 0.12))
    return path


lasts = replicate(lambda rng: min(savings(rng)) > 0, width=0.02, rng=17)
Estimate.of_mean(lasts)

# %% alt="Sixty paths start at 500. Some climb past 1,000, and about a third sink to zero."
for path in [savings(rng) for _ in range(60)]:
    plt.plot(path, "C0-" if path[-1] else "C1--", lw=0.9)
plt.gca().set(xlabel="year", ylabel="savings (thousand euros)", ylim=(0, 1_500))
plt.title("The same plan ends in wealth, or in nothing (dashed)")
plt.show()

# %% [markdown]
"""
It runs out more than one time in three. Bad years early on do the harm, since you go on spending
while the pot is low. This time we gave `replicate` the width that we wanted, and it chose the
number of runs.

Now make the path yours. Add a pension from year 10, or spend less after a bad year, or turn it into
the water in a reservoir. Only `savings` needs to change. And remember that real markets have more
crashes than a bell curve allows.

**Exercise 4.** With the story as it stands, what is the most that you can spend each year, if the
savings must last for the 30 years with a chance of 90%? Give it in thousands, to within 0.5.
"""

# %%
### BEGIN SOLUTION
# stub: safe_spending = ...
too_little, too_much = 10, 22
while too_much - too_little > 0.1:
    safe_spending = (too_little + too_much) / 2
    ends = replicate(lambda rng, s=safe_spending: savings(rng, s)[-1], 5_000, rng=1)
    if np.mean(ends > 0) > 0.9:
        too_little = safe_spending
    else:
        too_much = safe_spending
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Try an amount, and move up or down, halving the gap each time. Use the same seed for every amount,
so that they all meet the same markets.
"""

# %%
check("17.safe_spending", safe_spending)

# %% [markdown]
"""
## Summary

A random walk adds up random steps, and a small edge at each step becomes a large one in the end.
With steps at random times it is a Poisson process, and with many small steps it is Brownian motion.
An option's price is a discounted mean over paths. A twin with a known answer can remove nearly all
of the noise. But the error bar knows nothing of what happens between your steps, so try a smaller
step, and see whether the answer moves.

What else can go wrong while the error bar looks fine? [Lesson 10](10_when_it_fails.ipynb) collects
the ways.

## Going further

### When to stop

A **put** is the right to *sell* at the strike. Take a share at 36 euros and a strike of 40, and let
the owner use the put on any of 50 dates in the year. At each date she must choose between the money
now and what waiting is worth. A simulated path knows its own future, but she doesn't, so we may not
peek.

Longstaff and Schwartz work backwards from the last date. At each one, they fit a curve through what
waiting went on to pay, against the price now, over all the paths where there is money to take. The
curve knows only the price, so it is a rule that she could follow. Their example has an interest
rate of 6%.
"""


# %%
def put(paths, rule):  # it fits any curve that the rule doesn't have yet
    cash = np.maximum(40 - paths[:, -1], 0)
    for date in range(48, -1, -1):
        cash *= np.exp(-0.06 / 50)
        price = paths[:, date]
        if date not in rule and np.sum(price < 40) < 20:  # too few paths to fit a curve
            rule[date] = np.polynomial.Polynomial([40])  # more than she can ever take, so she waits
        if date not in rule:
            rule[date] = np.polynomial.Polynomial.fit(price[price < 40], cash[price < 40], 3)
        cash = np.where((price < 40) & (40 - price > rule[date](price)), 40 - price, cash)
    return cash * np.exp(-0.06 / 50)


# %%
extra_growth = np.exp(0.01 * np.arange(1, 51) / 50)  # from our 5% to their 6%
rule = {}
put(prices(50, 30_000, rng, start=36) * extra_growth, rule)
fresh = prices(50, 60_000, rng, start=36) * extra_growth
at_the_end = np.exp(-0.06) * np.maximum(40 - fresh[:, -1], 0)
print("at the end only:", Estimate.of_mean(at_the_end), "  exact 3.844")
print("on any date:    ", Estimate.of_mean(put(fresh, rule)), "  exact 4.478")

# %% [markdown]
"""
The freedom to stop early adds over 60 cents. The exact value comes from working back through a fine
tree of prices, which is practical for one share, but not for an option on ten. We learned the rule
on one set of paths and scored it on another, so it had no way to peek. No rule beats the best one,
so this estimate is biased a little low.

## Further reading

Chapter 6 of Art Owen's *Monte Carlo Theory, Methods and Examples* is on simulating processes such
as these. Paul Glasserman's *Monte Carlo Methods in Financial Engineering* (2003) is the standard
book on pricing by simulation. The rule for stopping is from Francis Longstaff and Eduardo
Schwartz's "Valuing American Options by Simulation" (2001).
"""
