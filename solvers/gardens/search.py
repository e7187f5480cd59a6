"""Which engine answers a question about a garden."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from puzzles.garden import Garden, Raking
from solvers.engines.search import Question, Search
from solvers.gardens.scouting import ScoutedSearch
from solvers.gardens.stitching import Stitcher
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

if TYPE_CHECKING:
    from solvers.gardens.sweep import Sweep

# Bounds on `_effort`: about a tenth of a second, as for 10x10, and a few seconds, as for 14x14.
_INSTANT, _BRIEF = 2**23, 2**30
# Up to this width a sweep lists rakings far faster than they can be stitched, once it has started.
_LISTING_WIDTH, _FIRST_FEW = 20, 32


def open_search(garden: Garden, question: Question, run: Run) -> Search[Raking]:
    if run.options.engine in ("sat", "cpsat"):
        return _model_search(garden, question, run, run.options.engine)
    if _effort(garden) <= _INSTANT:
        return _sweep_search(_sweep(garden, question, run), run)
    if run.options.engine == "native" and question.aim == "all":
        _sweep(garden, question, run)  # A garden that is too wide is refused before anything is listed.
    stitcher = Stitcher(garden, question.given, run.options.seed, run.budget)
    most = _FIRST_FEW if min(garden.rows, garden.columns) <= _LISTING_WIDTH else None
    return ScoutedSearch(stitcher, most, partial(_full_search, stitcher, question, run))


def _full_search(stitcher: Stitcher, question: Question, run: Run) -> Search[Raking]:
    """The search for what stitching has left open."""
    from solvers.gardens.plan import TooWide

    garden = stitcher.garden
    counting = question.aim in ("count", "histogram")
    seeks_par = question.aim == "best" or question.optimal
    capped = seeks_par or question.costs.high is not None
    must_sweep = run.options.engine == "native" or question.aim == "estimate"
    try:
        sweep = _sweep(garden, question, run)
    except TooWide:
        if must_sweep:
            raise
        if counting and not capped and stitcher.plentiful:
            raise Stopped(
                "this garden is too wide to sweep, and has far too many rakings to count one by one; "
                "ask about a narrower garden, or add --optimal"
            ) from None
    else:
        if must_sweep or (counting and not capped) or _effort(garden) <= _BRIEF or not sweep.crowded:
            return _sweep_search(sweep, run)
        if sweep.prunes and (capped or question.aim == "all"):
            return _sweep_search(sweep, run)
    # Where rakings abound, only CP-SAT's relaxation bounds their turns. Where they are rare, SAT is quicker.
    engine = run.heading["engine"] = "cpsat" if seeks_par and stitcher.plentiful else "sat"
    return _model_search(garden, question, run, engine)


def _effort(garden: Garden) -> int:
    """In proportion to the work of a sweep, if there were no stones."""
    return garden.rows * garden.columns * int(3 ** min(garden.rows, garden.columns))


def _sweep(garden: Garden, question: Question, run: Run) -> Sweep:
    from solvers.gardens.plan import plan
    from solvers.gardens.sweep import Sweep

    return Sweep(plan(garden, question.given), run.budget)


def _sweep_search(sweep: Sweep, run: Run) -> Search[Raking]:
    from solvers.gardens.native import SweepSearch

    return SweepSearch(sweep, run)


def _model_search(garden: Garden, question: Question, run: Run, engine: str) -> Search[Raking]:
    from encoders.garden import encode
    from solvers.engines.models import model_search

    return model_search(encode(garden, question.given), engine, run)
