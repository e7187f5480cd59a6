"""Every way to lay one piece in the target, and the assemblies that sets of them stand for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles import limits
from puzzles.packing.grid import Grid
from puzzles.packing.labels import Label, first_hand, hands
from puzzles.packing.shapes import Shape, shape_of
from puzzles.packing.values import Assembly, Kind, Packing, PlacedPiece

Ints = NDArray[np.int32]

NOWHERE = -1
_PLACED_PIECES_KEPT = 2**16


class Placement(NamedTuple):
    """A piece of `packing.kinds[kind]` on rising indices into the target.

    `variant` tells apart, under `labelled`, the orientations that look the same.
    """

    kind: int
    cells: tuple[int, ...]
    colours: tuple[int, ...] = ()
    variant: int = 0


class Pose(NamedTuple):
    """One kind of piece, turned one way. Each row of `cells` is a position in which it fits."""

    kind: int
    shape: Shape
    variant: int
    cells: Ints


class Placements(Sequence[Placement]):
    """A packing's placements, sorted. Certificates and checkpoints depend on that order.

    Position r of `poses[p]` is placement `numbers[p][r]`, and `kinds` has each placement's kind.
    """

    def __init__(self, packing: Packing, labelled: bool = False) -> None:
        self.packing = packing
        self.labelled = labelled
        self.poses = _poses(packing, labelled)
        sizes = [len(pose.cells) for pose in self.poses]
        pose_of = np.repeat(np.arange(len(sizes)), sizes)
        kinds = np.array([pose.kind for pose in self.poses], np.int32)[pose_of]
        first_cells = np.concatenate([np.zeros(0, np.int32), *(pose.cells[:, 0] for pose in self.poses)])
        order = np.lexsort((first_cells, kinds))
        starts = np.cumsum([0, *sizes])
        self.kinds: Ints = kinds[order]
        self.numbers: list[Ints] = np.split(np.argsort(order).astype(np.int32), starts[1:])[:-1]
        self._pose_of = pose_of[order]
        self._position_of = order - starts[self._pose_of]
        self._placed = lru_cache(_PLACED_PIECES_KEPT)(self._placed_piece)
        self._first_hand = lru_cache(_PLACED_PIECES_KEPT)(self._deal)

    def __reduce__(self) -> tuple[type[Placements], tuple[Packing, bool]]:
        return Placements, (self.packing, self.labelled)

    def __len__(self) -> int:
        return len(self.kinds)

    def __iter__(self) -> Iterator[Placement]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> Placement:  # type: ignore[override]
        kind, shape, variant, cells = self.poses[self._pose_of[index]]
        return Placement(kind, tuple(cells[self._position_of[index]].tolist()), shape.colours, variant)

    @cached_property
    def pose_index(self) -> dict[tuple[int, Shape, int], int]:
        """Each pose's index, by its kind, shape and variant."""
        return {(pose.kind, pose.shape, pose.variant): index for index, pose in enumerate(self.poses)}

    def copies_used(self, rows: Ints) -> NDArray[np.intp]:
        """How many of each kind each row of placements has. Rows may be padded with -1."""
        kinds = len(self.packing.kinds)
        row, place = np.nonzero(rows >= 0)
        used = np.bincount(row * kinds + self.kinds[rows[row, place]], minlength=len(rows) * kinds)
        return used.reshape(len(rows), kinds)

    def variants(self, index: int) -> range:
        """The placements that look like this one."""
        kind, shape, variant, _ = self.poses[self._pose_of[index]]
        alike = _shapes(self.packing, self.packing.kinds[kind])[shape] if self.labelled else 1
        return range(index - variant, index - variant + alike)

    def indices(self, assembly: Assembly) -> tuple[int, ...]:
        """The placements, in rising order, of a whole or partial assembly that obeys the rules."""
        packing = self.packing
        kind_of = {entry: index for index, kind in enumerate(packing.kinds) for entry in kind.entries}
        found = []
        for placed in assembly.pieces:
            variant = 0
            if self.labelled and placed.orientation is not None:
                shapes = packing.orientations[placed.piece]
                variant = shapes[: placed.orientation].count(shapes[placed.orientation])
            shape = shape_of(packing.lattice, placed.cells, placed.colours)
            pose = self.pose_index[kind_of[placed.piece], shape, variant]
            position = self.poses[pose].cells[:, 0].searchsorted(packing.cell_index[min(placed.cells)])
            found.append(int(self.numbers[pose][position]))
        return tuple(sorted(found))

    def assembly(self, indices: Iterable[int]) -> Assembly:
        """The assembly made of some placements. Equal pieces are dealt to their entries in order."""
        placed: list[PlacedPiece] = []
        for kind, chosen in self._by_kind(indices):
            placed += map(self._placed, chosen, self._first_hand(kind, len(chosen)))
        return Assembly(tuple(sorted(placed)))

    def labellings(self, indices: Iterable[int]) -> Iterator[Assembly]:
        """Every way to deal the labelled copies to some placements, lazily."""
        dealt = self._by_kind(indices)

        # The hands of the kinds advance like an odometer. `product` would first list each in full.
        def wheel(place: int) -> Iterator[tuple[Label, ...]]:
            kind, chosen = dealt[place]
            return hands(self.packing, self.packing.kinds[kind], len(chosen))

        wheels = [wheel(place) for place in range(len(dealt))]
        showing = [next(each) for each in wheels]
        while True:
            placed: list[PlacedPiece] = []
            for (_, chosen), hand in zip(dealt, showing, strict=True):
                placed += map(self._placed, chosen, hand)
            yield Assembly(tuple(sorted(placed)))
            for place in range(len(dealt)):
                if (following := next(wheels[place], None)) is not None:
                    showing[place] = following
                    break
                wheels[place] = wheel(place)
                showing[place] = next(wheels[place])
            else:
                return

    @cached_property
    def _kind_list(self) -> list[int]:
        return list(self.kinds.tolist())

    def _by_kind(self, indices: Iterable[int]) -> list[tuple[int, list[int]]]:
        kinds = self._kind_list
        return [(kind, list(run)) for kind, run in groupby(sorted(indices), lambda index: kinds[index])]

    def _deal(self, kind: int, copies: int) -> list[Label]:
        return first_hand(self.packing, self.packing.kinds[kind], copies)

    def _placed_piece(self, index: int, label: Label) -> PlacedPiece:
        packing, placement, (entry, copy) = self.packing, self[index], label
        cells = tuple([packing.target[cell] for cell in placement.cells])
        placed = PlacedPiece(entry, packing.pieces[entry].name, cells, placement.colours)
        if not self.labelled:
            return placed
        shape = self.poses[self._pose_of[index]].shape
        alike = [turn for turn, image in enumerate(packing.orientations[entry]) if image == shape]
        return placed._replace(copy=copy, orientation=alike[placement.variant])


