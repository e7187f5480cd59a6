import re
import time

import pytest

from solvers import Progress
from solvers.cli import progress


@pytest.fixture
def bar(monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    monkeypatch.setattr(progress, "_TICK_SECONDS", 0.01)
    return progress.ProgressBar()


def first_line_with(pattern, capsys, step=lambda _number: None):
    for number in range(6000):
        step(number)
        time.sleep(0.01)
        if found := re.search(pattern, capsys.readouterr().err):
            return found
    return None


def test_a_log_shows_the_share_done_and_the_time_left(bar, capsys):
    with bar.shown():
        line = r"Counting \[bold\] .* \d+% \d+:\d\d:\d\d \d+:\d\d:\d\d"
        assert first_line_with(line, capsys, lambda done: bar.show(Progress("counting [bold]", done, 6000)))


def test_a_silent_job_shows_that_it_is_working(bar, capsys):
    with bar.shown():
        assert first_line_with(r"Working .* 0:00:\d\d", capsys)
