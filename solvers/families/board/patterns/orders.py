"""Number the orders of a pattern's tiles, so that the 24 orders in one word of a table move together.

A slot is a place in the reading order of the pattern's tiles. An order's number is `word * 32 + bit`. The
word says which slots hold the tiles from the fifth on. The bit says how the first four, the *inner* tiles,
are arranged in the other slots.

A slide takes one tile out of its slot and inserts it at another. That is a *shift*, numbered `slot * 8 + new
slot`. It maps all the orders of one word to one word, and applies the same shift of the inner tiles to each
of them.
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
    """For each shift of the inner tiles, numbered `slot * 4 + new slot`, the bit that each bit moves to."""
    shifts = product(range(_INNER), repeat=2)
    return np.array(
        [[_BITS[tuple(_shifted(order, *shift))] for order in _BITS] for shift in shifts], np.uint8
    )


@cache
def byte_images() -> NDArray[np.uint32]:
    """`bit_steps` a byte at a time: `[shift, byte's index, byte]` holds the bits that those move to."""
    images = (1 << bit_steps().astype(np.int64)).reshape(-1, 3, 8)
    values = (np.arange(256) >> np.arange(8)[:, None]) & 1
    return (images @ values).astype(np.uint32)


class Orders:
    """The numbering for one size of pattern. `steps[shift, word]` is `new word * 16 + inner shift`.

    Words that leave the same slots to the inner tiles are consecutive, in blocks of `block`.
    """

    def __init__(self, size: int) -> None:
        outer = range(_INNER, size)
        places = [each for slots in combinations(range(size), len(outer)) for each in permutations(slots)]
        self._words = {each: word for word, each in enumerate(places)}
        self.words = len(places)
        self.block = math.factorial(len(outer))
        # The tile in each slot of each word, with 0 for any inner tile.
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
            moves_inner_tile = layouts[:, slot] == 0
            self.steps[slot * SLOTS + new_slot] = words * 16 + np.where(moves_inner_tile, inner, 0)

    def number(self, order: Sequence[int]) -> int:
        inner = (*(tile for tile in order if tile < _INNER), *range(len(order), _INNER))
        return self._words[tuple(map(order.index, range(_INNER, len(order))))] * 32 + _BITS[inner]


orders = cache(Orders)
