"""Pencil puzzles as models. A genre's encoder states its rules, and returns its `Unknowns`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from constraints import Grid, Integer, Literal, Model
from encoders.encoding import Encoding
from puzzles.graphs import components
from puzzles.pencil.values import Answer, Cell, Pencil

Edge = tuple[Cell, Cell]

_MOST_FOR_LAYERS = 200_000


class PencilModel(Model):
    """A model that tells an encoder what it is for.

    If clues are `droppable`, whatever follows from a clue must bear its name. If `narrowing` is above 0,
    an encoder may leave out unlikely solutions, the fewer the higher it is: see `Unknowns.beyond`.
    """

    droppable = False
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

    def facts(self, answer: Answer) -> Iterator[tuple[Literal | bool, str]]:
        """What a whole or partial answer says, each with its words."""
        for cell, value in answer.values.items() if not self.together else ():
            variable = self.cells.get(cell)
            if isinstance(variable, Integer):
                yield value in variable.span.values and variable.equals(value), f"{value} at {list(cell)}"
            else:
                yield (
                    (variable or False) if value else ~variable if variable else True,
                    f"{value} at {list(cell)}",
                )
        for (a, b), times in Counter(answer.edges).items():
            literals = self.lines.get((a, b), ())
            for time in range(times):
                yield time < len(literals) and literals[time], f"line from {list(a)} to {list(b)}"
        for (a, b), literal in self.together.items():
            if a in answer.values and b in answer.values:
                same = answer.values[a] == answer.values[b]
                yield (
                    literal if same else ~literal,
                    f"{'join' if same else 'border'} between {list(a)} and {list(b)}",
                )


@dataclass(frozen=True)
class PencilEncoding(Encoding[Answer]):
    unknowns: Unknowns


def encode(
    puzzle: Pencil, given: Answer | None = None, *, droppable: bool = False, narrowing: int = 0
) -> PencilEncoding:
    model = PencilModel()
    model.droppable, model.narrowing = droppable, narrowing
    unknowns: Unknowns = puzzle.genre.encode(model, Grid(puzzle.rows, puzzle.columns), puzzle)
    variables = [*unknowns.cells.values(), *unknowns.together.values()]
    variables += [literal for times in unknowns.lines.values() for literal in times]
    model.answers = sorted({abs(each.number) for each in variables if isinstance(each, Literal)})
    model.answer_integers = {each.name: each for each in variables if isinstance(each, Integer)}
    for fact, words in unknowns.facts(given) if given else ():
        model.clause([fact], f"given {words}")

    def true_variables(answer: Answer) -> list[Literal]:
        return [fact for fact, _ in unknowns.facts(answer) if isinstance(fact, Literal) and fact.number > 0]

    return PencilEncoding(
        model, lambda values: unknowns.answer(puzzle, values.__getitem__), true_variables, unknowns
    )


def clue(puzzle: Pencil, cell: Cell) -> str:
    """The name of a clue's constraints."""
    return f"the {puzzle.clues[cell]} at {list(cell)}"


def margins(grid: Grid, puzzle: Pencil) -> Iterator[tuple[str, list[Cell], str]]:
    """Each clue outside the grid, the cells that it looks along, and its name."""
    for (side, place), token in puzzle.margins.items():
        is_column = side in ("top", "bottom")
        line = (grid.columns if is_column else grid.rows)[place]
        name = f"the {token} on the {side} of {'column' if is_column else 'row'} {place}"
        yield token, line if side in ("top", "left") else line[::-1], name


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
    """A connected set of as many cells as the clue at `start` says."""
    size, name = puzzle.numbers.get(start, len(grid.cells)), clue(puzzle, start)
    distance, order = {start: 0}, [start]
    for cell in order:
        for other in grid.neighbours(cell) if distance[cell] + 1 < size or model.droppable else ():
            if other not in distance and may_hold(other):
                distance[other] = distance[cell] + 1
                order.append(other)
    member = model.variables(sorted(order), answer=False)
    edges = [(a, b) for a in member for b in grid.neighbours(a) if a < b and b in member]
    model.clause([member[start]])
    if start in puzzle.numbers:
        model.exactly(size, member.values(), name)
    if is_small := start in puzzle.numbers and size * len(member) <= _MOST_FOR_LAYERS:
        model.reachable(member, edges, start, size - 1, name)
    if not is_small or model.droppable:
        model.connected(member, edges)
    return member
