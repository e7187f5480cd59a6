"""Sums over a state that moves change in a known way. They give invariants, and bounds on a plan's cost."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from constraints import Literal
from constraints.expressions import Operation, Variable, evaluate
from solvers.engines.states.cases import Allowed, Case, fixed_levels
from solvers.engines.states.circuit import set_bits
from solvers.engines.states.system import System

_MOST_TERMS = 5_000


class Measure(NamedTuple):
    """A constant, plus for some places a weight for each level. It is at most 0 at the goal."""

    constant: int
    weights: dict[int, list[int]]

    def of(self, levels: dict[int, int]) -> int:
        """For some places only, the value is good for comparing with other levels of those places."""
        weighed = (self.weights[place][level] for place, level in levels.items() if place in self.weights)
        return self.constant + sum(weighed)

    def opposite(self) -> "Measure":
        return Measure(
            -self.constant, {place: [-each for each in row] for place, row in self.weights.items()}
        )


class Bound(NamedTuple):
    """It `is_steady` if every move lowers the measure at one rate, so that no move is a detour."""

    cost: float
    is_steady: bool = False


def best_bound(measures: Sequence[Measure], cases: Sequence[Case], start: dict[int, int]) -> Bound:
    """What it costs at least to bring a measure down to 0, at the best rate that any move has."""
    bounds = [Bound(0)]
    for measure in measures:
        if (excess := measure.of(start)) > 0:
            falls = {(measure.of(case.before) - measure.of(case.after), case.cost) for case in cases}
            rates = {Fraction(fall, cost) for fall, cost in falls}
            best = max(rates, default=0)
            bounds.append(Bound(math.ceil(excess / best), len(rates) == 1) if best > 0 else Bound(math.inf))
    return max(bounds)


def kept_total(system: System, cases: Sequence[Case], start: dict[int, int]) -> list[Measure]:
    """If no move changes how many Booleans hold, there are as many at the goal as at the start."""
    weights = {place: [0, 1] for place, field in enumerate(system.fields) if len(field.values) == 2}
    total = Measure(-Measure(0, weights).of(start), weights)
    if any(total.of(case.before) != total.of(case.after) for case in cases):
        return []
    return [total, total.opposite()]


def tightened(goal: Allowed, measures: Sequence[Measure]) -> Allowed:
    """Without the levels that would take a measure above 0: one peg, at the centre, leaves none elsewhere."""
    goal = dict(goal)
    for constant, weights in measures:
        least = {
            place: min((row[level] for level in set_bits(goal[place])), default=0)
            for place, row in weights.items()
        }
        room = -constant - sum(least.values())
        for place, row in weights.items():
            goal[place] &= sum(
                1 << level for level, weight in enumerate(row) if weight - least[place] <= room
            )
    return goal


def parity_allows(cases: Sequence[Case], start: dict[int, int], goal: Allowed) -> bool:
    """Each case toggles some facts. Those that the goal must toggle have to be a sum of such, modulo 2."""
    ends = fixed_levels(goal)
    numbers: dict[tuple[int, int], int] = {}
    basis: dict[int, int] = {}

    def leftover(before: dict[int, int], after: dict[int, int]) -> int:
        toggled = 0
        for place in after.keys() & ends.keys():
            for level in (before[place], after[place]):
                toggled ^= 1 << numbers.setdefault((place, level), len(numbers))
        while toggled.bit_length() in basis:
            toggled ^= basis[toggled.bit_length()]
        return toggled

    for case in cases:
        if new := leftover(case.before, case.after):
            basis[new.bit_length()] = new
    return not leftover(start, ends)


def fixed_total(system: System, goal: Allowed) -> list[Measure]:
    """The total of the variables that the goal fixes."""
    ends = fixed_levels(goal)
    total = Measure(
        -sum(ends.values()), {each: list(range(len(system.fields[each].values))) for each in ends}
    )
    return [total, total.opposite()]


def goal_sums(system: System) -> Iterator[Measure]:
    """The sums that the goal compares."""
    waiting: list[Any] = list(system.problem.goals)
    seen = set()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, Operation) or id(part) in seen:
            continue
        seen.add(id(part))
        if part.symbol == "&":
            waiting += part.operands
        measure = _difference(system, part) if part.symbol in ("==", "<=", "<") else None
        if measure:
            yield measure
            if part.symbol == "==":
                yield measure.opposite()


def _difference(system: System, comparison: Operation) -> Measure | None:
    """None unless it is a sum of terms with one variable each, and has several variables."""
    constant = 1 if comparison.symbol == "<" else 0
    weights: dict[int, list[int]] = {}
    waiting = [(1, comparison.operands[0]), (-1, comparison.operands[1])]
    for _ in range(_MOST_TERMS):
        if not waiting:
            return Measure(constant, weights) if len(weights) > 1 else None
        sign, term = waiting.pop()
        if isinstance(term, Operation) and term.symbol in ("+", "-"):
            waiting += [(sign, term.operands[0]), (sign if term.symbol == "+" else -sign, term.operands[1])]
            continue
        number = system.lowered(term)
        places = {place for wire in number.bits for place in system.places(system.circuit.reads(wire))}
        if len(places) > 1:
            return None
        if not places:
            constant += sign * _value(system, term, {})
        for place in places:
            values = system.fields[place].values
            row = weights.setdefault(place, [0] * len(values))
            for level, value in enumerate(values):
                row[level] += sign * _value(system, term, {place: value})
    return None


def _value(system: System, term: Any, values: dict[int, int]) -> int:
    """Any other variable in the term makes no difference to it."""

    def value_of(variable: Variable) -> int:
        place = system.problem.place(variable)
        value = values.get(place, system.problem.start[place])
        return 1 - value if isinstance(variable, Literal) and variable.number < 0 else value

    return int(evaluate(term, value_of))
