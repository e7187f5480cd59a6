"""One layer of a breadth-first search over a pattern's states, 24 orders to a word."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.boards.patterns.footprints import NO_SLIDE
from solvers.boards.patterns.orders import SHIFTS, SLOTS
from solvers.runtime.kernel import inlined, lean_kernel

Words = NDArray[np.uint32]


class Flood(NamedTuple):
    """`layers` has a row for each footprint: its states in the latest layer of its own parity.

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
    """A shift rearranges either the words of a block or the bits of each word, never both."""
    steps = flood.steps[shift]
    for first in range(0, len(row), flood.block):
        target, inner = divmod(int64(steps[first]), 16)
        source, sink, moves = row[first:], into[target:], steps[first:]
        if inner // 4 == inner % 4:
            for word in range(flood.block):
                into[uint64(moves[word] >> 4)] |= source[word]
        else:
            low, middle, high = (
                flood.byte_images[inner, 0],
                flood.byte_images[inner, 1],
                flood.byte_images[inner, 2],
            )
            for word in range(flood.block):
                bits = source[word]
                sink[word] |= low[bits & 255] | middle[bits >> 8 & 255] | high[bits >> 16]


@inlined
def _replace_layer(row: Words, reached: Words) -> bool:
    """Of the states beside the last layer, those that are not in the one before it are new."""
    any_fresh = np.uint32(0)
    for word in range(len(row)):
        fresh = np.uint32(reached[word] & ~row[word])
        row[word], reached[word] = fresh, 0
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
