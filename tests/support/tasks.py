"""Work that another process must be able to import."""

import os
import time


def large_outcomes(task, _budget):
    for number in range(12):
        yield task, number, bytes(2**20)


def task_and_process(task, _budget):
    time.sleep(0.01)
    return task, os.getpid()
