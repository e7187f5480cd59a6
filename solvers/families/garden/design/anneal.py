"""Search for one level by simulated annealing.

A walk adds, removes and moves stones and moves the gate. Its energy is the logarithm of the number of
answers, plus a price for each stone. A layout with one answer is a level. Once the walk has found one, it
goes on for a while to look for a level with fewer stones.
"""

import math
import random

from puzzles.garden.values import Cell, Garden, step
from solvers.families.garden.design.layouts import Layout, LayoutFilter
from solvers.families.garden.design.levels import Found, LevelTester
from solvers.families.garden.design.request import EFFORT_PER_SECOND, Request
from solvers.runtime.budget import Budget

_TEMPERATURE = 0.65
# The energy of each stone. It starts at the first price and fades, until a level is found and it rises.
_FIRST_PRICE = 0.9
_LATER_PRICE = 1.7
_FAULT_PRICE = 1.5
_MOVES_PER_CELL = 60
_MOVE_EFFORT = 10
_MOST_EFFORT = 30 * EFFORT_PER_SECOND
_EFFORT_WORTH_SHOWING = 3 * EFFORT_PER_SECOND
_LEAST_EFFORT_TO_SHED = EFFORT_PER_SECOND // 20
_TOO_HARD_BEFORE_ANOTHER_STONE = 3
_CELLS_PER_STONE_AT_FIRST = 8
_MISSES_BEFORE_A_STONE_LESS = 25
_NUDGES = [
    (down, right) for down in range(-2, 3) for right in range(-2, 3) if 0 < abs(down) + abs(right) <= 2
]


def attempt(request: Request, additions: range, seed: str, budget: Budget) -> Found:
    """The level with the fewest stones that one walk meets, if it meets any."""
    tester = LevelTester(request, budget)
    best = _Walk(request, additions, random.Random(seed), tester).run(budget)
    return Found([tester.level(best)] if best else [], tester.effort)


