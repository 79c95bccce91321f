# %% [markdown]
"""
# 15. Where random numbers come from

A computer does exactly as it is told, so where does it find luck? It doesn't. It works out numbers
that *look* random, and sometimes it does that badly. Each dot below is two numbers in a row from
one generator. One of the two generators was in wide use for years, and is now famous for its
failure. **Can you tell which?**
"""

# %%
import numpy as np

from mclab.ui.figures import generators

generators.suspects(rng=15)

# %% [markdown]
r"""
This picture won't tell you. In this lesson you will build the broken one, and prove that it is
broken. Then you will turn uniform numbers into any distribution that you like, and choose a
distribution to fit some data. You need only [lesson 1](01_marble_jar.ipynb).

## A generator in one line

Start from a whole number, the **seed**. Multiply it by $a$, add $c$, and keep the remainder after
dividing by $m$. Mathematicians write that remainder as "mod $m$", and Python writes it as `% m`.
Then do the same to the result, over and over.

$$x_{i+1} = (a\,x_i + c) \; \mathrm{mod} \; m$$

This is a **linear congruential generator**. Our function returns its numbers as an
[array](00_python.ipynb#Arrays).
"""


# %%
def congruential(a, c, m, seed, n):
    numbers = []
    x = seed
    for _ in range(n):
        x = (a * x + c) % m
        numbers.append(x)
    return np.array(numbers)


print(congruential(a=5, c=3, m=16, seed=7, n=20))

# %% [markdown]
"""
Check the first by hand: 5 × 7 + 3 is 38, which leaves 6 when divided by 16. The numbers come in no
obvious order, and if you divide them by `m` they lie between 0 and 1. They are called
**pseudorandom**, since they only look random.

Now look at the last four. Each number depends only on the one before, which is the generator's
**state**. There are only 16 states, so one of them must come round again, and from there everything
repeats. The length of that loop is the **period**. Here is a larger generator, with `m` = 256 and
`c` = 1.
"""

# %%
generators.cycle(congruential)

# %% [markdown]
"""
A period of 256 is the best that it can do. Slide **Multiplier** to 36, and the generator gets stuck
on one number. At 31 it loops after 16. For the full period, the multiplier must be one more than a
multiple of 4. Try 1 and 5. They visit every state, and yet nobody would call them random: a long
period is not enough. Even at 37, the pairs on the right lie on a few straight lines.

**Exercise 1.** Write a function that finds the period of any small generator. Take care, since a
generator may wander for a while before it falls into its loop.
"""


# %%
def period(a, c, m, seed):
    ### BEGIN SOLUTION
    numbers = congruential(a, c, m, seed, 2 * m)
    in_the_loop = numbers[m:]
    return len(np.unique(in_the_loop))
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
After `m` steps it must be in its loop, and `m` more take it all the way round. `np.unique` keeps
one of each number in an array.
"""

# %%
from mclab.exercises import check

check("15.period", period)

# %% [markdown]
"""
## RANDU

Generator A was **RANDU**, which IBM supplied in the 1960s. It has `a` = 65,539, `c` = 0 and `m` =
2³¹, and its period is over 500 million. Let's test it as we would any simulation, on questions
whose answers we know. We use it to roll a die with twenty sides, where any number below 0.05 is a
one. A one should come up 5% of the time, and two in a row should have the chance $0.05^2$.

