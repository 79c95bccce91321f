"""Tables that were once misread without a word, and others of their kinds."""

import datetime
import io

import numpy as np
import pytest
from openpyxl.styles import Alignment
from schedule.making import length, read, workbook

from mclab.schedule import Triangular, read_schedule

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("wbs,task,days,after\n1.1,A,2,\n1.10,B,3,1.1\n1.10.1,C,4,\n2.1.1,D,1,1.10", 7),
        ("wbs,task,days,after\n0,All,50,\n1,A,2,\n2,B,3,A", 5),
        ("wbs,task,days,after\n0,Kickoff,1,\n1,A,2,Kickoff", 3),
        ("id,task,days,after\n1,All,,\n1.1,A,2,\n1.2,B,3,1.1\n2,C,1,1", 6),
        ("id,task,days,after\n1,A,9,\n1.1,B,2,1", 11),
        ("task,days,after\nA,9,\n B,2,A", 11),
        ("task,days,after\nA,4,\nB,5,\nPhase 1 total,9,\nC,6,\nSubtotal,6,\n,15,", 6),
        ("task,days,after\nA,4,\nTotal station survey,7,", 7),
        ("task,days,after\nSum,4,\nB,1,Sum", 5),
        ("task,days,Predecessor 1,Predecessor 2\nA,4,,\nB,5,,\nC,1,A,B", 6),
        ("task,days,successors\nA,4,B FS+1d\nB,5,", 10),
        ("task,days,predecessors,successors\nA,4,,B\nB,5,A,", 9),
        ("Activity,Activity name,Time (weeks),Preceded by\nA,Dig,1,\nB,Pour,2,A", 15),
        ("All durations in weeks\ntask,duration\nA,2", 10),
        ("id,task,days,after\n1,A,2,\n2,,,\n3,B,1,1", 3),
        ("id,task,days,after\n0,A,4,\n1,B,2,0-SS>P1D\n2,C,1,1-FS=P-1D;0-FF", 4),
        ("task,code,days,after\nA,X,2,\nB,X,3,1", 5),
        ("task,days,Lag,Baseline Duration,Lead,Max crew\nA,2,0,9,Ann,4", 2),
        ("task,days,after\nA,4,\nB,5,１\nC,1,2\nTotal,10,3", 10),
        ("id,task,days,status\n1,A,4,Open\n2,,,Open\n,,,Key: red is late", 4),
        ("task,duration\nA,4:30", 4.5 / 8),
        ("task,duration,after\nA,2h,\nB,30m,A", 2.5 / 8),
        ("task,duration,after\nA,1w,\nB,1h 30m,A", 5 + 1.5 / 8),
        ("task,days,after\nA,9,\n  B,2,A", 11),
        ("task,days,after\nA,4,\nTotal station survey,4,\nC,1,Total station survey", 5),
        ("task,days,after,status\nA,4,,Open\nB,5,A,Cancelled\nC,1,B,", 5),
        ("wbs,task,days,after,active\n1,All,,,No\n1.1,A,9,,\n2,B,1,All,Yes", 1),
        ("task,days,after,Parent task\nAll,,,\nA,2,,All\nB,3,A,All\nC,1,All,Old epic", 6),
        ("task,days,after,successors\nA,4,,B FS+3d\nB,5,A,", 12),
        ("task,Duration （weeks）\nA,1", 5),
        ("ID,Work Item Type,Title,State,Original Estimate,Completed Work\n7,Task,A,New,4,", 0.5),
        ("key,task,days,after,parent\nK-1,All,,,\nK-2,A,2,,K-1\nK-3,B,1,All,K-9", 3),
        ("task,Duration (days),unit\nA,4,m2", 4),
        ("task,days,Priority,Crew\nA,4,2,3\nB,5,1,3", 5),
        (  # Jira
            "Summary,Issue key,Issue id,Issue Type,Status,Priority,Created,Sprint,Sprint,"
            "Original Estimate,Remaining Estimate,Time Spent,Work Ratio,Σ Original Estimate,"
            "Inward issue link (Blocks),Outward issue link (Blocks),Outward issue link (Relates),"
            "Custom field (Story point estimate),Status Category,Resolved\n"
            "In,W-1,101,Story,To Do,High,4/Jan/27,S1,,28800,28800,,0%,28800,,W-2,W-2,3,To Do,\n"
            "Out,W-2,102,Bug,Backlog,Low,5/Jan/27,S1,S2,14400,14400,,0%,14400,W-1,,,5,To Do,",
            1.5,
        ),
        (  # ClickUp
            "Task ID,Task Name,Status,Date Created,Parent ID,Time Estimated,Time Estimated Text\n"
            "8a1,Draft,to do,1798761600000,null,14400000,4 h",
            0.5,
        ),
        (  # MS Project
            "ID,Name,Duration,Start,Finish,Predecessors,Resource Names,Cost,Work,Total Slack,"
            "% Complete,% Work Complete,Estimated,Milestone,Constraint Type,Actual Start,Deadline\n"
            "1,Dig,3 days,Mon 1/4/27,Wed 1/6/27,,Ann[50%],$900,12 hrs,0 days,0%,0%,No,No,"
            "As Soon As Possible,NA,NA\n"
            "2,Pour,2 days?,Thu 1/7/27,Fri 1/8/27,1,Bob,$40,16 hrs,2 days,0%,0%,Yes,No,"
            "As Soon As Possible,NA,Fri 2/5/27",
            5,
        ),
    ],
)
def test_what_people_mean(text, days):
    assert length(read(text)) == pytest.approx(days)


