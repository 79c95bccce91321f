"""A lag after a finished task counts from the day on which that task ended."""

import datetime

import numpy as np
import pytest
from schedule.making import read, workbook

from mclab.cli import main
from mclab.schedule import Calendar, read_schedule

HEADER = "task,duration,after,actual finish,% complete\n"
MONDAY = Calendar("2027-03-01")


def run(rows, calendar=MONDAY):
    return read(HEADER + rows, remaining=True).simulate(2, rng=0, calendar=calendar)


@pytest.mark.parametrize(
    ("rows", "days"),
    [
        ("A,10,,2026-12-31\nB,5,A FS+20d", 5),
        ("A,10,,2027-02-26\nB,5,A FS+20d", 25),  # the Friday before
        ("A,10,,2027-02-27\nB,5,A FS+20d", 25),
        ("A,10,,2027-02-19\nB,5,A FS+20d", 20),
        ("A,10,,2027-02-19\nB,5,A FF+20d", 15),
        ("A,10,,2027-02-19\nB,5,A SS+20d", 10),
        ("A,10,,2027-02-19\nB,2,A SF+20d", 5),
        ("A,10,,2027-02-19\nB,5,A FS-20d", 5),
        ("A,10,,2027-02-19\nB,10,A FS+20d,,50%", 5),
        ("A,10,,2027-02-19\nB,10,A SS+20d,,50%", 5),
        ("A,10,,2027-02-19\nB,10,A FF+20d,,50%", 15),
        ("A,10,,2027-02-19\nS,,A FS+20d\n  B,5", 20),
        ("S\n  A,10,,2027-02-12\n  C,1,,2027-02-19\nB,5,S FS+20d", 20),
        ("S\n  A,10,,2027-02-12\n  C,1,,,100%\nB,5,S FS+20d", 25),
        ("S\n  A,10,,2027-02-12\n  C,1\nB,5,S FS+20d", 26),
        ("S\n  A,5,,2027-02-12\n  C,1\nB,5,S SS+20d", 10),
        ("S\n  T\n    A,5,,2027-02-12\n  C,40,,,99%\nB,5,S SS+50d", 15.4),
        ("S,,,2027-02-19\n  A,10\nB,5,S FS+20d", 20),
        ("S,,,2027-02-19\n  A,10\nB,5,A FS+20d", 20),
        ("A,10,,05/02/2027\nC,1,,19/02/2027\nB,5,A FS+20d", 10),
        ("A,10,,02/05/2027\nC,1,,02/19/2027\nB,5,A FS+20d", 10),
    ],
)
def test_only_the_rest_of_a_lag_is_left(rows, days):
    assert run(rows).finish == pytest.approx(days)


@pytest.mark.parametrize(
    "cell",
    [
        *["5 Feb 2027", '"Friday, 5 February 2027"', "Fri 2/5/27", "05/Feb/27 3:15 PM", "46423"],
        *["2027-02-05T16:00:00.000+01:00", '"Feb 5, 2027 at 4:00 pm"', "1801828800000"],
    ],
)
def test_dates_as_exports_write_them(cell):
    found = run(f"A,10,,{cell}\nB,5,A FS+20d")
    assert found.finish[0] == 10 and "ended on Fri 5 Feb 2027" in repr(found)


@pytest.mark.parametrize("heading", ["Completed At", "Completed", "Resolved", "Date of completion"])
def test_a_workbook_gives_its_dates(heading):
    rows = [["task", "days", "after", heading], ["A", 10, None, datetime.date(2027, 2, 5)]]
    plan = read_schedule(workbook(plan=[*rows, ["B", 5, "A FS+20d"]]), remaining=True)
    assert plan.simulate(2, calendar=MONDAY).finish[0] == 10


@pytest.mark.parametrize("seed", range(30))
def test_a_plan_that_is_on_track_keeps_its_date(seed):
    rng = np.random.default_rng(seed)
    days, rows = rng.integers(1, 9, 10), []
    for i in range(10):
        kinds = rng.choice(["FS", "SS", "FF", "SF"], i)
        links = [f"T{j} {k}+{rng.integers(20)}d" for j, k in enumerate(kinds) if rng.random() < 0.3]
        rows.append(f"T{i},{days[i]},{';'.join(links)}")
    closed = {"holidays": "2027-01-18 to 2027-01-20, 2027-02-15", "workdays": "Sun-Thu"}
    calendar = Calendar("2027-01-04", **closed)
    ends = read(HEADER + "\n".join(rows)).simulate(1).task_finish.iloc[0].to_numpy()
    today = rng.integers(1, ends.max())
    for i, end in enumerate(ends):
        ended = calendar.date(end) if end <= today else ""
        rows[i] += f",{ended},{np.clip(1 - (end - today) / days[i], 0, 1):.12%}"
    later = Calendar(calendar.date(today + 1), **closed)
    assert today + run("\n".join(rows), later).finish[0] == pytest.approx(ends.max())


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("01/02/2027", "ambiguous"),
        ("1/2/27", "ambiguous"),
        ("5 Feb", "Cannot read '5 Feb'"),
        ("2027-02-30", "Cannot read"),
        ("Mon 5 Feb 2027", "weekday"),
        ("2027-03-01", "must be before the first day"),
        ("2027-04-01", "must be before the first day"),
    ],
)
def test_a_doubtful_date_is_refused_only_if_a_lag_needs_it(cell, cause):
    with pytest.raises(ValueError, match=rf"completion of 'A' \(row 2\).*{cause}"):
        run(f"A,10,,{cell},100%\nB,5,A FS+20d")
    for link in ["A", "A FS-2d", "A SS+10d"]:
        assert run(f"A,10,,{cell},100%\nB,5,{link}").finish[0] == 5
    assert run(f"A,10,,{cell},100%\nB,10,A FS+20d,,50%").finish[0] == 5


def test_without_a_date_or_a_calendar_the_run_says_what_it_took():
    undated = run("A,10,,,100%\nB,5,A FS+20d")
    assert undated.finish[0] == 25 and "'A' has no date of completion" in repr(undated)
    in_days = run("A,10,,2026-12-31\nB,5,A FS+20d", None)
    assert in_days.finish[0] == 25 and "With no start date" in repr(in_days)


@pytest.mark.parametrize(
    ("cell", "date", "words"),
    [
        ("2026-12-31", "Fri 5 Mar 2027", "ended on Thu 31 Dec 2026. That leaves 0 working days"),
        ("yes", "Fri 2 Apr 2027", "just before the forecast begins. That leaves 20 working days"),
    ],
)
def test_the_command_states_what_it_took(tmp_path, capsys, cell, date, words):
    plan, page = tmp_path / "plan.csv", tmp_path / "plan.html"
    plan.write_text(f"{HEADER}A,10,,{cell}\nB,5,A FS+20d", encoding="utf-8")
    options = ["--remaining", "--start", "Monday, 1 March 2027", "--workdays", "Mon-Fri"]
    assert main(["forecast", str(plan), *options, "--out", str(page)]) == 0
    for text in (capsys.readouterr().out, page.read_text(encoding="utf-8")):
        assert f"finishes by {date}" in text and words in text
