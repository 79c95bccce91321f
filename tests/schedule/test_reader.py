import json
import re
from pathlib import Path

import numpy as np
import pytest
from sampling import assert_near, assert_share
from schedule.making import length, read, workbook

from mclab import Estimate
from mclab.schedule import Fixed, Link, Normal, Pert, Triangular, read_schedule

TABLES = Path(__file__).parent / "tables"
CASES = [
    pytest.param(listing.parent / case["file"], case, id=case["file"])
    for listing in sorted(TABLES.rglob("expected.json"))
    for case in json.loads(listing.read_text(encoding="utf-8"))["tables"]
]
pytestmark = pytest.mark.filterwarnings("ignore:There is no 'predecessors'")


@pytest.mark.parametrize(("path", "case"), CASES)
def test_a_table_gives_its_known_result_or_names_its_fault(path, case):
    n = 40_000
    try:
        run = read_schedule(path, **case.get("options", {})).simulate(n, rng=0)
    except ValueError as error:
        assert case["outcome"] != "load", error
        assert all(word.lower() in str(error).lower() for word in case["message_mentions"])
        assert not any(word in str(error) for word in case.get("message_omits", []))
        return
    expect = case["expect"]
    assert set(expect.get("names", [])) <= set(run.durations)
    if "finish" in expect:
        assert run.finish == pytest.approx(expect["finish"])
    if "task_finish" in expect:
        assert run.task_finish.iloc[0].to_dict() == pytest.approx(expect["task_finish"])
    if "mean" in expect:
        assert_near(Estimate.of_mean(run.finish), expect["mean"])
        if "sd" in expect:
            assert_near(Estimate.of_mean((run.finish - expect["mean"]) ** 2), expect["sd"] ** 2)
    for key in filter(re.compile(r"p\d+").fullmatch, expect):
        assert_share(np.mean(run.finish <= expect[key]), int(key[1:]) / 100, n)
    for day, chance in expect.get("p_le", {}).items():
        assert_near(run.chance_by(float(day)), chance)
    for name, share in expect.get("criticality", {}).items():
        assert_share(run.criticality[name], share, n)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_how_a_file_was_saved_does_not_matter(separator, encoding, newline):
    rows = [["Our plan"], [], ["TASK ", "Duration", "predecessors"], ["Café", '"2,5"', ""]]
    rows += [[], ["Façade", "1 WK", "café fs+1d"], ["", "", ""]]
    plan = read_schedule(newline.join(map(separator.join, rows)).encode(encoding))
    assert [task.name for task in plan.tasks] == ["Café", "Façade"]
    assert length(plan) == 8.5


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("task,Duration (weeks)\nA,2", 10),
        ("task,duration_hours\nA,4", 0.5),
        ("task,Duration [hrs]\nA,1 day", 1),
        ("task,duration\nA,1.125", 1.125),
        ("task,duration\nA,３．５", 3.5),
        ('task,duration\nA,"1,200.5 hrs"', 150.0625),
        ("task;duration;after\nA;1,125;\nB;0,5;A", 1.625),
        ("task;duration;after\nA;1.000;\nB;0,5;A", 1000.5),
        ("task;duration;after\nA;1;\nB;1;1FS+1,5 days", 3.5),
        ('task,duration,after\nA,1,\nB,9,\nC,1,"1FS+1,2"', 10),
        ('task,duration,after\n"Cut, fold",2,-\nGlue,5,none\nPost,1,"Cut, fold, Glue"', 6),
        ("task,duration,after\nProce,9,\nProcess,2,\nPhase-2,1,Process\nEnd,7,Phase-2", 10),
        ("id,task,duration,after\n20,Review,2,\n10,Review,3,20", 5),
        ("task,duration,after\nReview,2,\nReview,3,1", 5),
        ("task,duration,after\n2,4,\n1,3,2", 7),
        ("id,task,duration,after\n1,A,2,\n2,B,3,1.0", 5),
        ("id,task,duration,after\n1.0,A,2,\n2.0,B,3,1", 5),
        ("wbs,task,duration,after\n1,All,99,\n1.1,A,2,\n1.2,B,3,A\n2,C,1,All", 6),
    ],
)
def test_what_people_type(text, days):
    assert length(read(text)) == days


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2", "no header"),
        ("task,duration,Duration\nA,1,2", "two columns"),
        ("task,duration\nA,2,5", "Row 2: '5' is beyond"),
        ('task,duration\n"A,2\nB,3', "Row 2: its quotes"),
        ("task,duration\n,2", "Row 2: the task has no name"),
        ("task;duration\nA;1,250", "ambiguous: write 1250 or 1,2500"),
        ("task,duration\nA,3-5", "cannot read the duration '3-5'"),
        ("task,duration\nA,1 200", "cannot read"),
        ("task,duration\nA,nan", "cannot read"),
        ("task,duration\nA,1e999", "not a usable number"),
        ("task,duration (sprints)\nA,1", "unknown unit"),
        ("task,min,max\nA,1,2", "'distribution' column"),
        ("task,distribution,mean,sd,max\nA,normal,5,1,6", "takes mean, sd"),
        ("task,distribution,duration\nA,weibull,5", "'weibull' is none of"),
        ("task,duration,probability\nA,1,130%", "more than 100%"),
        ("task,duration,probability\nA,1,30\nB,1,1", "Row 3.*% sign"),
        ("task,duration,spread\nA,1,1", "1% or 100%"),
        ("task,min,mode,max,spread\nA,1,2,3,10%", "single duration"),
        ("task,duration,blocked by\nA,1,A", "cycle"),
        ("task,duration\nA,3-5 days", "for a range, use the columns"),
        ("task,duration,after\nPhase,1,\nB,1,Phase-3", "'Phase-3' is unknown"),
        ("task,duration,after\nA,1,\n,,\nB,1,2", "Row 4.*'2' is unknown.*blank ones too"),
        ("task,duration,after\nA,1,\nB,1,1FS+50%", "in the link '1FS\\+50%'"),
        ("task;duration;after\nA;1;\nB;9;\nC;1;1FS+1,2", "could mean"),
        ("id,task,duration,after\n1,A,1,\n2,A,1,\n3,B,1,A", "Link by id"),
        ("id,task,duration\n1,A,1\n1,B,1", "Row 3.*duplicate of row 2"),
        ("task,duration,after,outline level\nA,1,,1\nS,,1FF,1\nB,1,,2", "summary"),
        ("task,duration\n" + "A,1\n" * 20_001, "limited to 20,000"),
        ("PK\x03\x04 cut short", "XLSX"),
    ],
    ids=lambda text: text[:40],
)
def test_doubtful_input_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "doubt", "days"),
    [
        ("task,duration,after\nA,1,\nB,2,\nTotal,3,", "left out as a total", 2),
        ("task,duration\nA,1\nB,2", "no 'predecessors' column", 2),
        ("task,duration,after,active\nA,1,,Yes\nB,5,A,No\nC,1,B,Yes", "inactive", 2),
    ],
)
def test_nothing_is_dropped_silently(text, doubt, days):
    plan = read(text)
    assert doubt in repr(plan) and length(plan) == days


