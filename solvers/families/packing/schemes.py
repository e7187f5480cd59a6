"""The native engine's strategies for a packing, from which sampling picks the quickest."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from puzzles.packing.classes import Classes
from solvers.engines.exact_cover.fixed_order import fixed_order_fits
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix
from solvers.engines.exact_cover.planning import Candidate, Strategy, closing_order, pruned, quickest
from solvers.engines.exact_cover.tree import Tree
from solvers.families.packing.formulation import as_matrix, most_holes
from solvers.families.packing.symmetry_breaking import Pivot, Root, SymmetryBreaker
from solvers.runtime.budget import Budget

_OTHER_PIVOTS = 5
_SWEEP_DIRECTIONS = 2
_PLACES_POWER, _SPRAWL_POWER, _NOISE = 0.15, 1, 0.1


class Scheme(NamedTuple):
    """The roots of a search, and whether it places holes. A checkpoint's tasks mean nothing without it."""

    roots: list[Root]
    place_holes: bool


class Schemes:
    def __init__(self, classes: Classes, budget: Budget) -> None:
        self.classes = classes
        self.packing = classes.placements.packing
        matrix = as_matrix(classes.placements)
        # Most placements of a burr's sticks leave some outer cell with no stick that can fill it.
        self._is_roomy = most_holes(self.packing) > 0 and self.packing.hole_limit is None
        self.tree = Tree(pruned(matrix, budget) if self._is_roomy else matrix)
        self.whole = Prefix(tuple(sorted(classes.given)))
        self._budget = budget

    @cached_property
    def first_roots(self) -> list[Root]:
        return self._breaker.roots(next(iter(self._pivots), None))

    def quickest(self, counting: bool) -> tuple[Strategy, Scheme]:
        tried: list[tuple[Candidate, Scheme]] = []

        def with_prefixes() -> Iterator[Candidate]:
            for tree, scheme in self.candidates():
                tried.append(((tree, [root.prefix for root in scheme.roots]), scheme))
                yield tried[-1][0]

        strategy = quickest(with_prefixes(), counting, self._budget)
        return strategy, next(scheme for (_, roots), scheme in tried if roots is strategy.roots)

    def awkward_first(self, seed: int) -> Iterator[Tree]:
        """As people pack: a piece that sprawls or has few places goes in while there is room for it."""
        packing = self.packing
        matrix = self.tree.matrix
        kinds = self.classes.placements.kinds
        shapes = (packing.pieces[kind.entries[0]].cells for kind in packing.kinds)
        centres = (
            [(*cell[:-2], *np.mean(packing.lattice.corners(cell), axis=0)) for cell in cells]
            for cells in shapes
        )
        sprawl = np.array([1 + np.var(each, axis=0).sum() for each in centres])
        ease = np.bincount(kinds, minlength=len(sprawl)) ** _PLACES_POWER / sprawl**_SPRAWL_POWER
        is_hole = matrix.options >= len(kinds)
        chance = np.random.default_rng(seed)
        while True:
            ranks = (ease * (1 + _NOISE * chance.random(len(ease))))[
                kinds[np.where(is_hole, 0, matrix.options)]
            ]
            yield Tree(matrix.reordered(np.lexsort((ranks, is_hole))))

    def racers(self) -> Iterator[Tree]:
        yield self.tree
        matrix = self._with_holes()
        if fixed_order_fits(matrix):
            yield Tree(matrix, next(self._orders(matrix)))

    @cached_property
    def _breaker(self) -> SymmetryBreaker:
        return SymmetryBreaker(self.tree.matrix, self.classes, self._budget)

    @cached_property
    def _pivots(self) -> list[Pivot]:
        return self._breaker.pivots()

    def candidates(self) -> Iterator[tuple[Tree, Scheme]]:
        """Those that most often win come first."""
        yield self.tree, Scheme(self.first_roots, False)
        tree, breaker = self.tree, self._breaker
        if not self._is_roomy:
            yield from self._sweeps(tree.matrix, False)
            tree = Tree(pruned(tree.matrix, self._budget))
            breaker = SymmetryBreaker(tree.matrix, self.classes, self._budget)
        else:
            with_holes = self._with_holes()
            yield from islice(self._sweeps(with_holes, True), 1)
            yield Tree(with_holes), Scheme(self.first_roots, True)
        pivots = breaker.pivots()
        if not self._is_roomy:
            yield tree, Scheme(breaker.roots(next(iter(pivots), None)), False)
        repeated = [pivot for pivot in pivots[1:] if not pivot.once]
        for pivot in dict.fromkeys(pivots[1:_OTHER_PIVOTS] + repeated[:1]):
            yield tree, Scheme(breaker.roots(pivot), False)

    def _with_holes(self) -> Matrix:
        matrix = as_matrix(self.classes.placements, place_holes=True)
        holes = matrix.options >= len(self.classes.placements)
        return matrix.keeping(np.isin(matrix.options, self.tree.matrix.options) | holes)

    def _sweeps(self, matrix: Matrix, place_holes: bool) -> Iterator[tuple[Tree, Scheme]]:
        if not fixed_order_fits(matrix):
            return
        scheme = Scheme(self.first_roots, place_holes)
        pinned = [pivot.item for pivot in self._pivots[:1] if pivot.once and matrix.exact[pivot.item]]
        for order in self._orders(matrix):
            yield Tree(matrix, np.append(pinned, order[~np.isin(order, pinned)]).astype(np.int32)), scheme
        if pinned:
            yield Tree(matrix, next(self._orders(matrix))), scheme

    def _orders(self, matrix: Matrix) -> Iterator[Ints]:
        """Cell by cell along the longest axes, and then the pieces; or as the matrix suggests."""
        cells = np.array(self.packing.target)
        pieces = np.flatnonzero(matrix.exact[len(cells) :]) + len(cells)
        slices = [len(np.unique(axis)) for axis in cells.T]
        directions = sorted(
            permutations(range(len(slices))), key=lambda axes: [slices[axis] for axis in axes]
        )
        for axes in directions[:_SWEEP_DIRECTIONS]:
            yield np.append(np.lexsort(cells.T[list(axes)]), pieces).astype(np.int32)
        yield closing_order(matrix, self._budget)