@pytest.mark.parametrize(
    "header",
    [
        "Task,Optimistic,Realistic,Pessimistic,Expected,Std Dev",
        "Activity,Optimistic time (a),Most likely time (m),Pessimistic time (b),Mean,Variance",
        "Activity,a,m,b,te,Variance",
        "TASK_NAME,BESTCASE,MOSTLIKELY,WORSTCASE,x,y",
        "Task,Duration (min),Duration (likely),Duration (max),x,y",
        "Task,Duration (days),,,x,y\n,Optimistic,Most likely,Pessimistic,,",
    ],
)
def test_three_estimates_under_any_headings(header):
    assert read(f"{header}\nA,1,2,9,3,1.3").tasks[0].duration == Triangular(1, 2, 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("task,days,after,Lag (days)\nA,1,,\nB,1,A,3", "'Lag \\(days\\)' looks like lags"),
        ("task,days,after,Type\nA,1,,\nB,1,A,SS", "'Type' looks like links"),
        ("task,days,Depends upon what\nA,1,\nB,1,A", "'Depends upon what' looks like links"),
        ("task,days,Revised duration\nA,1,4", "'Revised duration' looks like estimates"),
        ("task,duration,Measured in\nA,1,weeks", "'Measured in' looks like units"),
        ("Step,task,days,after\n2,A,9,\n1,B,1,\n3,C,1,2", "'Step' looks like ids"),
        ("Plan\ntask,owner\nA,Ann", "Row 2 comes closest, with 'task', 'owner'.* 'duration'"),
        ("task;days\nA;1.125\nB;2,5", "'1.125' is ambiguous"),
        ("id,task,days,after\n1,A,1,7", "unknown: no task has that id, name or number$"),
        ("wbs,task,days\n1,A,1\n1,B,1\n1.1,C,1", "Row 3.*duplicate"),
        ("task,days\nA,1\n\nname,estimate\nB,2", "Row 4 starts a second table"),
        ("task,Duration (calendar days)\nA,7", "elapsed"),
        ("id,task,days,Voraf\n1,A,1,\n2,B,1,1\n3,C,1,2", "'Voraf' looks like links"),
        ("task,days,after,Also\nA,1,,\nB,1,,\nC,1,A,b", "'Also' looks like links"),
        ("task,days,Risque\nA,1,30%", "'Risque' looks like chances or progress"),
        ("task,days,Likelihood\nA,1,Low", "'Likelihood' looks like chances"),
        ("task,days,Stage\nA,1,Done", "'Stage' looks like progress"),
        ("task,days,Puffer\nA,1,2 days", "'Puffer' looks like estimates"),
        ("task,days,probabilty\nA,1,0", "Did you mean 'probability'"),
        ("task,days,Type\nA,1,Must Start On", "'Type' looks like dates"),
        ("task,days,Inicio\nA,1,4/1/27\nB,1,9/1/27", "'Inicio' looks like dates"),
        ("task,days,after,Start\nA,1,,2027-01-04\nB,1,A,\nC,1,,2027-06-01", "'Start' looks like"),
        ("task,duration,estimate\nA,1,4", "'duration' and 'estimate'.*differ"),
        ("task,estimate\nA,28800", "looks like seconds"),
        ("task,duration,after\nA,2d,\nB,3m,A", "months or in minutes"),
        ("task,days,after\nA,4,\nB,5,\nPhase total,7,", "looks like a total"),
        ("id,task,days\n1,A,20\n1.1,B,2\n2,C,1", "dotted ids, 'A' is a summary"),
        ("task,days,parent\nA,,B\nB,,A", "its own parent"),
        ("task,days,parent\nPhase,,\nA,1,Phase\nB,1,Phse", "Did you mean 'Phase'"),
        ("task,min,P50,P90\nA,1,2,3", "no other estimate"),
        ("task,P10,P50,P90\nA,5,2,9", "out of order"),
        ("task,P90\nA,5", "two percentiles"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def with_column(heading, cells):
    rows = ["Plan,5,", "Build,15,Plan", "Train,15,Plan"]
    lines = [f"{row},{cell}" for row, cell in zip(rows, cells.split("|"), strict=True)]
    return "\n".join([f"Task,Duration,After,{heading}", *lines])


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("Team dependencies", "||2", "links"),
        ("Project predecessors", "||Build FS+2d", "links"),
        ("Depends on team", "|Legal|Build", "links"),
        ("Previous phase", "||Build", "links"),
        ("Team input", "||Build", "links"),
        ("Followed by", "|Train|", "links"),
        ("Work needed first", "||Build", "links"),
        ("Phase lag", "||3", "lags"),
        ("Resource available from", "||2027-05-03", "dates"),
        ("Team worst case", "9|20|30", "estimates"),
        ("Project risk", "|25%|", "chances"),
        ("Project risk", "1|0.25|1", "chances"),
        ("Risk", "1|0.25|1", "chances"),
        ("Team outlook", "|25%|", "chances"),
        ("Probability of extra work", "|0.25|", "chances"),
        ("Phase likelihood", "|Low|", "chances"),
        ("Team progress", "100%|40%|", "progress"),
        ("Share done", "1|0.4|", "progress"),
        ("Completion rate", "100%|40%|", "progress"),
        ("Work status", "Done||", "progress"),
        ("Section", "Done|In progress|To do", "progress"),
        ("Days done", "5|6|", "work done"),
        ("Hours worked by team", "5|6|", "work done"),
    ],
)
def test_cells_outrank_a_harmless_word_in_their_heading(heading, cells, kind):
    with pytest.raises(ValueError, match=f"'{heading}' looks like {kind}"):
        read(with_column(heading, cells))
    assert length(read(with_column(f"{heading} note", cells))) == 20


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Team", "||Build"),
        ("Responsible team", "||Build"),
        ("Team in charge", "Plan|Build|Build"),
        ("Phase of project", "|Build|Build"),
        ("Project phase", "|Plan|Plan"),
        ("Epic Link", "|Plan|Plan"),
        ("Cost centre", "|Plan|Plan"),
        ("Team dependencies", "|Legal|"),
        ("Team size", "2|3|"),
        ("Cost after tax", "2|3|1"),
        ("Next sprint", "2|3|"),
        ("Cost estimate", "200|300|100"),
        ("Budget spent", "20%|30%|"),
        ("Tax rate", "20%|5%|20%"),
        ("% allocation", "50%|100%|20%"),
        ("Resource usage", "50%|100%|20%"),
        ("Team capacity", "50%|100%|20%"),
        ("Risk owner", "Ann|Bo|"),
        ("Done by", "Ann|Bo|"),
        ("Complete by", "2027-05-03||"),
        ("Resource initials", "SS|FF|"),
        ("Sprint duration", "2 weeks|2 weeks|"),
        ("Work", "2 days|3 days|"),
        ("Days done", "0|0|0"),
    ],
)
def test_a_harmless_column_is_left_out(heading, cells):
    assert length(read(with_column(heading, cells))) == 20


