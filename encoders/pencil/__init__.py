"""Pencil puzzles as models. A genre's encoder states its rules, and returns its `Unknowns`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from constraints import Clue, Grid, Integer, Literal, Model
from encoders.encoding import Encoding
from encoders.pencil.given import clue_of, facts
from puzzles.graphs import components
from puzzles.pencil.marks import marks_of
from puzzles.pencil.values import Answer, Cell, Edge, Pencil

_MOST_FOR_LAYERS = 200_000


class PencilModel(Model):
    """A model that tells an encoder what it is for.

    If clues are `droppable`, whatever follows from a clue's number must bear its name. Such a model is only
    asked whether it has a solution, under marks whose values are at most `largest_mark`.
    If `narrowing` is above 0, an encoder may leave out unlikely solutions, the fewer the higher it is:
    see `Unknowns.beyond`.
    """

    droppable = False
    largest_mark = 0
    narrowing = 0


@dataclass(frozen=True)
class Unknowns:
    """The variables that make up an answer, and that nothing else tells apart.

    `lines` has a literal for each time that an edge may be drawn. `together` joins two cells in a region.
    A narrowed model's solutions are true ones where none of `beyond` holds. If none of those can hold, it has
    lost no solution. The search first assumes what is `likely`, which must rule out all of `beyond`.
    """

    cells: Mapping[Cell, Integer | Literal] = field(default_factory=dict)
    lines: Mapping[Edge, Sequence[Literal]] = field(default_factory=dict)
    together: Mapping[Edge, Literal] = field(default_factory=dict)
    beyond: Sequence[Literal] = ()
    likely: Sequence[Literal] = ()

    def answer(self, puzzle: Pencil, value: Callable[[Any], Any]) -> Answer:
        """`value` gives None for a variable that is open. A region is there only once all its borders are."""
        values = {cell: value(variable) for cell, variable in self.cells.items()}
        if puzzle.genre.kind == "regions":
            joined: dict[Cell, list[Cell]] = {
                cell: [] for cell in puzzle.cells if puzzle.clues.get(cell) != "#"
            }
            unsure = {
                cell for edge, literal in self.together.items() if value(literal) is None for cell in edge
            }
            for a, b in (edge for edge, literal in self.together.items() if value(literal)):
                joined[a].append(b)
                joined[b].append(a)
            regions = filter(unsure.isdisjoint, components(joined, joined.__getitem__))
            values = {cell: number for number, region in enumerate(regions) for cell in region}
        elif puzzle.genre.kind != "numbers":
            values = dict.fromkeys(puzzle.cells, 0) | values
        return Answer.of(
            puzzle, values, [edge for edge, times in self.lines.items() for each in times if value(each)]
        )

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


@dataclass(frozen=True)
class PencilEncoding(Encoding[Answer]):
    unknowns: Unknowns


def encode(
    puzzle: Pencil,
    given: Answer | None = None,
    *,
    droppable: bool = False,
    largest_mark: int = 0,
    narrowing: int = 0,
) -> PencilEncoding:
    model = PencilModel()
    model.droppable, model.narrowing = droppable, narrowing
    given = given or Answer()
    model.largest_mark = max([largest_mark, *given.values.values()])
    unknowns: Unknowns = puzzle.genre.encode(model, Grid(puzzle.rows, puzzle.columns), puzzle)
    variables = [*unknowns.cells.values(), *unknowns.together.values()]
    variables += [literal for times in unknowns.lines.values() for literal in times]
    model.flat.answers = sorted({abs(each.number) for each in variables if isinstance(each, Literal)})
    model.flat.answer_integers = {each.name: each.span for each in variables if isinstance(each, Integer)}
    if marks := marks_of(given):
        for mark, fact in zip(marks, facts(model, puzzle, unknowns, marks), strict=True):
            model.clause([fact], clue_of(puzzle, mark))
    return PencilEncoding(
        model,
        lambda values: unknowns.answer(puzzle, values.__getitem__),
        lambda answer: [literal for literal in unknowns.holding(answer) if literal.number > 0],
        unknowns,
    )


def clue(puzzle: Pencil, cell: Cell) -> Clue:
    return Clue(f"the {puzzle.clues[cell]} at {list(cell)}", (cell,))


def margin_clue(puzzle: Pencil, side: str, place: int) -> Clue:
    line = "column" if side in ("top", "bottom") else "row"
    return Clue(
        f"the {puzzle.margins[side, place]} on the {side} of {line} {place}", margins=((side, place),)
    )


def margins(grid: Grid, puzzle: Pencil) -> Iterator[tuple[str, list[Cell], Clue]]:
    """Each clue outside the grid, the cells that it looks along, and its name."""
    for (side, place), token in puzzle.margins.items():
        line = (grid.columns if side in ("top", "bottom") else grid.rows)[place]
        yield token, line if side in ("top", "left") else line[::-1], margin_clue(puzzle, side, place)


def runs(lines: Sequence[Sequence[Cell]], puzzle: Pencil) -> Iterator[list[Cell]]:
    """The stretches of each line between its clues."""
    for line in lines:
        run: list[Cell] = []
        for cell in [*line, None]:
            if cell and cell not in puzzle.clues:
                run.append(cell)
            elif run:
                yield run
                run = []


def area(
    model: PencilModel, grid: Grid, puzzle: Pencil, start: Cell, may_hold: Callable[[Cell], bool]
) -> dict[Cell, Literal]:
    """A connected set of as many cells as the number at `start` says.

    Once that clue is dropped, the set may have another size, or be empty.
    """
    size, name = puzzle.numbers[start], clue(puzzle, start)
    reach = size - 1 if size <= len(grid.cells) else 0
    distance, order = {start: 0}, [start]
    for cell in order:
        if distance[cell] == reach:
            break
        for other in grid.neighbours(cell):
            if other not in distance and may_hold(other):
                distance[other] = distance[cell] + 1
                order.append(other)
    member = model.variables(sorted(order), answer=False)
    edges = [(a, b) for a in member for b in grid.neighbours(a) if a < b and b in member]
    model.clause([member[start]], name)
    model.exactly(size, member.values(), name)
    if reach * len(member) <= _MOST_FOR_LAYERS:
        model.reachable(member, edges, start, reach)
    else:
        model.connected(member, edges)
        for cell in order[1:]:
            model.implies(member[cell], member[start])
    return member
