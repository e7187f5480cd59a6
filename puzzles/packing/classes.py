"""The symmetries of a packing, and the classes of assemblies that they make equivalent."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.labels import labellings_of
from puzzles.packing.lattice import Lattice, Transform
from puzzles.packing.placements import NOWHERE, Ints, Placements
from puzzles.packing.shapes import Shape, images, shape_of
from puzzles.packing.values import Assembly, Packing

Longs = NDArray[np.int64]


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
    if box := packing.walls:
        transforms = {each: kinds for each, kinds in transforms.items() if box.is_kept_by(each)}
    # Cells may be typed far from the origin, past what an array holds.
    cells = np.array(lattice.normalised(packing.target), np.int64)
    marks = np.array(
        [(cell in packing.optional, packing.target_colours.get(cell, 0)) for cell in packing.target]
    )
    poses = [cells]
    if convention in ("distinct", "rotations"):
        poses += [np.array(twin, np.int64) for twin in lattice.twins(packing.target)]
    moves = (
        (_cell_images(lattice, cells, marks, _turned(lattice, pose, transform)), kinds)
        for pose in poses
        for transform, kinds in transforms.items()
    )
    return list(dict.fromkeys(Symmetry(moved, kinds) for moved, kinds in moves if moved))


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


def _cell_images(lattice: Lattice, cells: Longs, marks: Longs, turned: Longs) -> tuple[int, ...]:
    """The index to which each target cell goes; empty unless the target, marks and all, meets itself."""
    order = np.lexsort(turned.T[::-1])
    shift = cells[0] - turned[order[0]]
    meets = np.array_equal(turned[order] + shift, cells) and np.array_equal(marks[order], marks)
    return tuple(np.argsort(order).tolist()) if meets and lattice.is_shift(tuple(shift)) else ()


def _turned(lattice: Lattice, cells: Longs, transform: Transform) -> Longs:
    """A transform is linear between cells of one chequer colour, so a few cells tell where all of them go."""
    turned = np.empty_like(cells)
    colours = cells[:, -2:].sum(axis=1) % 2
    double_steps = 2 * np.eye(lattice.dimension + 1, lattice.dimension, -1, np.int64)
    for colour in np.unique(colours):
        alike = cells[colours == colour]
        probes = np.array(lattice.transformed(map(tuple, (alike[0] + double_steps).tolist()), transform))
        turned[colours == colour] = probes[0] + (alike - alike[0]) @ (probes[1:] - probes[0]) // 2
    return turned


def placement_images(placements: Placements, symmetry: Symmetry) -> Ints:
    """The placement that each placement becomes, or NOWHERE."""
    packing = placements.packing
    moved = np.array(symmetry.cells, np.int32)
    found = np.full(len(placements), NOWHERE, np.int32)
    for (kind, shape, variant, cells), numbers in zip(placements.poses, placements.numbers, strict=True):
        if symmetry.kinds[kind] == NOWHERE:
            continue
        # All positions of a pose turn into one other pose, and the same one of their cells comes first.
        turned = [packing.target[cell] for cell in moved[cells[0]].tolist()]
        key = symmetry.kinds[kind], shape_of(packing.lattice, turned, shape.colours), variant
        if (pose := placements.pose_index.get(key)) is not None:
            first_cells = moved[cells[:, turned.index(min(turned))]]
            found[numbers] = placements.numbers[pose][
                placements.poses[pose].cells[:, 0].searchsorted(first_cells)
            ]
    return found


class Classes:
    """Assemblies up to symmetry, each as its placements' rising indices.

    An image counts only if it can be built from the pieces and holds every `given` placement.
    `images[s, p]` is what `symmetries[s]` makes of placement p. The identity is first.
    Those that are not `doubtful` turn every assembly into one that counts, and they form a group.
    """

    def __init__(self, placements: Placements, convention: str, given: Iterable[int] = ()) -> None:
        self.placements = placements
        self.given = frozenset(given)
        packing = placements.packing
        self.symmetries = [each for each in symmetries(packing, convention) if _can_be_built(packing, each)]
        self.images = _image_table(placements, self.symmetries)
        self.fewest = np.array([kind.fewest for kind in packing.kinds], np.int32)
        self.most = np.array([kind.most for kind in packing.kinds], np.int32)
        self.doubtful = ~np.array(list(map(self._keeps_every_assembly, self.symmetries, self.images)))

    def members(self, solution: Sequence[int]) -> list[tuple[int, ...]]:
        """The whole class of a solution, least first."""
        row = np.array(solution, np.int32)
        images = np.sort(self.images[:, row][self.counting(row[None])[0]])
        return sorted(set(map(tuple, images.tolist())))

    def counting(self, rows: Ints) -> NDArray[np.bool_]:
        """Whether each image counts, by assembly and symmetry. Rows may be padded with -1."""
        counts = np.ones((len(rows), len(self.symmetries)), np.bool_)
        if not self.doubtful.any():
            return counts
        used = self.placements.copies_used(rows)
        for index in np.flatnonzero(self.doubtful):
            partners = list(self.symmetries[index].kinds)
            # A kind with no partner gets the last of these: no copies.
            fewest = np.append(self.fewest, 0)[partners]
            most = np.append(self.most, 0)[partners]
            given = np.isin(self.images[index, rows], list(self.given)) & (rows >= 0)
            counts[:, index] = ((fewest <= used) & (used <= most)).all(axis=1) & (
                given.sum(axis=1) == len(self.given)
            )
        return counts

    def _keeps_every_assembly(self, symmetry: Symmetry, images: Ints) -> bool:
        kinds = self.placements.packing.kinds
        for kind, partner in zip(kinds, symmetry.kinds, strict=True):
            span = (0, 0) if partner == NOWHERE else (kinds[partner].fewest, kinds[partner].most)
            if span != (kind.fewest, kind.most):
                return False
        return self.given.issuperset(images[list(self.given)].tolist())


def equivalents(
    packing: Packing, assembly: Assembly, convention: str, given: Assembly | None = None
) -> list[Assembly]:
    """The `fixed` assemblies in an assembly's class, least first."""
    placements = Placements(packing)
    classes = Classes(placements, convention, placements.indices(given) if given else ())
    return [placements.assembly(member) for member in classes.members(placements.indices(assembly))]


def labellings(packing: Packing, assembly: Assembly) -> int:
    """How many `labelled` assemblies look like this one."""
    used = [sum(placed.piece in kind.entries for placed in assembly.pieces) for kind in packing.kinds]
    return labellings_of(packing, used)


def _can_be_built(packing: Packing, symmetry: Symmetry) -> bool:
    """False if some piece must be used more often than its mirror image may be."""
    return all(
        kind.fewest <= (0 if partner == NOWHERE else packing.kinds[partner].most)
        for kind, partner in zip(packing.kinds, symmetry.kinds, strict=True)
    )


def _image_table(placements: Placements, wanted: list[Symmetry]) -> Ints:
    """Rotations are mostly found as products of others, which is far quicker than turning every pose."""
    unchanged = wanted[0].kinds
    known = {wanted[0]: np.arange(len(placements), dtype=np.int32)}
    for symmetry in wanted:
        if symmetry in known:
            continue
        known[symmetry] = placement_images(placements, symmetry)
        rotations = [each for each in known if each.kinds == unchanged]
        factors = rotations if symmetry.kinds == unchanged else [symmetry]
        for rotation in rotations:
            for other in factors:
                product = Symmetry(tuple([other.cells[cell] for cell in rotation.cells]), other.kinds)
                if product not in known:
                    known[product] = known[other][known[rotation]]
    return np.array([known[symmetry] for symmetry in wanted], np.int32)
