"""A planning problem as a circuit over packed states."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from constraints import Integer, Literal, Planning
from constraints.expressions import Operation, operations_under, values_of
from constraints.planning import Move, State
from solvers.engines.states.arithmetic import Arithmetic, Binary, condition, constant, width_of
from solvers.engines.states.circuit import Circuit, Wire, input_wire, negated, set_bits
from solvers.runtime.budget import Budget

# A row of 64-bit words for each state.
States = NDArray[np.uint64]


class Field(NamedTuple):
    """Where a variable's bits stand in a state. They spell its level: its value less the lowest."""

    first: int
    width: int
    values: range

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.first

    @property
    def bits(self) -> range:
        return range(self.first, self.first + self.width)

    @property
    def wires(self) -> tuple[Wire, ...]:
        return tuple(map(input_wire, self.bits))


class Transition(NamedTuple):
    """A move: when it may be made, and the new value of each bit that it may change."""

    when: Wire
    bits: Mapping[int, Wire]
    cost: int


class System:
    """`transitions` are the problem's moves, in order. `columns` is the number of words in a state."""

    def __init__(self, problem: Planning, budget: Budget) -> None:
        self.problem = problem
        self.fields = _laid_out([values_of(variable) for variable in problem.state])
        bits = max((field.bits.stop for field in self.fields), default=0)
        self.columns = max(1, -(-bits // 64))
        self.circuit = Circuit(64 * self.columns)
        self._place_of_bit = {bit: place for place, field in enumerate(self.fields) for bit in field.bits}
        self._numbers = [Binary(each.values[0], each.values[-1], each.wires) for each in self.fields]
        self._arithmetic = Arithmetic(self.circuit)
        self._lowered: dict[int, Binary] = {}
        self._budget = budget
        self.goal = self._all_of(problem.goals)
        self.invariant = self._all_of(problem.invariants)
        self.transitions = [self._transition(move) for move in problem.moves.values()]

    def levels(self, state: State) -> list[int]:
        return [value - field.values[0] for field, value in zip(self.fields, state, strict=True)]

    def packed(self, state: State) -> States:
        pairs = zip(self.fields, self.levels(state), strict=True)
        return np.array([self.words(sum(level << field.first for field, level in pairs))], np.uint64)

    def unpacked(self, words: Iterable[int]) -> State:
        bits = joined(words)
        return tuple(field.values[(bits & field.mask) >> field.first] for field in self.fields)

    def words(self, bits: int) -> list[int]:
        return [bits >> 64 * column & 2**64 - 1 for column in range(self.columns)]

    def places(self, mask: int) -> set[int]:
        """The variables that have a bit in the mask."""
        return {self._place_of_bit[bit] for bit in set_bits(mask)}

    def is_at(self, place: int, level: int) -> Wire:
        return self.circuit.spells(self.fields[place].wires, level)

    def lowered(self, expression: Any) -> Binary:
        """The expression must be part of the problem, which keeps its `id` in use."""
        for part in operations_under([expression], self._lowered):
            self._budget.check()
            self._lowered[id(part)] = self._arithmetic.apply(part.symbol, *map(self._operand, part.operands))
        number: Binary = self._operand(expression)
        return number

    def _operand(self, part: Any) -> Any:
        if isinstance(part, Operation):
            return self._lowered[id(part)]
        if isinstance(part, Literal) and part.number < 0:
            return condition(negated(self._numbers[self.problem.place(part)].wire))
        if isinstance(part, (Literal, Integer)):
            return self._numbers[self.problem.place(part)]
        return part if isinstance(part, tuple) else constant(int(part))

    def _all_of(self, conditions: Iterable[Any]) -> Wire:
        return self.circuit.all_of([self.lowered(each).wire for each in conditions])

    def _transition(self, move: Move) -> Transition:
        self._budget.check()
        arithmetic = self._arithmetic
        needs = [self._all_of(move.when)]
        bits: dict[int, Wire] = {}
        for place, expression in move.changes.items():
            field = self.fields[place]
            value = self.lowered(expression)
            low, high = field.values[0], field.values[-1]
            if value.low < low:
                needs.append(arithmetic.apply("<=", constant(low), value).wire)
            if value.high > high:
                needs.append(arithmetic.apply("<=", value, constant(high)).wire)
            bits.update(zip(field.bits, arithmetic.above(value, low, field.width), strict=True))
        return Transition(self.circuit.all_of(needs), bits, move.cost)


def joined(words: Iterable[int]) -> int:
    return sum(int(word) << 64 * column for column, word in enumerate(words))


def _laid_out(ranges: Sequence[range]) -> list[Field]:
    """No field crosses from one word into the next."""
    fields = []
    first = 0
    for values in ranges:
        width = width_of(values[0], values[-1])
        if first % 64 + width > 64:
            first += -first % 64
        fields.append(Field(first, width, values))
        first += width
    return fields
