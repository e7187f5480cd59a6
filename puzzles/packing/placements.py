"""Every way to lay one piece in the target, and the assemblies that sets of them stand for."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, permutations, product
from operator import mul
from typing import NamedTuple

from puzzles import limits
from puzzles.packing.lattice import Cell, difference
from puzzles.packing.shapes import Shape, shape_of
from puzzles.packing.values import Assembly, Kind, Packing, PlacedPiece, extents


class Placement(NamedTuple):
    """A piece of `packing.kinds[kind]` on rising indices into the target.

    `variant` tells apart, under `labelled`, the orientations that look the same.
    """

    kind: int
    cells: tuple[int, ...]
    colours: tuple[int, ...] = ()
    variant: int = 0


class Placements(Sequence[Placement]):
    """A packing's placements, sorted. Certificates and checkpoints depend on that order."""

    def __init__(self, packing: Packing, labelled: bool = False) -> None:
        self.packing = packing
        self.labelled = labelled
        self._placements = sorted(_all_placements(packing, labelled))

    def __len__(self) -> int:
        return len(self._placements)

    def __iter__(self) -> Iterator[Placement]:
        return iter(self._placements)

    def __getitem__(self, index: int) -> Placement:  # type: ignore[override]
        return self._placements[index]

    @cached_property
    def position(self) -> dict[Placement, int]:
        return {placement: index for index, placement in enumerate(self._placements)}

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
            cells = tuple(packing.cell_index[cell] for cell in placed.cells)
            found.append(self.position[Placement(kind_of[placed.piece], cells, placed.colours, variant)])
        return tuple(sorted(found))

    def assembly(self, indices: Iterable[int]) -> Assembly:
        """The assembly made of some placements. Equal pieces are dealt to their entries in order."""
        placed = [
            self._placed(placement, entry, copy)
            for kind, chosen in self._by_kind(indices)
            for placement, (entry, copy) in zip(
                chosen, _first_copies(self.packing, kind, len(chosen)), strict=True
            )
        ]
        return Assembly(tuple(sorted(placed)))

    def labellings(self, indices: Iterable[int]) -> Iterator[Assembly]:
        """Every way to deal the labelled copies to some placements, lazily: there may be 18! of them."""
        dealt = self._by_kind(indices)
        hands = [_hands(self.packing, kind, len(chosen)) for kind, chosen in dealt]
        current = [next(hand) for hand in hands]
        while True:
            placed = [
                self._placed(placement, entry, copy)
                for (_, chosen), copies in zip(dealt, current, strict=True)
                for placement, (entry, copy) in zip(chosen, copies, strict=True)
            ]
            yield Assembly(tuple(sorted(placed)))
            for wheel, (kind, chosen) in enumerate(dealt):
                if (following := next(hands[wheel], None)) is not None:
                    current[wheel] = following
                    break
                hands[wheel] = _hands(self.packing, kind, len(chosen))
                current[wheel] = next(hands[wheel])
            else:
                return

    def _by_kind(self, indices: Iterable[int]) -> list[tuple[Kind, list[Placement]]]:
        chosen = (self._placements[index] for index in sorted(indices))
        return [
            (self.packing.kinds[kind], list(run)) for kind, run in groupby(chosen, lambda each: each.kind)
        ]

    def _placed(self, placement: Placement, entry: int, copy: int) -> PlacedPiece:
        packing = self.packing
        cells = tuple(map(packing.target.__getitem__, placement.cells))
        placed = PlacedPiece(entry, packing.pieces[entry].name, cells, placement.colours)
        if not self.labelled:
            return placed
        shape = shape_of(packing.lattice, cells, placement.colours)
        alike = [index for index, image in enumerate(packing.orientations[entry]) if image == shape]
        return placed._replace(copy=copy, orientation=alike[placement.variant])


def labellings_of(packing: Packing, used: Sequence[int]) -> int:
    """How many `labelled` assemblies a `fixed` one stands for, given the copies it uses of each kind."""
    total = 1
    for kind, copies in zip(packing.kinds, used, strict=True):
        shapes = packing.orientations[kind.entries[0]]
        choices = sum(
            math.prod(math.comb(packing.pieces[entry].most, share) for entry, share in split)
            for split in _splits(packing, kind.entries, copies)
        )
        total *= choices * math.factorial(copies) * shapes.count(shapes[0]) ** copies
    return total


