"""A model as the engines see it: numbered variables, and constraints that do not nest."""

import copy
import secrets
from bisect import bisect_right
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import replace
from operator import add, neg
from typing import Any, Self

from constraints.assignment import Assignment, Scope
from constraints.clues import Clue, Name
from constraints.kinds import AnyOf, Cardinality, Clause, Constraint
from constraints.terms import MOST_VALUES, MOST_VARIABLES, Span, Total

_CONTAINERS = (list, dict, set)


class FlatModel:
    """Solutions are told apart by the answer variables alone. The others are helpers."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.variable_count = 0
        # The Boolean variables of the answer, and the names that variables have.
        self.answers: list[int] = []
        self.names: dict[int, str] = {}
        # Every integer by its first variable, and by name those of the answer.
        self.spans: dict[int, Span] = {}
        self.answer_integers: dict[str, Span] = {}
        self.constraints: list[Constraint] = []
        # By the index of the constraint.
        self.clues: dict[int, Clue] = {}
        self.cost: Total | None = None
        # False while every helper is a function of the answer.
        self.has_free_helpers = False
        # The helpers that stand for parts of expressions, so that each is made once.
        self.defined: dict[Hashable, Any] = {}
        # Copies and pickles keep it, and so take the same variables.
        self.identity = secrets.randbits(63)
        self.is_from_file = False
        self._true = 0
        self._firsts: list[int] = []

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for key, value in vars(self).items():
            setattr(twin, key, value.copy() if type(value) in _CONTAINERS else value)
        return twin

    def new_variable(self, name: str = "", answer: bool = True) -> int:
        variable = self.new_gate()
        if answer:
            self.answers.append(variable)
        else:
            self.has_free_helpers = True
        if name:
            self.names[variable] = name
        return variable

    def new_variables(self, number: int, answer: bool = True) -> range:
        self.require_room(number)
        variables = range(self.variable_count + 1, self.variable_count + number + 1)
        self.variable_count += number
        if answer:
            self.answers += variables
        elif variables:
            self.has_free_helpers = True
        return variables

    def new_gate(self) -> int:
        """A helper whose value the caller will define."""
        self.require_room(1)
        self.variable_count += 1
        return self.variable_count

    def new_span(self, low: int, high: int, what: str = "an integer") -> Span:
        """A helper integer whose value the caller will define, unless it is then added to the answer."""
        if low > high:
            raise ValueError(f"{what} needs a low bound that is not above its high one, not {low} and {high}")
        if high - low >= MOST_VALUES:
            raise ValueError(f"{what} from {low:,} to {high:,} is past the limit of {MOST_VALUES:,} values")
        self.require_room(high - low + 1)
        span = Span(self.variable_count + 1, low, high)
        self.spans[span.first] = span
        self._firsts.append(span.first)
        self.variable_count += high - low + 1
        return span

    def require_room(self, variables: int) -> None:
        if self.variable_count + variables > MOST_VARIABLES:
            raise ValueError(
                f"the model is past the limit of {MOST_VARIABLES:,} variables and values of integers"
            )

    def add_to_answer(self, span: Span, name: str) -> str:
        """A name that is missing or taken gets the integer's first variable, as in `#10`."""
        while not name or name in self.answer_integers:
            name += f"#{span.first}"
        self.answer_integers[name] = span
        return name

    @property
    def true(self) -> int:
        """A literal that always holds."""
        if not self._true:
            self._true = self.new_gate()
            self.define(Clause((self._true,)))
        return self._true

    def any_of(self, literals: tuple[int, ...]) -> int:
        """A literal that holds just when one of these does."""
        if len(literals) == 1:
            return literals[0]
        key = "any_of", literals
        gate: int | None = self.defined.get(key)
        if gate is None:
            gate = self.defined[key] = self.new_gate()
            self.define(AnyOf(literals, gate))
        return gate

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(tuple(map(neg, literals)))

    def post(self, constraint: Constraint, name: Name = "") -> None:
        if name:
            self.clues[len(self.constraints)] = name if isinstance(name, Clue) else Clue(str(name))
        self.constraints.append(constraint)

    def define(self, constraint: Constraint) -> None:
        """Add a constraint that only gives a helper its value. Others may share it, so it is no clue's."""
        self.constraints.append(constraint)

    def without(self, clues: Container[Clue]) -> Self:
        """A copy in which the constraints of these clues hold whatever the values."""
        twin = copy.copy(self)
        for index, clue in self.clues.items():
            if clue in clues:
                twin.constraints[index] = Cardinality((), 0, 0)
        return twin

    def span_with(self, variable: int) -> Span | None:
        """The integer that a variable stands for a value of, if any."""
        place = bisect_right(self._firsts, variable)
        span = self.spans[self._firsts[place - 1]] if place else None
        return span if span and variable - span.first <= span.high - span.low else None

    def name_of(self, variable: int) -> str:
        span = self.span_with(variable)
        if span is None:
            return self.names.get(variable, str(variable))
        names = (name for name, each in self.answer_integers.items() if each == span)
        return f"{next(names, f'#{span.first}')} = {span.value_of(variable)}"

    @property
    def scope(self) -> Scope:
        return Scope(None if self.is_from_file else self.identity, self.variable_count)

    @property
    def least_cost(self) -> int | None:
        """A bound that no cost is below, whatever the constraints."""
        return None if self.cost is None else self.cost.bounds[0]

    @property
    def answer_variables(self) -> list[int]:
        """With those for each value of each integer."""
        variables = list(self.answers)
        for span in self.answer_integers.values():
            variables += span.variables
        return variables

    @property
    def helpers_have_a_cost(self) -> bool:
        """If so, one answer may have several costs, of which the least counts."""
        if self.cost is None or not self.has_free_helpers:
            return False
        priced = {abs(literal) for _, literal in self.cost.literals}
        priced |= {span.first for _, span in self.cost.integers}
        return not priced <= set(self.answer_variables)

    @property
    def heaviest_sum(self) -> int:
        """The most that one integer, the terms of one sum, or those of the cost come to, signs aside."""
        integers = (max(-span.low, span.high) for span in self.spans.values())
        sums = (total.magnitude for total in (self.cost or Total(), *self.totals()))
        return max(max(sums), max(integers, default=0))

    def totals(self) -> Iterator[Total]:
        """The weighted sums in its constraints."""
        for constraint in self.constraints:
            yield from constraint.totals()

    def assignment(self, true: Iterable[int], false: Iterable[int] = ()) -> Assignment:
        """The assignment in which just these variables hold."""
        chosen = frozenset(true)
        offsets: dict[int, int] = {}
        if self.spans:
            for variable in chosen:
                if span := self.span_with(variable):
                    offsets[span.first] = variable - span.first
        return self._assignment(chosen, frozenset(false), offsets)

    def whole_assignment(self, true: Iterable[int], offsets: dict[int, int]) -> Assignment:
        """From the Booleans that hold, and the `offsets` of all the integers."""
        return self._assignment(
            frozenset([*true, *map(add, offsets, offsets.values())]), frozenset(), offsets
        )

    def _assignment(self, true: frozenset[int], false: frozenset[int], offsets: dict[int, int]) -> Assignment:
        shown = [first + offsets[first] for first, _, _ in self.answer_integers.values() if first in offsets]
        answer = true.intersection(self.answers).union(shown)
        values = Assignment(answer, true, None, false, offsets, self.answer_integers, self.scope)
        if self.cost is not None and all(span.first in offsets for _, span in self.cost.integers):
            return replace(values, cost=values.total(self.cost))
        return values

    def violated(self, values: Assignment) -> Constraint | None:
        """The first constraint that an assignment breaks, if any. Each integer needs one value."""
        for span in self.spans.values():
            if span.first not in values.offsets or len(values.true.intersection(span.variables)) > 1:
                return Cardinality(tuple(span.variables), 1, 1)
        return next((each for each in self.constraints if not each.satisfied(values)), None)
