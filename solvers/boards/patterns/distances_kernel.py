"""One layer of a breadth-first search over a pattern's states, 24 orders to a word."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solvers.boards.patterns.footprints import NO_SLIDE
from solvers.boards.patterns.orders import SHIFTS, SLOTS
from solvers.runtime.kernel import kernel, popcount

Words = NDArray[np.uint32]


@kernel
def advance(
    footprints: NDArray[np.int64],
    slides: Words,
    steps: NDArray[np.uint16],
    sources: Words,
    layers: Words,
    populations: NDArray[np.int64],
    table: Words,
    second_bit: bool,
) -> None:
    """Move these footprints' rows of `layers` on by two, from their neighbours' rows, which lie between."""
    words = layers.shape[1]
    reached = np.zeros(words, np.uint32)
    for footprint in footprints:
        touched = populations[footprint] > 0
        for column in range(slides.shape[1]):
            slide = np.int64(slides[footprint, column])
            if slide == NO_SLIDE or populations[slide // SHIFTS] == 0:
                continue
            touched = True
            other, shift = slide // SHIFTS, slide % SHIFTS
            if shift // SLOTS == shift % SLOTS:
                for word in range(words):
                    reached[word] |= layers[other, word]
                continue
            for word in range(words):
                step = np.int64(steps[shift, word])
                bits = np.int64(layers[other, step >> 4])
                reached[word] |= sources[step & 15, 0, bits & 4095] | sources[step & 15, 1, bits >> 12]
        if touched:
            population = 0
            for word in range(words):
                layers[footprint, word] = reached[word] & ~layers[footprint, word]
                population += popcount(np.int64(layers[footprint, word]))
                reached[word] = 0
            populations[footprint] = population
            if second_bit and population:
                for word in range(words):
                    table[footprint, word] |= layers[footprint, word]
