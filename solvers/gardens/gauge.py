"""The count, par and count at par of many small gardens, at microseconds of overhead each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from puzzles.garden import RULES, Garden
from solvers.gardens.kernels import steps as table
from solvers.gardens.kernels.gauge import OUT_OF_ROOM, sweep_whole
from solvers.gardens.kernels.steps import MARGIN
from solvers.gardens.plan import TooWide

# A sweep cannot be interrupted, and past this width it would take more than a moment.
WIDEST = 12


class Reading(NamedTuple):
    """Counts stop at 2**62 - 1. With no raking, `par` is None."""

    rakings: int
    par: int | None
    at_par: int


class Gauge:
    """Scratch space for gardens of one size, on one thread."""

    def __init__(self, rows: int, columns: int) -> None:
        if min(rows, columns) > WIDEST:
            raise TooWide(f"the shorter side of these gardens can be at most {WIDEST} cells")
        self._turned = columns > rows
        self._ground = np.full(
            (max(rows, columns) + 2 * MARGIN, min(rows, columns) + 2 * MARGIN), table.STONE, np.uint8
        )
        self._cells = (self._ground.T if self._turned else self._ground)[MARGIN:-MARGIN, MARGIN:-MARGIN]
        self._steps = np.empty(rows * columns, table.STEP)
        self._free = np.empty(table.STATE_BITS, np.int64)
        self._make_room(2**10)

    def _make_room(self, room: int) -> None:
        self._room = room
        self._scratch = (
            np.empty((2, room), np.int64),
            np.empty((3, room), np.int32),
            np.empty((2, room, 3), np.int64),
        )

    def read(self, garden: Garden) -> Reading:
        cells = self._cells[:, ::-1] if 2 * garden.gate[1] < garden.columns and self._turned else self._cells
        cells.fill(table.SAND)
        for stone in garden.stones:
            cells[stone] = table.STONE
        for stone in garden.ripples:
            cells[stone] = table.RIPPLE
        cells[garden.gate] = table.GATE
        entry = table.RIGHT if self._turned else table.DOWN
        sand = table.lay_steps(self._ground, RULES.index(garden.rule), entry, self._steps, self._free)
        while sand > 0:
            count, par, at_par = sweep_whole(self._steps, sand, *self._scratch)
            if count != OUT_OF_ROOM:
                return Reading(count, par if count else None, at_par)
            self._make_room(2 * self._room)
        return Reading(0, None, 0)