class _Walk:
    def __init__(
        self, request: Request, additions: range, chance: random.Random, tester: LevelTester
    ) -> None:
        self._request = request
        self._additions = additions
        self._chance = chance
        self._tester = tester
        self._filter = LayoutFilter(request.base)
        self._sand = request.free
        self._colours = [[cell for cell in self._sand if sum(cell) % 2 == odd] for odd in (0, 1)]
        self._answers: dict[Layout, int] = {}
        self._moves = self._moves_left = _MOVES_PER_CELL * len(self._sand)
        self._most_effort = _MOST_EFFORT
        self._too_hard = 0
        self._shedding = False
        # The number of added stones that the walk aims for.
        self._aim = additions[0]

    def run(self, budget: Budget) -> Garden | None:
        layout = self._rakeable_start()
        if layout is None:
            return None
        best = None
        wanted = self._additions
        judged = set()
        while wanted and self._may_go_on():
            if self._answers[layout] == 1 and len(layout.stones) in wanted and layout not in judged:
                judged.add(layout)
                garden = layout.on(self._request.base)
                if self._suits(garden):
                    best = garden
                    wanted = range(self._aim, len(layout.stones))
                    self._turn_to_shedding()
                    continue
            # While it has too few stones, a walk takes every move that leaves a raking.
            growing = len(layout.stones) < self._aim
            moved = self._move(layout, fewest=self._aim)
            if moved and self._count(moved) and (growing or self._accepts(self._rise(layout, moved))):
                layout = moved
            if self._tester.effort > _EFFORT_WORTH_SHOWING:
                budget.report("Annealing one level", self._tester.effort, self._most_effort)
        return best

    def _may_go_on(self) -> bool:
        return self._moves_left > 0 and self._tester.effort < self._most_effort

    def _turn_to_shedding(self) -> None:
        """After a level is found, spend as much effort again on one with a stone fewer."""
        self._shedding = True
        self._most_effort = min(_MOST_EFFORT, 2 * self._tester.effort + _LEAST_EFFORT_TO_SHED)

    def _rakeable_start(self) -> Layout | None:
        """Find a layout that has a raking, by annealing on the faults that cheap tests see."""
        layout = self._scattered()
        stones = len(layout.stones)
        misses = 0
        faults = self._filter.faults(layout)
        while self._may_go_on():
            moved = self._move(layout, fewest=min(self._aim, stones))
            if moved is None:
                continue
            proposed = self._filter.faults(moved)
            if not proposed:
                if self._count(moved):
                    return moved
                misses += 1
                if misses % _MISSES_BEFORE_A_STONE_LESS == 0:
                    stones = max(0, stones - 1)
            astray = abs(len(moved.stones) - stones) - abs(len(layout.stones) - stones)
            if self._accepts(_FAULT_PRICE * (proposed - faults + astray)):
                layout, faults = moved, proposed
        return None

    def _scattered(self) -> Layout:
        """A random layout.

        It has many stones under the plain rule, where a bare garden is slow to count. It has few under the
        other rules, where a full garden has no raking.
        """
        request = self._request
        filling = len(self._sand) // _CELLS_PER_STONE_AT_FIRST if request.base.rule == "plain" else 1
        stones = min(max(filling - len(request.base.stones) - request.ripples, 0), self._additions[-1])
        gate = self._chance.choice(request.gates)
        cells = self._chance.sample(
            [cell for cell in self._sand if cell != gate], request.added_ripples + stones
        )
        return Layout(gate, tuple(sorted(cells[stones:])), tuple(sorted(cells[:stones])))

    def _move(self, layout: Layout, fewest: int) -> Layout | None:
        """A neighbouring layout, or None if the move that was drawn cannot be made."""
        self._moves_left -= 1
        self._tester.spend(_MOVE_EFFORT)
        chance = self._chance
        gate, ripples, stones = layout
        draw = chance.random()
        index = chance.randrange(len(stones) + len(ripples) + 1)
        if draw < 0.15 and len(stones) < self._additions[-1]:
            stones = tuple(sorted((*stones, chance.choice(self._sand))))
        elif draw < 0.5 and len(stones) + 2 <= fewest:
            stones = tuple(sorted((*stones, *self._pair())))
        elif draw < 0.3 and index < len(stones) and len(stones) > fewest:
            stones = stones[:index] + stones[index + 1 :]
        elif index < len(stones):
            stones = self._shifted(stones, index)
        elif index < len(stones) + len(ripples):
            ripples = self._shifted(ripples, index - len(stones))
        elif not self._request.sketched:
            gate = gate[0], chance.randrange(self._request.base.columns)
        apart = len({gate, *ripples, *stones}) > len(ripples) + len(stones)
        allowed = apart and self._request.base.kept.isdisjoint(ripples + stones)
        return Layout(gate, ripples, stones) if allowed else None

    def _pair(self) -> tuple[Cell, Cell]:
        """Two cells side by side. If they are a raking's U-turn, the rest of it is still a raking."""
        cell = self._chance.choice(self._sand)
        return cell, self._chance.choice(self._request.base.neighbours[cell] or [cell])

    def _shifted(self, cells: tuple[Cell, ...], index: int) -> tuple[Cell, ...]:
        """Move one stone: a short way, or to any cell of its own colour, which keeps the parity."""
        near = step(cells[index], self._chance.choice(_NUDGES))
        if self._chance.random() < 0.4 and self._request.base.is_sand(near):
            target = near
        else:
            target = self._chance.choice(self._colours[sum(cells[index]) % 2])
        return tuple(sorted((*cells[:index], target, *cells[index + 1 :])))

    def _count(self, layout: Layout) -> int:
        if layout not in self._answers:
            passes = self._filter.passes(layout)
            self._answers[layout] = self._tester.distance(layout.on(self._request.base)) if passes else 0
        return self._answers[layout]

    def _rise(self, layout: Layout, moved: Layout) -> float:
        """The change in energy."""
        price = _LATER_PRICE if self._shedding else _FIRST_PRICE * self._moves_left / self._moves
        added = len(moved.stones) - len(layout.stones)
        return math.log(self._answers[moved] / self._answers[layout]) + price * added

    def _accepts(self, rise: float) -> bool:
        return rise <= 0 or self._chance.random() < math.exp(-rise / _TEMPERATURE)

    def _suits(self, garden: Garden) -> bool:
        """Whether a garden with one answer meets the request.

        Stones make a level easier, so a walk whose levels keep being too hard aims for one more.
        """
        if not self._tester.is_puzzle(garden):
            return False
        excess = self._tester.too_hard_by(garden)
        if excess > 0:
            self._too_hard += 1
        if self._too_hard == _TOO_HARD_BEFORE_ANOTHER_STONE:
            self._too_hard = 0
            self._aim = min(self._aim + 1, self._additions[-1])
        return excess == 0
