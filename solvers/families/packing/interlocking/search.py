"""Puzzles of rising level: annealing proposes cuts, and the ordinary engines confirm them."""

import itertools
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from puzzles.packing import Packing
from puzzles.packing.moves import moves_fault
from puzzles.packing.rules import fault
from solvers.core.inquiry import EngineFault
from solvers.families.packing.disassembly.separable import SeparableSearch
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.interlocking.attempts import Candidate, attempt, turning_attempt
from solvers.families.packing.interlocking.boxed import BoxedCut
from solvers.families.packing.interlocking.boxed_attempts import boxed_attempt
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.families.packing.question import PackingQuestion, Turning
from solvers.families.packing.search import open_assembler
from solvers.families.packing.turning.planner import taken_apart
from solvers.runtime.run import Run


class Design(NamedTuple):
    """A puzzle, and how its one `distinct` solution comes apart."""

    packing: Packing
    disassembly: Disassembly
    level: int


def designs(
    spec: CutSpec, goal: int, run: Run, turning: Turning | None = None
) -> Generator[Design, None, None]:
    """Designs of rising level, up to the first that reaches `goal`. The seed alone decides which."""
    level = 0
    seed = run.options.seed
    if isinstance(spec, BoxedCut):
        task = partial(boxed_attempt, spec, turning, seed)
    elif turning:
        task = partial(turning_attempt, spec, turning, seed)
    else:
        task = partial(attempt, spec, goal, seed)
    candidates = run.stream(task, itertools.count())
    with closing(candidates):
        while level < goal:
            run.budget.report(
                f"Annealing, with level {level} so far", run.budget.elapsed, run.budget.time_limit
            )
            candidate = next(candidates)
            run.stats["attempts"] = candidate.attempt + 1
            run.add("evaluations", candidate.evaluations)
            if candidate.level <= level:
                continue
            design = _confirmed(spec, candidate, turning, run)
            if design and design.level > level:
                level = design.level
                yield design


def _confirmed(spec: CutSpec, candidate: Candidate, turning: Turning | None, run: Run) -> Design | None:
    """The candidate as a design, unless its pieces go together in another way that counts."""
    packing = spec.packing(candidate.cut)
    here = run.aside(workers=1, cluster=None)
    # Six sticks, or pieces in a box, nearly always have assemblies that do not come apart. Those may stay.
    sifted = isinstance(spec, BoxedCut) or (spec.start is not None and not turning)
    question = PackingQuestion(aim="few", symmetry="distinct", turning=turning if sifted else None)
    open_search = SeparableSearch if sifted else open_assembler
    search = open_search(packing, question, here).solutions()
    with closing(search):
        assemblies = list(itertools.islice(search, 2))
    if len(assemblies) == 2:
        run.add("ambiguous_cuts", 1)
        return None
    if not assemblies and question.turning:
        return None
    if not assemblies or fault(packing, assemblies[0]):
        raise EngineFault("the pieces of a cut were not put back together by the rules")
    disassembly = taken_apart(packing, assemblies[0], turning, here)
    if turning:
        # The search for turns may go otherwise when the assembly stands another way up.
        return Design(packing, disassembly, disassembly.level) if disassembly.level else None
    if disassembly.level != candidate.level or moves_fault(packing, assemblies[0], disassembly.moves or ()):
        raise EngineFault(f"the disassembler does not confirm a cut of level {candidate.level}")
    return Design(packing, disassembly, candidate.level)
