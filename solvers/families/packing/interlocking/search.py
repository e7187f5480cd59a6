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
from solvers.core.search import Question
from solvers.families.packing.disassembly.moves import take_apart
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.interlocking.attempts import Candidate, attempt
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.families.packing.search import open_assembler
from solvers.runtime.run import Run


class Design(NamedTuple):
    """A puzzle with one `distinct` assembly, and how that comes apart."""

    packing: Packing
    disassembly: Disassembly
    level: int


def designs(spec: CutSpec, goal: int, run: Run) -> Generator[Design, None, None]:
    """Designs of rising level, up to the first that reaches `goal`. The seed alone decides which."""
    level = 0
    candidates = run.stream(partial(attempt, spec, goal, run.options.seed), itertools.count())
    with closing(candidates):
        while level < goal:
            run.budget.report(
                f"Annealing, with level {level} so far", run.budget.elapsed, run.budget.time_limit
            )
            candidate = next(candidates)
            run.stats["attempts"] = candidate.attempt + 1
            run.add("evaluations", candidate.evaluations)
            if candidate.level > level and (design := _confirmed(spec, candidate, run)):
                level = design.level
                yield design


def _confirmed(spec: CutSpec, candidate: Candidate, run: Run) -> Design | None:
    """The candidate as a design, unless its pieces also go together in another way."""
    packing = spec.packing(candidate.cut)
    here = run.aside(workers=1, cluster=None)
    search = open_assembler(packing, Question(aim="few", symmetry="distinct"), here).solutions()
    with closing(search):
        assemblies = list(itertools.islice(search, 2))
    if len(assemblies) == 2:
        run.add("ambiguous_cuts", 1)
        return None
    if not assemblies or fault(packing, assemblies[0]):
        raise EngineFault("the pieces of a cut were not put back together by the rules")
    disassembly = take_apart(packing, assemblies[0], here)
    if disassembly.level != candidate.level or moves_fault(packing, assemblies[0], disassembly.moves or ()):
        raise EngineFault(f"the disassembler does not confirm a cut of level {candidate.level}")
    return Design(packing, disassembly, candidate.level)
