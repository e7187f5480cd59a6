"""The model that rules add to. It has the answer's variables, and knows where each constraint is from."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from constraints import Clue, Grid, Integer, Literal, Model
from constraints.clues import Name
from constraints.flat import FlatModel
from constraints.kinds import Constraint
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.geometry import Cell, Edge
from puzzles.pencil.rule import Place, Rule
from puzzles.pencil.values import Pencil

T = TypeVar("T")


class Origin(NamedTuple):
    """Why a constraint is there. It has a `clue` if it goes when that clue is dropped."""

    rule: Rule
    place: Place
    clue: Clue | None = None
    # What an `aspect` says in place of the rule's own sentence, and in a step that it only supports.
    sentence: str = ""
    aside: str = ""

    def words(self, puzzle: Pencil) -> str:
        return self.sentence or puzzle.sentence_of(self.rule)


class TracedFlatModel(FlatModel):
    """Each constraint is put down to the current `origin`, unless it only defines a helper."""

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.origin: Origin | None = None
        # By the index of the constraint.
        self.origins: dict[int, Origin] = {}

    def post(self, constraint: Constraint, name: Name = "") -> None:
        if self.origin is not None:
            self.origins[len(self.constraints)] = self.origin
            name = self.origin.clue or ""
        super().post(constraint, name)


class PencilModel(Model):
    """The variables of the answer are made when they are first asked for, unless a rule has brought its own.

    A `traced` model serves hints and conflicts. Its `puzzle` has every clue dropped, so a clue's number
    reaches a rule only in that clue's own place, and what the rule adds there bears the clue's name. It is
    only asked whether it has a solution, with clues and marks of at most `largest`.

    If `narrowing` is above 0, a rule may leave out unlikely solutions for speed, the fewer the higher it is.
    It then adds to `beyond` a literal for each way to pass its bounds, and to `likely` what the search
    should assume first, which must rule them all out. If none of `beyond` can hold, no solution is lost.
    A rule may then also choose a form that would not suit the other engines, if it sets `is_only_for_sat`.
    """

    def __init__(self, puzzle: Pencil, *, traced: bool = False, largest: int = 0, narrowing: int = 0) -> None:
        super().__init__()
        if traced:
            self.flat = TracedFlatModel()
        self.puzzle = puzzle
        self.grid = Grid(puzzle.rows, puzzle.columns)
        self.traced, self.largest, self.narrowing = traced, largest, narrowing
        self.beyond: list[Literal] = []
        self.likely: list[Literal] = []
        self.is_only_for_sat = False
        self._shared: dict[Hashable, Any] = {}

    @property
    def origins(self) -> Mapping[int, Origin]:
        """In a traced model: by a constraint's index, the rule and the place that it is for."""
        return self.flat.origins if isinstance(self.flat, TracedFlatModel) else {}

    @cached_property
    def false(self) -> Literal:
        return ~self.true

    def blame(self, origin: Origin | None) -> Origin | None:
        """In a traced model, put down what follows to `origin`. It returns the one before."""
        if not isinstance(self.flat, TracedFlatModel):
            return None
        before, self.flat.origin = self.flat.origin, origin
        return before

    def shared(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(model, *arguments)`, made once for all rules. It is no clue's, and must always hold."""
        key = make, arguments
        if key not in self._shared:
            origin = self.blame(None)
            self._shared[key] = make(self, *arguments)
            self.blame(origin)
        made: T = self._shared[key]
        return made

    # The variables of the answer.

    @cached_property
    def cells(self) -> Mapping[Cell, Any]:
        """A literal for each cell if the values are 0 and 1, and else an integer for each that takes one."""
        return self.shared(_cells)

    def numbers(self, cells: Iterable[Cell]) -> list[Integer]:
        """The integers of those of the cells that take one."""
        variables = self.cells
        return [variables[cell] for cell in cells if cell in variables]

    @cached_property
    def lines(self) -> Mapping[Edge, Sequence[Literal]]:
        """For each edge, literals for "it is drawn", "it is drawn twice" and so on."""
        return self.shared(_lines)

    def line(self, a: Cell, b: Cell) -> Literal:
        """Whether a line joins two points, which need not be in the grid."""
        times = self.lines.get((a, b) if a < b else (b, a))
        return times[0] if times else self.false

    @cached_property
    def visits(self) -> Mapping[Cell, Literal]:
        """For each point where lines can end, whether one does."""
        return self.shared(_visits)

    @cached_property
    def together(self) -> Mapping[Edge, Literal]:
        """For each two neighbours, whether they are in one region."""
        return self.shared(_together)

    def adopt(self, own: Unknowns, visits: Mapping[Cell, Literal] | None = None) -> None:
        """Take a rule's own variables as the answer's. If an earlier rule has made those, they must agree."""
        for make, variables in ((_cells, own.cells), (_together, own.together), (_visits, visits)):
            if not variables:
                continue
            earlier = self._shared.setdefault((make, ()), variables)
            if earlier is not variables:
                self.require(earlier[key] == variable for key, variable in variables.items())
        if own.lines:
            earlier = self._shared.setdefault((_lines, ()), own.lines)
            if earlier is not own.lines:
                for ends, times in own.lines.items():
                    self.require(a == b for a, b in zip(earlier[ends], times, strict=True))

    def unknowns(self) -> Unknowns:
        layer = self.puzzle.genre.answer
        if layer.kind == "regions":
            return Unknowns(together=self.together)
        return Unknowns(self.cells if layer.in_cells else {}, self.lines if layer.kind == "lines" else {})


def lines_layer(puzzle: Pencil) -> Lines:
    layer = puzzle.genre.answer
    assert isinstance(layer, Lines), f"the answer to a {puzzle.genre.name} has no lines"
    return layer


def _cells(model: PencilModel) -> dict[Cell, Any]:
    puzzle, layer = model.puzzle, model.puzzle.genre.answer.in_cells
    assert layer is not None, f"the answer to a {puzzle.genre.name} has nothing in cells"
    ranges = {cell: values for cell, values in zip(puzzle.cells, layer.ranges(puzzle), strict=True) if values}
    if not layer.is_boolean:
        return {cell: model.integer(values[0], values[-1]) for cell, values in ranges.items()}
    literals = model.variables(ranges)
    for cell, values in ranges.items():
        if len(values) == 1:
            model.clause([literals[cell] if values[0] else ~literals[cell]])
    return literals


def _lines(model: PencilModel) -> dict[Edge, list[Literal]]:
    layer = lines_layer(model.puzzle)
    lines = {ends: [model.variable() for _ in range(layer.most)] for ends in layer.edges(model.puzzle)}
    for times in lines.values():
        for fewer, more in pairwise(times):
            model.implies(more, fewer)
    return lines


def _visits(model: PencilModel) -> dict[Cell, Literal]:
    ends: dict[Cell, list[Literal]] = {point: [] for point in lines_layer(model.puzzle).points(model.puzzle)}
    for (a, b), times in model.lines.items():
        ends[a].append(times[0])
        ends[b].append(times[0])
    return {point: model.any_of(literals) for point, literals in ends.items()}


def _together(model: PencilModel) -> Mapping[Edge, Literal]:
    blocked = model.puzzle.blocked
    cells = [cell for cell in model.grid.cells if cell not in blocked]
    return model.regions(cells, [pair for pair in model.grid.edges if blocked.isdisjoint(pair)]).together
