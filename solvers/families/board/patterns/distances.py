"""Build a pattern's table, by breadth-first search from the goal.

A layer of the search is a bit set, with a row for each footprint and a bit for each order. So one slide moves
a whole row at once. Every slide changes a footprint's colour (see `Footprints.colours`), so even and odd
layers use different rows, and one array holds the last two.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.families.board.patterns.footprints import NO_SLIDE, Footprints
from solvers.families.board.patterns.orders import SHIFTS, SLOTS, byte_images, orders
from solvers.runtime import threads
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, lean_kernel
from solvers.runtime.run import current_run

_WORDS_A_SLICE = 500_000
Words = NDArray[np.uint32]


def write_distances(
    footprints: Footprints, slides: NDArray[np.uint32], home: int, table: NDArray[np.uint32], budget: Budget
) -> None:
    """In a table of zeros, set the bit of each state whose distance from `home` is 2 or 3, modulo 4."""
    numbering = orders(footprints.size)
    layers = np.zeros(table.shape, np.uint32)
    live = np.zeros(len(footprints), np.bool_)
    word, bit = divmod(numbering.number(range(footprints.size)), 32)
    layers[home, word] = 1 << bit
    live[home] = True
    flood = Flood(slides, numbering.steps, numbering.block, byte_images(), layers, live, table)
    colours = footprints.colours()
    by_parity = [np.flatnonzero((colours ^ colours[home]) == parity) for parity in (0, 1)]
    run = current_run()
    workers = run.workers if run else 1
    label = f"Building a table for {footprints.size} tiles of a {footprints.rows}x{footprints.columns} board"
    begun = live.copy()
    for distance in count(1):
        layer = by_parity[distance % 2]
        parts = np.array_split(layer, 1 + len(layer) * numbering.words // _WORDS_A_SLICE)
        work = partial(_advance, flood, distance)
        if not sum(threads.stream(work, parts, budget, workers, eager=False)):
            break
        begun |= live
        # A footprint counts once when the search reaches it, and again when it has passed.
        budget.report(label, 2 * int(begun.sum()) - int(live.sum()), 2 * len(begun))
    budget.report(label, 2 * len(begun), 2 * len(begun))


def _advance(flood: Flood, distance: int, footprints: NDArray[np.int64], _: Budget) -> Iterator[int]:
    advance(flood, footprints, distance % 4 > 1, np.zeros_like(flood.layers[0]))
    yield int(flood.live[footprints].sum())


class Flood(NamedTuple):
    """The search's arrays.

    `layers` has a row for each footprint: its states in the latest layer of its parity.

    A footprint is `live` while its row is not empty.
    """

    slides: Words
    steps: NDArray[np.uint16]
    block: int
    byte_images: Words
    layers: Words
    live: NDArray[np.bool_]
    table: Words


@inlined
def _merge(row: Words, into: Words) -> None:
    for word in range(len(row)):
        into[word] |= row[word]


@inlined
def _merge_shifted(flood: Flood, row: Words, shift: int64, into: Words) -> None:
    """OR a row into another, with its orders shifted.

    A shift rearranges either the words of a block or the bits of each word, never both.
    """
    steps = flood.steps[shift]
    for first in range(0, len(row), flood.block):
        target, inner = divmod(int64(steps[first]), 16)
        source = row[first:]
        sink = into[target:]
        moves = steps[first:]
        if inner // 4 == inner % 4:
            for word in range(flood.block):
                into[uint64(moves[word] >> 4)] |= source[word]
        else:
            low = flood.byte_images[inner, 0]
            middle = flood.byte_images[inner, 1]
            high = flood.byte_images[inner, 2]
            for word in range(flood.block):
                bits = source[word]
                sink[word] |= low[bits & 255] | middle[(bits >> 8) & 255] | high[bits >> 16]


@inlined
def _replace_layer(row: Words, reached: Words) -> bool:
    """Replace a row with the `reached` states that it did not hold, and clear `reached`.

    A neighbour of the last layer is either new or in the layer before, which is what the row held.
    """
    any_fresh = np.uint32(0)
    for word in range(len(row)):
        fresh = np.uint32(reached[word] & ~row[word])
        row[word] = fresh
        reached[word] = 0
        any_fresh = np.uint32(any_fresh | fresh)
    return bool(any_fresh)


@lean_kernel
def advance(flood: Flood, footprints: NDArray[int64], second_bit: bool, reached: Words) -> None:
    """Move these footprints' rows on by two layers. `reached` is a row of zeros to work in."""
    layers, live = flood.layers, flood.live
    for footprint in footprints:
        touched = live[footprint]
        for slide in flood.slides[footprint]:
            other, shift = divmod(int64(slide), SHIFTS)
            if slide == NO_SLIDE or not live[other]:
                continue
            touched = True
            slot, new_slot = divmod(shift, SLOTS)
            if slot == new_slot:
                _merge(layers[other], reached)
            else:
                _merge_shifted(flood, layers[other], new_slot * SLOTS + slot, reached)
        if touched:
            live[footprint] = _replace_layer(layers[footprint], reached)
            if second_bit and live[footprint]:
                _merge(layers[footprint], flood.table[footprint])
