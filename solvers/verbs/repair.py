"""`repair`: the nearest design that can be built."""

import os
from collections.abc import Collection
from dataclasses import replace
from typing import Unpack

from puzzles.packing import Packing
from puzzles.wording import plural
from solvers.core.generating import claim
from solvers.families.packing.question import about_packing
from solvers.families.packing.repairs import Repair, Repairer
from solvers.families.packing.reworking import Workpiece, save, workpiece
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import RepairOptions, checks_options
from solvers.verbs.results import RepairResult

_DEFAULT_SECONDS = 300


@checks_options
def repair(
    puzzle: Source,
    *,
    out: PathLike | None = None,
    keep: Collection[str] = (),
    force: bool = False,
    **options: Unpack[RepairOptions],
) -> RepairResult:
    """Cut away or hand over the fewest cells, so that the pieces go together and, if solid, come apart.

    The pieces named in `keep` stay as they are. `out` holds the best repair so far, however the search ends.
    """
    if options.get("time_limit") is None:
        options["time_limit"] = _DEFAULT_SECONDS
    inquiry = inquire(puzzle, options, "all", takes_apart=True)
    if not isinstance(packing := inquiry.puzzle, Packing):
        raise inquiry.family.refusal("repair")
    work = workpiece(packing, keep)
    if out is not None:
        claim(out, force)
    inquiry.run.heading["engine"] = inquiry.run.options.engine.replace("auto", "native")
    result = conclude(inquiry.run, RepairResult(), _snapshots(inquiry, work, out))
    if result.status == "stopped" and result.changes is None and result.lower_bound:
        return replace(
            result, reason=f"{result.reason}; it needs at least {plural(result.lower_bound, 'change')}"
        )
    return result


def _snapshots(inquiry: AnyInquiry, work: Workpiece, out: PathLike | None) -> Stream[RepairResult]:
    question = about_packing(inquiry.question)
    run = inquiry.run
    lattice = work.packing.lattice
    must_part = question.separable or bool(question.turning) or (lattice.solid and bool(lattice.slides))
    repairer = Repairer(work, replace(question, separable=must_part and len(work.packing.pieces) > 1), run)
    for changes in range(repairer.most_changes + 1):
        # A search for turns that finds none proves nothing.
        bound = 0 if question.turning else changes
        yield RepairResult(lower_bound=bound)
        run.budget.report(f"Trying {plural(changes, 'change')}", run.budget.elapsed, run.budget.time_limit)
        found: dict[object, Repair] = {}
        for each in repairer.repairs(changes):
            found[each.changes] = min(found.get(each.changes, each), each, key=lambda one: one.rank)
            ranked = sorted(found.values(), key=lambda one: one.rank)
            best = ranked[0]
            if out is not None and best is each:
                save(out, best.packing)
            yield RepairResult(
                subject=best.packing,
                files=() if out is None else (os.fspath(out),),
                changes=best.changes,
                least=bound == changes,
                lower_bound=bound,
                solution=best.solution,
                level=best.level,
                alternatives=tuple(ranked),
            )
        if found:
            return
    yield RepairResult(status="unsolvable", reason="no changes to the cells that may change let it be built")
