"""The counts of subproblems already met, kept under their whole state so that a match is never a guess."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.covers.compiled import method

_DIGIT_BITS = 32
_DIGIT = 2**_DIGIT_BITS - 1
_TAG_BITS = 16
_TAG = 2**_TAG_BITS - 1
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_WORDS_A_SLOT = 16
BYTES_A_SLOT = 8 + 4 * _WORDS_A_SLOT

# Each depth pays for its look-ups from a purse, into which go the nodes that they save and a small income.
_COINS_A_NODE = 128
_LOOK_UP_COINS = 2 * _COINS_A_NODE
_FIRST_COINS = 500 * _LOOK_UP_COINS

_LENGTH, _HASH, _PURSE = range(3)


class Memo(NamedTuple):
    """Records lie in a ring, where the newest overwrite the oldest: length, nodes, key, then the count.

    A count is a row of 32-bit digits, lowest first, long enough for any count that the matrix can have.
    """

    total: NDArray[np.int64]
    slots: NDArray[np.int64]  # by hash: a record's position, and some more bits of the hash
    ring: NDArray[np.uint32]
    head: NDArray[np.int64]  # where the next record goes, counted without wrapping
    keys: NDArray[np.uint32]  # [depth]: the open node's state
    totals: NDArray[np.int64]  # [depth]: the total when it was opened
    notes: NDArray[np.int64]  # [depth]: its key's length (0 if it has none) and hash, and the purse

    @method
    def is_worthwhile(self, depth: int) -> bool:
        return bool(len(self.slots) > 0 and self.notes[depth, _PURSE] > 0)

    @method
    def recall(self, depth: int, length: int) -> bool:
        """Add the count of the state in `keys` to the total if it is known, or else note it for `close`."""
        mixed = np.uint64(0)
        for index in range(length):
            mixed = (mixed ^ self.keys[depth, index]) * _MIXER
            mixed ^= mixed >> np.uint64(29)
        code = np.int64(mixed >> np.uint64(1))
        self.notes[depth, _PURSE] -= _LOOK_UP_COINS
        start = self.find(depth, length, code)
        if start < 0:
            self.notes[depth, _LENGTH], self.notes[depth, _HASH] = length, code
            for digit in range(len(self.total)):
                self.totals[depth, digit] = self.total[digit]
            return False
        self.notes[depth, _PURSE] += _COINS_A_NODE * self.ring[start + 1]
        carry = 0
        for digit in range(len(self.total)):
            carry += self.total[digit] + self.ring[start + 2 + length + digit]
            self.total[digit] = carry & _DIGIT
            carry >>= _DIGIT_BITS
        return True

    @method
    def find(self, depth: int, length: int, code: np.int64) -> int:
        slot = self.slots[(code >> _TAG_BITS) & (len(self.slots) - 1)]
        position, size = slot >> _TAG_BITS, len(self.slots) * _WORDS_A_SLOT
        start: int = position & (size - 1)
        if (slot ^ code) & _TAG or self.head[0] - position > size or self.ring[start] != length:
            return -1
        for index in range(length):
            if self.ring[start + 2 + index] != self.keys[depth, index]:
                return -1
        return start

    @method
    def close(self, depth: int, nodes: int) -> None:
        """The search below the open node at this depth has ended, after so many nodes."""
        length, code = self.notes[depth, _LENGTH], self.notes[depth, _HASH]
        self.notes[depth, _PURSE] += nodes
        if not length:
            return
        self.notes[depth, _LENGTH] = 0
        start = self.head[0] & (len(self.slots) * _WORDS_A_SLOT - 1)
        self.slots[(code >> _TAG_BITS) & (len(self.slots) - 1)] = self.head[0] << _TAG_BITS | code & _TAG
        self.head[0] += 2 + length + len(self.total)
        self.ring[start], self.ring[start + 1] = length, min(nodes, _DIGIT)
        for index in range(length):
            self.ring[start + 2 + index] = self.keys[depth, index]
        carry = 0
        for digit in range(len(self.total)):
            carry += self.total[digit] - self.totals[depth, digit]
            self.ring[start + 2 + length + digit] = carry & _DIGIT
            carry >>= _DIGIT_BITS

    def restart(self) -> None:
        """Begin another count, even if the last was left part-way. What is remembered stays true."""
        self.total[:] = 0
        self.notes[:, _LENGTH] = 0

    def counted(self) -> int:
        return sum(digit << _DIGIT_BITS * place for place, digit in enumerate(self.total.tolist()))


def new_memo(slots: int, depth: int, key_length: int, count_bits: int) -> Memo:
    """`slots` is a power of two, or 0 to remember nothing."""
    digits = count_bits // _DIGIT_BITS + 1 if slots else 1
    size = slots * _WORDS_A_SLOT
    notes = np.zeros((depth + 1, 3), np.int64)
    notes[:, _PURSE] = _FIRST_COINS
    return Memo(
        total=np.zeros(digits, np.int64),
        slots=np.zeros(slots, np.int64),
        ring=np.zeros(size + 2 + key_length + digits, np.uint32),
        head=np.full(1, size + 1, np.int64),
        keys=np.zeros((depth + 1, key_length if slots else 0), np.uint32),
        totals=np.zeros((depth + 1, digits), np.int64),
        notes=notes,
    )
