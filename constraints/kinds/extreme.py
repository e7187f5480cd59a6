"""`result` is the largest or the smallest of some integers."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, values_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span


@dataclass(frozen=True)
class Extreme(Constraint):
    KEY = "extreme"

    integers: tuple[Span, ...]
    function: str
    result: Span

    def __post_init__(self) -> None:
        if self.function not in ("max", "min") or not self.integers:
            raise ValueError("the function is max or min, of at least one integer")

    def satisfied(self, values: Assignment) -> bool:
        function = max if self.function == "max" else min
        return function(map(values.value, self.integers)) == values.value(self.result)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        integers = values_in_words(self.integers, values)
        return f"{values.value(self.result)} is not the {self.function}imum of {integers}"

    def lower(self, formula: IntegerFormula) -> None:
        """The maximum passes a bound just when some integer does. So too the minimum, downwards."""
        sign = 1 if self.function == "max" else -1
        for bound in range(self.result.low, self.result.high + 2):
            passing = tuple(sign * formula.at_least(span, bound) for span in self.integers)
            formula.define_any_of(passing, sign * formula.at_least(self.result, bound))
