"""The orders of a pattern's tiles, numbered so that a table word holds 24 that move together.

An order is `word * 32 + bit`. The word says where the tiles from the fifth on stand, and the bit how the
first four are arranged in the other slots. A slide takes one tile out of its slot and puts it into another:
that *shift* is numbered `slot * 8 + new slot`. It sends a word to a word, and shifts the first four likewise.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations, product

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
    return (images @ values).astype(np.uint32)


class Orders:
    """`steps[shift, word]` is `new word * 16 + shift of the first four`.

    Words that leave the same slots to the first four stand together, in blocks of `block`.
    """

    def __init__(self, size: int) -> None:
        outer = range(_INNER, size)
        places = [each for slots in combinations(range(size), len(outer)) for each in permutations(slots)]
        self._words = {each: word for word, each in enumerate(places)}
        self.words, self.block = len(places), math.factorial(len(outer))
        layouts = np.zeros((self.words, size), np.int64)
        for word, slots in enumerate(places):
            layouts[word, slots] = outer
        weights = SLOTS ** np.arange(size, dtype=np.int64)
        codes = layouts @ weights
        by_code = np.argsort(codes)
        self.steps = np.zeros((SHIFTS, self.words), np.uint16)
        for slot, new_slot in product(range(size), repeat=2):
            moved = layouts[:, _shifted(range(size), slot, new_slot)]
            inner = (layouts[:, :slot] == 0).sum(axis=1) * _INNER + (moved[:, :new_slot] == 0).sum(axis=1)
            words = by_code[np.searchsorted(codes, moved @ weights, sorter=by_code)]
            self.steps[slot * SLOTS + new_slot] = words * 16 + inner * (layouts[:, slot] == 0)

    def number(self, order: Sequence[int]) -> int:
        inner = (*(tile for tile in order if tile < _INNER), *range(len(order), _INNER))
        return self._words[tuple(map(order.index, range(_INNER, len(order))))] * 32 + _BITS[inner]


orders = cache(Orders)