def test_days_done_need_a_share_or_a_choice_of_the_whole_project():
    text = "task,days,status,Days done\nA,10,in progress,6"
    with pytest.raises(ValueError, match="'Days done' looks like work done"):
        read(text, remaining=True)
    assert length(read(text, remaining=False)) == 10


@pytest.mark.parametrize("name", ["Total for design", "Total phase 1", "Total effort (days)"])
def test_a_total_is_left_out_only_if_its_name_is_that_of_a_sum(name):
    assert length(read(f"task,days,after\nA,4,\nB,5,\n{name},9,")) == 5
    with pytest.raises(ValueError, match="'Total rewiring' may be a task"):
        read("task,days,after\nA,4,\nB,5,\nTotal rewiring,9,")


@pytest.mark.parametrize(
    "header",
    [
        "P10,P50,P90",
        "Optimistic (P10),Most likely,Pessimistic (P90)",
        "10th percentile,Median,90th percentile",
        "p10_days,p50_days,p90_days",
        "Low (10%),Duration,High (90%)",
    ],
)
def test_percentiles_keep_their_meaning_under_any_headings(header):
    (task,) = read(f"task,{header},progress\nA,2,4,20,50%", remaining=True).tasks
    assert task.duration.quantile(np.array([0.1, 0.5, 0.9])) == pytest.approx([1, 2, 10])
    assert np.all(np.diff(task.duration.quantile(np.linspace(0, 0.999, 99)), prepend=0) > 0)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "cp1252") for name in ["Diseño", "Prüfung der Pläne", "Größe", "Façade"]],
        *[(name, "cp1250") for name in ["Wdrożenie", "Příprava", "Ellenőrzés"]],
        *[(name, "cp1251") for name in ["План", "Закупка материалов"]],
        *[(name, "cp932") for name in ["設計", "設計の確認", "①調査"]],
    ],
)
def test_names_in_older_encodings_are_kept(name, encoding):
    assert read_schedule(f"task,days\r\n{name},2".encode(encoding)).tasks[0].name == name


