"""Moves split into cases, each of which changes known values to known values."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

from solvers.engines.states.circuit import FALSE, Wire, set_bits
from solvers.engines.states.system import System, Transition
from solvers.runtime.budget import Budget

_MOST_CASES = 30_000
_MOST_VALUES = 1_500

# For some variables, by place, a mask of the levels that each may have.
Allowed = dict[int, int]


def fixed_levels(allowed: Allowed) -> dict[int, int]:
    return {place: levels.bit_length() - 1 for place, levels in allowed.items() if levels.bit_count() == 1}


class Case(NamedTuple):
    """`before` and `after` have levels for the same places. `rest` is what the move asks of the others.

    `allowed` is as much of `rest` as speaks of one variable at a time.
    """

    before: dict[int, int]
    after: dict[int, int]
    rest: Wire
    allowed: Allowed
    cost: int

    def undone(self) -> "Case":
        return self._replace(before=self.after, after=self.before)


class Grounding:
    def __init__(self, system: System, budget: Budget) -> None:
        self._system = system
        self._circuit = system.circuit
        self._budget = budget
        self._levels_where = cache(self._find_levels)
        self._tables = cache(self._bit_tables)

    def cases(self) -> list[Case] | None:
        """None if there are too many."""
        if sum(len(field.values) for field in self._system.fields) > _MOST_VALUES:
            return None
        choices = [self._choices(transition) for transition in self._system.transitions]
        if sum(math.prod(map(len, each.values())) for each in choices) > _MOST_CASES:
            return None
        cases = []
        for transition, levels in zip(self._system.transitions, choices, strict=True):
            for combination in product(*levels.values()):
                self._budget.check()
                if case := self._case(transition, dict(zip(levels, combination, strict=True))):
                    cases.append(case)
        return cases

    def allowed(self, wire: Wire) -> Allowed:
        """What a condition plainly asks of single variables."""
        circuit = self._circuit
        allowed = Allowed()
        waiting = [wire]
        seen = set()
        while waiting:
            part = waiting.pop()
            if part in seen or not circuit.reads(part):
                continue
            seen.add(part)
            reads = circuit.reads(part)
            (place,) = self._system.places(reads & -reads)
            if not reads & ~self._system.fields[place].mask:
                allowed[place] = allowed.get(place, -1) & self._levels_where(part, place)
            elif not part & 1:
                waiting += circuit.operands[part >> 1]
        return allowed

    def levels(self, allowed: Allowed, place: int) -> list[int]:
        if place in allowed:
            return list(set_bits(allowed[place]))
        return list(range(len(self._system.fields[place].values)))

    def transition(self, case: Case) -> Transition:
        system = self._system
        needs = [system.is_at(place, level) for place, level in case.before.items()]
        bits = {
            bit: level >> index & 1
            for place, level in case.after.items()
            for index, bit in enumerate(system.fields[place].bits)
        }
        return Transition(self._circuit.all_of([*needs, case.rest]), bits, case.cost)

    def _choices(self, transition: Transition) -> dict[int, list[int]]:
        """The levels to try for each variable that a move changes, or that its new values depend on."""
        involved = 0
        for bit, wire in transition.bits.items():
            involved |= 1 << bit | self._circuit.reads(wire)
        allowed = self.allowed(transition.when)
        return {place: self.levels(allowed, place) for place in sorted(self._system.places(involved))}

    def _case(self, transition: Transition, before: dict[int, int]) -> Case | None:
        fields = self._system.fields
        mask = sum(fields[place].mask for place in before)
        state = sum(level << fields[place].first for place, level in before.items())
        rest, *values = self._circuit.with_inputs([transition.when, *transition.bits.values()], mask, state)
        if rest == FALSE:
            return None
        for bit, value in zip(transition.bits, values, strict=True):
            state = state & ~(1 << bit) | value << bit
        after = {place: (state & fields[place].mask) >> fields[place].first for place in before}
        if any(level >= len(fields[place].values) for place, level in after.items()):
            return None
        return Case(before, after, rest, self.allowed(rest), transition.cost)

    def _find_levels(self, wire: Wire, place: int) -> int:
        every_level = (1 << len(self._system.fields[place].values)) - 1
        return self._circuit.truth_table(wire, self._tables(place)) & every_level

    def _bit_tables(self, place: int) -> dict[int, int]:
        field = self._system.fields[place]
        return {
            bit: sum((level >> index & 1) << level for level in range(len(field.values)))
            for index, bit in enumerate(field.bits)
        }
