"""Rules on the regions of an answer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import product, zip_longest
from typing import NamedTuple

from constraints import Literal
from encoders.pencil.aspects import aspect
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.homes import PlacesClues
from encoders.pencil.shapes import Shape
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import Cell, Edge, beside, cell_name, edge
from puzzles.pencil.rule import Filled, Place


def partition(
    model: PencilModel,
    regions: Iterable[Mapping[Cell, Literal]],
    overflow: Literal | None = None,
    places: Sequence[Place] = (),
) -> None:
    """The answer's regions are some of these, which have a literal for each cell that they may hold.

    Each must be connected. While `overflow` holds, a cell may be in none. With `places`, an explanation
    takes each region as a whole, under the name of its place.
    """
    grid, blocked = model.grid, model.puzzle.blocked
    holders: dict[Cell, list[Literal]] = {cell: [] for cell in grid.cells if cell not in blocked}
    together = model.variables(pair for pair in grid.edges if blocked.isdisjoint(pair))
    joins: dict[Cell, list[tuple[Cell, Literal]]] = {cell: [] for cell in holders}
    for (a, b), joined in together.items():
        joins[a].append((b, joined))
        joins[b].append((a, joined))
    for region, place in zip_longest(regions, places):
        for cell, here in region.items():
            holders[cell].append(here)
        with aspect(model, place.name, place.cells) if place else nullcontext():
            _require_borders(model, region, joins)
    for cell, literals in holders.items():
        if overflow is None:
            _require_one_region(model, cell, literals)
        else:
            model.at_most(1, literals)
            model.clause([overflow, *literals])
    model.adopt(Unknowns(together=together))


def _require_borders(
    model: PencilModel, region: Mapping[Cell, Literal], joins: Mapping[Cell, Sequence[tuple[Cell, Literal]]]
) -> None:
    for cell, here in region.items():
        for other, joined in joins[cell]:
            there = region.get(other)
            if there is None:
                model.clause([~here, ~joined])
                continue
            if there is not here:
                model.clause([~here, ~joined, there])
            if cell < other:
                model.clause([~here, ~there, joined])


def tile(model: PencilModel, shapes: Mapping[Shape, Literal], *, by_borders: bool = False) -> None:
    """The answer's regions are some of these shapes, each of which has a literal for "it is used".

    Two shapes that overlap disagree about some border, so that `by_borders` alone can keep them apart.
    Where each cell has many shapes, a SAT solver learns far more from that than from an exact cover.
    """
    grid, blocked = model.grid, model.puzzle.blocked
    holders: dict[Cell, list[Literal]] = {cell: [] for cell in grid.cells if cell not in blocked}
    joiners: dict[Edge, list[Literal]] = {pair: [] for pair in grid.edges if blocked.isdisjoint(pair)}
    for cells, is_used in shapes.items():
        members = set(cells)
        for r, c in cells:
            holders[r, c].append(is_used)
            for other in ((r, c + 1), (r + 1, c)):
                if other in members:
                    joiners[(r, c), other].append(is_used)
    for cell, literals in holders.items():
        if by_borders:
            model.clause(literals)
        else:
            _require_one_region(model, cell, literals)
    model.shared(tiles).update(shapes)
    together = model.variables(joiners)
    for pair, literals in joiners.items():
        model.require(together[pair] == model.any_of(literals))
    if model.traced or by_borders:
        _rule_out_shapes_that_part(model, holders, joiners, together)
    model.adopt(Unknowns(together=together))


def _rule_out_shapes_that_part(
    model: PencilModel,
    holders: Mapping[Cell, Sequence[Literal]],
    joiners: Mapping[Edge, Sequence[Literal]],
    together: Mapping[Edge, Literal],
) -> None:
    """No shape has just one of two cells that are joined. A cover implies that, but no step sees it."""
    for pair, joining in joiners.items():
        numbers = {each.number for each in joining}
        for cell in pair:
            parting = [each for each in holders[cell] if each.number not in numbers]
            model.require(~together[pair] == model.any_of(parting))


def tiles(model: PencilModel) -> dict[Shape, Literal]:
    """The shapes that `tile` has been given. Ask for them through `model.shared`."""
    return {}


def _require_one_region(model: PencilModel, cell: Cell, holders: list[Literal]) -> None:
    name, sentence = f"the region of {cell_name(cell)}", "Each cell is in exactly one region."
    with aspect(model, name, [cell], sentence, aside="exactly one region must cover {}"):
        model.exactly(1, holders)


def region_size(filled: Filled, cell: Cell) -> int:
    """For checks: how many cells the answer's region round a cell has."""
    return filled.shared(_sizes)[filled.values[cell]]


def _sizes(filled: Filled) -> Counter[int]:
    return Counter(filled.values.values())


