"""The other ways in which the pieces of a cut fill their box.

The ordinary engines take longer to set up than such a small search takes. They confirm what it suggests.
"""

from collections.abc import Iterator
from functools import lru_cache

from puzzles.packing import CUBE
from puzzles.packing.classes import symmetries
from puzzles.packing.lattice import difference, shifted
from puzzles.packing.shapes import Shape, images, shape_of
from solvers.families.packing.interlocking.boxed import BoxedCut

_MOST_NODES = 20_000
_SHAPES_REMEMBERED = 2**12

# A set of cells has a bit for each one's index in the target. A filling has such a set for each piece.
Filling = tuple[int, ...]


class Rivals:
    def __init__(self, spec: BoxedCut) -> None:
        self._spec = spec
        self._inside = {spec.cells[cell]: cell for cell in spec.inside}
        self._optional = sum(1 << cell for cell in spec.optional)
        self._placements = lru_cache(_SHAPES_REMEMBERED)(self._placements_of)
        self._symmetries = [each.cells for each in symmetries(spec.work.packing, "distinct")]

    def of(self, cut: bytes) -> Iterator[bytes]:
        """Other cuts with the same pieces, up to the box's symmetry. A long search is given up."""
        own = tuple(
            sum(1 << cell for cell in self._spec.inside if cut[cell] == piece)
            for piece in range(1, self._spec.pieces)
        )
        seen = set(self._images(own))
        for filling in self._fillings(own, holes=cut.count(self._spec.pieces)):
            if frozenset(filling) not in seen:
                seen.update(self._images(filling))
                yield self._cut(filling)

    def _fillings(self, own: Filling, holes: int) -> Iterator[Filling]:
        """Depth first: the lowest free cell is given to a piece, or left empty."""
        shapes = (shape_of(CUBE, [self._spec.cells[cell] for cell in _members(part)]) for part in own)
        placements = [self._placements(shape) for shape in shapes]
        waiting = [(sum(1 << cell for cell in self._spec.inside), (0,) * len(own), holes)]
        for _ in range(_MOST_NODES):
            if not waiting:
                return
            free, filling, holes = waiting.pop()
            if not free:
                yield filling
                continue
            lowest = free & -free
            if holes and lowest & self._optional:
                waiting.append((free ^ lowest, filling, holes - 1))
            for piece, placed in enumerate(filling):
                if placed:
                    continue
                for cells in placements[piece].get(lowest, ()):
                    if cells & free == cells:
                        waiting.append(
                            (free ^ cells, (*filling[:piece], cells, *filling[piece + 1 :]), holes)
                        )

    def _placements_of(self, shape: Shape) -> dict[int, list[int]]:
        """Each set of cells that a shape can fill, under the lowest of them."""
        placements: dict[int, list[int]] = {}
        for image in dict.fromkeys(images(CUBE, shape, CUBE.rotations)):
            for first, lowest in self._inside.items():
                shift = difference(first, image.cells[0])
                if all(shifted(cell, shift) in self._inside for cell in image.cells):
                    cells = sum(1 << self._inside[shifted(cell, shift)] for cell in image.cells)
                    placements.setdefault(1 << lowest, []).append(cells)
        return placements

    def _images(self, filling: Filling) -> Iterator[frozenset[int]]:
        parts = [_members(part) for part in filling]
        for moved in self._symmetries:
            yield frozenset(sum(1 << moved[cell] for cell in part) for part in parts)

    def _cut(self, filling: Filling) -> bytes:
        cut = bytearray(self._spec.pieces if owner else 0 for owner in self._spec.start)
        for piece, part in enumerate(filling, 1):
            for cell in _members(part):
                cut[cell] = piece
        return bytes(cut)


def _members(cells: int) -> list[int]:
    members = []
    while cells:
        members.append((cells & -cells).bit_length() - 1)
        cells &= cells - 1
    return members
