"""`--separable`: the search for only those assemblies that come apart."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import Unsupported
from puzzles.packing.placements import Ints
from puzzles.packing.values import Assembly, Packing
from solvers.disassembly.judge import Judge
from solvers.disassembly.sifting import Sifter
from solvers.disassembly.values import undecided
from solvers.engines.search import ANY_COST, Costs, Estimate, Question, Search
from solvers.packings.search import open_assembler
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.run import Run


def separable_search(packing: Packing, question: Question, run: Run) -> Search[Assembly]:
    return _SeparableSearch(packing, question, run)


class _SeparableSearch(Search[Assembly]):
    def __init__(self, packing: Packing, question: Question, run: Run) -> None:
        self._question = question
        # A count lists every assembly, so the engine is chosen as for a listing.
        aim = "all" if question.aim == "count" else question.aim
        self._sifter = Sifter(packing, replace(question, aim=aim), run, levels="none")
        self.engine = self._sifter.assembler.engine

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Assembly]:
        with closing(self._batches()) as batches:
            for rows in batches:
                for row in rows:
                    for assembly in self._sifter.assemblies(row):
                        self._sifter.run.budget.check()
                        yield assembly

    def count(self, costs: Costs = ANY_COST) -> int:
        sifter = self._sifter
        if sifter.run.options.checkpoint and sifter.assembler.placements:
            assembler = open_assembler(sifter.packing, self._question, sifter.run)
            return assembler.count_kept(partial(_separable, sifter.judge))
        with closing(self._batches()) as batches:
            return sum(map(sifter.weight, batches))

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        raise Unsupported("--estimate does not go with --separable")

    def _batches(self) -> Generator[Ints, None, None]:
        """An assembly that is left unknown holds up no other, but the search then ends as stopped."""
        unknown = 0
        with closing(self._sifter.batches()) as batches:
            for findings in batches:
                unknown += self._sifter.weight(findings.rows[findings.unknown])
                yield findings.rows[findings.separable]
        if unknown:
            raise Stopped(undecided(unknown))


def _separable(judge: Judge, rows: Ints, budget: Budget) -> NDArray[np.bool_]:
    findings = judge(rows, budget)
    if findings.unknown.any():
        raise Stopped(undecided(int(findings.unknown.sum())))
    return findings.separable
