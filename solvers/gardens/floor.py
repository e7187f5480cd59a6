"""Lower bounds on the turns to come, with which a sweep for cheap rakings drops nearly every state."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solvers.gardens.kernels.floor import HOPELESS, look_up, pack, step_back
from solvers.gardens.kernels.steps import Array
from solvers.gardens.layers import Layer
from solvers.gardens.plan import Plan
from solvers.runtime.budget import Budget

_ROOM = 2**29
_WIDEST = 22


class Table(NamedTuple):
    """The turns to come are at least `base`, plus a byte for each set of edges that the frontier uses."""

    base: int
    extra: Array


class Floor(NamedTuple):
    """A bound for the whole garden, and tables for the states after as many steps as there is room for."""

    turns: int
    tables: dict[int, Table]

    def turns_to_come(self, layer: Layer) -> Array:
        """A bound for each state: HOPELESS if it cannot finish, and 0 if there is no table."""
        turns = np.zeros(len(layer.states), np.int32)
        if table := self.tables.get(layer.swept):
            look_up(layer.states, *table, turns)
        return turns


NO_FLOOR = Floor(0, {})


def has_floor(plan: Plan) -> bool:
    """A rule on U-turns leaves few states by itself, and the floor would know nothing of it."""
    return plan.rule == "plain" and plan.width <= _WIDEST and _spacing(plan, _ROOM) <= plan.width


def floor(plan: Plan, budget: Budget) -> Floor:
    size = 2 << plan.width
    spacing = _spacing(plan, max(1, min(_ROOM, budget.bytes_left // 2)))
    budget.reserve(size * (len(plan.steps) // spacing + 8), "the table of bounds")
    tables = {}
    after, before = np.full(size, HOPELESS, np.uint16), np.empty(size, np.uint16)
    after[0] = 0
    for index in reversed(range(len(plan.steps))):
        budget.check()
        budget.report("bounding the turns", len(plan.steps) - index, len(plan.steps))
        if (index + 1) % spacing == 0:
            tables[index + 1] = _table(after)
        if plan.steps[index]["ends_line"]:
            before[: size // 2], before[size // 2 :] = after[::2], HOPELESS
            after, before = before, after
        before.fill(HOPELESS)
        step_back(plan.steps, index, after, before)
        after, before = before, after
    return Floor(int(after[0]), tables)


def _table(turns: Array) -> Table:
    extra = np.empty(len(turns), np.uint8)
    return Table(pack(turns, extra), extra)


def _spacing(plan: Plan, room: int) -> int:
    return 1 + (len(plan.steps) << plan.width + 1) // room
