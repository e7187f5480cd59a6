"""A packing on one of the engines that take any model."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

import numpy as np

from encoders.cover import encode
from encoders.packing import as_cover
from puzzles.cover import Cover, ExactCover
from puzzles.packing import Assembly, Packing
from puzzles.packing.classes import Classes
from puzzles.packing.placements import Ints, Placements
from solvers.core.engines import model_search
from solvers.core.search import ANY_COST, Costs, Question, Search
from solvers.engines.exact_cover.matrix import Prefix
from solvers.families.packing.assembler import Assembler, Keep, labelled_count
from solvers.families.packing.formulation import as_matrix, unbounded_kinds
from solvers.families.packing.symmetry_breaking import SymmetryBreaker
from solvers.runtime.run import Run


class ModelAssembler(Assembler):
    """It remembers the classes that it has met. The solver keeps a clause for each solution anyway."""

    def __init__(self, packing: Packing, question: Question, run: Run, engine: str) -> None:
        super().__init__(packing, question, run)
        self.engine = engine

    def batches(self) -> Generator[Ints, None, None]:
        with closing(self._least_images(self.classes(self.placements, self.convention))) as found:
            for least in found:
                yield np.array([least], np.int32)

    def first(self, costs: Costs = ANY_COST) -> Assembly | None:
        classes = self.classes(self.placements, self.convention)
        cover = self._search(classes).first()
        return self.placements.assembly(_least_image(classes, cover)) if cover else None

    def count_kept(self, keep: Keep | None) -> int:
        total = 0
        for least in self._least_images(self.classes(self.unlabelled, self.convention)):
            rows = np.array([least], np.int32)
            if not keep or keep(rows, self.run.budget)[0]:
                total += labelled_count(self.unlabelled, rows, [1]) if self.placements.labelled else 1
        return total

    def _search(self, classes: Classes) -> Search[Cover]:
        with self.run.timing("encode_seconds"):
            root = self._root(classes)
            encoding = encode(_lightened(classes.placements), Cover(root.chosen), root.banned)
        return model_search(encoding, self.engine, self.run)

    def _least_images(self, classes: Classes) -> Generator[tuple[int, ...], None, None]:
        covers = self._search(classes).solutions()
        met = set()
        with closing(covers):
            for cover in covers:
                if (least := _least_image(classes, cover)) not in met:
                    met.add(least)
                    yield least

    def _root(self, classes: Classes) -> Prefix:
        """One piece is kept to one placement of each orbit, if some piece is used just once."""
        if len(classes.images) > 1:
            breaker = SymmetryBreaker(as_matrix(classes.placements), classes, self.run.budget)
            if pivots := [pivot for pivot in breaker.pivots() if pivot.once and pivot.orbits]:
                return breaker.roots(pivots[0], deepen=False)[0].prefix
        return Prefix(tuple(sorted(classes.given)))


def _least_image(classes: Classes, cover: Cover) -> tuple[int, ...]:
    return classes.members([option for option in cover.options if option < len(classes.placements)])[0]


def _lightened(placements: Placements) -> ExactCover:
    """Without the counts of copies that area implies, which would be most of a rep-tile's model."""
    packing = placements.packing
    cover = as_cover(placements)
    items = list(cover.items)
    for kind in unbounded_kinds(packing):
        index = len(packing.target) + kind
        items[index] = items[index]._replace(fewest=0, most=len(cover.options))
    return replace(cover, items=tuple(items))
