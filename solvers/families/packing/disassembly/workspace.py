"""The arrays that the disassembly kernels work in, and the loop that drives them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solvers.families.packing.disassembly import flood_kernel, level_kernel, records
from solvers.families.packing.disassembly.records import Contacts, Integers, Positions, Records, Scene, Shapes
from solvers.runtime.budget import Budget, Stopped

_FIRST_FUEL, _FUEL = 30_000, 4_000_000
_FIRST_ROWS = 1024
_MOST_ROWS = 2**30
_ROWS_A_SLICE = 2**20
_MEMORY_BITS = (12, 18)


class TooManyPositions(Stopped):
    """One assembly outgrew the memory limit. Others may still be decided."""


class Flood(NamedTuple):
    """`locked` has every position if the pieces do not part. `way_out` is set if they part within a step."""

    locked: Positions | None = None
    way_out: Integers | None = None


class Workspace:
    """For one thread, and up to `pieces` pieces of these shapes. It remembers their contacts.

    A search that outgrows a table of `most_rows` positions is given up.
    """

    def __init__(self, shapes: Shapes, pieces: int, budget: Budget, most_rows: int | None = None) -> None:
        self.shapes = shapes
        self._most_rows = most_rows or _MOST_ROWS
        self.budget, self._fuel = budget, _FIRST_FUEL
        self._pieces = pieces = max(pieces, 1)
        budget.reserve(4 * pieces**2 + 8 * pieces * _FIRST_ROWS, "taking these pieces apart")
        self._scene = _scene(shapes, pieces)
        self._positions = _positions(_FIRST_ROWS, pieces)
        self._cursor = records.new_records(1, records.CURSOR)[0]

    def take_examined(self) -> int:
        """How many positions have been looked at since the last call."""
        examined, self._cursor["examined"] = int(self._cursor["examined"]), 0
        return examined

    def sift(self, bodies: Records, rows: Integers) -> Records:
        """A finding for each row of indices into `bodies`. One that outgrows the memory limit is UNKNOWN."""
        findings = records.new_records(len(rows), records.FINDING)
        self._cursor["row"] = 0
        while self._cursor["row"] < len(rows):
            try:
                self._sift(bodies, rows, findings)
            except TooManyPositions:
                findings["verdict"][self._cursor["row"]] = records.UNKNOWN
                self._cursor["row"] += 1
        return findings

    def flood(self, bodies: Records) -> Flood:
        """Look for any first separation of some pieces. The next search overwrites the positions."""
        # With all the pieces in one group, nothing is searched after it.
        pieces = len(bodies)
        grouped = bodies.copy()
        findings = records.new_records(1, records.FINDING)
        grouped["group"] = 1
        self._cursor["row"] = 0
        self._sift(grouped, np.arange(pieces, dtype=np.int64)[None], findings)
        verdict, positions, steps, _ = findings[0].tolist()
        if verdict == records.LOCKED:
            return Flood(locked=self._positions._replace(at=self._positions.at[:positions, :pieces]))
        ends = np.array([bodies["offset"], self._scene.members["known_at"][:pieces]])
        return Flood(way_out=ends[: steps + 1] if steps <= 1 else None)

    def way_out(self, bodies: Records) -> Integers:
        """The positions along a shortest way to a separation, the first included. There must be one."""
        pieces = len(bodies)
        members = self._scene.members
        cursor = self._cursor
        members["shape"][:pieces] = bodies["shape"]
        self._positions.at[0, :pieces] = bodies["offset"]
        members["known_shape"][pieces:] = -1
        members["chosen"] = 0
        for name in ("mask", "current", "layer", "thorough", "direction", "leader"):
            cursor[name] = 0
        cursor["pieces"] = pieces
        cursor["count"] = 1
        cursor["next_layer"] = 1
        cursor["sliding"] = level_kernel.NOT_SLIDING
        outcome = self._drive(
            lambda: level_kernel.search_exit(self.shapes, self._scene, self._positions, cursor)
        )
        if outcome != records.OPEN:
            raise AssertionError("the two searches disagree about whether some pieces come apart")
        rows = [cursor["count"] - 1]
        while rows[-1]:
            rows.append(self._positions.parents[rows[-1]])
        return self._positions.at[rows[::-1], :pieces]

    def contacts(self) -> Contacts:
        """Those at the end of the last way out."""
        pieces = self._cursor["pieces"]
        return self._scene.contacts[:pieces, :pieces]

    def _sift(self, bodies: Records, rows: Integers, findings: Records) -> None:
        self._cursor["flooding"] = False
        self._drive(
            lambda: flood_kernel.sift(
                self.shapes, self._scene, self._positions, self._cursor, bodies, rows, findings
            )
        )

    def _drive(self, work: Callable[[], int]) -> int:
        outcome = records.PAUSED
        while outcome in (records.PAUSED, records.FULL):
            self.budget.check()
            if outcome == records.FULL:
                self._grow()
            self._cursor["fuel"] = self._fuel
            outcome = work()
            if outcome == records.PAUSED:
                self._fuel = min(2 * self._fuel, _FUEL)
        return outcome

    def _grow(self) -> None:
        rows = 2 * len(self._positions.at)
        try:
            self.budget.reserve(rows * (8 * self._pieces + 12), "the positions of one assembly")
            if rows > self._most_rows:
                raise Stopped(f"one assembly reaches over {self._most_rows:,} positions")
        except Stopped as stop:
            self._positions = _positions(_FIRST_ROWS, self._pieces)
            raise TooManyPositions(str(stop)) from None
        old = self._positions
        new = _positions(rows, self._pieces)
        cursor = self._cursor
        self._positions = new
        if len(old.at) <= _ROWS_A_SLICE:
            new.at[: len(old.at)], new.parents[: len(old.at)] = old.at, old.parents
            new.slots[: len(old.slots)] = old.slots
            return
        # Left to the search, rebuilding so large a hash table could not be interrupted.
        count = int(cursor["count"])
        cursor["count"] = 0
        cursor["mask"] = len(new.slots) - 1
        for start in range(0, count, _ROWS_A_SLICE):
            self.budget.check()
            part = slice(start, min(start + _ROWS_A_SLICE, count))
            new.at[part], new.parents[part] = old.at[part], old.parents[part]
            records.keep_again(new, cursor, part.stop)


def _positions(rows: int, pieces: int) -> Positions:
    at = np.empty((rows, pieces), np.int64)
    return Positions(at, parents=np.empty(rows, np.int32), slots=np.zeros(2 * rows, np.int32))


def _scene(shapes: Shapes, pieces: int) -> Scene:
    width = pieces + -pieces % records.CONTACTS_A_WORD
    contacts, pushes = np.zeros((2, pieces, width), np.uint16)
    np.fill_diagonal(contacts, records.EVERY_WAY)
    reach = np.zeros(width, np.uint16)
    members = records.new_records(pieces, records.MEMBER)
    members["known_shape"] = -1
    bits = int(np.clip(2 * len(shapes.spans).bit_length() + 2, *_MEMORY_BITS))
    return Scene(
        members=members,
        memories=records.new_records(2**bits, records.MEMORY),
        contacts=contacts,
        contact_words=contacts.view(np.int64),
        reach=reach,
        reach_words=reach.view(np.int64),
        pushes=pushes,
        push_words=pushes.view(np.int64),
    )
