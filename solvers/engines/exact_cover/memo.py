"""A memo of the counts of subproblems. Its keys are whole states, not hashes, so a match is exact.

The search keeps one running total. A node's count is the total when it closes less the total when it opened.
Counts can exceed 64 bits, so they are held as several digits of DIGIT_BITS each.

Look-ups are slow, and at some depths they seldom hit. So each depth has a credit: a look-up costs some, a hit
earns some for each node that it saves, and a depth with none left skips the memo. Each visit earns a little
too, so that such a depth tries again now and then.
"""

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

_CREDIT_A_NODE = 256
_LOOK_UP_COST = 3 * _CREDIT_A_NODE
_FIRST_CREDIT = 2000 * _LOOK_UP_COST
_MOST_NODES = 2**30

# Indices into `counters`: the nodes visited or saved, the records written, whether to recall only dead ends,
# and then the digits of the running total.
CLOCK, WRITTEN, DEAD_ENDS_ONLY, TOTAL = range(4)
# Indices into a depth's `notes`: its credit, the open node's slot plus one (0 if it has none), and the clock
# when that node was opened. The digits of the total at that time follow, from TOTAL on.
_CREDIT, _SLOT, _OPENED = range(3)


class Memo(NamedTuple):
    """A hash table in which a new record overwrites the old one in its slot.

    A record holds a key, the number of nodes below it, and its count in digits, lowest first.
    """

    records: Longs
    counters: Longs
    notes: Longs

    @method
    def recalls(self, depth: int, key: Longs) -> bool:
        """If the key is known, add its count to the total and return True.

        If not, note its slot for `close`.
        """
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
        record = self.records[slot]
        length = len(key)
        digits = len(counters) - TOTAL
        differs = 0
        for index in range(length):
            differs |= record[index] ^ key[index]
        if counters[DEAD_ENDS_ONLY]:  # Then a count other than zero is a miss.
            for digit in range(digits):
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
        """Record the count of the open node at this depth, whose subtree has now been searched."""
        counters, notes = self.counters, self.notes[uint64(depth)]
        if not notes[_SLOT]:
            return
        record = self.records[uint64(notes[_SLOT] - 1)]
        length = len(key)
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
        self.counters[CLOCK] = 0
        self.counters[DEAD_ENDS_ONLY] = dead_ends_only
        self.counters[TOTAL:] = 0
        self.notes[:, _SLOT] = 0

    def counted(self) -> int:
        return sum(digit << DIGIT_BITS * place for place, digit in enumerate(self.counters[TOTAL:].tolist()))

    def resized(self, slots: int) -> Memo:
        """An empty memo that continues the same count. `slots` is a power of two."""
        self.notes[:, _SLOT] = self.counters[WRITTEN] = 0
        return self._replace(records=np.zeros((slots, self.records.shape[1]), int64))


def new_memo(slots: int, levels: int, key_length: int, count_bits: int) -> Memo:
    digits = count_bits // DIGIT_BITS + 1
    notes = np.zeros((levels, TOTAL + digits), int64)
    # With no slots, a debt that is never paid off turns the memo off.
    notes[:, _CREDIT] = _FIRST_CREDIT if slots else -(2**62)
    return Memo(np.zeros((slots, key_length + 1 + digits), int64), np.zeros(TOTAL + digits, int64), notes)
