"""Where nothing comes apart at the play that was asked for, how much more it takes."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from puzzles import limits
from puzzles.packing.values import Assembly, Packing
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.question import Turning
from solvers.families.packing.turning.planner import attempt_by_turns, passes_of
from solvers.runtime.run import Run

# Plays are tried in hundredths of a cell.
_STEPS = 100


def lower_plays(packing: Packing, stuck: Sequence[Assembly], turning: Turning, run: Run) -> Iterator[float]:
    """Ever lower plays at which one of some stuck assemblies comes apart, found by bisection.

    Each is a play that the search was run with, so asking for it with the same seed finds the way again.
    """
    failed = math.floor(turning.play * _STEPS + 1e-9)
    most = round(limits.PLAY * _STEPS)
    if failed >= most:
        return
    passes = passes_of(packing, turning)
    best = _first_way(packing, stuck, turning._replace(play=limits.PLAY), passes, run)
    if best is None:
        return
    yield limits.PLAY
    while most - failed > 1:
        # A way seldom needs all the play that it was found with.
        needed = math.ceil((best.play or 0) * _STEPS)
        step = max(failed + 1, min(needed, (failed + most) // 2))
        tried = turning._replace(play=step / _STEPS)
        others = [assembly for assembly in stuck if assembly != best.solution]
        found = _first_way(packing, [best.solution], tried, passes[-1:], run)
        if found := found or _first_way(packing, others, tried, passes[:1], run):
            best, most = found, step
            yield tried.play
        else:
            failed = step


def _first_way(
    packing: Packing, assemblies: Sequence[Assembly], turning: Turning, passes: Sequence[int], run: Run
) -> Disassembly | None:
    if len(assemblies) == 1:
        passes = passes[-1:]
    for last_round in passes:
        work = partial(attempt_by_turns, packing, turning, run.options.seed, last_round)
        with closing(run.map(work, assemblies)) as outcomes:
            for done, found in enumerate(outcomes, 1):
                run.budget.report(f"Trying a play of {turning.play:g}", done, len(assemblies))
                if found.separable:
                    return found
    return None