def _splits(packing: Packing, entries: tuple[int, ...], copies: int) -> Iterator[list[tuple[int, int]]]:
    """Each way to share `copies` among entries within their ranges, as (entry, share) pairs."""
    ranges = [range(packing.pieces[entry].fewest, packing.pieces[entry].most + 1) for entry in entries]
    for shares in product(*ranges[:-1]):
        if (rest := copies - sum(shares)) in ranges[-1]:
            yield list(zip(entries, (*shares, rest), strict=True))


def _first_copies(packing: Packing, kind: Kind, copies: int) -> list[tuple[int, int]]:
    spare = copies - kind.fewest
    dealt = []
    for entry in kind.entries:
        piece = packing.pieces[entry]
        extra = max(0, min(spare, piece.most - piece.fewest))
        spare -= extra
        dealt += [(entry, copy) for copy in range(piece.fewest + extra)]
    return dealt[:copies]


def _hands(packing: Packing, kind: Kind, copies: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """Each ordered choice of (entry, copy) pairs that gives every entry its fewest."""
    pieces = packing.pieces
    needed = _first_copies(packing, kind, kind.fewest)
    spare = [
        (entry, copy) for entry in kind.entries for copy in range(pieces[entry].fewest, pieces[entry].most)
    ]
    for hand in permutations(needed + spare, copies):
        shares = Counter(entry for entry, _ in hand)
        if all(shares[entry] >= pieces[entry].fewest for entry in kind.entries):
            yield hand


class _Grid:
    """The target as bits of one integer, padded so that no shifted piece wraps round an edge."""

    def __init__(self, packing: Packing) -> None:
        self.packing = packing
        self.extents = extents(packing.target)
        self.strides = [
            math.prod(2 * size for size in self.extents[axis + 1 :]) for axis in range(len(self.extents))
        ]
        self.index_at = {
            self._offset(cell, packing.target[0]): index for index, cell in enumerate(packing.target)
        }
        self._masks: dict[tuple[int, bool | None], int] = {}

    def anchors(self, shape: Shape) -> int:
        """A bit for each position of the shape's first cell at which all of it fits."""
        if any(size > room for size, room in zip(extents(shape.cells), self.extents, strict=True)):
            return 0
        lattice = self.packing.lattice
        fits = self._mask(0, None if lattice.tile == "square" else lattice.points_up(shape.cells[0]))
        for offset, colour in zip(self.offsets(shape), shape.colours or [0] * len(shape.cells), strict=True):
            fits &= self._mask(colour, None) >> offset
        return fits

    def offsets(self, shape: Shape) -> list[int]:
        return [self._offset(cell, shape.cells[0]) for cell in shape.cells]

    def _offset(self, cell: Cell, origin: Cell) -> int:
        return sum(map(mul, difference(cell, origin), self.strides))

    def _mask(self, colour: int, pointing_up: bool | None) -> int:
        if (colour, pointing_up) not in self._masks:
            packing = self.packing
            bits = bytearray(max(self.index_at) // 8 + 1)
            for bit, cell in zip(self.index_at, packing.target, strict=True):
                if packing.colour_fits(colour, cell) and pointing_up in (
                    None,
                    packing.lattice.points_up(cell),
                ):
                    bits[bit >> 3] |= 1 << (bit & 7)
            self._masks[colour, pointing_up] = int.from_bytes(bits, "little")
        return self._masks[colour, pointing_up]


def _all_placements(packing: Packing, labelled: bool) -> Iterator[Placement]:
    grid = _Grid(packing)
    fitting = [
        (index, shape, grid.anchors(shape), alike if labelled else 1)
        for index, kind in enumerate(packing.kinds)
        if kind.most
        for shape, alike in Counter(packing.orientations[kind.entries[0]]).items()
    ]
    sizes = [(anchors.bit_count() * variants, len(shape.cells)) for _, shape, anchors, variants in fitting]
    limits.enforce(sum(number for number, _ in sizes), limits.PLACEMENTS, "placements")
    limits.enforce(
        sum(number * size for number, size in sizes), limits.PLACEMENT_CELLS, "cells in placements"
    )
    index_at = grid.index_at
    for kind_index, shape, anchors, variants in fitting:
        offsets = grid.offsets(shape)
        bits = f"{anchors:b}"[::-1]
        anchor = -1
        while (anchor := bits.find("1", anchor + 1)) >= 0:
            cells = tuple([index_at[anchor + offset] for offset in offsets])
            for variant in range(variants):
                yield Placement(kind_index, cells, shape.colours, variant)
