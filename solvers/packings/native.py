"""A packing on the native engine."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from puzzles.packing.classes import Classes
from puzzles.packing.labels import labellings_of
from puzzles.packing.placements import Placements
from solvers.covers.forest import Forest
from solvers.covers.matrix import Ints
from solvers.covers.prefix import Prefix
from solvers.covers.tree import Tree
from solvers.engines.search import ANY_COST, Costs
from solvers.packings.assembler import Assembler
from solvers.packings.breaking import Breaker, Root
from solvers.packings.formulation import as_matrix
from solvers.packings.sieve import Sieve
from solvers.runtime.budget import Budget


class NativeAssembler(Assembler):
    engine = "native"

    def batches(self) -> Generator[Ints, None, None]:
        classes = self.classes(self.placements, self.convention)
        tree, roots = self._plan(classes, counting=False)
        prefixes = [root.prefix for root in roots]
        sieve = None
        with closing(
            Forest(tree, prefixes, self.run).solutions(self.question.aim not in ("first", "best", "few"))
        ) as batches:
            for batch in batches:
                sieve = sieve or Sieve(
                    classes,
                    prefixes,
                    [option for option in batch[0].tolist() if 0 <= option < len(self.placements)],
                )
                rows, _ = sieve.sift(batch)
                if len(rows):
                    yield rows

    def count(self, costs: Costs = ANY_COST) -> int:
        placements = self.unlabelled
        classes = self.classes(placements, "rotations" if self.convention == "rotations" else "distinct")
        tree, roots = self._plan(classes, counting=True)
        prefixes = [root.prefix for root in roots]
        counter = _Counter(
            tree, roots, Sieve(classes, prefixes), placements, self.convention, len(classes.images)
        )
        return Forest(tree, prefixes, self.run).total("counting", counter)

    def _plan(self, classes: Classes, counting: bool) -> tuple[Tree, list[Root]]:
        matrix = as_matrix(classes.placements)
        breaker = Breaker(matrix, classes, self.run.budget)
        return Tree(matrix, counting), breaker.roots(next(iter(breaker.pivots()), None))


@dataclass(frozen=True)
class _Counter:
    tree: Tree
    roots: list[Root]
    sieve: Sieve
    placements: Placements
    convention: str
    order: int

    def __call__(self, root: int, prefix: Prefix, size: float, budget: Budget) -> tuple[int, int]:
        total = nodes = 0
        for found in self.tree.solutions(prefix, budget):
            nodes += found.nodes
            rows, sizes = self.sieve.sift(found.solutions)
            if self.convention == "fixed":
                total += int(sizes.sum())
            elif self.convention == "labelled":
                for row, members in zip(rows, sizes.tolist()):
                    used = np.bincount(
                        self.placements.kinds[row[row >= 0]], minlength=len(self.placements.packing.kinds)
                    )
                    total += members * labellings_of(self.placements.packing, used.tolist())
            else:
                total += len(rows)
        return total, nodes
