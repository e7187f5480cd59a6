"""Which engine answers a question about a garden."""

from __future__ import annotations

from puzzles.garden import Garden, Raking
from solvers.engines.search import Question, Search
from solvers.runtime.run import Run

_WIDEST_SWEEP = 13


def open_search(garden: Garden, question: Question, run: Run) -> Search[Raking]:
    engine = run.options.engine
    if engine == "auto":
        counting = question.aim in ("count", "histogram", "estimate")
        engine = "native" if counting or min(garden.rows, garden.columns) <= _WIDEST_SWEEP else "sat"
    if engine == "native":
        from solvers.gardens.native import SweepSearch
        from solvers.gardens.plan import plan
        from solvers.gardens.sweep import Sweep

        return SweepSearch(Sweep(plan(garden, question.given), run.budget), run)
    from encoders.garden import encode
    from solvers.engines.models import model_search

    return model_search(encode(garden, question.given), engine, run)
