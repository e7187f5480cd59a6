"""Some integers equal one of the rows."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, values_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span


@dataclass(frozen=True)
class Table(Constraint):
    KEY = "table"

    integers: tuple[Span, ...]
    rows: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        if any(len(row) != len(self.integers) for row in self.rows):
            raise ValueError(f"each row of this table needs {len(self.integers)} values")

    def satisfied(self, values: Assignment) -> bool:
        return tuple(map(values.value, self.integers)) in self.rows

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"{values_in_words(self.integers, values)} are not allowed"

    def possible_rows(self) -> list[list[int]]:
        """Each row whose values are all in range, as the variables for those values."""
        rows = (list(map(Span.equals, self.integers, row)) for row in dict.fromkeys(self.rows))
        return [row for row in rows if all(row)]

    def lower(self, formula: IntegerFormula) -> None:
        chosen = [(formula.all_of(row), row) for row in self.possible_rows()]
        formula.add(literal for literal, _ in chosen)
        for column, span in enumerate(self.integers):
            formula.require_support(span.variables, ((row[column], literal) for literal, row in chosen))
