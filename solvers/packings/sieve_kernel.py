"""Keeps one assembly of each class, and turns it into the class's least image."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.covers.matrix import Ints, Mask
from solvers.runtime.kernel import inlined, lean_kernel

_AFTER_ALL = 2**31 - 1


class SieveTables(NamedTuple):
    images: Ints  # [symmetry, placement]; the identity is first
    doubtful: Mask  # [symmetry]: its image of an assembly may not count
    kinds: Ints  # [placement]
    fewest: Ints  # [kind]
    most: Ints
    given: Ints
    root_starts: Ints  # where each root's chosen placements start
    root_chosen: Ints
    root_bans: Mask  # [root, placement]
    ranks: Ints  # [placement]: of the members that the search finds, the least in this order is kept
    numbers: Ints  # [placement]: itself


class Scratch(NamedTuple):
    own: Ints
    image: Ints
    held: NDArray[np.uint8]  # [placement]: zero between uses
    used: Ints  # [kind]


@lean_kernel
def sift(tables: SieveTables, scratch: Scratch, rows: Ints, sizes: Ints) -> None:
    """Replace each row by its least image, and set its class's size: 0 if another member is kept instead.

    A row's placements come first, in any order, and then its padding.
    """
    for index in range(len(rows)):
        length = 0
        while length < rows.shape[1] and rows[index, length] >= 0:
            scratch.own[length] = rows[index, length]
            length += 1
        sizes[index] = _class_size(tables, scratch, scratch.own[:length], rows[index, :length])


@inlined
def _class_size(tables: SieveTables, scratch: Scratch, own: Ints, least: Ints) -> int:
    image = scratch.image[: len(own)]
    own_rank, least_number = _lowest(own, tables.ranks), _lowest(own, tables.numbers)
    counting = unchanged = 1
    for symmetry in range(1, len(tables.images)):
        for place in range(len(own)):
            image[place] = tables.images[symmetry, np.uint32(own[place])]
        if tables.doubtful[symmetry] and not _counts(tables, scratch, image):
            continue
        counting += 1
        if _lowest(image, tables.ranks) <= own_rank:
            order = _compare(image, own, tables.ranks, scratch.held)
            unchanged += order == 0
            if order < 0 and _is_below_a_root(tables, image, scratch.held):
                return 0
        number = _lowest(image, tables.numbers)
        if number <= least_number and _compare(image, least, tables.numbers, scratch.held) < 0:
            least_number = number
            for place in range(len(own)):
                least[place] = image[place]
    return counting // unchanged


@inlined
def _lowest(placements: Ints, ranks: Ints) -> int:
    lowest = _AFTER_ALL
    for placement in placements:
        lowest = min(lowest, ranks[np.uint32(placement)])
    return lowest


@inlined
def _hold(placements: Ints, held: NDArray[np.uint8], value: int) -> None:
    for placement in placements:
        held[np.uint32(placement)] = value


@inlined
def _compare(left: Ints, right: Ints, ranks: Ints, held: NDArray[np.uint8]) -> int:
    """Negative if `left` comes first: that is, if it has the lowest placement that only one of them has."""
    return _lowest_outside(left, right, ranks, held) - _lowest_outside(right, left, ranks, held)


@inlined
def _lowest_outside(placements: Ints, others: Ints, ranks: Ints, held: NDArray[np.uint8]) -> int:
    _hold(others, held, 1)
    lowest = _AFTER_ALL
    for placement in placements:
        if not held[np.uint32(placement)]:
            lowest = min(lowest, ranks[np.uint32(placement)])
    _hold(others, held, 0)
    return lowest


@inlined
def _how_many(placements: Ints, marks: NDArray[np.uint8] | Mask) -> int:
    number = 0
    for placement in placements:
        number += marks[np.uint32(placement)]
    return number


@inlined
def _counts(tables: SieveTables, scratch: Scratch, image: Ints) -> bool:
    """Whether an image can be built from the pieces, and holds the given placements."""
    for kind in range(len(scratch.used)):
        scratch.used[kind] = 0
    for placement in image:
        if placement < 0:
            return False
        scratch.used[tables.kinds[placement]] += 1
    for kind in range(len(scratch.used)):
        if not tables.fewest[kind] <= scratch.used[kind] <= tables.most[kind]:
            return False
    _hold(image, scratch.held, 1)
    held = _how_many(tables.given, scratch.held)
    _hold(image, scratch.held, 0)
    return held == len(tables.given)


@inlined
def _is_below_a_root(tables: SieveTables, image: Ints, held: NDArray[np.uint8]) -> bool:
    _hold(image, held, 1)
    found = False
    for root in range(len(tables.root_bans)):
        chosen = tables.root_chosen[tables.root_starts[root] : tables.root_starts[root + 1]]
        if _how_many(chosen, held) == len(chosen) and not _how_many(image, tables.root_bans[root]):
            found = True
            break
    _hold(image, held, 0)
    return found
