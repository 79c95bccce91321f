import datetime
import re

import pytest
from schedule.making import workbook

from mclab import data_path
from mclab.ui.figures.own_project import OwnProject

AWKWARD = b"task,duration,after\n<b>bold</b>,5,\n$5 to $9,3,<b>bold</b>\n$\\bad{$,1,$5 to $9\n"


@pytest.fixture
def form():
    return OwnProject(data_path("launch.csv"), rng=0)


def upload(form, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    form.upload.value = [file | {"last_modified": datetime.datetime.now(datetime.UTC)}]


def test_names_stay_text_in_tables_and_charts(form):
    form.spread.value = 20
    upload(form, "<i>.csv", AWKWARD)  # "$\bad{$" would raise if matplotlib read it as a formula
    assert form.report.value.count("<img") == 4
    assert "&lt;b&gt;bold" in form.report.value
    assert "<b>" not in form.report.value and "<i>" not in form.report.value


def test_a_plan_with_no_uncertainty_says_so(form):
    upload(form, "plan.csv", AWKWARD)
    assert "Set a spread" in form.report.value


def test_a_quoted_path_is_read_again_on_each_forecast(form, tmp_path):
    form.path.value = f'"{tmp_path / "plan.csv"}"'
    for days in (7, 8):
        (tmp_path / "plan.csv").write_text(f"task,duration\nA,{days}", encoding="utf-8")
        form.forecast()
        assert f"Done by day {days}" in form.report.value


def test_a_refusal_replaces_the_old_forecast(form):
    upload(form, "plan.csv", b"task,duration\nA,soon")
    assert "Row 2" in form.report.value and "<img" not in form.report.value


def test_any_change_of_settings_clears_the_forecast_everywhere(form):
    changes = {"start": "2027-01-04", "holidays": "2027-01-18", "workdays": "Mon Tue", "spread": 5}
    changes |= {"deadline": "1 Oct 2028", "correlation": 0.3, "remaining": "left", "path": "x"}
    shown = (form.report.value, form.save.page, form.still())
    for name, value in changes.items():
        form.report.value, form.save.page, form._still = shown
        getattr(form, name).value = value
        assert "<img" not in form.report.value + str(form.still()) and not form.save.page


def test_a_forecast_states_its_file_and_settings_and_ties_a_table_with_no_groups(form):
    form.start.value, form.holidays.value, form.correlation.value = "4 Jan 2027", "2027-01-05", 1
    upload(form, "mine.csv", b"task,distribution,min,max,after\nA,uniform,0,10,\nB,uniform,0,10,A")
    for text in (form.report.value, form.save.page, form.still()[0]["text/html"]):
        assert all(s in text for s in ["mine.csv", "Tue 5 Jan 2027", "Correlation: 1, among all"])
    # In lockstep the sum is uniform on 0 to 20, so P80 is 16. Apart, it would be 13.7.
    assert re.search(r"P80 .* (15\.[789]|16\.[0-3])", form.still()[0]["text/plain"])


def test_the_sheets_that_hold_tasks_are_offered(form):
    sheets = {"old": [["task", "days"], ["A", 7]], "new": [["task", "days"], ["A", 8]]}
    upload(form, "plan.xlsx", workbook(**sheets))
    assert "Choose a Sheet" in form.report.value
    form.sheet.value = "new"
    form.forecast()
    assert "Done by day 8" in form.report.value and "Sheet: new" in form.report.value


def test_a_file_over_the_limit_is_refused_and_never_replaced_by_the_last_one(form):
    form.upload.receive({"name": "huge.csv", "size": 20_000_001}, [])
    form.forecast()
    assert "huge.csv" in form.report.value and "20 MB" in form.report.value


def test_days_and_dates_as_people_write_them(form):
    form.start.value, form.workdays.value = "Friday, 26 March 2027", "Monday-Saturday"
    form.holidays.value = "Monday, 29 March 2027 to Tuesday, 30 March 2027"
    form.remaining.value = "left"
    upload(form, "plan.csv", b"task,days,after,completed\nA,9,,2027-03-19\nB,2,A FS+6d,")
    assert "finishes by Wed 31 Mar 2027" in form.report.value  # 5 days of the lag have passed
    assert "That leaves 1 working day of the lag" in form.report.value


@pytest.mark.parametrize(
    ("settings", "table", "words"),
    [
        ({"start": "soon"}, "task,days\nA,1", "Start date: Cannot read"),
        ({"start": "soon", "remaining": "left"}, "task,days\nA,1", "doesn't cover: Cannot read"),
        ({"holidays": "Mon 26 Mar 2027"}, "task,days\nA,1", "Holidays: The weekday"),
        ({"holidays": "26 Mar 2027"}, "task,days\nA,1", "Start date: Holidays"),
        ({"workdays": "all"}, "task,days\nA,1", "Working days: Cannot read"),
        ({"deadline": "-1"}, "task,days\nA,1", "Deadline: "),
        ({"remaining": "left"}, "task,days\nA,1", "If work has begun"),
        ({}, "task,days,Stage\nA,1,Done", "If work has begun"),
        ({}, "task,days,Days done\nA,9,1", "If work has begun"),
    ],
)
def test_a_refusal_names_the_forms_own_field(form, settings, table, words):
    for name, value in settings.items():
        getattr(form, name).value = value
    upload(form, "plan.csv", table.encode())
    text = form.still()[0]["text/plain"]
    assert words in text and not re.search(r"\w=|--|workdays", text)


def test_progress_needs_a_choice_which_renames_the_start_date(form):
    upload(form, "plan.csv", b"task,days,progress\nA,10,40%")
    assert "If work has begun" in form.report.value and "<img" not in form.report.value
    for choice, days, label in [("left", 6, "progress doesn't cover"), ("whole", 10, "Start date")]:
        form.remaining.value = choice
        form.forecast()
        assert f"Done by day {days}" in form.report.value and label in form.start.description
