"""The variables of an answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from constraints import Integer, Literal
from puzzles.graphs import components
from puzzles.pencil.geometry import Cell, Edge
from puzzles.pencil.values import Answer, Pencil


@dataclass(frozen=True)
class Unknowns:
    """The variables that make up an answer, and that alone tell answers apart.

    `lines` has a literal for each time that an edge may be drawn. `together` joins two cells in a region.
    """

    cells: Mapping[Cell, Integer | Literal] = field(default_factory=dict)
    lines: Mapping[Edge, Sequence[Literal]] = field(default_factory=dict)
    together: Mapping[Edge, Literal] = field(default_factory=dict)

    def variables(self) -> list[Integer | Literal]:
        drawn = [literal for times in self.lines.values() for literal in times]
        return [*self.cells.values(), *self.together.values(), *drawn]

    def answer(self, puzzle: Pencil, value: Callable[[Any], Any]) -> Answer:
        """`value` gives None for a variable that is open."""
        if puzzle.genre.kind == "regions":
            return Answer.of(puzzle, self._labels(puzzle, value))
        values = {} if puzzle.genre.kind == "numbers" else dict.fromkeys(puzzle.cells, 0)
        values.update(zip(self.cells, map(value, self.cells.values()), strict=True))
        drawn = [edge for edge, times in self.lines.items() for each in times if value(each)]
        return Answer.of(puzzle, values, drawn)

    def _labels(self, puzzle: Pencil, value: Callable[[Any], Any]) -> dict[Cell, int]:
        """A region is there only once all its borders are."""
        joined: dict[Cell, list[Cell]] = {cell: [] for cell in puzzle.cells if cell not in puzzle.blocked}
        unsure: set[Cell] = set()
        for (a, b), literal in self.together.items():
            if (holds := value(literal)) is None:
                unsure.update((a, b))
            elif holds:
                joined[a].append(b)
                joined[b].append(a)
        regions = [each for each in components(joined, lambda cell: joined[cell]) if unsure.isdisjoint(each)]
        return {cell: number for number, region in enumerate(regions) for cell in region}

    def holding(self, answer: Answer) -> Iterator[Literal]:
        """The literals for the values, lines and joins that a whole answer has."""
        for cell, variable in self.cells.items():
            value = answer.values.get(cell)
            if isinstance(variable, Integer):
                if value is not None and value in variable.span.values:
                    yield variable.equals(value)
            elif value is not None:
                yield variable if value else ~variable
        for edge, times in Counter(answer.edges).items():
            yield from self.lines.get(edge, ())[:times]
        for (a, b), literal in self.together.items():
            if a in answer.values and answer.values[a] == answer.values.get(b):
                yield literal

    def marks(self, answer: Answer) -> dict[int, Sequence[Cell]]:
        """The numbers of all the literals that make up a whole answer, each with its cells or points."""
        holding = {literal.number for literal in self.holding(answer)}
        marks: dict[int, Sequence[Cell]] = {}
        for cell, variable in self.cells.items():
            if isinstance(variable, Literal):
                marks[variable.number if answer.values.get(cell) else -variable.number] = [cell]
            elif (value := answer.values.get(cell)) is not None and value in variable.span.values:
                marks[variable.span.equals(value)] = [cell]
        drawn = [(ends, literal) for ends, times in self.lines.items() for literal in times]
        for ends, literal in [*drawn, *self.together.items()]:
            marks[literal.number if literal.number in holding else -literal.number] = ends
        return marks
