"""A packing on the native engine."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial

import numpy as np

from puzzles.packing import Assembly
from puzzles.packing.classes import Classes
from solvers.covers import tasks
from solvers.covers.estimating import estimates
from solvers.covers.matrix import Ints
from solvers.covers.prefix import Prefix
from solvers.covers.racing import Undecided, raced, racing_seconds
from solvers.covers.thinning import Floats
from solvers.engines.search import ANY_COST, Costs, Estimate
from solvers.packings import counting
from solvers.packings.assembler import Assembler, Keep, labellings
from solvers.packings.schemes import Schemes
from solvers.packings.sieve import Sieve, tidied

# With this many copies of a piece, CP-SAT may find what the native searches have not found in this time.
_MANY_COPIES, _SECONDS_BEFORE_CPSAT = 40, 6.0


class NativeAssembler(Assembler):
    engine = "native"

    def batches(self) -> Generator[Ints, None, None]:
        classes = self.classes(self.placements, self.convention)
        sieve = None
        with closing(self._found(Schemes(classes, self.run.budget))) as found:
            for batch, roots in found:
                # Otherwise a vast search might stay for ever among members that are not the ones kept.
                sieve = sieve or Sieve(classes, roots, favoured=batch[0])
                if len(rows := sieve.sift(batch)[0]):
                    yield rows

    def first(self, costs: Costs = ANY_COST) -> Assembly | None:
        classes = self.classes(self.placements, self.convention)
        may_switch = self.run.options.engine == "auto" and any(
            min(kind.most, len(self.packing.target) // kind.volume) >= _MANY_COPIES
            for kind in self.packing.kinds
        )
        try:
            with closing(self._found(Schemes(classes, self.run.budget), may_switch)) as found:
                for batch, _ in found:
                    row = tidied(batch[:1], len(self.placements))[0]
                    return self.placements.assembly(classes.members(row[row >= 0].tolist())[0])
                return None
        except Undecided:
            from solvers.packings.modelled import ModelAssembler

            self.engine = self.run.heading["engine"] = "cpsat"
            return ModelAssembler(self.packing, self.question, self.run, "cpsat").first()

    def count_kept(self, keep: Keep | None) -> int:
        symmetry = self.convention
        if symmetry in ("fixed", "labelled"):
            # A piece and its mirror image may be in different groups, and so come apart differently.
            symmetry = (
                "rotations" if keep and any(piece.groups for piece in self.packing.pieces) else "distinct"
            )
        return counting.count(self.classes(self.unlabelled, symmetry), self.convention, keep, self.run)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        classes = self.classes(self.unlabelled, self.convention)
        schemes = Schemes(classes, self.run.budget)
        worth = partial(_worth, classes, Sieve(classes, []), self.placements.labelled)
        return estimates(schemes.tree, schemes.whole, self.run, worth)

    def _found(
        self, schemes: Schemes, may_give_up: bool = False
    ) -> Generator[tuple[Ints, list[Prefix]], None, None]:
        """Batches that hold a member of each class, with the roots that they are below."""
        run, wants_one = self.run, self.question.aim in ("first", "best")
        roots = [root.prefix for root in schemes.first_roots]
        if seconds := racing_seconds(schemes.tree, roots, wants_one, run.budget):
            gives_up = may_give_up and seconds == np.inf
            with suppress(*() if gives_up else (Undecided,)):
                for batch in raced(
                    schemes.racers(), schemes.whole, _SECONDS_BEFORE_CPSAT if gives_up else seconds, run
                ):
                    yield batch, [schemes.whole]
                return
        plan, _ = schemes.quickest(counting=False)
        with closing(tasks.listed(plan, run)) as batches:
            for batch in batches:
                yield batch, list(plan.roots)


def _worth(classes: Classes, sieve: Sieve, labelled: bool, solutions: Ints) -> Floats:
    """A `fixed` assembly is its share of a class, or all of its labellings."""
    rows, sizes = sieve.sift(solutions)
    if not labelled:
        return 1 / sizes
    numbers, number_of = labellings(classes.placements, rows)
    return np.array([float(number) if number < sys.float_info.max else np.inf for number in numbers])[
        number_of
    ]