To test runs of several rolls, we put the numbers in a [table](00_python.ipynb#Rows-and-columns)
with one run in each row. `reshape(-1, 2)` makes rows of two, where the −1 means "as many rows as it
takes". Then we ask of each row whether all its rolls are ones.
"""

# %%
from mclab import Estimate

rng = np.random.default_rng(15)
randu = congruential(65_539, 0, 2**31, seed=1, n=1_800_000) / 2**31
modern = rng.random(1_800_000)


def all_ones(numbers, in_a_row):
    rows = numbers.reshape(-1, in_a_row)
    is_one = rows < 0.05
    return Estimate.of_mean(is_one.all(axis=1))


def test_ones(in_a_row):
    print(f"exact  {0.05**in_a_row:.6f}")
    print("RANDU ", all_ones(randu, in_a_row))
    print("NumPy ", all_ones(modern, in_a_row))


test_ones(1)
test_ones(2)

# %% [markdown]
"""
It rolls a one as often as it should, and two ones in a row as well. Would you trust it with three?
"""

# %%
test_ones(3)

# %% [markdown]
"""
RANDU rolls three ones about twice as often as it should, and its error bar gives no hint of
trouble. To see why, take the numbers three at a time, as the coordinates of points in a cube.
"""

# %%
generators.cubes({"RANDU": randu[:12_000], "NumPy": modern[:12_000]})

# %% [markdown]
r"""
Every point that RANDU can ever make lies on one of 15 flat sheets, or planes, with nothing between
them. We are looking at them from the edge. Slide **Turn** away from 58°, and they soon vanish,
which is how the fault could stay hidden. NumPy's cloud is a cloud from every side.

The cause is the multiplier, $a = 2^{16} + 3$, which was quick to multiply by. Square it:

$$a^2 = 2^{32} + 6 \times 2^{16} + 9 = 2^{32} + 6a - 9$$

Two steps of the generator multiply $x_i$ by $a^2$. The $2^{32}$ is a multiple of $m$, so it makes
no difference to the remainder. And $a\,x_i$ has the same remainder as $x_{i+1}$. So

$$x_{i+2} = (6\,x_{i+1} - 9\,x_i) \; \mathrm{mod} \; m$$

Each number is a simple mixture of the two before it, so two small numbers are far too often
followed by a third. After we divide by $m$, "third − 6 × second + 9 × first" must be a whole
number. Each whole number is the equation of one plane. Let's list all the values that come up, with
`np.unique`.
"""

# %%
first = randu[:-2]  # all but the last two
second = randu[1:-1]  # the number after each of those
third = randu[2:]  # and the one after that
print(np.unique(third - 6 * second + 9 * first))

# %% [markdown]
"""
Nearly two million points give just 15 values, one for each plane.

## What NumPy uses

`default_rng` gives you a generator called **PCG64**. Inside it is the very line that you wrote,
with `m` = 2¹²⁸. We can look at its state, and predict the next one. NumPy keeps the state and `c`
in a [dictionary](00_python.ipynb#Odds-and-ends), where it calls `c` the increment.
"""

# %%
a = 47026247687942121848144207491837523525
pcg = np.random.default_rng(0).bit_generator  # the part that makes the numbers
before = pcg.state["state"]
c = before["inc"]
print("we predict:", (a * before["state"] + c) % 2**128)

pcg.random_raw()  # draw one number
after = pcg.state["state"]
print("it is now: ", after["state"])

# %% [markdown]
"""
The difference is that its output is not its state. The state has 128 binary digits. It mixes those
up, and hands out only 64, which breaks up the planes. And its period is 2¹²⁸: at a billion numbers
a second, that would last for far longer than the age of the universe. No test can prove a generator
good, but this one has passed large collections of tests like ours. It is not made to resist an
enemy, though. For a password, use Python's `secrets`.

### Seeds and streams

A seed chooses two things: the starting state, and the increment `c`. Each `c` gives a different
enormous loop, or **stream**, of numbers. So the same seed repeats a run exactly, and different
seeds give unrelated numbers.

When you share runs among several processors, each run needs a stream that no other will use. A
generator's method `spawn` makes a list of new generators for that, as many as you like, from one
seed.
"""


# %%
def hundred_dice(rng):
    return np.sum(rng.integers(1, 7, 100))


parent = np.random.default_rng(15)
one, another = parent.spawn(2)
print(hundred_dice(one), hundred_dice(another))

# %% [markdown]
"""
`replicate` does that for you. You give it [a function](00_python.ipynb#Lambda) that makes one run,
the number of runs, and a seed. Here two processors share six runs, and the first two results are
those that we just saw.
"""

# %%
from mclab import replicate

print(replicate(hundred_dice, 6, rng=15, n_jobs=2))

# %% [markdown]
"""
**Exercise 2.** Here is a bug hunt. A colleague's function calls `run` `n` times, and gives each
call a seed of its own. She ran 1,000 runs with seed 1, and to be safe, 1,000 more with seed 2. The
two means agreed far more closely than their error bars would lead you to expect, which pleased her.
Find out why, and mend it.
"""


# %%
def own_luck(run, n, seed):
    results = []
    ### BEGIN SOLUTION
    # stub: for i in range(n):
    # stub:     results.append(run(np.random.default_rng(seed + i)))
    for stream in np.random.default_rng(seed).spawn(n):
        results.append(run(stream))
    ### END SOLUTION
    return results


# %% [markdown] tags=["hint"]
"""
Print `own_luck(hundred_dice, 6, 1)` and `own_luck(hundred_dice, 6, 2)`. Which seeds does each of
them use?
"""

# %%
check("15.own_luck", own_luck)

# %% [markdown]
r"""
## From uniform to any shape

A generator makes only one thing: uniform numbers between 0 and 1. Every other distribution is made
from those. All the methods rest on one fact. A uniform number $U$ lands in any stretch with a
chance equal to that stretch's length. In particular, $P(U \leq u) = u$.

### Draw a marble

Lesson 1's jar is 54% red, 28% blue, 16% yellow and 2% green. Lay those shares end to end, along the
line from 0 to 1. Red gets the stretch up to 0.54, blue gets the stretch from there to 0.82, and so
on. Then see in which stretch $U$ lands. A distribution with separate values, like this one, is
called **discrete**.
"""


# %%
def marble(u):
    shares = {"red": 0.54, "blue": 0.28, "yellow": 0.16, "green": 0.02}
    total = 0
    for colour, share in shares.items():
        total += share
        if u < total:
            return colour


print(marble(0.3), marble(0.6), marble(0.99))
is_blue = [marble(u) == "blue" for u in modern[:100_000]]
print("blue:", Estimate.of_mean(is_blue), "  exact 0.28")

# %% [markdown]
r"""
The [comprehension](00_python.ipynb#Comprehensions) tried it on 100,000 of NumPy's numbers.

### The inverse transform

The same idea works for a random variable $X$ that can be any number, such as the days that a job
takes. Our running total of shares becomes a smooth curve. It is called the **cumulative
distribution function**, or CDF, and it gives the chance that $X$ is at most $x$.

$$F(x) = P(X \leq x)$$

Draw a uniform number $U$, find it on the vertical axis, go across to the curve, and read off the
$x$ below. Reading $F$ backwards like that is written $F^{-1}$, and is called the **quantile
function**. So our draw is $F^{-1}(U)$, and the method is the **inverse transform**.

Why does it work? The curve only climbs. So our draw is at most $x$ just when $U$ is at most $F(x)$.

$$P(F^{-1}(U) \leq x) = P(U \leq F(x)) = F(x)$$

The draws have the very CDF that we wanted.
"""

# %%
from mclab.ui.figures import schedule

schedule.inverse_transform()

# %% [markdown]
r"""
The grey lines start evenly spaced, and land crowded together where the curve is steep, which is
just where durations are likely. Set **Distribution** to the uniform, whose curve is straight. Then
choose the lognormal, which is sometimes very large, and move **Uniform number** from 0.90 to 0.99.
Where the curve is nearly flat, a small change in it makes a large change in the days. Such a far
end of a distribution is called its **tail**.

**Exercise 3.** The wait for something that may arrive at any moment, such as a reply from a
supplier, often has an **exponential distribution**. Its CDF is

$$F(x) = 1 - e^{-x/\mu}$$

where $\mu$ is the mean, and $e$ is the number 2.718... Write the function that turns an array of
uniform numbers `u` into days. You will need the natural **logarithm**, `np.log`, which undoes a
power of $e$: if $y = e^z$, then $z = \log y$.
"""


# %%
def exponential(u, mean):
    ### BEGIN SOLUTION
    return -mean * np.log(1 - u)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
r"""
Set $F(x) = u$, and rearrange it to $e^{-x/\mu} = 1 - u$. Then take the logarithm of both sides.
"""

# %%
check("15.exponential", exponential)

# %% [markdown]
"""
### Rejection sampling

Often you know only a distribution's **density**. That is the curve $f(x)$ that its histogram should
follow, scaled so that the area under it is 1. The area above any stretch is the chance of a value
there. Say that our density is $f(x) = 12x^2(1 - x)$, for $x$ between 0 and 1. It is never higher
than $M = 1.8$.

Throw a dart at a box that is 1 wide and $M$ high. If it lands under the curve, keep its $x$. If
not, throw again. This is **rejection sampling**.
"""


# %%
def density(x):
    return 12 * x**2 * (1 - x)


def one_draw(rng):
    while True:  # go round until we return
        x = rng.random()
        y = rng.uniform(0, 1.8)
        if y < density(x):
            return x


print(replicate(one_draw, 3, rng=15))

# %% [markdown]
r"""
Why does it work? Take a thin stretch of width $d$, at $x$. A dart lands above it with the chance
$d$. It is then under the curve with the chance $f(x)/M$. So

$$P(\mathrm{kept,\ at\ } x) = d \times \frac{f(x)}{M}$$

Add that up over all the stretches. The area under $f$ is 1, so a dart is kept with the chance
$1/M$. Among the darts that are kept, the share in our stretch is the first of these chances divided
by the second. That is $f(x)\,d$, which is the area that we wanted.

Here are 20,000 darts at once. A [mask](00_python.ipynb#Masks) picks out those under the curve, and
we [plot](00_python.ipynb#Plots) them over the rest.
"""

# %% alt="Darts fill a box. Those under a lopsided hump are kept, and the others are grey."
import matplotlib.pyplot as plt

x = rng.random(20_000)
y = rng.uniform(0, 1.8, 20_000)
under = y < density(x)
print("mean of those kept:", Estimate.of_mean(x[under]), "  exact 0.6")

plt.plot(x, y, ".", color="silver", markersize=1)
plt.plot(x[under], y[under], ".", markersize=2)
plt.xlabel("x")
plt.ylabel("y")
plt.title("The darts under the curve are a sample from it")
plt.show()

# %% [markdown]
"""
Look at `n`: we kept a little over half of our darts, as $1/M$ says. The waste grows quickly if a
point has many coordinates. A circle fills 79% of its square, but with ten coordinates a ball fills
only 0.25% of its box. [Lesson 13](13_markov_chains.ipynb) has a way round that.

**Exercise 4.** Return exactly `n` points spread evenly over a ring: those whose distance from
(0, 0) is between 0.5 and 1. Give a table with one row `[x, y]` for each point. `np.array` makes one from a list of such rows.
"""


# %%
def points_in_ring(n, rng):
    ### BEGIN SOLUTION
    points = []
    while len(points) < n:
        x, y = rng.uniform(-1, 1, 2)
        distance = np.sqrt(x**2 + y**2)
        if 0.5 <= distance <= 1:
            points.append([x, y])
    return np.array(points)
    ### END SOLUTION


# %% [markdown] tags=["hint"]
"""
You can't know in advance how many darts will be rejected, so use a `while` loop that throws until
enough have been kept. Pythagoras's theorem gives the distance.
"""

# %%
check("15.points_in_ring", points_in_ring)

# %% [markdown]
r"""
### Normal numbers, two at a time

The normal distribution has no simple formula for its CDF, and no box will hold its tails. But take
*two* independent normal numbers, with mean 0 and standard deviation 1, as the coordinates of a
point. Their densities multiply to something in proportion to $e^{-(x^2 + y^2)/2}$. That depends
only on the point's distance $R$ from the centre, since $x^2 + y^2 = R^2$. So its direction $\theta$
("theta") is uniform. And $R^2$ turns out to be exponential, with a mean of 2. We can make both of
those, from two uniform numbers.

$$R = \sqrt{-2 \log(1 - U_1)} \qquad \theta = 2\pi\,U_2 \qquad X = R \cos\theta$$

This is the **Box-Muller** method. We test it on the 5% that should lie more than 1.96 from zero.
"""


# %%
def box_muller(n, rng):
    distance = np.sqrt(-2 * np.log(1 - rng.random(n)))
    angle = 2 * np.pi * rng.random(n)
    return distance * np.cos(angle)  # the sine would give a second, independent one


z = box_muller(100_000, rng)
print("beyond 1.96:", Estimate.of_mean(abs(z) > 1.96), "  exact 0.05")

# %% [markdown]
"""
From now on, leave this work to the libraries. NumPy's `rng.normal` uses a quick kind of rejection.
SciPy's `stats` has about a hundred distributions. Each has the methods `cdf` for its CDF, `ppf` for
its quantile function, `pdf` for its density, and `rvs` for random draws.

## From data to an input

You can now draw from any shape. But which shape? Say that a factory holds enough parts for 25 days,
and stops if a delivery takes longer. It has records of 100 deliveries. What is the chance that the
next one stops the factory? We make up the records ourselves, so that for once we know the truth.
They come from a **lognormal distribution**, which means that their logarithms are normal. SciPy
wants the standard deviation of those logarithms, and as `scale` the middle value of the days.
"""

# %%
from scipy import stats

truth = stats.lognorm(0.5, scale=6)
records = truth.rvs(100, random_state=rng)
print(f"mean {records.mean():.1f} days, longest {records.max():.1f}")

# %% [markdown]
r"""
One way is to **resample**: draw from the records themselves, like marbles from a jar. The other is
to **fit** a distribution. We choose a family, such as the normal distributions, and look for the
member that suits the records best.

### Maximum likelihood

What does "best" mean? A member is likely to produce a record if its density is high there. The
records are independent, so we multiply their densities. The product is the **likelihood** $L$ of
that member, and we choose the member that makes it largest. This is **maximum likelihood**.

$$L = f(x_1) \times f(x_2) \times \dots \times f(x_n)$$

So many small factors make a tiny number, so we work with its logarithm. The logarithm of a product
is the sum of the logarithms, and it is largest at the same place. Here is $\log L$ for normal
distributions with several means.
"""

# %%
for mean in [5, 6, 7, 8, 9]:
    densities = stats.norm(mean, 4).pdf(records)
    log_likelihood = np.sum(np.log(densities))
    print(f"mean {mean}: log-likelihood {log_likelihood:.1f}")

# %% [markdown]
r"""
The best is near the mean of the records, and that is no accident. The normal density with the mean
$\mu$ and the standard deviation $\sigma$ is

$$f(x) = \frac{1}{\sigma \sqrt{2\pi}} \, e^{-(x - \mu)^2 / (2\sigma^2)}$$

Take the logarithm, and add it up over the $n$ records.

$$\log L = -n \log(\sigma \sqrt{2\pi}) - \frac{1}{2\sigma^2} \sum_i (x_i - \mu)^2$$

This is largest when the sum of squares is smallest. Multiply that sum out, and you get a parabola
in $\mu$, namely $n\mu^2 - 2\mu \sum x_i + \sum x_i^2$. Its lowest point is at $\mu = \sum x_i / n$,
the mean of the records. With calculus, the best $\sigma$ turns out to be their standard deviation.
To fit a lognormal, we do the same to the logarithms of the records.

In SciPy, each family has a method `fit` that finds the maximum for you. It returns the numbers that
describe the best member, which are called its **parameters**.
"""

# %%
print("by hand", np.mean(records), np.std(records))
mean, sd = stats.norm.fit(records)
print("SciPy  ", mean, sd)

normal = stats.norm(mean, sd)


def fit_lognormal(days):
    logs = np.log(days)
    return stats.lognorm(np.std(logs), scale=np.exp(np.mean(logs)))  # np.exp(z) is e to the z


lognormal = fit_lognormal(records)

# %% [markdown]
"""
Now we have three ways to simulate the next delivery. Do you expect them to agree?
"""

# %%
futures = {}
futures["resampled"] = rng.choice(records, 200_000)
futures["normal"] = normal.rvs(200_000, random_state=rng)
futures["lognormal"] = lognormal.rvs(200_000, random_state=rng)
for name, days in futures.items():
    stops = Estimate.of_mean(days > 25)
    print(f"{name:10} mean {np.mean(days):.1f}, stops {stops}")
print(f"exact      mean {truth.mean():.1f}, stops {1 - truth.cdf(25):.5f}")

# %% [markdown]
"""
They agree about the mean, and not at all about what we asked. Resampling can never give a delay
longer than the longest on record. The normal can, but its tail is so thin that it never did in
200,000 tries. Both say that the factory is safe, when the truth is one stop in about 460
deliveries.

### Does it fit?

Could we have known, without the truth? Sort the records, and plot each against the place where the
fitted curve expects it: the lowest of 100 where the CDF is 0.5%, the next where it is 1.5%, and so
on. This is a **Q-Q plot**, short for quantile against quantile. If the curve is right, the dots
follow the diagonal.
"""

# %% alt="A Q-Q plot. The normal's crosses bend away from the diagonal, and the lognormal's dots follow it."
places = (np.arange(100) + 0.5) / 100
in_order = np.sort(records)
plt.plot(normal.ppf(places), in_order, "x", label="normal")
plt.plot(lognormal.ppf(places), in_order, ".", label="lognormal")
plt.plot([0, 22], [0, 22], color="grey", linewidth=1)  # the diagonal
plt.xlabel("days, as the fitted distribution expects")
plt.ylabel("days on record")
plt.title("The longest deliveries are longer than the normal expects")
plt.legend()
plt.show()

# %% [markdown]
r"""
The normal's points bend upwards at both ends. It even expects a delivery in less than no time. The
lognormal's stay near the line, apart from the last few.

But no sample lies exactly on the line. How far off is too far? We can find out by simulation. First
we need one number for the misfit. Fit a normal to some data, and find its CDF at each sorted value.
Our number $D$ is the largest gap between those and the places that we expect.

$$D = \max_i \left| F(x_i) - \frac{i - 0.5}{n} \right|$$

Here $x_i$ is the $i$-th smallest value, and the upright bars mean a distance, without its sign.
Then we make 2,000 sets of records that really are normal, and treat each in just the same way. The
share of them that fit as badly as ours, or worse, is called the **p-value**. If it is tiny, then
chance is a poor explanation of our misfit.
"""


# %%
def misfit(data):
    cdf = stats.norm.cdf(np.sort(data), np.mean(data), np.std(data))
    return np.max(abs(cdf - places))


def misfit_by_chance(rng):
    return misfit(rng.normal(0, 1, 100))  # any mean and sd would do, since we fit them


by_chance = replicate(misfit_by_chance, 2_000, rng=15)
print("normal:   ", Estimate.of_mean(by_chance >= misfit(records)))
print("lognormal:", Estimate.of_mean(by_chance >= misfit(np.log(records))))

# %% [markdown]
"""
Records that are really normal hardly ever fit as badly as ours, so we reject the normal. The misfit
of the logarithms is quite ordinary. That does not prove that the lognormal is right. It only fails
to show that it is wrong. (This test of **goodness of fit** is known as Lilliefors's test.)

And even with the right family, the lognormal's interval missed the truth. That interval covers only
the sampling error of the simulation. It knows nothing of the luck of which 100 deliveries we
happened to record. Let's see what 300 other sets of records would have said. `np.quantile` finds
the values that 5% and 95% of their answers stay below.
"""

# %%
chances = []
for _ in range(300):
    other_records = truth.rvs(100, random_state=rng)
    fitted = fit_lognormal(other_records)
    chances.append(1 - fitted.cdf(25))
low, high = np.quantile(chances, [0.05, 0.95])
print(f"nine sets in ten give a chance between {low:.4f} and {high:.4f}")

# %% [markdown]
"""
The answers differ by a factor of about ten. This is **input uncertainty**, and only more records
will shrink it. So resample when you have plenty of data and care about the middle. Fit when you
care about the tail, and then say how far beyond the data you have gone.

**Exercise 5.** A crane must survive the windiest day in 10,000. `WINDS` holds made-up wind speeds
for 1,000 days. The cell fits a lognormal to them, with SciPy's `fit`. (`floc=0` keeps the lowest
possible value at zero, and the `*` hands over the parameters as separate arguments.) Is that good
enough for a crane? Two other families are `stats.gamma` and `stats.weibull_min`. Find one that
fits, and leave the fitted distribution in `wind`.
"""

# %%
from mclab.exercises.lesson15 import WINDS

### BEGIN SOLUTION
# stub: parameters = stats.lognorm.fit(WINDS, floc=0)
# stub: wind = stats.lognorm(*parameters)
parameters = stats.weibull_min.fit(WINDS, floc=0)
wind = stats.weibull_min(*parameters)
### END SOLUTION

# %% [markdown] tags=["hint"]
"""
Draw a Q-Q plot for each family. With 1,000 days, the places are `(np.arange(1_000) + 0.5) / 1_000`.
It is the top right corner that matters to a crane.
"""

# %%
check("15.wind", wind)

# %% [markdown]
"""
## Summary

Random numbers are worked out, from a state that a seed sets. A generator can pass simple tests and
still give wrong answers, so use a well-tried one, and `spawn` its streams. Uniform numbers become
any others by the inverse transform, or by rejection. Maximum likelihood fits a distribution to
data, and a simulation tests the fit. These days the weak point is seldom the generator. It is the
distribution that you chose, and above all its tail.

### New terms

| Term | Meaning |
|---|---|
| cumulative distribution function | The CDF, $F(t)$: the chance of a value of $t$ or less |
| density | A curve whose area between two limits is the chance of a value between them |
| exponential distribution | The distribution of the wait for something that may happen at any moment |
| goodness of fit | How well a distribution suits some data |
| input uncertainty | The error that comes from fitting a model's inputs to limited data |
| inverse transform | Drawing from a distribution by putting a uniform number into its quantile function |
| likelihood | How likely the data would be, if a given model were true |
| lognormal distribution | The distribution of a number whose logarithm is normal |
| maximum likelihood | Fitting a model by choosing the parameters that make the likelihood largest |
| p-value | The chance of a result at least as extreme as ours, if chance alone were at work |
| period | How many numbers a generator gives before it repeats itself |
| pseudorandom | Worked out by a fixed rule, but looking random |
| Q-Q plot | Sorted data, plotted against the quantiles of a distribution |
| quantile function | The inverse of the CDF, $F^{-1}(q)$, which turns a chance into a value |
| rejection sampling | Drawing from a density by keeping only the random points that fall under it |
| stream | One generator's sequence of numbers |

What if you have five uncertain inputs, hardly any data, and a decision to make by Friday? That is
[lesson 16](16_should_we_launch.ipynb).

## Further reading

Chapters 3 and 4 of Art Owen's *Monte Carlo Theory, Methods and Examples* cover uniform and
non-uniform random numbers. George Marsaglia's "Random Numbers Fall Mainly in the Planes" (1968)
shows, in four pages, that RANDU is only a bad case of what all such generators do.
"""
