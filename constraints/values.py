"""The values that a solution gives to a model's variables."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from constraints.expressions import Expression, Integer, Span, evaluate


def holds(literal: int, true: Container[int]) -> bool:
    """Whether a literal holds when just the variables in `true` do."""
    return literal in true if literal > 0 else -literal not in true


@dataclass(frozen=True)
class Assignment:
    """`values[x]` is the value of a variable or an expression. Two are equal if their answers are.

    `answer` and `true` hold the numbers of variables, with one for each integer's value. A partial solution
    may also have answer variables that are `false`.
    """

    answer: frozenset[int]
    true: frozenset[int] = field(compare=False, repr=False)
    cost: int | None = field(default=None, compare=False)
    false: frozenset[int] = field(default=frozenset(), repr=False)
    # How far each integer is above its least value, by its first variable.
    offsets: Mapping[int, int] = field(default_factory=dict, compare=False, repr=False)
    shown: tuple[Integer, ...] = field(default=(), compare=False, repr=False)

    # Otherwise Python would iterate by indexing, without end.
    __iter__ = None

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Expression):
            return evaluate(key, self.value, self.holds)
        return key if isinstance(key, bool) else self.holds(key.__index__())

    def holds(self, literal: int) -> bool:
        return holds(literal, self.true)

    def value(self, span: Span) -> int:
        return span.low + self.offsets[span.first]

    @property
    def integers(self) -> dict[str, int]:
        return {each.name: self[each] for each in self.shown if each.span.first in self.offsets}

    @property
    def booleans(self) -> list[int]:
        """The answer variables that hold, less those for the integers' values."""
        return sorted(self.answer - {first + offset for first, offset in self.offsets.items()})

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {"true": self.booleans, "auxiliary": sorted(self.true - self.answer)}
        content |= {"false": sorted(self.false)} if self.false else {}
        return content | ({"integers": self.integers} if self.shown else {})
