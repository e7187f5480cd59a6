"""Depth-first search under pattern tables, a batch of nodes at a time.

Each pass over a batch is free of branches that depend on the tables, so that its cache misses overlap.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64
from numpy.typing import NDArray

from solvers.boards.patterns.footprints import NO_SLIDE
from solvers.boards.patterns.orders import SHIFTS
from solvers.runtime.kernel import inlined, lean_kernel, popcount

Words = NDArray[np.uint32]

BATCH = 64
# A node is a row: these fields, with a total for each of two views, then four fields for each pattern.
BLANK, BARRED, PARENT, BOUND, TOTAL = range(5)
HEADER = 8
COVERED, FOOTPRINT, ORDER, DISTANCE = range(4)
# The columns of `Lookup.layout`, which has a row for each pattern.
SLIDES_AT, SLIDES_WIDE, STEPS_AT, WORDS, TABLE_AT = range(5)
# The rows of the scratch array, which has a column for each candidate move. The last four repeat by view.
ALIVE, MOVE, ADDRESS, OWNER, SLIDE, NEW_ORDER, RISE = range(7)
SCRATCH_ROWS = 11


class Lookup(NamedTuple):
    """Every pattern's arrays, end to end. A view is the board as it stands, or reflected in its diagonal."""

    beside: Words
    view_cells: Words
    view_ways: Words
    layout: Words
    slides: Words
    steps: NDArray[np.uint16]
    bit_steps: NDArray[np.uint8]
    table: Words


@inlined
def _shifted(lookup: Lookup, pattern: int64, slide: int64, order: int64) -> int64:
    row = int64(lookup.layout[pattern, STEPS_AT]) + slide % SHIFTS * int64(lookup.layout[pattern, WORDS])
    step = int64(lookup.steps[np.uint64(row + (order >> 5))])
    return (step >> 4 << 5) + int64(lookup.bit_steps[step & 15, order & 31])


@inlined
def _address(lookup: Lookup, pattern: int64, footprint: int64, order: int64) -> int64:
    words = int64(lookup.layout[pattern, WORDS])
    return int64(lookup.layout[pattern, TABLE_AT]) + footprint * words + (order >> 5)


@inlined
def _slide(lookup: Lookup, pattern: int64, footprint: int64, column: int64) -> int64:
    row = int64(lookup.layout[pattern, SLIDES_AT]) + footprint * int64(lookup.layout[pattern, SLIDES_WIDE])
    return int64(lookup.slides[np.uint64(row + column)])


@inlined
def _rises(word: np.uint32, order: int64, distance: int64) -> int64:
    """1 if a neighbour of a state at `distance` is further from home, and 0 if it is nearer."""
    return ((int64(word) >> (order & 31)) ^ ((distance + 1) >> 1) ^ 1) & 1


