"""The native engine from inside a task, which has a budget but no run of its own."""

from __future__ import annotations

from puzzles.garden.values import Garden, Raking
from solvers.engines.search import Question, Search
from solvers.gardens.search import open_search
from solvers.options import Options
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run


def sweep(garden: Garden, question: Question, budget: Budget) -> Search[Raking]:
    run = Run(Options(engine="native", workers=1))
    run.budget = budget
    return open_search(garden, question, run)
