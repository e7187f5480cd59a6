"""The native search of a garden, and when `auto` prefers a model to it."""

from functools import partial

from encoders.garden import encode
from puzzles.garden import Garden, Raking
from solvers.core.engines import model_search
from solvers.core.search import Question, Search
from solvers.families.garden.stitch_first import StitchFirstSearch
from solvers.families.garden.stitching import Stitcher
from solvers.families.garden.sweep.layout import TooWide, layout
from solvers.families.garden.sweep.search import SweepSearch
from solvers.families.garden.sweep.sweep import Sweep
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

# Bounds on `_effort`: about a tenth of a second, as for 10x10, and a few seconds, as for 14x14.
_INSTANT, _BRIEF = 2**23, 2**30
# Up to this width a sweep lists rakings far faster than they can be stitched, once it has started.
_LISTING_WIDTH = 20
_FIRST_FEW = 32
_NEAR_PAR = 10


def open_search(garden: Garden, question: Question, run: Run) -> Search[Raking]:
    if _effort(garden) <= _INSTANT:
        return SweepSearch(_sweep(garden, question, run), run)
    if run.options.engine == "native" and question.aim == "all":
        _sweep(garden, question, run)  # A garden that is too wide is refused before anything is listed.
    stitcher = Stitcher(garden, question.given, run.options.seed, run.budget)
    most = _FIRST_FEW if min(garden.rows, garden.columns) <= _LISTING_WIDTH else None
    return StitchFirstSearch(stitcher, most, partial(_full_search, stitcher, question, run))


def _full_search(stitcher: Stitcher, question: Question, run: Run) -> Search[Raking]:
    """The search for what stitching has left open."""

    garden = stitcher.garden
    must_sweep = run.options.engine == "native" or question.aim == "estimate"
    try:
        sweep = _sweep(garden, question, run)
    except TooWide:
        if must_sweep:
            raise
        if _counts_all(question) and stitcher.plentiful:
            raise Stopped(
                "this garden is too wide to sweep, and has far too many rakings to count one by one; "
                "ask about a narrower garden"
            ) from None
        return _model_instead(stitcher, question, run)
    if must_sweep or _effort(garden) <= _BRIEF or not sweep.crowded:
        return SweepSearch(sweep, run)
    if not _suits_long_sweep(question, sweep):
        return _model_instead(stitcher, question, run)
    if garden.rule == "plain" and not stitcher.straightest:
        # There is probably no raking. SAT can show that from a local flaw, while a sweep must finish.
        model = _model_instead(stitcher, question, run)
        if model.first() is None:
            return model
        run.heading["engine"] = "native"
    return SweepSearch(sweep, run)


def _suits_long_sweep(question: Question, sweep: Sweep) -> bool:
    """Whether a long sweep beats a model.

    Only a sweep can count many rakings, and it is quickest near par. SAT is quicker to find a few others.
    """
    if _counts_all(question):
        return True
    if not sweep.prunes:
        return False
    if question.aim in ("count", "histogram"):
        return True
    if question.costs.low is not None:
        return question.costs.low <= sweep.turn_bounds.turns + _NEAR_PAR
    return _seeks_par(question) or question.costs.high is not None or question.aim == "all"


def _model_instead(stitcher: Stitcher, question: Question, run: Run) -> Search[Raking]:
    """Search a model: with CP-SAT to bound the turns of plentiful rakings, and otherwise with SAT."""
    needs_bound = _seeks_par(question) and question.costs.low is None and stitcher.plentiful
    engine = run.heading["engine"] = "cpsat" if needs_bound else "sat"
    return model_search(encode(stitcher.garden, question.given), engine, run)


def _seeks_par(question: Question) -> bool:
    return question.aim == "best" or question.optimal


def _counts_all(question: Question) -> bool:
    return question.aim in ("count", "histogram") and not question.optimal and question.costs.high is None


def _effort(garden: Garden) -> int:
    """A number in proportion to the work of a sweep, if there were no stones."""
    return garden.rows * garden.columns * int(3 ** min(garden.rows, garden.columns))


def _sweep(garden: Garden, question: Question, run: Run) -> Sweep:
    return Sweep(layout(garden, question.given), run.budget)
