# %% [markdown]
"""
# 16. Should we launch?

A small firm has designed a folding bicycle trailer. Setting up a workshop will cost about 650
thousand euros, and the business plan says that five years of sales will repay that handsomely.
Every number in the plan is an honest average. **Should they launch?**
"""

# %% alt="Bars for years 0 to 5. The first is far below zero, and the last is about 500 above it."
import matplotlib.pyplot as plt

from mclab.ui.figures import decisions

plt.bar(range(6), [-650, -386, -125, 112, 327, 523])
plt.gca().set(xlabel="year", ylabel="total so far (thousand euros)")
plt.title("The plan: paid back in the third year, and half a million ahead by the fifth")
plt.show()

# %% [markdown]
"""
Write down your guess at the chance that they lose money. In this lesson you will turn a plan like
this into a simulation, measure its risk, compare two options, and find out what is worth learning
before you decide. It ends with a model of your own. You need [lesson 1](01_marble_jar.ipynb), and
the inverse transform from [lesson 15](15_random_numbers.ipynb). The firm and its figures are made
up.

## The plan

Each year the firm sells as many trailers as people want, up to the 5,000 that the workshop can
make. A supplier has quoted 120 euros a trailer for the parts, which we multiply by an overrun. Rent
and wages are 120 thousand a year.

Money later is worth less than money now, so we divide by 1.1 for each year that we must wait for
it. The total of these **discounted** amounts, less the cost of setting up, is the **net present
value**, or NPV. If it is below zero, the money would have done better elsewhere, and we call that a
loss.
"""

# %%
import numpy as np


def npv(x, capacity=5_000):  # in thousands of euros
    value = -x["setup"]
    margin = x["price"] - 120 * x["overrun"]
    for year in range(1, 6):
        sold = np.minimum(x["demand"] * (1 + x["growth"]) ** (year - 1), capacity)
        value = value + (sold * margin / 1_000 - 120) / 1.1**year
    return value


plan = {"price": 220, "demand": 4_710, "growth": 0.075, "overrun": 1.1075, "setup": 650}
print(f"{npv(plan):.0f} thousand euros")

# %% [markdown]
"""
## Ranges in place of numbers

Nobody knows that the demand will be 4,710. So ask for a **90% range**: a number so low that there
is only one chance in 20 of less, and one so high that there is only one chance in 20 of more.
People tend to give ranges that are too narrow, so ask them how each end might come about.

`between` turns a range into a bell curve. For an amount that can't be negative, and might be double
or half of your guess, ask for a **lognormal**, which has a long tail on the right. For the overrun
we have data: what the supplier's last twelve jobs cost, as a multiple of the quote. We will draw
from those like marbles from a jar.
"""

# %%
from mclab.model import between, draw

inputs = {
    "price": between(180, 260),  # euros: what the market will bear
    "demand": between(2_000, 9_000, shape="lognormal"),  # trailers in the first year
    "growth": between(-0.05, 0.20),  # of demand, each year
    "overrun": [1.02, 1.25, 0.97, 1.10, 1.08, 1.41, 1.00, 1.15, 1.05, 0.95, 1.19, 1.12],
    "setup": between(500, 800),  # thousands of euros
}
rng = np.random.default_rng(16)
draw(inputs, 4, rng).round(2)

# %% [markdown]
"""
Each row is one possible future. The table is a pandas **DataFrame**, and `table["price"]` is a
whole column, so our `npv` works on it unchanged.

**Exercise 1.** An engineer says that repairs under warranty will cost between 5 and 80 thousand
euros a year, and she is 90% sure. Turn that into a distribution that never gives a negative cost.
"""

# %%
### BEGIN SOLUTION
# stub: repairs = between(5, 80)
repairs = between(5, 80, shape="lognormal")
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
A bell curve goes as far below its range as above it. Which input above has the same trouble?
"""

# %%
from mclab.exercises import check

check("16.repairs", repairs)

# %% [markdown]
"""
### Inputs that move together

