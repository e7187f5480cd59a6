"""A memo of the counts of subproblems. Its keys are whole states, not hashes, so a match is exact."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.runtime.kernel import method

Longs = NDArray[np.int64]

DIGIT_BITS = 56
_DIGIT = 2**DIGIT_BITS - 1
_MIXER = uint64(0x9E3779B97F4A7C15)

# Each depth pays for its look-ups from a credit, into which go the nodes that they save and a small income.
_CREDIT_A_NODE = 256
_LOOK_UP_COST = 3 * _CREDIT_A_NODE
_FIRST_CREDIT = 2000 * _LOOK_UP_COST
_MOST_NODES = 2**30

# The totals: nodes met or spared, records written, whether to recall dead ends only, then the total's digits.
CLOCK, WRITTEN, DEAD_ENDS_ONLY, TOTAL = range(4)
# For each depth: its credit, the open node's slot plus one (0 if it has none), then the clock and the total
# when that node was opened.
_CREDIT, _SLOT, _OPENED = range(3)


class Memo(NamedTuple):
    """A record is a key, the nodes below it, and its count in digits, lowest first. Its hash is its slot."""

    records: Longs
    counters: Longs
    notes: Longs

    @method
    def recalls(self, depth: int, key: Longs) -> bool:
        """Add the key's count to the total if it is known, or else note the key's slot for `close`."""
        counters, notes = self.counters, self.notes[uint64(depth)]
        notes[_CREDIT] += 1
        if notes[_CREDIT] <= 0:
            return False
        notes[_CREDIT] -= _LOOK_UP_COST
        mixed = uint64(0)
        for word in key:
            mixed = (mixed ^ uint64(word)) * _MIXER
            mixed ^= mixed >> uint64(32)
        slot = (mixed * _MIXER >> uint64(32)) & uint64(len(self.records) - 1)
        record, length, digits = self.records[slot], len(key), len(counters) - TOTAL
        differs = 0
        for index in range(length):
            differs |= record[index] ^ key[index]
        for digit in range(digits if counters[DEAD_ENDS_ONLY] else 0):
            differs |= record[length + 1 + digit]
        if differs:
            notes[_SLOT], notes[_OPENED] = int64(slot) + 1, counters[CLOCK]
            for digit in range(digits):
                notes[TOTAL + digit] = counters[TOTAL + digit]
            return False
        notes[_CREDIT] = min(notes[_CREDIT] + _CREDIT_A_NODE * record[length], _FIRST_CREDIT)
        counters[CLOCK] += record[length]
        carry = 0
        for digit in range(digits):
            carry += counters[TOTAL + digit] + record[length + 1 + digit]
            counters[TOTAL + digit] = carry & _DIGIT
            carry >>= DIGIT_BITS
        return True

    @method
    def close(self, depth: int, key: Longs) -> None:
        """The search below the open node at this depth has ended."""
        counters, notes = self.counters, self.notes[uint64(depth)]
        if not notes[_SLOT]:
            return
        record, length = self.records[uint64(notes[_SLOT] - 1)], len(key)
        for index in range(length):
            record[index] = key[index]
        record[length] = min(counters[CLOCK] - notes[_OPENED], _MOST_NODES)
        carry = 0
        for digit in range(len(counters) - TOTAL):
            carry += counters[TOTAL + digit] - notes[TOTAL + digit]
            record[length + 1 + digit] = carry & _DIGIT
            carry >>= DIGIT_BITS
        notes[_SLOT] = 0
        counters[WRITTEN] += 1

    def restart(self, dead_ends_only: bool) -> None:
        """Begin another search, even if the last was left part-way. What is remembered stays true."""
        self.counters[CLOCK], self.counters[DEAD_ENDS_ONLY], self.counters[TOTAL:] = 0, dead_ends_only, 0
        self.notes[:, _SLOT] = 0

    def counted(self) -> int:
        return sum(digit << DIGIT_BITS * place for place, digit in enumerate(self.counters[TOTAL:].tolist()))

    def resized(self, slots: int) -> Memo:
        """The same search with nothing remembered. `slots` is a power of two."""
        self.notes[:, _SLOT] = self.counters[WRITTEN] = 0
        return self._replace(records=np.zeros((slots, self.records.shape[1]), int64))


def new_memo(slots: int, levels: int, key_length: int, count_bits: int) -> Memo:
    digits = count_bits // DIGIT_BITS + 1
    notes = np.zeros((levels, TOTAL + digits), int64)
    notes[:, _CREDIT] = _FIRST_CREDIT if slots else -(2**62)
    return Memo(np.zeros((slots, key_length + 1 + digits), int64), np.zeros(TOTAL + digits, int64), notes)
