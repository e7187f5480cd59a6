"""What a packing's search offers on every engine."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import product
from operator import mul

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzles.errors import unknown
from puzzles.packing import SYMMETRIES, Assembly, Packing
from puzzles.packing.classes import Classes
from puzzles.packing.labels import labellings_of
from puzzles.packing.placements import Ints, Placements
from solvers.core.search import ANY_COST, Costs, Question, Search
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# Which of some rows to keep. It must pickle, and judge an assembly and its images alike.
Keep = Callable[[Ints, Budget], NDArray[np.bool_]]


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
        self.placements = Placements(packing, labelled=self.convention == "labelled")
        run.stats["placements"] = len(self.placements)

    @abstractmethod
    def batches(self) -> Generator[Ints, None, None]:
        """A row for each class. Under `labelled` a row stands for several `assemblies`."""

    @abstractmethod
    def count_kept(self, keep: Keep | None) -> int:
        """The count of those that `keep` keeps, which is given rows of `unlabelled`."""

    def count(self, costs: Costs = ANY_COST) -> int:
        return self.count_kept(None)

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
        if not self.placements.labelled:
            yield self.assembly(row)
            return
        # The search lays each given piece in only one of the orientations that look alike.
        given = self.placements.indices(self.question.given) if self.question.given else ()
        others = [index for index in row[row >= 0].tolist() if index not in given]
        for turned in product(*map(self.placements.variants, given)):
            yield from self.placements.labellings([*turned, *others])

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assembly]:
        with closing(self.batches()) as batches:
            for batch in batches:
                for row in batch:
                    for assembly in self.assemblies(row):
                        self.run.budget.check()
                        yield assembly


def labellings(placements: Placements, rows: Ints) -> tuple[list[int], NDArray[np.intp]]:
    """The numbers of `labelled` assemblies that `fixed` ones stand for, and which number each row has."""
    usages, usage_of = np.unique(placements.copies_used(rows), axis=0, return_inverse=True)
    return [labellings_of(placements.packing, used) for used in usages.tolist()], usage_of.ravel()


def labelled_count(placements: Placements, rows: Ints, weights: ArrayLike) -> int:
    """Each row is taken as often as its weight says."""
    numbers, number_of = labellings(placements, rows)
    times = np.bincount(number_of, weights, len(numbers)).astype(np.int64).tolist()
    return sum(map(mul, numbers, times))