class RectangleForEachClue(PlacesClues):
    """Set `sized` if `ClueEquals(RectangleArea())` follows. Rectangles of other areas are then not tried."""

    sentence = "Each region is a rectangle or a square, with exactly one clue in it."

    def __init__(self, *, sized: bool = False) -> None:
        self.sized = sized

    def check(self, filled: Filled, place: Place) -> str | None:
        for region in regions_of(filled.answer):
            height, width = (max(axis) - min(axis) + 1 for axis in zip(*region, strict=True))
            if height * width != len(region):
                return f"a region is no rectangle, at {cell_name(region[0])}"
            if (clues := sum(cell in filled.puzzle.clues for cell in region)) != 1:
                return f"a region has {clues} clues, at {cell_name(region[0])}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        numbers = model.puzzle.numbers if self.sized else {}
        spans = (each for cell, area in numbers.items() for each in _rectangles(model, cell, area))
        listed = model.variables((tuple(product(rows, columns)) for rows, columns in spans), answer=False)
        others = [model.shared(rectangle_round, at).cells for at in model.puzzle.clues if at not in numbers]
        if others:
            partition(model, [*(dict.fromkeys(cells, is_used) for cells, is_used in listed.items()), *others])
        else:
            tile(model, listed)

    def homes(self, filled: Filled) -> list[list[Cell]]:
        return regions_of(filled.answer)


class RectangleArea(Measure):
    """It goes with `RectangleForEachClue(sized=True)`."""

    words = "how many cells its region has"

    def value(self, filled: Filled, clue: Place) -> int:
        return region_size(filled, clue.at)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if clue.at in model.puzzle.numbers:
            return  # No rectangle of another area has been offered.
        own = model.shared(rectangle_round, clue.at)
        choices = {}
        for rows, columns in _rectangles(model, clue.at, number):
            is_chosen = model.all_of([*_spans(own.rows, rows), *_spans(own.columns, columns)])
            choices[frozenset(product(rows, columns))] = is_chosen
        model.clause(choices.values())
        # This says it again in cells and borders, so that one clue is reason enough for those.
        for cell, here in own.cells.items():
            model.clause([~here, *(is_chosen for cells, is_chosen in choices.items() if cell in cells)])
        for cells, is_chosen in choices.items():
            sides = {edge(cell, other) for cell in cells for other in beside(cell)}
            for pair in sorted(sides & model.together.keys()):
                joined = model.together[pair]
                model.implies(is_chosen, joined if cells.issuperset(pair) else ~joined)


class Rectangle(NamedTuple):
    """Literals for the rows and the columns that it may span, and for the cells where those meet."""

    rows: dict[int, Literal]
    columns: dict[int, Literal]
    cells: dict[Cell, Literal]


def rectangle_round(model: PencilModel, clue: Cell) -> Rectangle:
    """A rectangle of any area that holds this clue and no other. Ask for it through `model.shared`."""
    row, column = clue
    free = _free_spans(model, clue, model.grid.height)
    rows = model.variables(sorted(free), answer=False)
    columns = model.variables(free[row], answer=False)
    for lines, own in ((rows, row), (columns, column)):
        for line in lines:
            if line != own:
                model.implies(lines[line], lines[line + 1 if line < own else line - 1])
    for r, span in free.items():
        for blocked in (span.start - 1, span.stop):
            if blocked in columns:
                model.clause([~rows[r], ~columns[blocked]])
    return Rectangle(
        rows, columns, {(r, c): model.all_of([rows[r], columns[c]]) for r in rows for c in free[r]}
    )


def _spans(lines: Mapping[int, Literal], span: range) -> list[Literal]:
    """Literals that hold just when the lines are those of the span."""
    return [lines[span[0]], lines[span[-1]], *(~lines[n] for n in (span.start - 1, span.stop) if n in lines)]


def _clued_columns(model: PencilModel) -> list[list[int]]:
    return [[c for r, c in row if (r, c) in model.puzzle.clues] for row in model.grid.rows]


def _free_spans(model: PencilModel, clue: Cell, tallest: int) -> dict[int, range]:
    """For each row, the columns that a rectangle from the clue can reach there without holding another."""
    (row, column), clued = clue, model.shared(_clued_columns)
    free: dict[int, range] = {}
    for rows in (range(row, -1, -1), range(row, model.grid.height)):
        left = 0
        right = model.grid.width
        for r in rows[:tallest]:
            others = [c for c in clued[r] if left <= c < right and (r, c) != clue]
            if column in others:
                break
            left = max([left, *(c + 1 for c in others if c < column)])
            right = min([right, *(c for c in others if c > column)])
            free[r] = range(left, right)
    return free


def _rectangles(model: PencilModel, clue: Cell, area: int) -> Iterator[tuple[range, range]]:
    """The rows and columns of each rectangle of this area that holds the clue and no other."""
    row, column = clue
    free = _free_spans(model, clue, area)
    for top, bottom in product((r for r in free if r <= row), [r for r in free if r >= row]):
        left = max(free[top].start, free[bottom].start)
        right = min(free[top].stop, free[bottom].stop)
        width, spare = divmod(area, bottom + 1 - top)
        if not spare:
            for first in range(max(left, column + 1 - width), min(column, right - width) + 1):
                yield range(top, bottom + 1), range(first, first + width)
