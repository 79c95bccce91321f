from mclab import progress


def test_only_the_outer_job_gets_a_bar_and_a_stopped_one_gives_it_up(monkeypatch):
    bars = []
    monkeypatch.delenv("MCLAB_QUIET")
    monkeypatch.setattr(progress, "tqdm", lambda items, unit, **_: bars.append(unit) or items)
    for _ in progress.progress(range(2), 2, "round"):
        assert list(progress.progress(range(3), 3, "game")) == [0, 1, 2]
        break
    assert list(progress.progress("ab", 2, "file")) == ["a", "b"]
    assert bars == ["round", "file"]
