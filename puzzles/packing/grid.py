"""Where a shape fits in a target, found for all positions at once."""

import math
from collections.abc import Iterator
from functools import cache
from operator import mul

from puzzles.packing.shapes import Shape
from puzzles.packing.values import Packing, extents


class Grid:
    """The target as bits of one integer, padded so that no shifted piece wraps round an edge."""

    def __init__(self, packing: Packing) -> None:
        self._packing = packing
        self._extents = sizes = extents(packing.target)
        strides = [math.prod(2 * size for size in sizes[axis + 1 :]) for axis in range(len(sizes))]
        self._masks: dict[tuple[int, object], int] = {}
        self._place = cache(lambda cell: sum(map(mul, cell, strides)))
        first = self._place(packing.target[0])
        self.index_at = {
            sum(map(mul, cell, strides)) - first: index for index, cell in enumerate(packing.target)
        }

    def anchors(self, shape: Shape) -> int:
        """A bit for each position of the shape's first cell at which all of it fits."""
        if any(size > room for size, room in zip(extents(shape.cells), self._extents, strict=True)):
            return 0
        lattice = self._packing.lattice
        fits = self._mask(0, None if lattice.tile == "square" else lattice.sort_of(shape.cells[0]))
        for offset, colour in zip(self.offsets(shape), shape.colours or [0] * len(shape.cells), strict=True):
            fits &= self._mask(colour, None) >> offset
        return fits

    def reach(self, shape: Shape) -> int:
        """A bit for each cell that the shape can cover."""
        anchors = self.anchors(shape)
        if not anchors:
            return 0
        covered = 0
        for offset in self.offsets(shape):
            covered |= anchors << offset
        return covered

    def offsets(self, shape: Shape) -> list[int]:
        first = self._place(shape.cells[0])
        return [place - first for place in map(self._place, shape.cells)]

    def _mask(self, colour: int, sort: object) -> int:
        if (colour, sort) not in self._masks:
            packing = self._packing
            bits = bytearray(max(self.index_at) // 8 + 1)
            for bit, cell in zip(self.index_at, packing.target, strict=True):
                if packing.colour_fits(colour, cell) and (
                    sort is None or sort == packing.lattice.sort_of(cell)
                ):
                    bits[bit >> 3] |= 1 << (bit & 7)
            self._masks[colour, sort] = int.from_bytes(bits, "little")
        return self._masks[colour, sort]


def set_bits(number: int) -> Iterator[int]:
    digits = f"{number:b}"[::-1]
    bit = -1
    while (bit := digits.find("1", bit + 1)) >= 0:
        yield bit
