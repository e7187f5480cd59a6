"""The inside of a box as a shape to cut. The box is piece 0, and keeps its cells."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Self

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing import CUBE, Assembly, Packing, Piece, PlacedPiece
from puzzles.packing.boxes import BOX, boxed
from puzzles.packing.shapes import at_origin
from solvers.families.packing.disassembly.moves import take_apart
from solvers.families.packing.interlocking.improving import Improvement
from solvers.families.packing.reworking import as_drawn, reshaped, workpiece
from solvers.families.packing.targets import Target
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run


@dataclass(frozen=True, kw_only=True)
class BoxedCut(Improvement):
    """Holes come and go, unless there are `wanted_holes`. A cut that `is_new` has no design to start from."""

    wanted_holes: int | None = None
    is_new: bool = False

    @classmethod
    def new(cls, target: Target, pieces: int, holes: int | None) -> Self:
        assert target.box
        if len(target.box.size) == 2:
            raise Unsupported('only cubes can be cut; for a flat box, write lattice = "cube" and one layer')
        most = min(limits.CUT_PIECES - 1, len(target.cells))
        if not 2 <= pieces <= most:
            raise PuzzleError(f"--pieces must be from 2 to {most} for this box, not {pieces}")
        room = min(len(target.optional or target.cells), len(target.cells) - pieces)
        if holes is not None and not 0 <= holes <= room:
            raise PuzzleError(f"--holes must be from 0 to {room} for this box, not {holes}")
        cubes = tuple(Piece(name, ((0, 0, 0),)) for name in ascii_uppercase[:pieces])
        packing = boxed(Packing(CUBE, target.cells, cubes, target.optional), target.box)
        inside = sorted(set(packing.target).difference(target.box.cells))
        placed = [
            PlacedPiece(number, cube.name, (inside[number - 1],)) for number, cube in enumerate(cubes, 1)
        ]
        box = PlacedPiece(0, BOX, target.box.cells, packing.pieces[0].colours)
        spec = cls.of(workpiece(packing, [BOX]), Assembly((box, *placed)))
        return replace(spec, wanted_holes=holes, is_new=True)

    @cached_property
    def inside(self) -> list[int]:
        return [cell for cell, owner in enumerate(self.start) if owner]

    @cached_property
    def optional(self) -> list[int]:
        """Those that are marked, if any are. Otherwise any cell, as no wall shows where the holes are."""
        return [cell for cell in self.inside if self.cells[cell] in self.spare] or self.inside

    @cached_property
    def part_open(self) -> list[int]:
        """The cells of the box that a fine opening takes part of."""
        packing = self.work.packing
        assert packing.box
        touched = {packing.box.cell_of(patch) for patch in packing.box.gaps}
        return [packing.cell_index[cell] for cell in packing.box.cells if cell in touched]

    def with_its_box(self, cut: bytes) -> bytes:
        return bytes(owner if start else 0 for owner, start in zip(cut, self.start, strict=True))

    def allows_holes(self, cut: bytes) -> bool:
        """The first cut of a new design has holes everywhere, and some may be left."""
        return sum(cut[cell] == self.pieces for cell in self.optional) == cut.count(self.pieces)

    @property
    def holes_show(self) -> bool:
        return False

    @cached_property
    def smallest(self) -> int:
        """A third of the mean, or the size of the user's smallest piece if that is less."""
        third = math.ceil((len(self.inside) - (self.wanted_holes or 0)) / (3 * (self.pieces - 1)))
        return third if self.is_new else min(third, *(len(placed.cells) for placed in self.solution.pieces))

    def has_a_way_in(self, budget: Budget) -> bool:
        """Whether a lone cube can slide out of the box."""
        box, first, *_ = self.solution.pieces
        lone = Assembly((box, first._replace(cells=first.cells[:1])))
        return bool(take_apart(self.work.packing, lone, Run.within(budget)).separable)

    def packing(self, cut: Sequence[int]) -> Packing:
        old = self.work.packing
        _, *parts, holes = self.parts(cut, old.target)
        pieces = [old.pieces[0]]
        for placed, cells in zip(self.solution.pieces[1:], parts, strict=True):
            drawn = at_origin(cells) if self.is_new else as_drawn(old, placed, cells)
            pieces.append(reshaped(old.pieces[placed.piece], drawn))
        optional = frozenset(old.target[cell] for cell in self.optional) if holes else old.optional
        return replace(old, pieces=tuple(pieces), optional=optional)