@pytest.mark.parametrize("seed", range(10))
def test_an_outline_is_the_same_from_codes_in_any_order_or_from_indents(seed):
    rng, codes = np.random.default_rng(seed), [(1,), (2,)]
    for n in range(1, 25):
        codes.append((*codes[rng.integers(len(codes))], n))
    name = {code: "T" + "_".join(map(str, code)) for code in codes}
    truth = {name[code]: name.get(code[:-1]) for code in codes}
    coded = [f"{'.'.join(map(str, code))},{name[code]},1" for code in codes]
    indented = [f"{'   ' * len(code)}{name[code]},1" for code in sorted(codes)]
    for lines in (["wbs,task,days", *rng.permutation(coded)], ["task,days", *indented]):
        assert {task.name: task.parent for task in read("\n".join(lines)).tasks} == truth


def test_a_workbook_keeps_its_indents_formats_and_times():
    def edit(page):
        page["A3"].alignment = page["A4"].alignment = Alignment("left", indent=1)
        page["B3"].number_format = r"0.0\ \w\k\s"

    rows = [["task", "duration", "after"], ["All", 99], ["A", 1.125]]
    rows.append(["B", datetime.timedelta(hours=36), "A"])
    assert length(read_schedule(workbook(edit, plan=rows))) == 5.625 + 4.5


@pytest.mark.parametrize(
    ("sizes", "outcome"), [((30, 5), 30), ((5, 30), 30), ((None, 4), 4), ((30, 40), "summary")]
)
def test_the_summary_of_grouped_rows_is_the_one_that_adds_up(sizes, outcome):
    rows = [["task", "days"], ["Above", sizes[0]], ["A", 2], ["B", 3], ["Below", sizes[1]]]
    data = workbook(lambda page: page.row_dimensions.group(3, 4), plan=rows)
    if outcome == "summary":
        with pytest.raises(ValueError, match=outcome):
            read_schedule(data)
    else:
        assert length(read_schedule(data)) == outcome


def test_only_a_formula_that_is_needed_must_have_a_value():
    assert length(read_schedule(workbook(p=[["task", "days", "cost"], ["A", 2, "=B2*9"]]))) == 2
    with pytest.raises(ValueError, match="Cell B2 holds a formula"):
        read_schedule(workbook(p=[["task", "days"], ["A", "=1+1"]]))


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("given", ["utf-8", "utf-8-sig"])
def test_an_open_file_with_or_without_a_mark(saved, given):
    file = io.BytesIO("task,days\nŁódź,2".encode(saved))
    assert read_schedule(file, encoding=given).tasks[0].name == "Łódź"