def test_tasks_with_no_links_get_a_warning():
    with pytest.warns(UserWarning, match="every task starts on day 0"):
        read("task,duration\nA,1\nB,2")


@pytest.mark.parametrize("spread", [20, 0.2, "20%", "±20 %"])
def test_a_spread_for_the_table_leaves_other_estimates_alone(spread):
    text = "task,duration,spread,min,max,sd,distribution,after\nA,10\nB,10,50%\nC,10,0\n"
    plan = read(text + "D,10,,9,15,,PERT\nE,10,,,,2,normal", spread=spread)
    assert [task.duration for task in plan.tasks] == [
        Triangular(8, 10, 12),
        Triangular(5, 10, 15),
        Fixed(10),
        Pert(9, 10, 15),
        Normal(10, 2),
    ]


def test_a_workbook_with_numbers_percentages_and_grouped_rows():
    def edit(page):
        page["D4"].number_format = "0%"
        page.row_dimensions.group(4, 5)

    rows = [["Plan"], ["Task Name", "Duration", "Predecessors", "Probability"], ["All", "3d"]]
    rows += [["A", 1.125, None, 0.01], ["B", "2d", 2]]
    _, a, b = read_schedule(workbook(edit, tasks=rows)).tasks
    assert (a.duration, a.probability, a.parent) == (Fixed(1.125), 0.01, "All")
    assert b.links == (Link("A"),)


def test_two_sheets_of_tasks_need_a_choice():
    data = workbook(old=[["task", "days"], ["A", 1]], new=[["task", "days"], ["A", 2]])
    with pytest.raises(ValueError, match="sheet="):
        read_schedule(data)
    assert length(read_schedule(data, sheet="new")) == 2


def test_missing_and_huge_files_are_refused(tmp_path):
    with pytest.raises(ValueError, match=re.escape("plan.csv")):
        read_schedule(tmp_path / "plan.csv")
    with pytest.raises(ValueError, match="20 MB"):
        read_schedule(b" " * 20_000_001)
