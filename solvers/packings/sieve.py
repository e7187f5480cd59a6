"""From the assemblies that a search with broken symmetry finds, to one of each class."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from puzzles.packing.classes import Classes
from solvers.covers.matrix import Ints, offsets
from solvers.covers.prefix import Prefix


class Sieve:
    """Of the members of a class that lie below the roots, it keeps the least. Threads may share one."""

    def __init__(self, classes: Classes, roots: Sequence[Prefix], favoured: Sequence[int] = ()) -> None:
        """The `favoured` placements come first in that order, so assemblies that begin with them are kept."""
        from solvers.packings.sieve_kernel import SieveTables

        size = len(classes.placements)
        bans = np.zeros((len(roots), size), np.bool_)
        for index, root in enumerate(roots):
            bans[index, list(root.banned)] = True
        ranks = np.arange(len(favoured), len(favoured) + size, dtype=np.int32)
        ranks[list(favoured)] = np.arange(len(favoured))
        self._tables = SieveTables(
            images=classes.images,
            doubtful=np.array(
                [not classes.keeps_every_assembly(index) for index in range(len(classes.images))]
            ),
            kinds=classes.placements.kinds,
            fewest=classes.fewest,
            most=classes.most,
            given=np.array(sorted(classes.given), np.int32),
            root_starts=offsets(np.array([len(root.chosen) for root in roots], np.int32)),
            root_chosen=np.fromiter(chain.from_iterable(root.chosen for root in roots), np.int32),
            root_bans=bans,
            ranks=ranks,
            numbers=np.arange(size, dtype=np.int32),
        )

    def sift(self, solutions: Ints) -> tuple[Ints, Ints]:
        """The least image of each class kept, as a tidy row, and the class's size."""
        from solvers.packings.sieve_kernel import Scratch, sift

        tables = self._tables
        rows = tidied(solutions, len(tables.kinds))
        sizes = np.ones(len(rows), np.int32)
        if len(tables.images) == 1:
            return rows, sizes
        own, image = np.empty((2, rows.shape[1]), np.int32)
        scratch = Scratch(own, image, np.zeros(len(tables.kinds), np.uint8), np.zeros_like(tables.most))
        sift(tables, scratch, rows, sizes)
        return tidied(rows[sizes > 0], len(tables.kinds)), sizes[sizes > 0]


def tidied(solutions: Ints, placements: int) -> Ints:
    """Each row's placements in rising order, and then -1 for its holes and padding."""
    rows = np.where(solutions < placements, solutions, np.int32(-1))
    rows.view(np.uint32).sort()
    return rows
