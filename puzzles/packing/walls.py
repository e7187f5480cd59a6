"""The exact shape of a box: its walls as solid blocks. Searches, checks and prints all use these."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.packing.lattice import Cell, Point, Transform, shifted

Span = tuple[Fraction, Fraction]

FINENESSES = (1, 2, 3, 6)
_THINNEST = Fraction(1, 10**9)
_THICKEST = 10


class Block(NamedTuple):
    """A cuboid between two corners. The cell c is the block from c to c + 1."""

    low: Point
    high: Point

    @classmethod
    def of(cls, cell: Point) -> "Block":
        return cls(cell, tuple(place + 1 for place in cell))

    def shifted(self, shift: Point) -> "Block":
        return Block(shifted(self.low, shift), shifted(self.high, shift))


@dataclass(frozen=True)
class Box:
    """Walls round an inside that runs from 1 to `size` + 1. `wall` has their thickness across each axis.

    The walls are cut into patches, `fineness` to a cell's side, and `gaps` has those that are missing.
    Along an axis, patch 0 lies in the low wall, and the last patch in the high one. So a patch with two
    such coordinates is part of an edge. `filled` has the cells of the inside that are solid.
    Without `tilts`, the pieces are flatter than cubes, and turn only about the upright axis.
    """

    size: Cell
    wall: tuple[Fraction, ...]
    gaps: frozenset[Cell] = frozenset()
    fineness: int = 1
    filled: frozenset[Cell] = frozenset()
    tilts: bool = True

    def __post_init__(self) -> None:
        if len(self.wall) != len(self.size):
            raise PuzzleError(f"wall is one thickness, or one for each of the {len(self.size)} axes")
        if not all(_THINNEST <= thickness <= _THICKEST for thickness in self.wall):
            raise PuzzleError(f"wall is a thickness in cells, from {float(_THINNEST):g} to {_THICKEST}")
        if self.fineness not in FINENESSES:
            raise PuzzleError(f"a box cannot have {self.fineness} patches to a cell's side")
        if not self.is_plain:
            outside = (side + 2 * wall for side, wall in zip(self.size, self.wall, strict=True))
            volume = math.prod(math.ceil(side * self.steps) for side in outside)
            limits.enforce(volume, limits.BOX_CELLS, "cells in the box, on the grid that its walls need")

    @property
    def is_plain(self) -> bool:
        """Whether it is just its `cells`, like any other piece."""
        return self.fineness == 1 and set(self.wall) == {1} and self.tilts

    @property
    def last_patch(self) -> Cell:
        return tuple(side * self.fineness + 1 for side in self.size)

    def walls_at(self, patch: Cell) -> list[int]:
        """The axes whose walls a patch lies in: one for a face, two for an edge, and three for a corner."""
        return [axis for axis, last in enumerate(self.last_patch) if patch[axis] in (0, last)]

    def cell_of(self, patch: Cell) -> Cell:
        return tuple(math.ceil(place / self.fineness) for place in patch)

    def patches(self) -> Iterator[Cell]:
        """All the patches of a closed box."""
        everywhere = product(*(range(last + 1) for last in self.last_patch))
        return (patch for patch in everywhere if self.walls_at(patch))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells, in and next to the inside, that hold any of the box. They stand for it in assemblies."""
        return tuple(sorted(self.filled.union(map(self.cell_of, self._solid_patches))))

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The whole box as disjoint blocks, each within one cell."""
        spans = [self._spans(axis) for axis in range(len(self.size))]
        parts = [
            part
            for patch in self._solid_patches
            for part in product(*(spans[axis][place] for axis, place in enumerate(patch)))
        ]
        for axis in range(len(self.size)):
            parts = _merged(parts, axis)
        walls = [Block(*zip(*part, strict=True)) for part in parts]
        return tuple(sorted([*walls, *map(Block.of, self.filled)]))

    @property
    def thinnest(self) -> Fraction:
        """No part of the box is thinner than this."""
        return min(Fraction(1, self.fineness), *self.wall)

    @cached_property
    def steps(self) -> int:
        """How many steps to a cell slides must take, to reach all that slides of any length can.

        Pieces are whole cells apart when they touch. So whether some can stand together depends only on
        whether one thickness of wall, or two opposite ones, fit into a whole number of patches. That is
        unchanged if the thickness is rounded up to half a patch, and then all faces lie on this grid.
        """
        halves = 2 * self.fineness
        rounded = (Fraction(math.ceil(thickness * halves), halves) for thickness in self.wall)
        return math.lcm(self.fineness, *(thickness.denominator for thickness in rounded))

    @cached_property
    def fine_cells(self) -> tuple[Cell, ...]:
        """The cells that hold any of the box, on the grid that has `steps` cells to each of the target's."""
        cells = set[Cell]()
        for block in self.blocks:
            sides = zip(*block, strict=True)
            spans = (range(math.floor(low * self.steps), math.ceil(high * self.steps)) for low, high in sides)
            cells.update(product(*spans))
        return tuple(sorted(cells))

    def is_kept_by(self, transform: Transform) -> bool:
        """Whether the walls look the same after a rotation or a reflection about their middle."""
        sources = [next(axis for axis, entry in enumerate(row) if entry) for row in transform]
        for axis, source in enumerate(sources):
            if (self.size[axis], self.wall[axis]) != (self.size[source], self.wall[source]):
                return False
        last = self.last_patch

        def image(patch: Cell) -> Cell:
            return tuple(
                patch[source] if row[source] > 0 else last[source] - patch[source]
                for row, source in zip(transform, sources, strict=True)
            )

        return all(image(patch) in self.gaps for patch in self.gaps)

    @cached_property
    def _solid_patches(self) -> list[Cell]:
        return [patch for patch in self.patches() if patch not in self.gaps]

    def _spans(self, axis: int) -> list[list[Span]]:
        """For each coordinate of a patch, where it lies along an axis. A thick wall is cut at every cell."""
        start = Fraction(1)
        end = Fraction(self.size[axis] + 1)
        thickness = self.wall[axis]
        depths = list(pairwise([*range(math.ceil(thickness)), thickness]))
        marks = [start + Fraction(patch, self.fineness) for patch in range(self.last_patch[axis])]
        return [
            [(start - far, start - near) for near, far in depths],
            *([span] for span in pairwise(marks)),
            [(end + near, end + far) for near, far in depths],
        ]


def _merged(parts: Iterable[tuple[Span, ...]], axis: int) -> list[tuple[Span, ...]]:
    """Join the blocks that follow each other along an axis, within one cell."""
    rows: dict[tuple[Span, ...], list[Span]] = {}
    for part in sorted(parts):
        row = rows.setdefault(part[:axis] + part[axis + 1 :], [])
        low, high = part[axis]
        if row and row[-1][1] == low and low.denominator > 1:
            row[-1] = row[-1][0], high
        else:
            row.append((low, high))
    return [(*across[:axis], span, *across[axis:]) for across, row in rows.items() for span in row]
