"""Lower bounds on the turns to come, with which a sweep for cheap rakings drops nearly every state."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solvers.gardens.kernels.floor import HOPELESS, step_back
from solvers.gardens.kernels.steps import Array
from solvers.gardens.plan import Plan
from solvers.runtime.budget import Budget

_ROOM = 2**29
_WIDEST = 22


class Floor(NamedTuple):
    """A bound for the whole garden, and tables for the states after as many steps as there is room for."""

    turns: int
    tables: dict[int, Array]


NO_FLOOR = Floor(0, {})


def has_floor(plan: Plan) -> bool:
    return plan.width <= _WIDEST and _spacing(plan, _ROOM) <= plan.width


def floor(plan: Plan, budget: Budget) -> Floor:
    size = 2 << plan.width
    spacing = _spacing(plan, max(1, min(_ROOM, budget.bytes_left // 2)))
    budget.reserve(2 * size * (len(plan.steps) // spacing + 4), "the table of bounds")
    tables = {}
    after, before = np.full(size, HOPELESS, np.uint16), np.empty(size, np.uint16)
    after[0] = 0
    for index in reversed(range(len(plan.steps))):
        budget.check()
        budget.report("bounding the turns", len(plan.steps) - index, len(plan.steps))
        if (index + 1) % spacing == 0:
            tables[index + 1] = after.copy()
        if plan.steps[index]["ends_line"]:
            before[: size // 2], before[size // 2 :] = after[::2], HOPELESS
            after, before = before, after
        before.fill(HOPELESS)
        step_back(plan.steps, index, after, before)
        after, before = before, after
    return Floor(int(after[0]), tables)


def _spacing(plan: Plan, room: int) -> int:
    return 1 + (len(plan.steps) << plan.width + 2) // room
