"""No two of some integers are equal."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, values_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_count
from constraints.terms import Span


@dataclass(frozen=True)
class AllDifferent(Constraint):
    KEY = "all_different"

    integers: tuple[Span, ...]

    def satisfied(self, values: Assignment) -> bool:
        return len(set(map(values.value, self.integers))) == len(self.integers)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"two of {values_in_words(self.integers, values)} are equal"

    def takers(self) -> dict[int, list[int]]:
        """For each value, the variables that say that one of the integers has it."""
        takers: dict[int, list[int]] = {}
        for span in self.integers:
            for variable, value in enumerate(span.values, span.first):
                takers.setdefault(value, []).append(variable)
        return takers

    def lower(self, formula: IntegerFormula) -> None:
        takers = self.takers()
        if len(takers) < len(self.integers):
            formula.add([])
        # With no value to spare, each is taken.
        fewest = 1 if len(takers) == len(self.integers) else 0
        for variables in takers.values():
            require_count(formula, variables, fewest, 1)
