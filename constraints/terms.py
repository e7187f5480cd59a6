"""The terms of a flat model, all as plain numbers.

Boolean variables are numbered from 1, and a literal is such a number or its negative, as in DIMACS.
"""

from collections.abc import Container
from typing import NamedTuple

MOST_VARIABLES = 5_000_000
MOST_VALUES = 1_000_000
# Solvers that work in floating point round a sum past this.
LARGEST_EXACT = 2**53


def holds(literal: int, true: Container[int]) -> bool:
    """Whether a literal holds when just the variables in `true` do."""
    return literal in true if literal > 0 else -literal not in true


class Span(NamedTuple):
    """An integer: variable `first` says that it is `low`, the next that it is `low + 1`, and so on.

    The same variables with other bounds are that integer plus a constant.
    """

    first: int
    low: int
    high: int

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def variables(self) -> range:
        return range(self.first, self.first + self.high - self.low + 1)

    def equals(self, value: int) -> int:
        """The variable for a value, or 0 if it is out of range."""
        return self.first + value - self.low if self.low <= value <= self.high else 0

    def value_of(self, variable: int) -> int:
        return self.low + variable - self.first

    def plus(self, constant: int) -> "Span":
        return Span(self.first, self.low + constant, self.high + constant)


class Total(NamedTuple):
    """A sum of (weight, integer) and (weight, literal) terms."""

    integers: tuple[tuple[int, Span], ...] = ()
    literals: tuple[tuple[int, int], ...] = ()

    @property
    def bounds(self) -> tuple[int, int]:
        low = high = 0
        for weight, (_, least, most) in self.integers:
            low += weight * (least if weight > 0 else most)
            high += weight * (most if weight > 0 else least)
        for weight, _ in self.literals:
            if weight > 0:
                high += weight
            else:
                low += weight
        return low, high

    @property
    def magnitude(self) -> int:
        """The most that its terms come to, signs aside."""
        integers = sum(abs(weight) * max(-span.low, span.high, 1) for weight, span in self.integers)
        return integers + sum(abs(weight) for weight, _ in self.literals)

    def as_literals(self) -> tuple[tuple[int, int], ...]:
        """With a term for each value of each integer."""
        terms = list(self.literals)
        for weight, span in self.integers:
            terms += [(weight * value, span.equals(value)) for value in span.values]
        return tuple(terms)

    def as_count(self) -> tuple[int, ...] | None:
        """Literals that each add 1 to its least value, if it is made of such alone."""
        if self.integers or any(weight not in (1, -1) for weight, _ in self.literals):
            return None
        return tuple(weight * literal for weight, literal in self.literals)
