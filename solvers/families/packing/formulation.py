"""A packing as a matrix, numbered as `encoders.packing.as_cover` numbers it, with what area implies."""

import numpy as np

from puzzles.packing import Packing
from puzzles.packing.placements import Placements
from solvers.engines.exact_cover.matrix import Matrix, offsets


def unbounded_kinds(packing: Packing) -> list[int]:
    """The kinds that need no counting, because the target's area keeps them within their range."""
    alone = len(packing.kinds) == 1
    return [
        index
        for index, kind in enumerate(packing.kinds)
        if kind.most > 1
        and (kind.most + 1) * kind.volume > len(packing.target)
        and (not kind.fewest or (alone and (kind.fewest - 1) * kind.volume < len(packing.required)))
    ]


def most_holes(packing: Packing) -> int:
    """How many optional cells can stay empty."""
    spare = max(0, len(packing.target) - packing.volumes[0])
    return min(spare, len(packing.optional) if packing.hole_limit is None else packing.hole_limit)


def as_matrix(placements: Placements, place_holes: bool = False) -> Matrix:
    """With `place_holes`, or under a hole limit, an empty cell is covered by a hole, as if by a piece."""
    packing = placements.packing
    size = len(packing.target)
    holes = most_holes(packing)
    place_holes = place_holes or packing.hole_limit is not None or not holes
    optional = np.array(sorted(packing.cell_index[cell] for cell in packing.optional), np.int32)
    hole_cells = optional if place_holes and holes else optional[:0]

    fewest = np.array([1] * size + [kind.fewest for kind in packing.kinds] + [0], np.int32)
    most = np.array([1] * size + [kind.most for kind in packing.kinds] + [max(holes, 1)], np.int32)
    fewest[optional] = place_holes
    counted = np.ones(len(packing.kinds), np.int32)
    for kind in unbounded_kinds(packing):
        counted[kind] = fewest[size + kind] = 0

    lengths = np.array([kind.volume for kind in packing.kinds], np.int32) + counted
    starts = offsets(np.append(lengths[placements.kinds], np.full(len(hole_cells), 2, np.int32)))
    items = np.full(starts[-1], len(most) - 1, np.int32)
    items[starts[len(placements) : -1]] = hole_cells
    for pose, numbers in zip(placements.poses, placements.numbers, strict=True):
        volume = pose.cells.shape[1]
        items[starts[numbers, None] + np.arange(volume)] = pose.cells
        if counted[pose.kind]:
            items[starts[numbers] + volume] = size + pose.kind
    return Matrix(
        np.arange(len(starts) - 1, dtype=np.int32), starts, items, np.zeros_like(items), fewest, most
    )
