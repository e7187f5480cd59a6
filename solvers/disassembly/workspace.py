"""The arrays that the disassembly kernels work in, and the loop that drives them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.disassembly import flood_kernel, level_kernel
from solvers.disassembly.bodies import Bodies, Integers, Shapes
from solvers.disassembly.contact_kernel import EVERY_WAY, Contacts, Scene
from solvers.disassembly.flood_kernel import FLOODING, LOCKED, ROW, SIDES, UNKNOWN, Sieve
from solvers.disassembly.position_kernel import (
    CURRENT,
    FUEL,
    FULL,
    LOOKS,
    PAUSED,
    PIECES,
    TALLIES,
    Positions,
)
from solvers.runtime.budget import Budget, Stopped

_FUEL = 4_000_000
_FIRST_ROWS = 1024
_MOST_ROWS = 2**30
_REMEMBERED_BITS = (12, 18)


class TooManyPositions(Stopped):
    """One assembly outgrew the memory limit. Others may still be decided."""


class Reach(NamedTuple):
    """Positions, a row of offsets each, and the row from which each is one step away. The next search overwrites them."""

    at: Integers
    parents: NDArray[np.int32]


class Workspace:
    """For one thread, and up to `pieces` pieces of these shapes. It keeps what it learns of their contacts."""

    def __init__(self, shapes: Shapes, pieces: int, budget: Budget) -> None:
        self.shapes = shapes
        self.budget = budget
        self._pieces = pieces = max(pieces, 1)
        budget.reserve(4 * pieces**2 + 8 * pieces * _FIRST_ROWS, "taking these pieces apart")
        self._scene = _scene(shapes, pieces)
        self._positions = _positions(_FIRST_ROWS, pieces, np.zeros(TALLIES, np.int64))

    def take_looks(self) -> int:
        """How many positions have been looked at since the last call."""
        looks, self._positions.tally[LOOKS] = int(self._positions.tally[LOOKS]), 0
        return looks

    def sieve(self, rows: Integers, groups: Integers) -> Sieve:
        verdicts, reached = np.full(len(rows), UNKNOWN), np.zeros(len(rows), np.int64)
        body, offset, ends = np.zeros((3, self._pieces + 1), np.int64)
        return Sieve(rows.astype(np.int64), groups, verdicts, reached, body, offset, ends, np.zeros(3, np.int64))

    def sift(self, bodies: Bodies, sieve: Sieve) -> None:
        """Go on giving verdicts. After `TooManyPositions` that row is UNKNOWN, and the next call skips it."""
        try:
            self._drive(lambda: flood_kernel.sift(bodies, self._scene, self._positions, sieve))
        except TooManyPositions:
            sieve.verdicts[sieve.cursor[ROW]] = UNKNOWN
            sieve.cursor[[ROW, SIDES, FLOODING]] = sieve.cursor[ROW] + 1, 0, 0
            raise

    def reach_if_stuck(self, shape: Integers, at: Integers) -> Reach | None:
        """Every position of some pieces, if no separation can be reached."""
        # With all the pieces in one group, nothing is searched after the first separation.
        sieve = self.sieve(np.arange(len(shape))[None], np.ones(len(shape), np.int64))
        self.sift(Bodies(self.shapes, shape, at), sieve)
        if sieve.verdicts[0] != LOCKED:
            return None
        count = sieve.reached[0]
        return Reach(self._positions.at[:count, : len(shape)], self._positions.parents[:count])

    def way_out(self, shape: Integers, at: Integers) -> Integers:
        """The positions along a shortest way to a separation, the first included. There must be one."""
        pieces = len(shape)
        self._scene.shape[:pieces], self._positions.at[0, :pieces] = shape, at
        self._positions.tally[PIECES] = pieces
        front = level_kernel.Front(np.zeros(level_kernel.CURSORS, np.int64), *np.zeros((2, pieces), np.int64))
        self._drive(lambda: level_kernel.search_exit(self.shapes, self._scene, self._positions, front))
        rows = [self._positions.tally[CURRENT]]
        while rows[-1]:
            rows.append(self._positions.parents[rows[-1]])
        return self._positions.at[rows[::-1], :pieces]

    def contacts(self) -> Contacts:
        """Those at the end of the last way out."""
        pieces = self._positions.tally[PIECES]
        return self._scene.contacts[:pieces, :pieces]

    def _drive(self, work: Callable[[], int]) -> None:
        outcome = PAUSED
        while outcome in (PAUSED, FULL):
            self.budget.check()
            if outcome == FULL:
                self._grow()
            self._positions.tally[FUEL] = _FUEL + 4 * self._pieces**2
            outcome = work()

    def _grow(self) -> None:
        old, rows = self._positions, 2 * len(self._positions.at)
        try:
            self.budget.reserve(rows * (8 * self._pieces + 12), "the positions of one assembly")
            if rows > _MOST_ROWS:
                raise Stopped(f"one assembly reaches over {_MOST_ROWS:,} positions")
        except Stopped as stop:
            self._positions = _positions(_FIRST_ROWS, self._pieces, old.tally)
            raise TooManyPositions(str(stop)) from None
        self._positions = _positions(rows, self._pieces, old.tally)
        for grown, kept in zip(self._positions, old, strict=True):
            grown[: len(kept)] = kept


def _positions(rows: int, pieces: int, tally: Integers) -> Positions:
    parents, slots = np.empty(rows, np.int32), np.empty(2 * rows, np.int32)
    return Positions(np.empty((rows, pieces), np.int64), parents, slots, tally)


def _scene(shapes: Shapes, pieces: int) -> Scene:
    width = (pieces + 3) // 4 * 4
    contacts, pushes = np.zeros((2, pieces, width), np.uint16)
    np.fill_diagonal(contacts, EVERY_WAY)
    reach, followed = np.zeros((2, width), np.uint16)
    shape, known_at, drift, loose = np.zeros((4, pieces), np.int64)
    bits = int(np.clip(2 * len(shapes.run_starts).bit_length() + 2, *_REMEMBERED_BITS))
    return Scene(
        shape=shape,
        known_shape=np.full(pieces, -1, np.int64),
        known_at=known_at,
        drift=drift,
        remembered=np.zeros((2**bits, 2), np.int64),
        contacts=contacts,
        contact_words=contacts.view(np.int64),
        reach=reach,
        reach_words=reach.view(np.int64),
        followed=followed,
        loose=loose,
        pushes=pushes,
        push_words=pushes.view(np.int64),
    )
