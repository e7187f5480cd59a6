"""The shape that is to be cut, and what is asked of the cut."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.graphs import components
from puzzles.packing import CUBE, Assembly, Cell, Packing, Piece, PlacedPiece
from puzzles.packing.shapes import at_origin
from puzzles.packing.values import extents
from puzzles.wording import plural


@dataclass(frozen=True)
class CutSpec:
    """Sorted cube cells that start at the origin, to be cut into `pieces` with `holes` cells left empty.

    A cut gives each cell its piece's number, from 0, or `pieces` for a hole. The `spare` cells may stay
    empty although they can be seen.
    """

    cells: tuple[Cell, ...]
    pieces: int
    holes: int
    spare: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        if not 2 <= self.pieces <= limits.CUT_PIECES:
            raise PuzzleError(f"--pieces must be from 2 to {limits.CUT_PIECES}, not {self.pieces}")
        if self.holes < 0:
            raise PuzzleError(f"--holes must be 0 or more, not {self.holes}")
        limits.enforce(len(self.cells), limits.CUT_CELLS, "cells to cut")
        limits.enforce(
            math.prod(extents(self.cells)), limits.CUT_BOX_CELLS, "cells in the box around the shape"
        )
        if self.pieces + self.holes > len(self.cells):
            raise PuzzleError(
                f"a shape of {plural(len(self.cells), 'cell')} has no room for {self.pieces} pieces and "
                f"{plural(self.holes, 'hole')}; ask for fewer, or for a larger --shape"
            )
        if (parts := len(components(self.cells, CUBE.neighbours))) > 1:
            raise PuzzleError(f"the shape is in {parts} separate parts; join them face to face, as by a base")

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """The six cells beside each cell, as indices. One past the last stands for any outside."""
        index = {cell: number for number, cell in enumerate(self.cells)}
        return [[index.get(beside, len(index)) for beside in CUBE.neighbours(cell)] for cell in self.cells]

    @cached_property
    def optional(self) -> list[int]:
        """The cells with no face on the outside, and the spare ones."""
        return [
            index
            for index, (cell, around) in enumerate(zip(self.cells, self.neighbours, strict=True))
            if cell in self.spare or len(self.cells) not in around
        ]

    @property
    def holes_show(self) -> bool:
        return self.holes > len(self.optional)

    @property
    def hollows(self) -> list[int]:
        """Where holes may be."""
        return list(range(len(self.cells))) if self.holes_show else self.optional

    @property
    def smallest(self) -> int:
        """The fewest cells in a piece: a third of the mean."""
        return math.ceil((len(self.cells) - self.holes) / (3 * self.pieces))

    @property
    def start(self) -> Sequence[int] | None:
        """The cut to start from, if it is the user's."""
        return None

    @property
    def takers(self) -> list[int]:
        """For each cell, a bit for each piece that may own it, and then one for a hole."""
        return [-1] * len(self.cells)

    def assembly(self, cut: Sequence[int]) -> Assembly:
        """How the pieces of `packing(cut)` stand in the cut."""
        parts = sorted(self.parts(cut, self.cells)[:-1], key=len, reverse=True)
        return Assembly(
            tuple(PlacedPiece(number, ascii_uppercase[number], part) for number, part in enumerate(parts))
        )

    def parts(self, cut: Sequence[int], cells: Sequence[Cell]) -> list[tuple[Cell, ...]]:
        """Each piece's cells, and then the holes."""
        return [
            tuple(cell for cell, owner in zip(cells, cut, strict=True) if owner == piece)
            for piece in range(self.pieces + 1)
        ]

    def lines(self, indices: Iterable[int]) -> list[list[int]]:
        """Some cells, in order along each line that runs through them parallel to an axis."""
        lines: dict[tuple[int, ...], list[int]] = {}
        for index in sorted(indices):
            cell = self.cells[index]
            for axis in range(3):
                lines.setdefault((axis, *cell[:axis], *cell[axis + 1 :]), []).append(index)
        return list(lines.values())

    def why_only_level_one(self) -> str | None:
        """A reason that no cut has a higher level, if a cheap test finds one."""
        if 1 in extents(self.cells):
            return "any piece lifts out of a shape one cell thick; add layers, as by --thickness 3"
        lines = self.lines(range(len(self.cells)))
        if not self.holes and all(
            math.dist(self.cells[line[0]], self.cells[line[-1]]) < len(line) for line in lines
        ):
            return (
                "with no gap in the shape, whatever moves at all slides right out; ask for --holes 1 or more"
            )
        return None

    def packing(self, cut: Sequence[int]) -> Packing:
        """The puzzle of putting a cut's pieces back into the shape."""
        pieces = (Piece(placed.name, at_origin(placed.cells)) for placed in self.assembly(cut).pieces)
        optional = frozenset(self.cells[index] for index in self.optional).union(
            self.parts(cut, self.cells)[-1]
        )
        return Packing(CUBE, self.cells, tuple(pieces), optional)
