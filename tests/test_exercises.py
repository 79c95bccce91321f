import pytest

from mclab.exercises import check


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (..., "Not answered yet"),
        (lambda p, error: ..., "Not answered yet"),
        (lambda p, error: p / 0, "ZeroDivisionError"),
        (lambda p, error: "many", "one number"),
    ],
)
def test_a_wrong_answer_gets_feedback_and_the_notebook_goes_on(answer, says, capsys):
    check("01.draws_needed", answer)
    assert says in capsys.readouterr().out


@pytest.mark.parametrize("switch", ["NBGRADER_EXECUTION", "MCLAB_STRICT"])
def test_a_wrong_answer_raises_while_it_is_marked(switch, monkeypatch):
    monkeypatch.setenv(switch, "autograde")
    with pytest.raises(AssertionError, match="Not yet"):
        check("01.share_not_red", 0.9)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(ValueError, match="no exercise"):
        check("99.nothing", 1)
