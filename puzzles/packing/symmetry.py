"""The symmetries of a target, and what they do to placements and assemblies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from puzzles.packing.lattice import Transform, difference, shifted
from puzzles.packing.placements import Placement, Placements
from puzzles.packing.shapes import Shape, images
from puzzles.packing.values import Packing

NOWHERE = -1


class Symmetry(NamedTuple):
    """Where each target cell goes, and which kind of piece each kind becomes (or NOWHERE)."""

    cells: tuple[int, ...]
    kinds: tuple[int, ...]


def symmetries(packing: Packing, convention: str) -> list[Symmetry]:
    """The symmetries that join solutions under a counting convention, the identity first."""
    lattice = packing.lattice
    unchanged = tuple(range(len(packing.kinds)))
    transforms = dict.fromkeys(lattice.rotations[:1], unchanged)
    if convention in ("distinct", "rotations"):
        transforms |= dict.fromkeys(lattice.rotations, unchanged)
    if convention == "distinct":
        transforms |= dict.fromkeys(lattice.reflections, mirror_partners(packing))
    moves = ((_cell_images(packing, transform), kinds) for transform, kinds in transforms.items())
    return list(dict.fromkeys(Symmetry(cells, kinds) for cells, kinds in moves if cells))


def mirror_partners(packing: Packing) -> tuple[int, ...]:
    """The kind that is each kind's mirror image. Entries of equal shape are paired in the file's order."""
    by_shape: dict[Shape, list[int]] = {}
    for index, kind in enumerate(packing.kinds):
        by_shape.setdefault(min(packing.orientations[kind.entries[0]]), []).append(index)
    partners = [NOWHERE] * len(packing.kinds)
    for shape, kinds in by_shape.items():
        mirrored = min(images(packing.lattice, shape, packing.lattice.reflections))
        others = kinds if mirrored in packing.orientations[packing.kinds[kinds[0]].entries[0]] else None
        for index, partner in zip(kinds, others or by_shape.get(mirrored, []), strict=False):
            partners[index] = partner
    return tuple(partners)


def _cell_images(packing: Packing, transform: Transform) -> tuple[int, ...]:
    """The index to which each target cell goes; empty unless the target, marks and all, meets itself."""
    turned = packing.lattice.transformed(packing.target, transform)
    shift = difference(packing.target[0], min(turned))
    if not packing.lattice.is_shift(shift):
        return ()
    indices = []
    for cell, image in zip(packing.target, (shifted(cell, shift) for cell in turned), strict=True):
        if (
            image not in packing.cell_index
            or (cell in packing.optional) != (image in packing.optional)
            or packing.target_colours.get(cell, 0) != packing.target_colours.get(image, 0)
        ):
            return ()
        indices.append(packing.cell_index[image])
    return tuple(indices)


class Classes:
    """Assemblies up to symmetry, each as its placements' rising indices.

    An image counts only if it can be built from the pieces and holds every `given` placement.
    """

    def __init__(self, placements: Placements, convention: str, given: Iterable[int] = ()) -> None:
        self.placements = placements
        self.given = frozenset(given)
        self.symmetries = symmetries(placements.packing, convention)

    def image_of(self, index: int, symmetry: Symmetry) -> int:
        """The placement that one placement becomes, or NOWHERE."""
        kind, cells, colours, variant = self.placements[index]
        moved = [symmetry.cells[cell] for cell in cells]
        if colours:
            colours = tuple(colour for _, colour in sorted(zip(moved, colours, strict=True)))
        image = Placement(symmetry.kinds[kind], tuple(sorted(moved)), colours, variant)
        return self.placements.position.get(image, NOWHERE)

    def members(self, solution: Sequence[int]) -> list[tuple[int, ...]]:
        """The whole class of a solution, least first."""
        found = {tuple(sorted(solution))}
        for symmetry in self.symmetries[1:]:
            image = tuple(sorted(self.image_of(index, symmetry) for index in solution))
            if NOWHERE not in image and self.given.issubset(image) and self._within_ranges(image):
                found.add(image)
        return sorted(found)

    def _within_ranges(self, solution: Sequence[int]) -> bool:
        used = Counter(self.placements[index].kind for index in solution)
        kinds = self.placements.packing.kinds
        return all(kind.fewest <= used[index] <= kind.most for index, kind in enumerate(kinds))
