"""`--separable`: the search for only those assemblies that come apart."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import Unsupported, warn
from puzzles.packing.placements import Ints
from puzzles.packing.values import Assembly, Packing
from solvers.core.search import ANY_COST, Costs, Estimate, Question, Search
from solvers.families.packing.disassembly.batches import BatchDisassembler, Findings, Levels
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import undecided
from solvers.families.packing.question import about_packing
from solvers.families.packing.search import open_assembler
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class SeparableSearch(Search[Assembly]):
    def __init__(self, packing: Packing, question: Question, run: Run, levels: Levels = "none") -> None:
        self._question = question
        # A count lists every assembly, so the engine is chosen as for a listing.
        aim = "all" if question.aim == "count" else question.aim
        self._stream = AssemblyStream(packing, replace(question, aim=aim), run, levels)
        self.assembler = self._stream.assembler
        self.engine = self.assembler.engine

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assembly]:
        with closing(self.batches()) as batches:
            for rows in batches:
                for row in rows:
                    for assembly in self._stream.assemblies(row):
                        self._stream.run.budget.check()
                        yield assembly

    def count(self, costs: Costs = ANY_COST) -> int:
        stream = self._stream
        if stream.run.options.checkpoint and stream.assembler.placements:
            assembler = open_assembler(stream.packing, self._question, stream.run)
            return assembler.count_kept(partial(_separable, stream.disassembler))
        with closing(self.batches()) as batches:
            return sum(map(stream.weight, batches))

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        raise Unsupported("--estimate does not go with --separable")

    def batches(self) -> Generator[Ints, None, None]:
        with closing(self.findings()) as batches:
            yield from (findings.rows for findings in batches)

    def findings(self) -> Generator[Findings, None, None]:
        """An assembly that is left unknown holds up no other, but the search then ends as stopped."""
        unknown = stuck = 0
        with closing(self._stream.batches()) as batches:
            for findings in batches:
                unknown += self._stream.weight(findings.rows[findings.unknown])
                stuck += int((~findings.separable).sum())
                yield findings.only(findings.separable)
        if unknown:
            raise Stopped(undecided(unknown))
        if stuck and about_packing(self._question).turning:
            warn("the assemblies that are left out are stuck under the motions tried, which is no proof")


def _separable(disassembler: BatchDisassembler, rows: Ints, budget: Budget) -> NDArray[np.bool_]:
    findings = disassembler(rows, budget)
    if findings.unknown.any():
        raise Stopped(undecided(int(findings.unknown.sum())))
    return findings.separable