@lean_kernel
def distance_home(lookup: Lookup, pattern: int64, footprint: int64, order: int64, parity: int) -> int:
    """A table holds one bit of each distance; the whole of one is found by walking down to home."""
    word = int64(lookup.table[_address(lookup, pattern, footprint, order)])
    residue = 2 * (word >> (order & 31) & 1) + parity
    distance = column = 0
    while column < int64(lookup.layout[pattern, SLIDES_WIDE]):
        slide = _slide(lookup, pattern, footprint, int64(column))
        column += 1
        if slide != NO_SLIDE:
            shifted = _shifted(lookup, pattern, slide, order)
            address = _address(lookup, pattern, slide // SHIFTS, shifted)
            if not _rises(lookup.table[address], shifted, residue - distance):
                footprint, order, distance, column = slide // SHIFTS, shifted, distance + 1, 0
    return distance


@inlined
def _candidates(lookup: Lookup, nodes: Words, first: int, last: int, scratch: Words) -> int:
    """List the moves from these nodes, each as `node * 4 + way`."""
    count = 0
    for node in range(first, last):
        blank, barred = nodes[np.uint64(node), BLANK], nodes[np.uint64(node), BARRED]
        for way in range(4):
            cell = lookup.beside[blank, way]
            scratch[ALIVE, np.uint64(count)], scratch[MOVE, np.uint64(count)] = count, node * 4 + way
            count += (cell != barred) & (cell != len(lookup.beside))
    return count


@inlined
def _sift(lookup: Lookup, nodes: Words, view: int, count: int, least: int, most: int, scratch: Words) -> int:
    """Keep the candidates that one view puts from `least` to `most` moves from the goal."""
    patterns, at = len(lookup.layout) // len(lookup.view_cells), 4 * view
    for index in range(count):
        candidate = scratch[ALIVE, index]
        node, way = divmod(int64(scratch[MOVE, candidate]), 4)
        cell = int64(lookup.view_cells[view, lookup.beside[nodes[node, BLANK], way]])
        owner = int64(view * patterns)
        for other in range(1, patterns):
            covered = int64(nodes[node, np.uint64(HEADER + 4 * (view * patterns + other) + COVERED)])
            owner += other * (covered >> cell & 1)
        owner &= 255
        slot = popcount(int64(nodes[node, HEADER + 4 * owner + COVERED]) & (1 << cell) - 1)
        footprint = int64(nodes[node, HEADER + 4 * owner + FOOTPRINT])
        scratch[OWNER + at, candidate] = owner
        scratch[SLIDE + at, candidate] = _slide(
            lookup, owner, footprint, slot * 4 + int64(lookup.view_ways[view, way])
        )
    for index in range(count):
        candidate = scratch[ALIVE, index]
        node, owner = int64(scratch[MOVE, candidate]) // 4, int64(scratch[OWNER + at, candidate])
        slide = int64(scratch[SLIDE + at, candidate])
        order = _shifted(lookup, owner, slide, int64(nodes[node, HEADER + 4 * owner + ORDER]))
        scratch[NEW_ORDER + at, candidate] = order
        scratch[ADDRESS, index] = _address(lookup, owner, slide // SHIFTS, order)
    for index in range(count):
        scratch[ADDRESS, index] = lookup.table[scratch[ADDRESS, index]]
    kept = 0
    for index in range(count):
        candidate = scratch[ALIVE, index]
        node, owner = int64(scratch[MOVE, candidate]) // 4, int64(scratch[OWNER + at, candidate])
        distance = int64(nodes[node, HEADER + 4 * owner + DISTANCE])
        rise = _rises(scratch[ADDRESS, index], int64(scratch[NEW_ORDER + at, candidate]), distance)
        total = int64(nodes[node, TOTAL + view]) + 2 * rise - 1
        scratch[RISE + at, candidate], scratch[ALIVE, np.uint64(kept)] = rise, candidate
        kept += int((least <= total) & (total <= most))
    return kept


@inlined
def _make(lookup: Lookup, nodes: Words, candidate: int, child: np.uint64, scratch: Words) -> None:
    node, way = divmod(int64(scratch[MOVE, candidate]), 4)
    for field in range(TOTAL, nodes.shape[1]):
        nodes[child, field] = nodes[node, field]
    blank = nodes[node, BLANK]
    cell = lookup.beside[blank, way]
    bound = int64(0)
    for view in range(len(lookup.view_cells)):
        at = 4 * view
        fields = HEADER + 4 * int64(scratch[OWNER + at, candidate])
        change = 2 * int64(scratch[RISE + at, candidate]) - 1
        swapped = 1 << int64(lookup.view_cells[view, blank]) | 1 << int64(lookup.view_cells[view, cell])
        nodes[child, fields + COVERED] = int64(nodes[node, fields + COVERED]) ^ swapped
        nodes[child, fields + FOOTPRINT] = int64(scratch[SLIDE + at, candidate]) // SHIFTS
        nodes[child, fields + ORDER] = scratch[NEW_ORDER + at, candidate]
        nodes[child, fields + DISTANCE] = int64(nodes[node, fields + DISTANCE]) + change
        nodes[child, TOTAL + view] = total = int64(nodes[node, TOTAL + view]) + change
        bound = max(bound, total)
    nodes[child, BLANK], nodes[child, BARRED], nodes[child, PARENT], nodes[child, BOUND] = (
        cell,
        blank,
        node,
        bound,
    )


@lean_kernel
def expand(
    lookup: Lookup, nodes: Words, first: int, last: int, end: int, least: int, most: int, scratch: Words
) -> tuple[int, int]:
    """Put at `end` the children of `nodes[first:last]` that `_sift` keeps. Returns how many of how many."""
    kept = generated = _candidates(lookup, nodes, first, last, scratch)
    for view in range(len(lookup.view_cells)):
        kept = _sift(lookup, nodes, view, kept, least, most, scratch)
    for index in range(kept):
        _make(lookup, nodes, scratch[ALIVE, index], np.uint64(end + index), scratch)
    return kept, generated


@lean_kernel
def walk(
    lookup: Lookup,
    nodes: Words,
    spans: NDArray[int64],
    scratch: Words,
    depth: int,
    quota: int,
    wanted: int,
    trails: Words,
) -> tuple[int, int, int]:
    """Go on for `quota` nodes or `wanted` trails. Returns the depth (-1 at the end), nodes and trails.

    `nodes` is a stack, and `spans[depth]` is the part of it at that depth which is still to be expanded.
    """
    length = trails.shape[1]
    made = found = 0
    while depth >= 0 and made < quota and found < wanted:
        first, end = spans[depth, 0], spans[depth, 1]
        if first == end:
            depth -= 1
        elif depth == length:
            spans[depth, 0], node = first + 1, first
            for move in range(length - 1, -1, -1):
                trails[found, move], node = nodes[node, BLANK], int64(nodes[node, PARENT])
            found += 1
        else:
            spans[depth, 0] = last = min(first + BATCH, end)
            depth += 1
            left = length - depth
            kept, generated = expand(lookup, nodes, first, last, end, min(left, 1), left, scratch)
            spans[depth, 0], spans[depth, 1] = end, end + kept
            made += generated
    return depth, made, found
