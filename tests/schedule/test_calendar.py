import datetime

import numpy as np
import pandas as pd
import pytest
from sampling import assert_near

from mclab import data_path
from mclab.schedule import Calendar, read_schedule
from mclab.schedule.dates import as_date

NAMES = np.array(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])


@pytest.mark.parametrize("seed", range(20))
def test_dates_agree_with_numpy_and_with_counting(seed):
    rng = np.random.default_rng(seed)
    mask = rng.permutation([True, *(rng.random(6) < 0.7)])
    start = datetime.date(2027, 1, 1) + datetime.timedelta(int(rng.integers(800)))
    dates = [start + datetime.timedelta(n) for n in range(600)]
    holidays = [dates[n] for n in rng.integers(0, 100, 15)]
    working = [date for date in dates if mask[date.weekday()] and date not in holidays]
    calendar = Calendar(start, holidays, " ".join(NAMES[mask]))
    for days in [*rng.uniform(0, 60, 20), *range(1, 20)]:
        later = int(np.ceil(days)) - 1
        theirs = np.busday_offset(start, later, "forward", mask, holidays).item()
        assert calendar.date(days) == theirs == working[later]
    for date in dates[:60]:
        assert calendar.days(date) == sum(day <= date for day in working)


def test_rounding_does_not_spill_into_another_day():
    calendar = Calendar("2027-01-04")
    assert calendar.date(0) == calendar.date(1 + 1e-15) == datetime.date(2027, 1, 4)


@pytest.mark.parametrize(
    "date",
    [
        *["2027-03-25", "2027/3/25", "25/03/2027", "3/25/2027", "25.3.2027", "Thu 25 Mar 2027"],
        *["March 25th, 2027", "2027-03-25 09:00", np.datetime64("2027-03-25")],
        *["Thursday, 25 March 2027", "THURSDAY, MARCH 25, 2027", "Thurs. the 25th of March 2027"],
        *["2027-03-25T09:00:00Z", "25 Mar 2027 9:00 AM", np.datetime64("2027-03-25T09:00")],
        pd.Timestamp("2027-03-25 17:00"),
    ],
)
def test_a_date_with_one_reading_is_read(date):
    assert as_date(date) == datetime.date(2027, 3, 25)


def test_a_weekday_settles_the_order_of_day_and_month():
    assert as_date("Saturday, 03/04/2027") == datetime.date(2027, 4, 3)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Mon-Fri", "Mon Tue Wed Thu Fri"),
        ("monday to FRIDAY", "Mon Tue Wed Thu Fri"),
        ("Sunday – Thursday", "Sun Mon Tue Wed Thu"),
        ("Mon - Wed, Sat", "Mon Tue Wed Sat"),
        ("Tuesday, Wednesday and Saturday", "Tue Wed Sat"),
        ("Tues/Thurs", "Tue Thu"),
        ("1111001", "Mon Tue Wed Thu Sun"),
    ],
)
def test_working_days_as_people_type_them(text, days):
    assert Calendar("2027-01-04", workdays=text).workdays == days


@pytest.mark.parametrize(
    "text",
    [
        "Friday, 26 March 2027 to Sunday, 28 March 2027",
        "Friday, March 26, 2027, Saturday, March 27, 2027 and Sunday, March 28, 2027",
        "Fri, 2027-03-26; Sat 27 Mar 2027 - Sun 28 Mar 2027",
        "2027-03-26–2027-03-28",
    ],
)
def test_holidays_with_their_weekdays(text):
    assert [day.day for day in Calendar("2027-01-04", text).holidays] == [26, 27, 28]


def test_a_fixed_plan_has_an_exact_date():
    plan = read_schedule(b"task,days\nA,5")
    date = plan.simulate(2, calendar=Calendar("2027-01-04")).date(0.8)
    assert date.low == date.value == date.high == datetime.date(2027, 1, 8)


def test_holidays_as_people_type_them():
    holidays = Calendar("2027-01-04", "May 3, 2027, 2027-12-30 to 2027-12-31; 25/12/2027").holidays
    assert [f"{day:%m-%d}" for day in holidays] == ["05-03", "12-25", "12-30", "12-31"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["03/04/2027"], "2027-03-04.*2027-04-03"),
        (["2027-01-04", ["1.5.2027"]], "ambiguous"),
        (["2027-02-30"], "Cannot read"),
        (["2027-03"], "Cannot read"),
        ([5], "Cannot read"),
        (["2027-01-04", 5], "Cannot read"),
        (["2027-01-04", [pd.NaT]], "Cannot read"),
        (["2027-01-04", [], "weekdays"], "working days"),
        (["2027-01-04", [], ""], "working days"),
        (["2027-01-04", [], "Mon-Wed-Fri"], "working days"),
        (["2027-01-04", [], None], "working days"),
        (["Thursday, 26 March 2027"], "weekday.*Fri 26 Mar 2027"),
        (["2027-01-04", "Friday, 26 March 2027 to Friday, 29 March 2027"], "weekday"),
        (["26/03/27"], "Cannot read"),
    ],
)
def test_a_bad_calendar_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Calendar(*arguments)


def test_a_run_answers_in_dates():
    launch = read_schedule(data_path("launch.csv"))
    run = launch.simulate(100_000, rng=0, calendar=Calendar("2027-01-04"))
    assert_near(run.chance_by(datetime.date(2027, 9, 12)), 0.21377)  # the Sunday after day 180
    assert run.date(0.8).low == run.date(0.8).high == datetime.date(2027, 10, 15)  # 204.4 days
    with pytest.raises(ValueError, match="needs a calendar"):
        launch.simulate(10).chance_by(datetime.date(2027, 9, 12))
