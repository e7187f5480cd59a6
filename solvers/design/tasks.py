"""Searching from inside a task, which has a budget but no run of its own."""

from __future__ import annotations

from dataclasses import replace

from solvers.options import Options
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

NATIVE = Options(engine="native")


def run_within(budget: Budget, options: Options = NATIVE) -> Run:
    run = Run(replace(options, workers=1))
    run.budget = budget
    return run
