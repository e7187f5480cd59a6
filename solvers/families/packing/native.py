"""A packing on the native engine."""

import math
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice

import numpy as np

from puzzles.packing import Assembly
from puzzles.packing.classes import Classes
from solvers.core.search import ANY_COST, Costs, Estimate
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.estimating import estimates
from solvers.engines.exact_cover.matrix import Ints, Prefix
from solvers.engines.exact_cover.racing import Race, racing_seconds
from solvers.engines.exact_cover.sampling import Floats
from solvers.families.packing import counting
from solvers.families.packing.assembler import Assembler, Keep, labellings
from solvers.families.packing.class_filter import ClassFilter, tidied
from solvers.families.packing.modelled import ModelAssembler
from solvers.families.packing.schemes import Schemes
from solvers.families.packing.slabs import Slabs, has_slabs
from solvers.runtime.budget import Stopped

# With this many copies of a piece, CP-SAT finds some tilings that the native searches do not.
_MANY_COPIES = 40
# With this many pieces that differ, a few short searches are tried before anything is planned.
_MANY_KINDS, _DASHES, _DASH_SECONDS = 16, 12, 0.02
_SECONDS_BEFORE_SLABS = 0.3
_FIRST_TURN_SECONDS, _TURN_GROWTH = 5.0, 3


class NativeAssembler(Assembler):
    engine = "native"

    def batches(self) -> Generator[Ints, None, None]:
        classes = self.classes(self.placements, self.convention)
        schemes = Schemes(classes, self.run.budget)
        race = Race(schemes.racers(), schemes.whole, self.run)
        race.is_decided(self._racing_seconds(schemes))
        found, roots = self._found(schemes, race)
        class_filter = None
        with closing(found):
            for batch in found:
                # Favour the first assembly found, or a vast search might meet none that is kept.
                class_filter = class_filter or ClassFilter(classes, roots, favoured=batch[0])
                if len(rows := class_filter.sift(batch)[0]):
                    yield rows

    def first(self, costs: Costs = ANY_COST) -> Assembly | None:
        classes = self.classes(self.placements, self.convention)
        schemes = Schemes(classes, self.run.budget)
        if len(self.packing.kinds) >= _MANY_KINDS and not classes.given:
            for tree in islice(schemes.awkward_first(self.run.options.seed), _DASHES):
                dash = Race([tree], schemes.whole, self.run)
                if dash.is_decided(_DASH_SECONDS):
                    return self._first_of(classes, dash.solutions())
        race = Race(schemes.racers(), schemes.whole, self.run)
        seconds = self._racing_seconds(schemes)
        is_rep_tile = seconds == math.inf and not classes.given and has_slabs(self.packing)
        if is_rep_tile and not race.is_decided(_SECONDS_BEFORE_SLABS):
            tiling = Slabs(self.packing, self.run.budget).tiling()
            if tiling:
                indices = self.placements.indices(Assembly(tuple(tiling)))
                return self.placements.assembly(classes.members(indices)[0])
        if seconds == math.inf and self.run.options.engine == "auto" and self._has_many_copies():
            turn = _FIRST_TURN_SECONDS
            while not race.is_decided(turn):
                turn *= _TURN_GROWTH
                with suppress(Stopped):
                    return self._first_by_cpsat(turn)
        race.is_decided(seconds)
        return self._first_of(classes, self._found(schemes, race)[0])

    def _first_of(self, classes: Classes, found: Generator[Ints, None, None]) -> Assembly | None:
        with closing(found):
            for batch in found:
                row = tidied(batch[:1], len(self.placements))[0]
                return self.placements.assembly(classes.members(row[row >= 0].tolist())[0])
        return None

    def count_kept(self, keep: Keep | None) -> int:
        symmetry = self.convention
        if symmetry in ("fixed", "labelled"):
            # A piece and its mirror image may be in different groups, and so come apart differently.
            # With ranges they may also have different numbers of copies to label.
            pieces = self.packing.pieces
            grouped = keep is not None and any(piece.groups for piece in pieces)
            ranged = symmetry == "labelled" and any(piece.fewest < piece.most for piece in pieces)
            symmetry = "rotations" if grouped or ranged else "distinct"
        return counting.count(self.classes(self.unlabelled, symmetry), self.convention, keep, self.run)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        classes = self.classes(self.unlabelled, self.convention)
        schemes = Schemes(classes, self.run.budget)
        worth = partial(_worth, classes, ClassFilter(classes, []), self.placements.labelled)
        return estimates(schemes.tree, schemes.whole, self.run, worth)

    def _racing_seconds(self, schemes: Schemes) -> float:
        roots = [root.prefix for root in schemes.first_roots]
        return racing_seconds(schemes.tree, roots, self.question.aim in ("first", "best"), self.run.budget)

    def _found(self, schemes: Schemes, race: Race) -> tuple[Generator[Ints, None, None], Sequence[Prefix]]:
        """Batches that hold a member of each class, and the roots that they are below."""
        if race.is_decided(0):
            return race.solutions(), [schemes.whole]
        strategy, _ = schemes.quickest(counting=False)
        return tasks.listed(strategy, self.run), strategy.roots

    def _has_many_copies(self) -> bool:
        size = len(self.packing.target)
        return any(min(kind.most, size // kind.volume) >= _MANY_COPIES for kind in self.packing.kinds)

    def _first_by_cpsat(self, seconds: float) -> Assembly | None:
        aside = self.run.aside()
        aside.budget = self.run.budget.child(seconds)
        assembly = ModelAssembler(self.packing, self.question, aside, "cpsat").first()
        self.engine = self.run.heading["engine"] = "cpsat"
        self.run.stats |= aside.stats
        return assembly


def _worth(classes: Classes, class_filter: ClassFilter, labelled: bool, solutions: Ints) -> Floats:
    """What each `fixed` assembly adds to the count: its share of a class, or all of its labellings."""
    rows, sizes = class_filter.sift(solutions)
    if not labelled:
        return 1 / sizes
    numbers, number_of = labellings(classes.placements, rows)
    worths = np.array([float(number) if number < sys.float_info.max else np.inf for number in numbers])
    return worths[number_of]
