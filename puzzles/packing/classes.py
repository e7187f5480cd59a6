"""Classes of assemblies, and what one assembly stands for under each counting convention."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.labels import labellings_of
from puzzles.packing.placements import NOWHERE, Ints, Placements
from puzzles.packing.symmetry import Symmetry, placement_images, symmetries
from puzzles.packing.values import Assembly, Packing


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
            fewest, most = np.append(self.fewest, 0)[partners], np.append(self.most, 0)[partners]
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
        for rotation in rotations:
            for other in rotations if symmetry.kinds == unchanged else [symmetry]:
                product = Symmetry(tuple(map(other.cells.__getitem__, rotation.cells)), other.kinds)
                if product not in known:
                    known[product] = known[other][known[rotation]]
    return np.array([known[symmetry] for symmetry in wanted], np.int32)
