"""What the literals of a puzzle's answer say, as marks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from constraints import Integer
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell, edge
from puzzles.pencil.marks import Mark


class Fact(NamedTuple):
    """A mark that is made so many `times`, as a double bridge is twice. With 0 it is ruled out."""

    mark: Mark
    times: int = 1


def facts_of(unknowns: Unknowns) -> dict[int, Fact]:
    """For each literal of the answer, either way."""
    facts = {}
    for cell, variable in unknowns.cells.items():
        if isinstance(variable, Integer):
            for literal, value in zip(variable.span.variables, variable.span.values, strict=True):
                mark = Mark(cell, value)
                facts[literal], facts[-literal] = Fact(mark), Fact(mark, 0)
        else:
            facts[variable.number], facts[-variable.number] = Fact(Mark(cell, 1)), Fact(Mark(cell, 0))
    for (a, b), times in unknowns.lines.items():
        for fewer, drawn in enumerate(times):
            facts[drawn.number], facts[-drawn.number] = (
                Fact(Mark(a, to=b), fewer + 1),
                Fact(Mark(a, fewer, b)),
            )
    for (a, b), joined in unknowns.together.items():
        facts[joined.number], facts[-joined.number] = Fact(Mark(a, "joined", b)), Fact(Mark(a, "parted", b))
    return facts


def marks_in(facts: Iterable[Fact]) -> tuple[Mark, ...]:
    """Those that are made. A double bridge is listed twice."""
    made = Counter[Mark]()
    for mark, times in facts:
        made[mark] = max(made[mark], times)
    return tuple(made.elements())


def stated_by(puzzle: Pencil, marks: Sequence[Mark]) -> Iterator[Fact]:
    """The facts that a player's marks state. Labels and sides of the loop speak only of their neighbours."""
    if puzzle.genre.kind == "regions":
        yield from _joins({mark.cell: mark.value for mark in marks})
        return
    yield from _fences(puzzle, {cell: side for cell, side, _ in marks if isinstance(side, str)})
    most = getattr(puzzle.genre.answer, "most", 1)
    for (cell, value, to), times in Counter(marks).items():
        if to is None:
            yield Fact(Mark(cell, value))
            continue
        a, b = edge(cell, to)
        if isinstance(value, int):
            yield from (Fact(Mark(a, limit, b)) for limit in range(value, most))
        else:
            yield from (Fact(Mark(a, to=b), fewer + 1) for fewer in range(times))


def _joins(labels: dict[Cell, object]) -> Iterator[Fact]:
    for (r, c), label in labels.items():
        for other in ((r, c + 1), (r + 1, c)):
            if other in labels:
                yield Fact(Mark((r, c), "joined" if labels[other] == label else "parted", other))


def _fences(puzzle: Pencil, sides: dict[Cell, str]) -> Iterator[Fact]:
    for (r, c), side in sides.items():
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        others = [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
        for ends, other in zip(pairwise(corners), others, strict=True):
            if beyond := sides.get(other) if other in puzzle else "outside":
                a, b = edge(*ends)
                yield Fact(Mark(a, 0 if beyond == side else None, b))
