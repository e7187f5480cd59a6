"""A piece of cubes as parts that print with no supports, and the pegs that join them.

Each part has a flat base, and every other cube of it stands on one of its own. So parts meet only in level
faces, where the lower has a peg and the upper a socket, and they go together from the bottom up.
"""

import math
from collections.abc import Collection, Sequence
from itertools import combinations, groupby, pairwise

from puzzles.graphs import components
from puzzles.packing.lattice import CUBE, Cell
from puzzles.packing.meshes import Solid, inset_of, manifold, solid_of, union
from puzzles.packing.shapes import at_origin

# A house, which fits its socket in only one way.
_OUTLINE = ((-1, -1), (1, -1), (1, 0.4), (0, 1), (-1, 0.4))
# Heights in cells, each with the width there as a share of the peg's.
PROFILES = {
    "peg": ((0, 1), (0.35, 1), (0.4, 0.8)),
    "snap": ((0, 1), (0.2, 1), (0.28, 1.14), (0.4, 0.85)),
}
_HALF_WIDTH, _SLIT, _ROOF = 0.2, 0.06, 0.25
# In cells: a joint is gripped or glued, so it is tighter than the gap between pieces.
_FIT = 0.01


def stacked(cells: Collection[Cell]) -> list[set[Cell]]:
    """The parts of a piece as it stands, lowest first."""
    parts: list[set[Cell]] = []
    part_at: dict[Cell, set[Cell]] = {}
    for _, layer in groupby(sorted(cells), key=lambda cell: cell[0]):
        for island in components(list(layer), CUBE.neighbours):
            under = [part_at.get(_below(cell)) for cell in island]
            part = under[0]
            if not part or any(other is not part for other in under):
                part = set()
                parts.append(part)
            part.update(island)
            part_at |= dict.fromkeys(island, part)
    return parts


def standing(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """The piece turned to have the fewest parts, then the fewest of a single cube, and to stand lowest."""

    def awkwardness(turned: Sequence[Cell]) -> tuple[int, int, int]:
        sizes = [len(part) for part in stacked(turned)]
        return len(sizes), sizes.count(1), turned[-1][0]

    return min((at_origin(CUBE.transformed(cells, turn)) for turn in CUBE.rotations), key=awkwardness)


def parts_of(cells: Collection[Cell], gap: float, bevel: float, joint: str) -> list[Solid]:
    """Each where it stands in the piece."""
    parts = stacked(cells)
    whole = solid_of(CUBE, cells, gap, bevel)
    inset = inset_of(gap)
    cube = manifold().Manifold.cube
    # A cut runs level with the underside of the upper part, so that all of its base lies on the bed.
    solids = []
    for part in parts:
        room = union(cube().translate((column, -row - 1, layer)) for layer, row, column in part)
        solids.append(whole ^ room.translate((0, 0, inset)))
    width = _HALF_WIDTH * (1 - 2 * inset)
    peg = _peg(joint, width)
    socket = _socket(joint, width)
    number_at = {cell: number for number, part in enumerate(parts) for cell in part}
    contacts: dict[tuple[int, int], list[Cell]] = {}
    for cell, upper in sorted(number_at.items()):
        if (lower := number_at.get(_below(cell), upper)) != upper:
            contacts.setdefault((lower, upper), []).append(cell)
    for (lower, upper), touching in contacts.items():
        farthest_apart = max(combinations(touching, 2), key=lambda pair: math.dist(*pair), default=touching)
        for layer, row, column in farthest_apart:
            place = column + 0.5, -row - 0.5, layer + inset
            solids[lower] += peg.translate(place)
            solids[upper] -= socket.translate(place)
    return solids


def _below(cell: Cell) -> Cell:
    return cell[0] - 1, *cell[1:]


def _peg(joint: str, width: float) -> Solid:
    peg = _lofted([(height, share * width) for height, share in PROFILES[joint]])
    if joint == "snap":
        peg -= manifold().Manifold.cube((_SLIT, 1, 1)).translate((-_SLIT / 2, -0.5, 0.02))
    return peg


def _socket(joint: str, width: float) -> Solid:
    """Its roof is a spire, so that it too needs no support."""
    rings = [(height, share * width + _FIT) for height, share in PROFILES[joint]]
    return _lofted([*rings, (rings[-1][0] + _ROOF, 0)])


def _lofted(rings: Sequence[tuple[float, float]]) -> Solid:
    """It starts a little under its face, so as to overlap the part there."""
    return union(
        manifold().Manifold.hull_points([(x * width, y * width, z) for z, width in pair for x, y in _OUTLINE])
        for pair in pairwise([(-_FIT, rings[0][1]), *rings[1:]])
    )