If the trailer has to be dear, fewer people will buy it. We want to say so without spoiling either
range, and there is a way in three steps. Make two normal numbers that lean on each other. Turn each
into a uniform number, with the normal's S-curve, `cdf`. Then read each input's own S-curve
backwards, with `ppf`. This recipe is the **Gaussian copula**.
"""

# %% alt="A cloud of dots that slopes down to the right, with a long tail towards high demand."
from scipy import stats

lean = -0.52
a = rng.normal(size=5_000)
b = lean * a + np.sqrt(1 - lean**2) * rng.normal(size=5_000)  # also a standard normal
price, demand = inputs["price"].ppf(stats.norm.cdf(a)), inputs["demand"].ppf(stats.norm.cdf(b))
print(f"rank correlation {stats.spearmanr(price, demand).statistic:.2f}")

plt.plot(price, demand, ".", ms=2)
plt.gca().set(xlabel="price (euros)", ylabel="demand", title="High prices go with low demand")
plt.show()

# %% [markdown]
"""
The **rank correlation** says how well two columns agree about the order of the rows. It is 1 if
they agree entirely, −1 if one is the other reversed, and 0 if they are unrelated. `draw` follows
the same recipe. You give it the rank correlation, and it works out the lean.
"""

# %%
correlations = {("price", "demand"): -0.5}
table = draw(inputs, 50_000, rng, correlations)
print(f"rank correlation {stats.spearmanr(table['price'], table['demand']).statistic:.2f}")
print(f"NPV of the average inputs {npv(table.mean()):.0f}")

# %% [markdown]
"""
## The flaw of averages

The averages of our futures give back the plan, near enough. Now we work out the NPV of each future,
and *then* take the average. Should that make any difference?
"""

# %%
from mclab import Estimate

small = npv(table)
Estimate.of_mean(small)

# %% [markdown]
"""
More than half of the value has gone. Before we believe that, let's check the machinery on a simpler
model. With no limit on capacity and no growth, every year is alike, and the mean of price times
demand has a formula. It is the mean demand, times the mean price less a shift for the correlation.
You need not follow the formula: what matters is that it owes nothing to the simulation.
"""

# %%
simple = npv(draw(inputs | {"growth": 0}, 200_000, rng, correlations), capacity=np.inf)
shift = 2 * np.sin(np.pi * -0.5 / 6) * inputs["price"].std() * inputs["demand"].args[0]
each_year = inputs["demand"].mean() * (220 + shift - 120 * 1.1075) / 1_000 - 120
print(Estimate.of_mean(simple), f"  exact {each_year * sum(1.1 ** -np.arange(1, 6)) - 650:.1f}")

# %% [markdown]
"""
The machinery works, so the fault is in the plan. A poor year costs the firm in full, but a
wonderful year is cut off at 5,000 trailers, so the good luck can't make up for the bad. And the big
sales tend to come at the low prices. **The result of the average inputs is not the average
result.** This is the **flaw of averages**, which mathematicians know, for a curve that bends one
way, as Jensen's inequality.

## How bad could it be?

A mean of over 200 thousand still says "launch". But the firm gets only one future. The S-curve
shows, for each NPV, the chance of that much or less. The 5% **quantile** is the NPV at which it
reaches 5%.
"""

# %%
decisions.s_curve(small, unit="NPV (thousand euros)")

# %%
print("chance of a loss   ", Estimate.of_mean(small < 0))
print("5% quantile        ", Estimate.of_quantile(small, 0.05))
print("mean of the worst 5%", Estimate.of_tail_mean(small, 0.05))

# %% [markdown]
"""
They lose money about one time in three. How was your guess? One time in 20 they lose more than
about 530 thousand, which is called the **value at risk**. That says where the bad futures begin,
and nothing of how bad they get. Their average, a loss of about 710 thousand, is the **expected
shortfall**. Both are usually quoted as losses, without the minus sign.

**Exercise 2.** Write the expected shortfall yourself, as a plain number: the mean of the lowest
`share` of some outcomes. Keep its sign. Many outcomes may be equal, as when most futures lose
nothing at all.
"""


# %%
def expected_shortfall(outcomes, share):
    ### BEGIN SOLUTION
    count = round(share * len(outcomes))
    lowest_first = np.sort(outcomes)
    return lowest_first[:count].mean()
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
How many outcomes belong to the tail? `np.sort(outcomes)` puts the lowest first.
"""

# %%
check("16.expected_shortfall", expected_shortfall)

# %% [markdown]
"""
## Two options, one set of futures

For 250 thousand more, the firm could build a large workshop that makes 9,000 a year. Is that
better? We could simulate it on 2,000 futures of its own, and subtract the two estimates. Or we
could put both workshops through the *same* futures, and subtract in each. That is called using
**common random numbers**.
"""

