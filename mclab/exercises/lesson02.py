"""Checks for lesson 02, the project schedule."""

import numpy as np

from mclab.exercises.feedback import LUCK, Function, compare, estimate, instance, number, require
from mclab.exercises.lesson15 import exponential as exponential  # stored hand-outs ask here
from mclab.schedule import Schedule, read_schedule
from mclab.schedule.exact import exact_launch
from mclab.workshop.data_files import data_path


def overrun(answer: object) -> str:
    got, exact = estimate(answer), float(exact_launch().sf(210))
    compare(
        got.value,
        exact,
        "That is too far from the truth. Count the launches that end after day 210.",
        (1 - exact, "That is the chance of finishing by day 210. We want the later ones."),
        (exact_launch().sf(180), "That is the chance of being late at all."),
        within=LUCK * np.sqrt(exact * (1 - exact) / got.n),
    )
    return f"The exact chance is {exact:.3f}: about one launch in nine."


def promise(answer: Function) -> str:
    finish = np.random.default_rng(0).lognormal(5, 0.3, 20_001)
    for chance in (0.9, 0.65):
        day = np.quantile(finish, chance)
        compare(
            number(answer(finish, chance)),
            np.ceil(day),
            "The day should be the quantile of `finish` at `chance`, rounded up.",
            (day, "That is the right quantile. Now round it up to a whole day."),
            (np.floor(day), "Rounding down gives a little less than the chance you promised."),
            (np.ceil(np.quantile(finish, 1 - chance)), "You would *miss* that so often."),
            (np.ceil(np.percentile(finish, chance)), "np.percentile wants 90, not 0.9."),
        )
    return "Compare promise(finish, 0.5), 0.9 and 0.99: the last few percent cost the most."


def all_teams_done(answer: Function) -> str:
    for teams in (5, 2):
        got = np.asarray(answer(teams, 20_000, np.random.default_rng(0)), dtype=float)
        require(got.shape == (20_000,), "Return an array with one finish for each trial.")
        require(np.ptp(got) > 0, "Every trial ends on the same day. Draw new days for each trial.")
        exact = 10 + 10 * teams / (teams + 1)
        compare(
            got.mean(),
            exact,
            f"With {teams} teams the mean should be near {exact:.1f}, but is {got.mean():.1f}.",
            (15, "The mean is 15, as for a single team. Do the teams all get the same draws?"),
            (15 * teams, "The teams work side by side: wait for the slowest, don't add."),
            within=0.1,
        )
    return "Each team is done by day 15 half the time, but all five only once in 32."


def rescue(answer: object) -> str:
    answer = instance(answer, Schedule, "Give a schedule, such as launch.changed('Design', ...).")
    before = read_schedule(data_path("launch.csv"))
    require(
        [(task.name, task.links) for task in answer.tasks]
        == [(task.name, task.links) for task in before.tasks],
        "Keep the same tasks in the same order, and change only their durations.",
    )
    old, new = (plan.simulate(200_000, rng=0) for plan in (before, answer))
    u = np.linspace(0.02, 0.98, 49)
    cuts = []
    for was, now in zip(before.tasks, answer.tasks, strict=True):
        assert was.duration is not None and now.duration is not None
        shift = was.duration.quantile(u) - now.duration.quantile(u)
        require(
            np.ptp(shift) < 0.01 and now.probability == 1,
            f"Move every estimate of {was.name!r} by the same number of days, and keep any sd.",
        )
        require(-0.01 < shift.mean() < 8.01, f"{was.name!r} may be cut by 0 to 8 days, no more.")
        cuts.append(shift.mean())
    require(sum(cuts) < 20.01, f"You cut {sum(cuts):.0f} days in all, and may cut only 20.")
    chance = new.chance_by(180).value
    require(
        chance > 0.7,
        f"You are on time in {chance:.1%} of trials, short of 70%. Which are always critical?",
    )
    return f"On time: {new.chance_by(180)}, up from {old.chance_by(180).value:.2f}."
