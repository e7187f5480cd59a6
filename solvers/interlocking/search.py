"""Ever better puzzles from a blank: annealing runs offer cuts, and the ordinary engines confirm them."""

from __future__ import annotations

import itertools
from collections.abc import Generator
from functools import partial
from typing import NamedTuple

from puzzles.packing import Packing
from puzzles.packing.moves import moves_fault
from puzzles.packing.rules import fault
from solvers.disassembly.assemblies import take_apart
from solvers.disassembly.values import Disassembly
from solvers.engines.search import Question
from solvers.inquiry import EngineFault
from solvers.interlocking.attempts import Offer, attempt
from solvers.interlocking.blank import Blank
from solvers.packings.search import open_search
from solvers.runtime.run import Run
from solvers.runtime.threads import close


class Design(NamedTuple):
    """A puzzle with one `distinct` assembly, and how that comes apart."""

    packing: Packing
    disassembly: Disassembly
    level: int


def designs(blank: Blank, goal: int, run: Run) -> Generator[Design, None, None]:
    """Designs of rising level, up to the first that reaches `goal`. The seed alone decides which."""
    level = 0
    offers = run.stream(partial(attempt, blank, goal, run.options.seed), itertools.count())
    try:
        while level < goal:
            run.budget.report(
                f"Annealing, with level {level} so far", run.budget.elapsed, run.budget.time_limit
            )
            offer = next(offers)
            run.stats["attempts"] = offer.attempt + 1
            run.add("evaluations", offer.evaluations)
            if offer.level > level and (design := _confirmed(blank, offer, run)):
                level = design.level
                yield design
    finally:
        close(offers)


def _confirmed(blank: Blank, offer: Offer, run: Run) -> Design | None:
    """The offer as a design, unless its pieces also go together in another way."""
    packing = blank.packing(offer.cut)
    here = run.aside(workers=1, cluster=None)
    search = open_search(packing, Question(aim="few", symmetry="distinct"), here).solutions()
    try:
        assemblies = list(itertools.islice(search, 2))
    finally:
        close(search)
    if len(assemblies) == 2:
        run.add("ambiguous_cuts", 1)
        return None
    if not assemblies or fault(packing, assemblies[0]):
        raise EngineFault("the pieces of a cut were not put back together by the rules")
    disassembly = take_apart(packing, assemblies[0], here)
    if disassembly.level != offer.level or moves_fault(packing, assemblies[0], disassembly.moves or ()):
        raise EngineFault(f"the disassembler does not confirm a cut of level {offer.level}")
    return Design(packing, disassembly, offer.level)
