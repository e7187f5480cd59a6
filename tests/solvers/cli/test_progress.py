import time
from types import SimpleNamespace

from solvers import Progress
from solvers.cli import progress
from solvers.cli.progress import ProgressLine


def test_the_time_left_comes_from_the_rate_so_far(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(progress, "time", clock)
    now = 0
    line = ProgressLine()
    line.show(Progress("counting", 10, 100))
    assert capsys.readouterr().err == ""
    now = 60
    line.show(Progress("counting", 25, 100))
    assert capsys.readouterr() == ("", "Counting █████··············· 25%, about 5 min left\n")


def test_a_silent_job_shows_that_it_is_working(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    monkeypatch.setattr(progress, "_SILENCE_SECONDS", 0.01)
    with ProgressLine().breaking_silence():
        shown = next(filter(None, (time.sleep(0.01) or capsys.readouterr().err for _ in range(6000))))
    assert shown.startswith("Working (")
