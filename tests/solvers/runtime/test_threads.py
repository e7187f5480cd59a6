import itertools
import multiprocessing
import os
import threading
import time

import pytest

from solvers import Stopped
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support.tasks import task_and_process

pytestmark = pytest.mark.usefixtures("no_threads_left")


def thrice(task, _budget):
    time.sleep(task % 3 / 1000)
    return [task] * 3


def endless(_task, _budget):
    yield from itertools.count()


@pytest.mark.parametrize("workers", [None, 1, 2, 5])
def test_outcomes_come_in_the_order_of_the_tasks(workers):
    outcomes = Run(Options(workers=workers)).stream(thrice, range(100))
    assert list(outcomes) == [task for task in range(100) for _ in range(3)]


def test_tasks_run_side_by_side():
    meeting = threading.Barrier(3, timeout=60)
    assert sorted(Run(Options(workers=3)).map(lambda *_: meeting.wait(), range(3))) == [0, 1, 2]


def test_endless_work_waits_for_its_reader_and_ends_when_closed():
    outcomes = Run(Options(workers=2)).stream(endless, itertools.count())
    assert list(itertools.islice(outcomes, 50)) == list(range(50))
    outcomes.close()


def test_a_failure_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(Run(Options(workers=2)).map(lambda task, _: 1 / task, [3, 2, 1, 0]))


def test_the_watchdog_ends_work_that_never_looks_at_its_budget():
    with pytest.raises(Stopped, match="time limit"), Run(Options(time_limit=0)).active():
        for _ in range(6000):
            time.sleep(0.01)


def test_a_large_allocation_is_refused_with_advice():
    with pytest.raises(Stopped, match="raise --memory-limit"):
        Budget(memory_limit=64).reserve(65 * 2**30, "the table")


def test_python_work_moves_to_another_process_and_keeps_its_order():
    outcomes = Run(Options(workers=2)).map(task_and_process, itertools.count(), in_python=True)
    for number, (task, process) in enumerate(outcomes):
        assert task == number
        if process != os.getpid():
            break
    outcomes.close()
    assert not multiprocessing.active_children()
