"""How many of a packing's assemblies come apart, and the one that is hardest to take apart."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.values import Packing
from solvers.core.search import Question
from solvers.families.packing.disassembly.batches import Findings, Levels
from solvers.families.packing.disassembly.records import LOCKED, UNKNOWN
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import Disassembly, Stuck
from solvers.families.packing.question import about_packing
from solvers.families.packing.turning.least_play import lower_plays
from solvers.runtime.run import Run


@dataclass(frozen=True)
class Survey:
    """`matching` assemblies have the level that was asked for.

    `featured` is the first of the highest level, or if none comes apart, the first that is stuck. Then
    `farthest` is the first to lose the most pieces, and `needs_play` a higher play at which one does come
    apart. `waiting` ones have yet to be tried with turns. A survey `is_cut_short` by `only_first`.
    """

    assemblies: int = 0
    separable: int = 0
    unknown: int = 0
    matching: int = 0
    featured: Disassembly | None = None
    farthest: Disassembly | None = None
    waiting: int = 0
    needs_play: float | None = None
    is_cut_short: bool = False

    @property
    def level(self) -> int | None:
        return self.featured.level if self.featured else None


def surveys(
    packing: Packing,
    question: Question,
    run: Run,
    *,
    each: Callable[[Disassembly], None] | None = None,
    min_level: int = 0,
    listed: int = 0,
    only_first: bool = False,
    seek_play: bool = False,
) -> Generator[Survey, None, None]:
    """Surveys of ever more assemblies. `each` is called for every one of `min_level` or more, or unknown.

    A stuck assembly has level 0 here, and comes with the first `listed` of its positions. `only_first` ends
    at the first that comes apart and has that level. With `seek_play`, if none comes apart by turns, more
    play is tried.
    """
    levels: Levels = "all" if each or min_level > 1 else "highest"
    stream = AssemblyStream(packing, replace(question, aim="all"), run, levels)
    run.heading["engine"] = stream.assembler.engine
    found = Survey()
    most_freed = -1
    with closing(stream.batches()) as batches:
        for findings in batches:
            hits = np.flatnonzero(findings.separable & _has_level(findings, min_level))
            if is_last := only_first and len(hits) > 0:
                findings = findings.only(slice(hits[0] + 1))
            featured = _featured(stream, findings, found.featured, listed)
            farthest = found.farthest
            if featured and featured.separable:
                farthest = None
            elif not findings.unknown.all() and findings.freed.max() > most_freed:
                index = int(np.argmax(findings.freed - findings.unknown))
                most_freed = findings.freed[index]
                farthest = stream.disassembly(findings.rows[index], listed)
            wanted = _has_level(findings, min_level)
            found = Survey(
                assemblies=found.assemblies + stream.weight(findings.rows),
                separable=found.separable + stream.weight(findings.rows[findings.separable]),
                unknown=found.unknown + stream.weight(findings.rows[findings.unknown]),
                matching=found.matching + stream.weight(findings.rows[wanted]),
                featured=featured,
                farthest=farthest,
                waiting=stream.waiting,
                is_cut_short=is_last,
            )
            yield found
            if each:
                for index in np.flatnonzero(wanted | findings.unknown).tolist():
                    for disassembly in _disassemblies(stream, findings, index, listed):
                        run.budget.check()
                        each(disassembly)
            if is_last:
                return
    turning = about_packing(question).turning
    if seek_play and turning and not found.separable:
        for play in lower_plays(packing, stream.stuck_under_turns(), turning, run):
            yield replace(found, needs_play=play)


def _has_level(findings: Findings, min_level: int) -> NDArray[np.bool_]:
    """Levels of 1 and more are not all worked out unless a higher one is asked for."""
    return findings.separable if min_level == 1 else findings.levels >= min_level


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
