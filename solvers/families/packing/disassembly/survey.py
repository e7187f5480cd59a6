"""How many of a packing's assemblies come apart, and the one that is hardest to take apart."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from puzzles.packing.values import Packing
from solvers.core.search import Question
from solvers.families.packing.disassembly.batches import Findings
from solvers.families.packing.disassembly.records import LOCKED, UNKNOWN
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import Disassembly, Stuck, Survey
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
    stream = AssemblyStream(
        packing, replace(question, aim="all"), run, "all" if each or min_level > 1 else "highest"
    )
    run.heading["engine"] = stream.assembler.engine
    found, most_freed = Survey(), -1
    with closing(stream.batches()) as batches:
        for findings in batches:
            featured = _featured(stream, findings, found.featured, listed)
            farthest = None if featured and featured.separable else found.farthest
            if (
                featured
                and featured.stuck
                and findings.freed.max(initial=-1) > most_freed
                and not findings.unknown.all()
            ):
                index = int(np.argmax(findings.freed - findings.unknown))
                most_freed, farthest = findings.freed[index], stream.disassembly(findings.rows[index], listed)
            wanted = findings.separable if min_level == 1 else findings.levels >= min_level
            found = Survey(
                assemblies=found.assemblies + stream.weight(findings.rows),
                separable=found.separable + stream.weight(findings.rows[findings.separable]),
                unknown=found.unknown + stream.weight(findings.rows[findings.unknown]),
                matching=found.matching + stream.weight(findings.rows[wanted]),
                featured=featured,
                farthest=farthest,
                waiting=stream.waiting,
            )
            yield found
            if each:
                for index in np.flatnonzero(wanted | findings.unknown).tolist():
                    for disassembly in _disassemblies(stream, findings, index, listed):
                        run.budget.check()
                        each(disassembly)


def _featured(
    stream: AssemblyStream, findings: Findings, best: Disassembly | None, listed: int
) -> Disassembly | None:
    """It is planned at once, so that a limit cannot come between finding it and saying how it comes apart."""
    decided = np.flatnonzero(~findings.unknown)
    if not len(decided):
        return best
    index = decided[np.argmax(findings.levels[decided])]
    if best and findings.levels[index] <= (best.level or 0):
        return best
    return stream.disassembly(findings.rows[index], listed)


def _disassemblies(
    stream: AssemblyStream, findings: Findings, index: int, listed: int
) -> Iterator[Disassembly]:
    row, verdict = findings.rows[index], findings.verdicts[index]
    for assembly in stream.assemblies(row):
        if verdict == UNKNOWN:
            yield Disassembly(assembly)
        elif verdict == LOCKED and not listed:
            everything = tuple(range(len(assembly.pieces)))
            yield Disassembly(assembly, stuck=Stuck(everything, int(findings.positions[index])))
        else:
            yield stream.disassembly(row, listed, assembly)
