"""The values that a solution gives to a model's variables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import constraints
from constraints.expressions import (
    MINUS_FOR_NOT,
    Expression,
    Integer,
    Variable,
    as_number,
    evaluate,
    is_array,
    is_minus_a_condition,
)
from constraints.terms import Span, Total, holds


class Scope(NamedTuple):
    """The variables that a model has. One from a file has no `owner`, and takes those it was written from."""

    owner: int | None
    variable_count: int

    def require(self, variable: Variable) -> None:
        if self.owner not in (None, variable.owner):
            raise ValueError(f"{variable!r:.60} is not a variable of this model, but of another")
        number = variable.span.first if isinstance(variable, Integer) else abs(variable.number)
        if number > self.variable_count:
            raise ValueError(f"{variable!r:.60} was not yet in the model when it was solved")


@dataclass(frozen=True)
class Assignment:
    """A solution of a model. Two are equal if their answers are.

    `answer` and `true` hold the numbers of variables, with one for each integer's value. A partial solution
    may also have answer variables that are `false`.
    """

    answer: frozenset[int]
    true: frozenset[int] = field(compare=False, repr=False)
    cost: int | None = field(default=None, compare=False)
    false: frozenset[int] = field(default=frozenset(), repr=False)
    # How far each integer is above its least value, by its first variable.
    offsets: Mapping[int, int] = field(default_factory=dict, compare=False, repr=False)
    answer_integers: Mapping[str, Span] = field(default_factory=dict, compare=False, repr=False)
    scope: Scope | None = field(default=None, compare=False, repr=False)

    # Otherwise Python would iterate by indexing, without end.
    __iter__ = None

    def __getitem__(self, key: Any) -> Any:
        """The value of a variable or an expression, or those of an array, a list or a dict of them."""
        return looked_up(key, self._of_variable)

    def holds(self, literal: int) -> bool:
        return holds(literal, self.true)

    def value(self, span: Span) -> int:
        return span.low + self.offsets[span.first]

    def total(self, total: Total) -> int:
        integers = sum(weight * self.value(span) for weight, span in total.integers)
        return integers + sum(weight for weight, literal in total.literals if holds(literal, self.true))

    @property
    def integers(self) -> dict[str, int]:
        """The answer's integers, by name."""
        known = self.offsets
        return {name: self.value(span) for name, span in self.answer_integers.items() if span.first in known}

    @property
    def booleans(self) -> list[int]:
        """The answer variables that hold, less those for the integers' values."""
        return sorted(self.answer - {first + offset for first, offset in self.offsets.items()})

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {"true": self.booleans, "auxiliary": sorted(self.true - self.answer)}
        if self.false:
            content["false"] = sorted(self.false)
        if self.answer_integers:
            content["integers"] = self.integers
        return content

    def _of_variable(self, variable: Variable) -> int:
        if self.scope:
            self.scope.require(variable)
        if isinstance(variable, Integer):
            return self.value(variable.span)
        return holds(variable.number, self.true)


def looked_up(key: Any, value_of: Callable[[Variable], int | None]) -> Any:
    """The same array, list or dict, with a value in place of each expression."""
    if isinstance(key, Variable):
        return value_of(key)
    if is_minus_a_condition(key):
        raise ValueError(MINUS_FOR_NOT)
    if isinstance(key, Expression):
        return evaluate(key, value_of)
    if is_array(key):
        return constraints.arrays.values_in(key, lambda entry: looked_up(entry, value_of))
    if isinstance(key, Mapping):
        return {name: looked_up(entry, value_of) for name, entry in key.items()}
    if isinstance(key, list | tuple):
        return [looked_up(entry, value_of) for entry in key]
    return as_number(key)