# %%
large = npv(table, capacity=9_000) - 250
apart = Estimate.of_mean(large[2_000:4_000]), Estimate.of_mean(small[:2_000])
print("separate futures:", Estimate.of_difference(*apart))
print("the same futures:", Estimate.of_mean((large - small)[:2_000]))
print("all of them:     ", Estimate.of_mean(large - small))

# %% [markdown]
"""
Luck that both options share cancels out, so the same futures give an interval half as wide, from
half as many rows. With all the rows, the large workshop is ahead by about 20 thousand. But look at
what comes with that. The next figure sets the small workshop beside one of any other size, where
each 1,000 of extra capacity costs 62.5 thousand.
"""

# %%
from mclab.ui import Live, slider


def workshops(capacity):
    other = npv(table, capacity) - 62.5 * (capacity - 5_000) / 1_000
    if capacity != 5_000:
        print("gain over the small workshop:", Estimate.of_mean(other - small))
    return decisions.s_curve({"small": small, "other": other}, unit="NPV (thousand euros)")


Live(workshops, capacity=slider("Capacity", 9_000, 2_000, 12_000, 250))

# %% [markdown]
"""
The curves cross. The large workshop wins by a lot in the best futures, and loses in most of the
others. Slide **Capacity** down, and watch the gain. Near 7,000 it is at its highest, about 60
thousand, with little more chance of a loss than the small workshop has. The best option was not one
of the two on offer.

**Exercise 3.** Here is a bug hunt. The sales manager wants to know what share of the first year's
customers will be turned away. A colleague's function says 9%, but when she adds up the customers in
all the futures, she finds 16%. Mend it. (`Estimate.of_ratio(numerators, denominators)` may help.)
"""


# %%
def turned_away(demand, capacity):
    lost = np.maximum(demand - capacity, 0)
    ### BEGIN SOLUTION
    # stub: return Estimate.of_mean(lost / demand)
    return Estimate.of_ratio(lost, demand)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
Take two futures: in one, none of 1,000 are turned away, and in the other 4,000 of 9,000. What share
of the customers is that? `of_ratio` estimates one total over another.
"""

# %%
check("16.turned_away", turned_away)

# %% [markdown]
"""
## Which input matters?

Suppose that you could learn one input exactly. How much of the doubt would go? We can tell from the
rows that we have. Cut them into 20 slices by price. Within a slice the price is nearly known, so
replace each NPV by its slice's mean. What still varies is the part that the price explains. We
measure it by the **variance**, the square of the standard deviation.
"""

# %%
import pandas as pd

from mclab.model import main_effects


def given(name, outcomes):  # the mean outcome of the rows in which this input is about the same
    return outcomes.groupby(pd.qcut(table[name], 20, duplicates="drop")).transform("mean")


print(f"by hand {given('price', small).var() / small.var():.2f}")
print(f"mclab   {main_effects(table, small)['price']:.2f}")

# %% [markdown]
"""
That share is the input's **main effect**, or first-order Sobol index. Here it is for every input.
"""


# %%
def effects(correlation):
    futures = draw(inputs, 20_000, 16, {("price", "demand"): correlation})
    return decisions.ranking(futures, npv(futures))


Live(effects, correlation=slider("Correlation", -0.5, -0.9, 0.9, 0.1))

# %% [markdown]
"""
Price and overrun lead, and the cost of setting up hardly matters. Slide **Correlation** to 0, and
the price's share rises to about 45%. With a negative correlation, news of a high price is also news
of low demand, and the two partly cancel. So this chart ranks what you might *learn*. It doesn't say
what would happen if you *set* the price.

## What is it worth to find out?

Knowledge is worth money only if it can change what you do. The firm has three choices: don't
launch, small or large. Knowing nothing more, it takes the one with the best mean. Knowing an input,
it could take the best one for that slice. The gain is the **value of information**. Which input do
you think is worth most?
"""

# %%
options = pd.DataFrame({"don't": 0 * small, "small": small, "large": large})
blind = options[options.mean().idxmax()]
for name in inputs:
    chosen = given(name, options).to_numpy().argmax(axis=1)  # the best column for each row
    informed = options.to_numpy()[np.arange(len(table)), chosen]
    if np.all(informed == blind):
        print(f"{name:8} never changes the choice")
    else:
        print(f"{name:8}", Estimate.of_mean(informed - blind))

# %% [markdown]
"""
Demand was only third in the ranking, and yet it is worth the most, about 140 thousand. It is the
input that says which workshop to build. (With a middling one among the choices, it would be worth
somewhat less.) The cost of setting up is worth nothing, since it changed
the choice in no slice. These figures are for perfect knowledge, so they are a ceiling on what to
pay for a survey. (We chose and scored on the same rows, which flatters a little. With 2,500 rows to
a slice, it is very little.)

