"""How many of a packing's assemblies come apart, and the one that is hardest to take apart."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from puzzles.packing.values import Packing
from solvers.disassembly.judge import Findings
from solvers.disassembly.records import LOCKED, UNKNOWN
from solvers.disassembly.sifting import Sifter
from solvers.disassembly.values import Disassembly, Stuck, Survey
from solvers.engines.search import Question
from solvers.runtime.run import Run


def surveys(
    packing: Packing,
    question: Question,
    run: Run,
    *,
    each: Callable[[Disassembly], None] | None = None,
    min_level: int = 0,
    listed: int = 0,
) -> Generator[Survey, None, None]:
    """Surveys of ever more assemblies. `each` is called for every one of `min_level` or more, or unknown.

    A stuck assembly has level 0 here, and comes with the first `listed` of its positions.
    """
    sifter = Sifter(packing, replace(question, aim="all"), run, "all" if each or min_level > 1 else "highest")
    run.heading["engine"] = sifter.assembler.engine
    found = Survey()
    with closing(sifter.batches()) as batches:
        for findings in batches:
            featured = _featured(sifter, findings, found.featured, listed)
            wanted = findings.separable if min_level == 1 else findings.levels >= min_level
            found = Survey(
                assemblies=found.assemblies + sifter.weight(findings.rows),
                separable=found.separable + sifter.weight(findings.rows[findings.separable]),
                unknown=found.unknown + sifter.weight(findings.rows[findings.unknown]),
                matching=found.matching + sifter.weight(findings.rows[wanted]),
                featured=featured,
            )
            yield found
            if each:
                for index in np.flatnonzero(wanted | findings.unknown).tolist():
                    for disassembly in _disassemblies(sifter, findings, index, listed):
                        run.budget.check()
                        each(disassembly)


def _featured(
    sifter: Sifter, findings: Findings, best: Disassembly | None, listed: int
) -> Disassembly | None:
    """It is planned at once, so that a limit cannot come between finding it and saying how it comes apart."""
    decided = np.flatnonzero(~findings.unknown)
    if not len(decided):
        return best
    index = decided[np.argmax(findings.levels[decided])]
    if best and findings.levels[index] <= (best.level or 0):
        return best
    return sifter.disassembly(findings.rows[index], listed)


def _disassemblies(sifter: Sifter, findings: Findings, index: int, listed: int) -> Iterator[Disassembly]:
    row, verdict = findings.rows[index], findings.verdicts[index]
    for assembly in sifter.assemblies(row):
        if verdict == UNKNOWN:
            yield Disassembly(assembly)
        elif verdict == LOCKED and not listed:
            everything = tuple(range(len(assembly.pieces)))
            yield Disassembly(assembly, stuck=Stuck(everything, int(findings.positions[index])))
        else:
            yield sifter.disassembly(row, listed, assembly)