def _poses(packing: Packing, labelled: bool) -> list[Pose]:
    """The poses that fit somewhere, in the order that their placements have on one first cell."""
    grid = Grid(packing)
    fitting = []
    number = cells_in_all = 0
    for index, kind in enumerate(packing.kinds):
        for shape, alike in _shapes(packing, kind).items():
            if anchors := grid.anchors(shape):
                variants = alike if labelled else 1
                fitting.append((index, grid.offsets(shape), shape.colours, shape, anchors, variants))
                number += anchors.bit_count() * variants
                cells_in_all += anchors.bit_count() * variants * kind.volume
                limits.enforce(number, limits.PLACEMENTS, "placements")
                limits.enforce(cells_in_all, limits.PLACEMENT_CELLS, "cells in all placements")
    bits = np.fromiter(grid.index_at, np.int64)
    index_at = np.zeros(bits[-1] + 1, np.int32)
    index_at[bits] = np.arange(len(bits))
    poses = []
    for index, offsets, _, shape, anchors, variants in sorted(fitting):
        cells = index_at[_set_bits(anchors)[:, None] + offsets]
        poses += [Pose(index, shape, variant, cells) for variant in range(variants)]
    return poses


def _shapes(packing: Packing, kind: Kind) -> Counter[Shape]:
    return Counter(packing.orientations[kind.entries[0]] if kind.most else ())


def _set_bits(number: int) -> NDArray[np.intp]:
    octets = np.frombuffer(number.to_bytes(number.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(octets, bitorder="little"))
