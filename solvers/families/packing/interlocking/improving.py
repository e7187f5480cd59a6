"""A user's design as a cut to start from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

from puzzles.errors import Unsupported
from puzzles.packing import CUBE, Assembly, Cell, Packing
from puzzles.packing.boxes import unboxed
from puzzles.packing.shapes import at_origin
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.families.packing.reworking import Workpiece, as_drawn, as_placed, reshaped


@dataclass(frozen=True, kw_only=True)
class Improvement(CutSpec):
    """The pieces keep their names and the way that they are drawn. A burr's stay sticks."""

    work: Workpiece
    solution: Assembly

    @classmethod
    def of(cls, work: Workpiece, solution: Assembly) -> Self:
        packing = work.packing
        cells = at_origin(work.packing.target)
        spare = frozenset(cells[packing.cell_index[cell]] for cell in packing.optional)
        holes = len(cells) - packing.volumes[0]
        return cls(cells, len(packing.pieces), holes, spare, work=work, solution=solution)

    @cached_property
    def start(self) -> list[int]:
        owners = {cell: placed.piece for placed in self.solution.pieces for cell in placed.cells}
        return [owners.get(cell, self.pieces) for cell in self.work.packing.target]

    @cached_property
    def takers(self) -> list[int]:
        packing = self.work.packing
        takers = dict.fromkeys(packing.target, 0)
        for index in self.optional:
            takers[packing.target[index]] = 1 << self.pieces
        fixed: dict[Cell, int] = {}
        for placed in self.solution.pieces:
            own = set(packing.pieces[placed.piece].cells)
            loose = self.work.loose[placed.piece]
            reach = list(packing.target)
            if length := packing.stick_length:
                loose = frozenset(cell for cell in loose if 0 <= cell[2] - length // 2 + 2 < 4)
                reach = as_placed(packing, placed, list(product(range(2), range(2), range(length))))
            fixed |= dict.fromkeys(as_placed(packing, placed, own - loose), 1 << placed.piece)
            if placed.piece not in self.work.kept:
                for cell in takers.keys() & reach:
                    takers[cell] |= 1 << placed.piece
        return list((takers | fixed).values())

    @property
    def smallest(self) -> int:
        return min(super().smallest, *(len(placed.cells) for placed in self.solution.pieces))

    def why_only_level_one(self) -> str | None:
        return None

    def assembly(self, cut: Sequence[int]) -> Assembly:
        parts = zip(self.solution.pieces, self.parts(cut, self.work.packing.target), strict=False)
        return Assembly(tuple(placed._replace(cells=cells) for placed, cells in parts))

    def packing(self, cut: Sequence[int]) -> Packing:
        old = self.work.packing
        *parts, holes = self.parts(cut, old.target)
        pieces = (
            reshaped(old.pieces[placed.piece], as_drawn(old, placed, cells))
            for placed, cells in zip(self.solution.pieces, parts, strict=True)
        )
        return replace(old, pieces=tuple(pieces), optional=old.optional.union(holes))


def require_cubes(packing: Packing) -> None:
    if packing.lattice != CUBE:
        raise Unsupported(f"only cubes can be cut anew, and these are on the {packing.lattice.name} lattice")
    # A box may have a colour that only holds it in its place.
    plain, _ = unboxed(packing) or (packing, None)
    if any(piece.colours or piece.groups for piece in plain.pieces):
        raise Unsupported("pieces that have colours or groups cannot be cut anew")
