"""The constraints over integers. Each checks an assignment by itself, and lowers itself to CNF."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from constraints.arithmetic import IntegerFormula, Total
from constraints.expressions import OPERATORS, Span
from constraints.parts import weighted_sum
from constraints.sums import require_count
from constraints.values import Assignment


def value_of(total: Total, values: Assignment) -> int:
    integers = sum(weight * values.value(span) for weight, span in total.integers)
    return integers + weighted_sum(total.literals, values.true)


@dataclass(frozen=True, slots=True)
class Within:
    """The total is from `low` to `high` just when the literal `when` holds. That may be True or False."""

    total: Total
    low: int
    high: int
    when: int | bool = True

    def satisfied(self, values: Assignment) -> bool:
        return (self.low <= value_of(self.total, values) <= self.high) == bool(values[self.when])

    def lower(self, formula: IntegerFormula) -> None:
        if self.low == self.high and len(self.total.integers) == 2 and not self.total.literals:
            self._pair_values(formula)
            return
        capped, short = formula.at_most(self.total, [self.high, self.low - 1])
        self._if(True, [[capped], [-short]], formula)
        self._if(False, [[-capped, short]], formula)

    def _pair_values(self, formula: IntegerFormula) -> None:
        """In an equation of two integers, each value of one goes with at most one of the other."""
        (weight, one), (other_weight, other) = self.total.integers
        pairs = []
        for variable, value in enumerate(one.values, one.first):
            partner, remainder = divmod(self.low - weight * value, other_weight)
            if not remainder and other.low <= partner <= other.high:
                pairs.append((variable, other.first + partner - other.low))
        if self.when is not True:
            self._if(False, [[-a, -b] for a, b in pairs], formula)
        if self.when is not False:
            for span, partners in ((one, dict(pairs)), (other, {b: a for a, b in pairs})):
                self._if(
                    True, [[-a, partners[a]] if a in partners else [-a] for a in span.variables], formula
                )

    def _if(self, truth: bool, clauses: list[list[int]], formula: IntegerFormula) -> None:
        if not isinstance(self.when, bool):
            formula.clauses += [[-self.when if truth else self.when, *clause] for clause in clauses]
        elif self.when == truth:
            formula.clauses += clauses


@dataclass(frozen=True)
class AllDifferent:
    integers: tuple[Span, ...]

    def satisfied(self, values: Assignment) -> bool:
        return len(set(map(values.value, self.integers))) == len(self.integers)

    def lower(self, formula: IntegerFormula) -> None:
        takers = defaultdict(list)
        for span in self.integers:
            for variable, value in enumerate(span.values, span.first):
                takers[value].append(variable)
        if len(takers) < len(self.integers):
            formula.add([])
        for variables in takers.values():
            require_count(formula, variables, int(len(takers) == len(self.integers)), 1)


@dataclass(frozen=True)
class Table:
    """The integers equal one of the rows."""

    integers: tuple[Span, ...]
    rows: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        if any(len(row) != len(self.integers) for row in self.rows):
            raise ValueError(f"each row of this table needs {len(self.integers)} values")

    def satisfied(self, values: Assignment) -> bool:
        return tuple(map(values.value, self.integers)) in self.rows

    def lower(self, formula: IntegerFormula) -> None:
        rows = (list(map(Span.equals, self.integers, row)) for row in dict.fromkeys(self.rows))
        chosen = [(formula.all_of(row), row) for row in rows if all(row)]
        formula.add(literal for literal, _ in chosen)
        for column, span in enumerate(self.integers):
            _require_support(formula, span.variables, ((row[column], literal) for literal, row in chosen))


@dataclass(frozen=True)
class Element:
    """`result` is the entry at `index`, from 0."""

    index: Span
    entries: tuple[Span, ...]
    result: Span

    def satisfied(self, values: Assignment) -> bool:
        index = values.value(self.index)
        return 0 <= index < len(self.entries) and values.value(self.entries[index]) == values.value(
            self.result
        )

    def lower(self, formula: IntegerFormula) -> None:
        supports = []
        for here, index in enumerate(self.index.values, self.index.first):
            if not 0 <= index < len(self.entries):
                formula.add([-here])
                continue
            entry = self.entries[index]
            for variable, value in enumerate(entry.values, entry.first):
                if result := self.result.equals(value):
                    formula.clauses += [[-here, -variable, result], [-here, variable, -result]]
                    supports.append((result, here))
                else:
                    formula.add([-here, -variable])
        _require_support(formula, self.result.variables, supports)


@dataclass(frozen=True)
class Automaton:
    """From state 0, the integers' values lead by (state, value, next state) to a state that accepts."""

    integers: tuple[Span, ...]
    transitions: tuple[tuple[int, int, int], ...]
    accepting: tuple[int, ...]

    def __post_init__(self) -> None:
        if len({transition[:2] for transition in self.transitions}) < len(self.transitions):
            raise ValueError("a state has two transitions for one value")

    def satisfied(self, values: Assignment) -> bool:
        after = {(state, value): following for state, value, following in self.transitions}
        state: int | None = 0
        for span in self.integers:
            state = None if state is None else after.get((state, values.value(span)))
        return state in self.accepting

    def lower(self, formula: IntegerFormula) -> None:
        hopeful = [set(self.accepting)]
        for span in reversed(self.integers):
            hopeful.append(
                {old for old, value, new in self.transitions if new in hopeful[-1] and span.equals(value)}
            )
        states = {0: formula.true}
        if 0 not in hopeful.pop():
            formula.add([])
            return
        for span, allowed in zip(self.integers, reversed(hopeful), strict=True):
            arcs = [
                (formula.all_of([states[old], span.equals(value)]), states[old], span.equals(value), new)
                for old, value, new in self.transitions
                if old in states and new in allowed and span.equals(value)
            ]
            _require_support(formula, span.variables, ((value, arc) for arc, _, value, _ in arcs))
            _require_support(formula, states.values(), ((old, arc) for arc, old, _, _ in arcs))
            entering = defaultdict(list)
            for arc, _, _, new in arcs:
                entering[new].append(arc)
            states = {state: formula.any_of(ways) for state, ways in entering.items()}


@dataclass(frozen=True)
class Computed:
    """`result` is the product of two operands, or the absolute value of one."""

    operands: tuple[Span, ...]
    result: Span

    def __post_init__(self) -> None:
        if len(self.operands) not in (1, 2):
            raise ValueError("a product has two operands, and an absolute value one")

    def satisfied(self, values: Assignment) -> bool:
        return self._function(map(values.value, self.operands)) == values.value(self.result)

    def lower(self, formula: IntegerFormula) -> None:
        distinct = {span.first: span.variables for span in self.operands}
        supports = []
        for variables in product(*distinct.values()):
            chosen = dict(zip(distinct, variables, strict=True))
            value = self._function(span.low + chosen[span.first] - span.first for span in self.operands)
            result = self.result.equals(value)
            formula.add([*(-variable for variable in variables), *[result] * bool(result)])
            supports.append((result, variables))
        for place in range(len(distinct)):
            _require_support(
                formula, self.result.variables, ((value, each[place]) for value, each in supports)
            )

    def _function(self, operands: Iterable[int]) -> int:
        return int(OPERATORS["abs" if len(self.operands) == 1 else "*"](*operands))


def _require_support(
    formula: IntegerFormula, literals: Iterable[int], supports: Iterable[tuple[int, int]]
) -> None:
    """Each of the literals implies one of those that it is paired with."""
    clauses = {literal: [-literal] for literal in literals}
    for literal, support in supports:
        if literal:
            clauses[literal].append(support)
    formula.clauses += clauses.values()