### How many runs are enough?

Enough that more would not change the decision. The interval reaches 1.96 standard errors to each
side, so to know the mean NPV to within 10 thousand euros takes this many:
"""

# %%
print(f"{(1.96 * small.std() / 10) ** 2:,.0f} runs")

# %% [markdown]
"""
We have over five times that. More would be polish, since a 5-euro error in the mean price would
move the answer by about 80 thousand.

So here is what we tell them. The launch is worth about 240 thousand euros with the small workshop,
not 520, and it loses money one time in three. If a loss of 700 thousand would sink the firm, they
should not go ahead as it stands. They should not build the large workshop blind, and should look
into a middling one. And first they should spend a few tens of thousands on finding out the demand,
perhaps by taking advance orders.

**Exercise 4.** Change the story. The firm *sets* its price, and each 1% on the price then takes
2.5% off the demand. So at a price `p`, the demand is our column times `(p / 220) ** -2.5`. Which
price gives the small workshop the highest mean NPV? Find it to within 10 euros.
"""


# %%
### BEGIN SOLUTION
# stub: best_price = ...
def mean_at(p):
    return npv(table.assign(price=p, demand=table["demand"] * (p / 220) ** -2.5)).mean()


best_price = max(range(180, 320, 2), key=mean_at)
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
`table.assign(price=250)` is a copy of the table with that column replaced. Try many prices, all on
the same futures.
"""

# %%
check("16.best_price", best_price)

# %% [markdown]
"""
## Your own model

Here is a smaller decision: a food stall at a festival. Replace the inputs and the function with
your own. An input can be a range, a list of data, a plain number, or any distribution from SciPy.
The function gets whole columns, so use `np.minimum` and `np.where` in place of `min` and `if`.
"""

# %%
my_inputs = {
    "customers": between(300, 1_500, shape="lognormal"),
    "spend": between(7, 11),
    "rain": stats.bernoulli(0.25),  # 1 on a quarter of days, and otherwise 0
    "costs": 4_000,
}
my_correlations = {("customers", "spend"): 0.3}  # a good crowd is in a mood to spend


def my_model(x):
    served = np.minimum(x["customers"] * np.where(x["rain"], 0.5, 1), 1_000)
    return served * x["spend"] - x["costs"]


# %%
report = decisions.Report("The stall", my_model, my_inputs, my_correlations, "euros", rng=16)
report

# %% [markdown]
"""
`report.save("stall.html")` writes that as one page to send. [The manual](../docs/models.md) has
more.

## Summary

A plan made of averages doesn't give the average result. Give each input a range, say which move
together, and check the machinery on a case with a known answer. Report the chance of a loss and the
size of the bad cases, beside the mean. Compare options on the same futures. Then ask which input
could change your decision, and go and find out about that one.

Our price was drawn once, and held for five years. What if it moves every day? That is [lesson
17](17_random_walks.ipynb).

## Going further

### The error bar of a tail

Why does the expected shortfall need a method of its own? It is a mean, so you might hand the worst
5% to `Estimate.of_mean`. Let's measure the coverage of both, on a bell curve, where the exact
answer is −2.063.
"""

# %%
caught = {"of_mean": 0, "of_tail_mean": 0}
for sample in rng.normal(size=(1_000, 2_000)):
    caught["of_mean"] += Estimate.of_mean(np.sort(sample)[:100]).covers(-2.063)
    caught["of_tail_mean"] += Estimate.of_tail_mean(sample, 0.05).covers(-2.063)
for recipe, hits in caught.items():
    print(f"{recipe:13}", Estimate.of_proportion(hits, 1_000))

# %% [markdown]
"""
The obvious "95%" interval holds the truth only about four times in five. It acts as if we knew
where the tail begins, when that was estimated from the same sample, and is off by some luck of its
own. `of_tail_mean` allows for that.

## Further reading

Sam Savage's *The Flaw of Averages* (2009) makes this lesson's case for managers, with little
mathematics. Andrea Saltelli and others' *Global Sensitivity Analysis: The Primer* (2008) goes on
from main effects. Chapter 5 of Art Owen's *Monte Carlo Theory, Methods and Examples* is on drawing
several quantities together.
"""
