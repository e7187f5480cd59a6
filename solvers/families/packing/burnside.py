"""Counting classes without listing them, as the mean number of assemblies that a symmetry keeps."""

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.classes import Classes
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.bands import count_along
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix, offsets
from solvers.engines.exact_cover.planning import candidates, quickest
from solvers.engines.exact_cover.tree import Tree
from solvers.families.packing.formulation import as_matrix
from solvers.runtime.run import Run


def class_count(classes: Classes, fixed: int, run: Run) -> int:
    """The number of classes, from the number of `fixed` assemblies, by Burnside's lemma.

    The image of every assembly must be an assembly too, so nothing may be given.
    """
    placements = classes.placements
    matrix = as_matrix(placements)
    size = len(placements.packing.target)
    hole_cells = matrix.items[matrix.starts[len(placements) : -1]]
    total = fixed
    for symmetry, images in zip(classes.symmetries[1:], classes.images[1:], strict=True):
        cells = np.array(symmetry.cells)
        kinds = [size + (kind if partner < 0 else partner) for kind, partner in enumerate(symmetry.kinds)]
        row_images = np.append(images, len(placements) + hole_cells.searchsorted(cells[hole_cells]))
        item_images = np.append(cells, [*kinds, len(matrix.most) - 1])
        total += _kept_by(matrix, row_images, item_images, run)
    number, rest = divmod(total, len(classes.symmetries))
    assert not rest
    return number


def _kept_by(matrix: Matrix, rows: NDArray[np.intp], items: NDArray[np.intp], run: Run) -> int:
    """How many solutions a permutation of rows and items keeps. They are made of its whole cycles of rows."""
    first_row, row_cycle = _cycles(rows)
    first_item, item_cycle = _cycles(items)
    entries = (first_row == np.arange(len(rows)))[matrix.rows]
    pairs, shared = np.unique(
        matrix.rows[entries].astype(np.int64) * len(items) + first_item[matrix.items[entries]],
        return_counts=True,
    )
    row, item = np.divmod(pairs, len(items))
    # How often a cycle of rows covers each item in a cycle of items.
    weight = row_cycle[row] * shared // item_cycle[item]
    possible = ~np.isin(row, row[weight > matrix.most[item]])
    options, row = np.unique(row[possible], return_inverse=True)
    item, weight = item[possible], weight[possible]

    heaviest = np.ones(len(items), np.int64)
    lightest = np.full(len(items), len(rows) + 1)
    np.maximum.at(heaviest, item, weight)
    np.minimum.at(lightest, item, weight)
    lightest = np.minimum(lightest, heaviest)
    needed = np.where(first_item == np.arange(len(items)), matrix.fewest, 0)
    fewest = ((needed + heaviest - 1) // heaviest).astype(np.int32)
    most = (matrix.most // lightest).astype(np.int32)
    if (fewest > np.minimum(most, np.bincount(item, minlength=len(items)))).any():
        return 0
    starts = offsets(np.bincount(row, minlength=len(options)))
    numbers = np.arange(len(options), dtype=np.int32)
    folded = Matrix(numbers, starts, item.astype(np.int32), np.zeros(len(item), np.int32), fewest, most)

    # A matrix has no weights. Where an item's differ, its range was widened, and the solutions are checked.
    uneven = np.flatnonzero(lightest < heaviest)
    if not len(uneven):
        number = count_along(folded, Prefix(), run.budget)
        if number is not None:
            return number
    strategy = quickest(candidates(Tree(folded), [Prefix()], run.budget), not len(uneven), run.budget)
    if not len(uneven):
        return tasks.counted(strategy, run, [1], label="counting symmetrical ones")
    weights = np.zeros((len(options) + 1, len(uneven)), np.int32)
    weighed = np.isin(item, uneven)
    weights[row[weighed], uneven.searchsorted(item[weighed])] = weight[weighed]
    return sum(
        _within(weights[batch].sum(axis=1), needed[uneven], matrix.most[uneven])
        for batch in tasks.listed(strategy, run)
    )


def _within(uses: Ints, fewest: Ints, most: Ints) -> int:
    return int(((fewest <= uses) & (uses <= most)).all(axis=1).sum())


def _cycles(images: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The least member of each element's cycle, and that cycle's length."""
    elements = np.arange(len(images))
    least = elements
    lengths = np.ones_like(elements)
    moved = images
    while (open_cycles := moved != elements).any():
        least, lengths = np.minimum(least, moved), lengths + open_cycles
        moved = np.where(open_cycles, images[moved], moved)
    return least, lengths
