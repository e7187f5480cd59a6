"""For `forced`: the numbers that each cell has in some solution."""

from collections.abc import Mapping, Set

from constraints import Integer, Literal
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell

Candidates = list[list[list[int]]]


def candidates_of(puzzle: Pencil, cells: Mapping[Cell, Integer | Literal], shared: Set[int]) -> Candidates:
    """Row by row. `shared` are the literals that hold in every solution."""

    def possible(cell: Cell) -> list[int]:
        if cell not in cells:
            return []
        variable = cells[cell]
        if isinstance(variable, Literal):
            denials = {0: variable.number, 1: -variable.number}
            return [value for value, denial in denials.items() if denial not in shared]
        span = variable.span
        return [value for value in span.values if -span.equals(value) not in shared]

    return [[possible((row, column)) for column in range(puzzle.columns)] for row in range(puzzle.rows)]


def table_of(candidates: Candidates) -> str:
    has_long_numbers = any(value > 9 for row in candidates for values in row for value in values)
    comma = "," if has_long_numbers else ""
    rows = [[comma.join(map(str, values)) or "." for values in row] for row in candidates]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
