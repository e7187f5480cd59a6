"""For a packing with no assembly, a small change that gives it one: most often a slip in typing."""

from __future__ import annotations

from dataclasses import replace

from puzzles.packing import Packing
from puzzles.packing.burr import block_of
from puzzles.packing.obstacles import obstacle
from solvers.engines.search import Question
from solvers.packings.burr_slips import mending_slip
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

_TRIAL_SECONDS = 3.0


def find_slip(packing: Packing, run: Run) -> str | None:
    if packing.stick_length:
        slip = mending_slip(tuple(block_of(stick, packing.stick_length) for stick in packing.pieces))
        return slip and f"it fits if {slip}"
    if not packing.flip and not packing.lattice.solid and _fits_soon(replace(packing, flip=True), run):
        return "it fits if pieces may be turned over, which flip = false forbids"
    return None


def _fits_soon(packing: Packing, run: Run) -> bool:
    if obstacle(packing):
        return False
    from solvers.packings.search import open_search

    trial = run.aside(checkpoint=None, cluster=None)
    # Time spent on compiling is not the trial's, so a trial that ran out while compiling gets another turn.
    while True:
        compiled = run.stats.get("compile_seconds")
        trial.budget = run.budget.child(_TRIAL_SECONDS)
        try:
            return open_search(packing, Question("first", symmetry="fixed"), trial).first() is not None
        except Stopped:
            if run.stats.get("compile_seconds") == compiled:
                return False
