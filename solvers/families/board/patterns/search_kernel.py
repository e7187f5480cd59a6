"""Depth-first search under pattern tables, a batch of nodes at a time.

Each pass over a batch is free of branches that depend on the tables, so that its cache misses overlap.
Indices are unsigned, which spares numba a test for negative ones.
"""

from typing import Any

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.families.board.patterns.footprints import NO_SLIDE
from solvers.families.board.patterns.orders import SHIFTS
from solvers.families.board.patterns.records import Lookup, Tree
from solvers.runtime.kernel import inlined, lean_kernel, popcount

BATCH = 64


@inlined
def _slide(lookup: Lookup, layout: Any, footprint: Any, column: Any) -> Any:
    return lookup.slides[layout["slides"] + footprint * layout["slides_row"] + uint64(column)]


@inlined
def _shifted(lookup: Lookup, layout: Any, slide: Any, order: Any) -> Any:
    """The order after a slide."""
    shift = uint64(slide & (SHIFTS - 1))
    step = lookup.steps[layout["steps"] + shift * layout["table_row"] + uint64(order >> 5)]
    word, inner_shift = step >> 4, step & 15
    return np.uint32((word << 5) + lookup.bit_steps[inner_shift, order & 31])


@inlined
def _address(layout: Any, footprint: Any, order: Any) -> Any:
    return layout["table"] + footprint * layout["table_row"] + uint64(order >> 5)


@inlined
def _rises(word: Any, order: Any, distance: Any) -> Any:
    """1 if a neighbour of a state at `distance` is further from home, and 0 if it is nearer."""
    return ((int64(word) >> (order & 31)) ^ ((distance + 1) >> 1) ^ 1) & 1


