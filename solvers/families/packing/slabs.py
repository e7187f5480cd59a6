"""Tiling a large region with as many copies as it takes, by cutting slabs off it.

A slab is a rectangle at a dead end of the region, made of small rectangles that the pieces tile. What is left
is narrower, so a sweep that remembers its dead ends can tile it. A failure here proves nothing.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product

import numpy as np

from puzzles.packing import SQUARE, Cell, Packing, PlacedPiece
from puzzles.packing.lattice import shifted
from puzzles.packing.placements import Placements
from puzzles.packing.values import extents
from solvers.engines.exact_cover.fixed_order import fixed_order_fits
from solvers.engines.exact_cover.matrix import Prefix
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.exact_cover.walker import GaveUp
from solvers.families.packing.formulation import as_matrix, unbounded_kinds
from solvers.runtime.budget import Budget

Region = frozenset[Cell]
Tiling = list[PlacedPiece]
# Its north-west cell, its height and its width.
Slab = tuple[Cell, int, int]

_MOST_COPIES_IN_A_BRICK, _LONGEST_SIDE = 12, 200
_MOST_REGIONS = 32
_NODES_A_BRICK = 100_000
_NODES_A_ROUND = (1_000_000, 30_000_000)
_NODES_IN_ALL = 120_000_000


def has_slabs(packing: Packing) -> bool:
    is_plain = packing.lattice == SQUARE and not packing.optional and not packing.target_colours
    return (
        is_plain
        and len(unbounded_kinds(packing)) == len(packing.kinds)
        and max(extents(packing.target)) <= _LONGEST_SIDE
    )


class Slabs:
    def __init__(self, packing: Packing, budget: Budget) -> None:
        self._packing = replace(packing, pieces=tuple(replace(piece, fewest=0) for piece in packing.pieces))
        self._budget = budget
        self._nodes = 0
        self._rectangles: dict[tuple[int, int], Tiling | tuple[int, int] | None] = {}

    def tiling(self) -> Tiling | None:
        """The ways to cut that leave the smallest region are tried first."""
        waiting = self._cuts()
        for nodes in _NODES_A_ROUND:
            for (region, slabs), way in product(list(waiting.items()), (-1, 1)):
                if region in waiting and self._nodes < _NODES_IN_ALL:
                    with suppress(GaveUp):
                        if (rest := self._swept(region, way, nodes)) is not None:
                            return rest + [placed for slab in slabs for placed in self._laid(*slab)]
                        del waiting[region]
        return None

    def _cuts(self) -> dict[Region, tuple[Slab, ...]]:
        """Regions that are left, each with the slabs that were cut off."""
        cuts: dict[Region, tuple[Slab, ...]] = {frozenset(self._packing.target): ()}
        queue = list(cuts)
        for region in queue:
            if len(cuts) >= _MOST_REGIONS:
                break
            for slab in self._deepest_slabs(region):
                if (left := region.difference(_cells(*slab))) not in cuts:
                    cuts[left] = (*cuts[region], slab)
                    queue.append(left)
        return dict(sorted(cuts.items(), key=lambda cut: len(cut[0])))

    def _deepest_slabs(self, region: Region) -> Iterator[Slab]:
        """The deepest slab that can be tiled at each dead end.

        A dead end is a run of cells with no cell beyond it, at the end of equal runs that fill a square.
        """
        for across, way in product((False, True), (1, -1)):
            cells = sorted(cell[::-1] if across else cell for cell in region)
            inside, runs = set(cells), set()
            for _, run in groupby(enumerate(cells), key=lambda each: (each[1][0], each[1][1] - each[0])):
                (_, (line, first)), *others = run
                runs.add((line, first, 1 + len(others)))
            for line, first, width in sorted(runs):
                if not inside.isdisjoint(_cells((line - way, first), 1, width)):
                    continue
                room = 0
                while (line + way * room, first, width) in runs:
                    room += 1
                if room < width:
                    continue
                for depth in range(room, 0, -1):
                    if self._rectangle(depth, width):
                        top = min(line, line + way * (depth - 1))
                        yield ((first, top), width, depth) if across else ((top, first), depth, width)
                        break

    def _rectangle(self, height: int, width: int) -> Tiling | tuple[int, int] | None:
        """The size of the first of two smaller rectangles that make it; or if it is small, its own tiling."""
        if (height, width) not in self._rectangles:
            self._budget.check()
            volumes = [kind.volume for kind in self._packing.kinds]
            found: Tiling | tuple[int, int] | None = None
            if height * width % np.gcd.reduce(volumes) == 0:
                parts = [((h, width), (height - h, width)) for h in range(1, height // 2 + 1)]
                parts += [((height, w), (height, width - w)) for w in range(1, width // 2 + 1)]
                found = next(
                    (one for one, other in parts if self._rectangle(*one) and self._rectangle(*other)), None
                )
                if not found and height * width <= _MOST_COPIES_IN_A_BRICK * max(volumes):
                    with suppress(GaveUp):
                        found = self._swept(frozenset(_cells((0, 0), height, width)), 1, _NODES_A_BRICK)
            self._rectangles[height, width] = found
        return self._rectangles[height, width]

    def _laid(self, corner: Cell, height: int, width: int) -> Iterator[PlacedPiece]:
        found = self._rectangle(height, width)
        if isinstance(found, tuple):
            down, across = found[0] % height, found[1] % width
            yield from self._laid(corner, *found)
            yield from self._laid(shifted(corner, (down, across)), height - down, width - across)
        elif found:
            for placed in found:
                yield placed._replace(cells=tuple(shifted(cell, corner) for cell in placed.cells))

    def _swept(self, region: Region, way: int, nodes: int) -> Tiling | None:
        """Along its longer side, one `way` or the other."""
        if not region:
            return []
        packing = replace(self._packing, target=tuple(region))
        placements = Placements(packing)
        if not len(placements):
            return None
        matrix = as_matrix(placements)
        if not fixed_order_fits(matrix):
            return None
        cells = np.array(packing.target)
        along = int(np.ptp(cells, axis=0).argmax())
        order = np.lexsort((cells[:, 1 - along], way * cells[:, along])).astype(np.int32)
        for found in Tree(matrix, order).solutions(Prefix(), self._budget, nodes):
            self._nodes += found.nodes
            for row in found.solutions:
                return list(placements.assembly(row[row >= 0].tolist()).pieces)
        return None


def _cells(corner: Cell, height: int, width: int) -> Iterable[Cell]:
    return product(range(corner[0], corner[0] + height), range(corner[1], corner[1] + width))
