"""The counts of subproblems already met, kept under their whole state so that a match is never a guess."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.covers.compiled import method

Longs = NDArray[np.int64]

DIGIT_BITS = 56
_DIGIT = 2**DIGIT_BITS - 1
_MIXER = uint64(0x9E3779B97F4A7C15)

# Each depth pays for its look-ups from a purse, into which go the nodes that they save and a small income.
_COINS_A_NODE = 256
_LOOK_UP_COINS = 3 * _COINS_A_NODE
_FIRST_COINS = 2000 * _LOOK_UP_COINS
_MOST_NODES = 2**30

# The ledger: nodes met or spared, records written, whether to recall dead ends only, then the total's digits.
CLOCK, WRITTEN, DEAD_ENDS_ONLY, TOTAL = range(4)
# For each depth: its purse, the open node's slot plus one (0 if it has none), then the clock and the total
# when that node was opened.
_PURSE, _SLOT, _OPENED = range(3)


class Memo(NamedTuple):
    """A record is a key, the nodes below it, and its count in digits, lowest first. Its hash is its slot."""

    records: Longs
    ledger: Longs
    notes: Longs

    @method
    def recalls(self, depth: int, key: Longs) -> bool:
        """Add the key's count to the total if it is known, or else note the key's slot for `close`."""
        ledger, notes = self.ledger, self.notes[uint64(depth)]
        notes[_PURSE] += 1
        if notes[_PURSE] <= 0:
            return False
        notes[_PURSE] -= _LOOK_UP_COINS
        mixed = uint64(0)
        for word in key:
            mixed = (mixed ^ uint64(word)) * _MIXER
            mixed ^= mixed >> uint64(32)
        slot = (mixed * _MIXER >> uint64(32)) & uint64(len(self.records) - 1)
        record, length, digits = self.records[slot], len(key), len(ledger) - TOTAL
        differs = 0
        for index in range(length):
            differs |= record[index] ^ key[index]
        for digit in range(digits if ledger[DEAD_ENDS_ONLY] else 0):
            differs |= record[length + 1 + digit]
        if differs:
            notes[_SLOT], notes[_OPENED] = int64(slot) + 1, ledger[CLOCK]
            for digit in range(digits):
                notes[TOTAL + digit] = ledger[TOTAL + digit]
            return False
        notes[_PURSE] = min(notes[_PURSE] + _COINS_A_NODE * record[length], _FIRST_COINS)
        ledger[CLOCK] += record[length]
        carry = 0
        for digit in range(digits):
            carry += ledger[TOTAL + digit] + record[length + 1 + digit]
            ledger[TOTAL + digit] = carry & _DIGIT
            carry >>= DIGIT_BITS
        return True

    @method
    def close(self, depth: int, key: Longs) -> None:
        """The search below the open node at this depth has ended."""
        ledger, notes = self.ledger, self.notes[uint64(depth)]
        if not notes[_SLOT]:
            return
        record, length = self.records[uint64(notes[_SLOT] - 1)], len(key)
        for index in range(length):
            record[index] = key[index]
        record[length] = min(ledger[CLOCK] - notes[_OPENED], _MOST_NODES)
        carry = 0
        for digit in range(len(ledger) - TOTAL):
            carry += ledger[TOTAL + digit] - notes[TOTAL + digit]
            record[length + 1 + digit] = carry & _DIGIT
            carry >>= DIGIT_BITS
        notes[_SLOT] = 0
        ledger[WRITTEN] += 1

    def restart(self, dead_ends_only: bool) -> None:
        """Begin another search, even if the last was left part-way. What is remembered stays true."""
        self.ledger[CLOCK], self.ledger[DEAD_ENDS_ONLY], self.ledger[TOTAL:] = 0, dead_ends_only, 0
        self.notes[:, _SLOT] = 0

    def counted(self) -> int:
        return sum(digit << DIGIT_BITS * place for place, digit in enumerate(self.ledger[TOTAL:].tolist()))

    def resized(self, slots: int) -> Memo:
        """The same search with nothing remembered. `slots` is a power of two."""
        self.notes[:, _SLOT] = self.ledger[WRITTEN] = 0
        return self._replace(records=np.zeros((slots, self.records.shape[1]), int64))


def new_memo(slots: int, levels: int, key_length: int, count_bits: int) -> Memo:
    digits = count_bits // DIGIT_BITS + 1
    notes = np.zeros((levels, TOTAL + digits), int64)
    notes[:, _PURSE] = _FIRST_COINS if slots else -(2**62)
    return Memo(np.zeros((slots, key_length + 1 + digits), int64), np.zeros(TOTAL + digits, int64), notes)