@lean_kernel
def distance_home(lookup: Lookup, pattern: int, footprint: np.uint32, order: np.uint32, parity: int) -> int:
    """A state's whole distance. The table holds only one bit of it, so walk downhill to home and count."""
    layout = lookup.layouts[pattern]
    second_bit = (lookup.table[_address(layout, footprint, order)] >> (order & 31)) & 1
    low_bits = 2 * second_bit + parity
    distance = column = 0
    while column < layout["slides_row"]:
        slide = _slide(lookup, layout, footprint, column)
        column += 1
        if slide != NO_SLIDE:
            other = np.uint32(slide // SHIFTS)
            shifted = _shifted(lookup, layout, slide, order)
            if not _rises(lookup.table[_address(layout, other, shifted)], shifted, low_bits - distance):
                footprint, order = other, shifted
                distance += 1
                column = 0
    return distance


@inlined
def _list_moves(lookup: Lookup, tree: Tree, first: int, last: int) -> int:
    """List the legal moves from nodes `first` up to `last`. Each is written, but counted only if legal."""
    count = 0
    for parent in range(first, last):
        node = tree.nodes[uint64(parent)]
        for way in range(4):
            move, cell = tree.moves[uint64(count)], lookup.beside[node["blank"], way]
            move["parent"], move["way"], move["cell"] = parent, way, cell
            count += (cell != node["barred"]) & (cell != len(lookup.beside))
    return count


@inlined
def _find_slide(lookup: Lookup, tree: Tree, view: int, patterns: int, move: Any) -> None:
    """Which pattern holds the tile that moves, and how that pattern's footprint changes."""
    cell = lookup.view_cells[view, move["cell"]] & 31
    pattern = view * patterns
    for other in range(1, patterns):
        covered = tree.parts[move["parent"], uint64(view * patterns + other)]["covered"]
        pattern += other * ((covered >> cell) & 1)
    part = tree.parts[move["parent"], uint64(pattern)]
    slot = popcount(part["covered"] & ((1 << cell) - 1))
    column = 4 * slot + lookup.view_ways[view, move["way"]]
    move["pattern"][view] = pattern
    move["slide"] = _slide(lookup, lookup.layouts[uint64(pattern)], part["footprint"], column)


@inlined
def _find_address(lookup: Lookup, tree: Tree, view: int, move: Any) -> None:
    pattern = move["pattern"][view]
    layout = lookup.layouts[pattern]
    order = tree.parts[move["parent"], pattern]["order"]
    move["footprint"][view] = move["slide"] // SHIFTS
    move["order"][view] = _shifted(lookup, layout, move["slide"], order)
    move["address"] = _address(layout, move["footprint"][view], move["order"][view])


@inlined
def _sift(lookup: Lookup, tree: Tree, view: int, count: int, least: int, most: int) -> int:
    """Keep the moves after which one view puts the goal from `least` to `most` moves away."""
    moves = tree.moves
    patterns = len(lookup.layouts) // len(lookup.view_cells)
    for index in range(count):
        _find_slide(lookup, tree, view, patterns, moves[index])
    for index in range(count):
        _find_address(lookup, tree, view, moves[index])
    for index in range(count):
        moves[index]["word"] = lookup.table[moves[index]["address"]]
    kept = 0
    for index in range(count):
        move = moves[index]
        distance = tree.parts[move["parent"], move["pattern"][view]]["distance"]
        rises = _rises(move["word"], move["order"][view], distance)
        total = tree.nodes[move["parent"]]["totals"][view] + 2 * rises - 1
        moves[uint64(kept)] = move
        moves[uint64(kept)]["rises"][view] = rises
        kept += int((least <= total) & (total <= most))
    return kept


@inlined
def _make(lookup: Lookup, tree: Tree, move: Any, child: uint64) -> None:
    """Write the node that a move leads to, at index `child`."""
    node, parent = tree.nodes[child], tree.nodes[move["parent"]]
    node["parent"] = move["parent"]
    node["blank"] = move["cell"]
    node["barred"] = parent["blank"]
    for pattern in range(len(lookup.layouts)):
        tree.parts[child, pattern] = tree.parts[move["parent"], pattern]
    for view in range(len(lookup.view_cells)):
        part = tree.parts[child, move["pattern"][view]]
        change = 2 * move["rises"][view] - 1
        left = lookup.view_cells[view, node["blank"]]
        entered = lookup.view_cells[view, node["barred"]]
        part["covered"] ^= (1 << left) | (1 << entered)
        part["footprint"] = move["footprint"][view]
        part["order"] = move["order"][view]
        part["distance"] += change
        node["totals"][view] = parent["totals"][view] + change


@lean_kernel
def expand(
    lookup: Lookup, tree: Tree, first: int, last: int, end: int, least: int, most: int
) -> tuple[int, int]:
    """Expand nodes `first` up to `last`, and store from `end` on the children whose bounds are in range.

    Returns how many children were kept, and how many were generated.
    """
    kept = generated = _list_moves(lookup, tree, first, last)
    for view in range(len(lookup.view_cells)):
        kept = _sift(lookup, tree, view, kept, least, most)
    for index in range(kept):
        _make(lookup, tree, tree.moves[index], uint64(end + index))
    return kept, generated


@lean_kernel
def walk(
    lookup: Lookup, tree: Tree, spans: NDArray[int64], depth: int, quota: int, trails: NDArray[np.uint32]
) -> tuple[int, int, int]:
    """Search on for `quota` nodes, or until `trails` is full.

    The tree is a stack, and `spans[depth]` is the part of it at that depth which is still to be expanded.
    Returns the depth to resume at (-1 at the end), the nodes generated and the trails found.
    """
    length = trails.shape[1]
    made = found = 0
    while depth >= 0 and made < quota and found < len(trails):
        first, end = spans[depth, 0], spans[depth, 1]
        if first == end:
            depth -= 1
        elif depth == length:
            spans[depth, 0], node = first + 1, tree.nodes[first]
            for move in range(length - 1, -1, -1):
                trails[found, move] = node["blank"]
                node = tree.nodes[node["parent"]]
            found += 1
        else:
            spans[depth, 0] = last = min(first + BATCH, end)
            depth += 1
            left = length - depth
            kept, generated = expand(lookup, tree, first, last, end, min(left, 1), left)
            spans[depth, 0], spans[depth, 1] = end, end + kept
            made += generated
    return depth, made, found
