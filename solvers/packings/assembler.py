"""What a packing's search offers on every engine."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property

from puzzles.errors import unknown
from puzzles.packing import SYMMETRIES, Assembly, Packing
from puzzles.packing.classes import Classes
from puzzles.packing.placements import Ints, Placements
from solvers.engines.search import ANY_COST, Costs, Question, Search
from solvers.runtime.run import Run


class Assembler(Search[Assembly]):
    """Finds assemblies as rows of indices into `placements`, rising, and then padded with -1.

    Under `labelled` the search tries every orientation, and the copies are dealt out afterwards.
    """

    def __init__(self, packing: Packing, question: Question, run: Run) -> None:
        self.packing = packing
        self.question = question
        self.run = run
        self.convention = question.symmetry or SYMMETRIES[0]
        if self.convention not in SYMMETRIES:
            raise unknown("symmetry", self.convention, SYMMETRIES)
        with run.timing("encode_seconds"):
            self.placements = Placements(packing, labelled=self.convention == "labelled")
        run.stats["placements"] = len(self.placements)

    @abstractmethod
    def batches(self) -> Generator[Ints, None, None]:
        """A row for each class. Under `labelled` a row stands for every way to deal its copies."""

    @cached_property
    def unlabelled(self) -> Placements:
        return Placements(self.packing) if self.placements.labelled else self.placements

    def classes(self, placements: Placements, convention: str) -> Classes:
        given = self.question.given
        with self.run.timing("encode_seconds"):
            return Classes(placements, convention, placements.indices(given) if given else ())

    def assembly(self, row: Ints) -> Assembly:
        return self.placements.assembly(row[row >= 0].tolist())

    def assemblies(self, row: Ints) -> Iterator[Assembly]:
        """All that a row stands for."""
        if self.placements.labelled:
            return self.placements.labellings(row[row >= 0].tolist())
        return iter([self.assembly(row)])

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Assembly]:
        with closing(self.batches()) as batches:
            for batch in batches:
                for row in batch:
                    for assembly in self.assemblies(row):
                        self.run.budget.check()
                        yield assembly
