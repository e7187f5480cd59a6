"""The orders of a pattern's tiles, numbered so that a table word holds 24 that move together.

An order is `word * 32 + bit`. The word says where the tiles from the fifth on stand, and the bit how the
first four are arranged in the other slots. A slide takes one tile out of its slot and puts it into another:
that *shift* is numbered `slot * 8 + new slot`. It sends a word to a word, and shifts the first four likewise.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

SLOTS = 8
SHIFTS = SLOTS * SLOTS
_INNER = 4
_BITS = {order: bit for bit, order in enumerate(permutations(range(_INNER)))}


def _shifted(order: Sequence[int], slot: int, new_slot: int) -> list[int]:
    rest = [*order[:slot], *order[slot + 1 :]]
    return [*rest[:new_slot], order[slot], *rest[new_slot:]]


@cache
def bit_steps() -> NDArray[np.uint8]:
    """The bit that each shift of the first four, numbered `slot * 4 + new slot`, sends each bit to."""
    shifts = product(range(_INNER), repeat=2)
    return np.array(
        [[_BITS[tuple(_shifted(order, *shift))] for order in _BITS] for shift in shifts], np.uint8
    )


@cache
def byte_images() -> NDArray[np.uint32]:
    """For each such shift, each byte of a word and each value of that byte: the bits that it is sent to."""
    images = (1 << bit_steps().astype(np.int64)).reshape(-1, 3, 8)
    values = np.arange(256) >> np.arange(8)[:, None] & 1
    return (images @ values).astype(np.uint32).ravel()


class Orders:
    """`steps[shift, word]` is `new word * 16 + shift of the first four`."""

    def __init__(self, size: int) -> None:
        outer = range(_INNER, size)
        layouts = np.zeros((len(list(permutations(range(size), len(outer)))), size), np.int64)
        for word, slots in enumerate(permutations(range(size), len(outer))):
            layouts[word, slots] = outer
        self._weights = SLOTS ** np.arange(size, dtype=np.int64)
        layouts = layouts[np.argsort(layouts @ self._weights)]
        self._codes = layouts @ self._weights
        self.words = len(layouts)
        self.steps = np.zeros((SHIFTS, self.words), np.uint16)
        for slot, new_slot in product(range(size), repeat=2):
            moved = layouts[:, _shifted(range(size), slot, new_slot)]
            inner = (layouts[:, :slot] == 0).sum(axis=1) * _INNER + (moved[:, :new_slot] == 0).sum(axis=1)
            words = np.searchsorted(self._codes, moved @ self._weights)
            self.steps[slot * SLOTS + new_slot] = words * 16 + inner * (layouts[:, slot] == 0)

    def number(self, order: Sequence[int]) -> int:
        inner = (*(tile for tile in order if tile < _INNER), *range(len(order), _INNER))
        code = sum(tile * SLOTS**slot for slot, tile in enumerate(order) if tile >= _INNER)
        return int(self._codes.searchsorted(code)) * 32 + _BITS[inner]


orders = cache(Orders)
