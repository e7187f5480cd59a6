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

# Skipping empty words pays while a row has fewer than one word in so many that is not.
_SPARSE = 8


class Flood(NamedTuple):
    """`layers` has a row for each footprint: its states in the latest layer of its own parity.

    `populations` counts the words of each row that are not empty.
    """

    slides: Words
    steps: NDArray[np.uint16]
    byte_images: Words
    layers: Words
    populations: NDArray[int64]
    table: Words


@inlined
def _merge(row: Words, into: Words) -> None:
    for word in range(len(row)):
        into[word] |= row[word]


@inlined
def _merge_shifted(row: Words, steps: NDArray[np.uint16], images: Words, sparse: bool, into: Words) -> None:
    for word in range(len(row)):
        bits = int64(row[word])
        if sparse and bits == 0:
            continue
        step = int64(steps[word])
        first = (step & 15) * 768
        into[uint64(step >> 4)] |= (
            images[uint64(first + (bits & 255))]
            | images[uint64(first + 256 + (bits >> 8 & 255))]
            | images[uint64(first + 512 + (bits >> 16))]
        )


@inlined
def _replace_layer(row: Words, reached: Words) -> int:
    """Of the states beside the last layer, those that are not in the one before it are new."""
    population = 0
    for word in range(len(row)):
        fresh = reached[word] & ~row[word]
        row[word], reached[word] = fresh, 0
        population += int(fresh != 0)
    return population


@lean_kernel
def advance(flood: Flood, footprints: NDArray[int64], second_bit: bool, reached: Words) -> None:
    """Move these footprints' rows on by two layers. `reached` is a row of zeros to work in."""
    layers, populations = flood.layers, flood.populations
    for footprint in footprints:
        touched = populations[footprint] > 0
        for slide in flood.slides[footprint]:
            other, shift = divmod(int64(slide), SHIFTS)
            if slide == NO_SLIDE or populations[other] == 0:
                continue
            touched = True
            slot, new_slot = divmod(shift, SLOTS)
            if slot == new_slot:
                _merge(layers[other], reached)
            else:
                back, sparse = (
                    flood.steps[new_slot * SLOTS + slot],
                    populations[other] * _SPARSE < len(reached),
                )
                _merge_shifted(layers[other], back, flood.byte_images, sparse, reached)
        if touched:
            populations[footprint] = _replace_layer(layers[footprint], reached)
            if second_bit and populations[footprint]:
                _merge(layers[footprint], flood.table[footprint])
