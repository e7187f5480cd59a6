from collections.abc import Mapping

from encoders.pencil import GIVENS, ClueEquals, OwnNumber, PencilModel, Recipe, Unknowns, connected_set
from encoders.pencil.layouts.numbers import region_sizes
from puzzles import limits
from puzzles.graphs import components
from puzzles.pencil import Genre, InCells, Key, Number, Pencil, RegionNumbers, Walls
from puzzles.pencil.geometry import Cell, beside, cell_name, edge
from puzzles.pencil.pzpr import BorderGrids, Borders, ClueGrid, EntryGrid, Link, Tokens
from puzzles.pencil.rule import Filled, Place, Rule

_LARGE_REGION, _HUGE_REGION = 10, 16
_MANY_LARGE_CLUES = 12
_MOST_SIZES = 4_000_000


def _area(puzzle: Pencil) -> int:
    return puzzle.rows * puzzle.columns


def _sizes(puzzle: Pencil, cell: Cell) -> range:
    return range(1, min(puzzle.setting("largest"), _area(puzzle)) + 1)


def _equal_groups(numbers: Mapping[Cell, int]) -> list[set[Cell]]:
    return components(numbers, lambda cell: [at for at in beside(cell) if numbers.get(at) == numbers[cell]])


class SizedRegions(Rule):
    """It makes the numbers itself, since the clues narrow their ranges a great deal."""

    sentence = (
        "Equal numbers that share a side are in one region, and each region has as many cells as its number "
        "says. A region may have one printed number, several or none."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        for a, b in filled.puzzle.walls:
            if filled.values[a] == filled.values[b]:
                return f"a region crosses a wall, at {cell_name(a)}"
        for group in _equal_groups(filled.values):
            if len(group) != (number := filled.values[min(group)]):
                return f"a region of {number}s has {len(group)} cells, at {cell_name(min(group))}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        puzzle, grid = model.puzzle, model.grid
        most = _sizes(puzzle, (0, 0))[-1]
        fixed = {cell: number for cell, number in puzzle.numbers.items() if number <= most}
        gaps = components([cell for cell in grid.cells if cell not in fixed], grid.neighbours)
        largest = max(fixed.values(), default=1)
        cap = _size_cap(model, largest, min(most, max(map(len, gaps), default=0)))
        # A region with no clue is no larger than the gap between clues that it lies in.
        highs = [min(cap or most, max(largest, len(gap))) for gap in gaps]
        choices = sum(high * len(gap) for high, gap in zip(highs, gaps, strict=True))
        limits.enforce(choices, _MOST_SIZES, "sizes that the cells of this fillomino may have")
        size = {cell: model.integer(number, number) for cell, number in fixed.items()}
        for high, gap in zip(highs, gaps, strict=True):
            size |= model.integers(sorted(gap), 1, high)
        together = model.regions(grid.cells, grid.edges, size, cap=cap).together
        capped = {cell: each.equals(cap) for cell, each in size.items() if cap and each.span.high == cap}
        for (a, b), joined in together.items():
            if puzzle.walls and a in capped:
                # A wall may keep two regions past the cap from merging, and their true sizes may differ.
                model.require(joined | (size[a] != size[b]) | capped[a])
            else:
                model.require(joined | (size[a] != size[b]))
        for wall in puzzle.walls:
            model.clause([~together[wall]])
        model.beyond += capped.values()
        model.likely += [~each for each in capped.values()]
        model.adopt(Unknowns(size, together=together))


def _size_cap(model: PencilModel, largest_clue: int, largest_gap: int) -> int | None:
    """A size that stands for itself and all above it, where that makes the model much smaller.

    Regions that are larger than every clue can merge where they touch. So a cap above all clues and marks
    leaves a solution if there was one, unless walls or a largest size forbid the merging.
    """
    puzzle = model.puzzle
    if model.traced:
        can_merge = not puzzle.walls and puzzle.setting("largest") >= _area(puzzle)
        return model.largest + 1 if can_merge and model.largest + 1 < largest_gap else None
    if model.narrowing and max(_LARGE_REGION, largest_clue) << model.narrowing < largest_gap:
        return max(_LARGE_REGION, largest_clue + 1) << model.narrowing - 1
    return None


def _least_to_restate(model: PencilModel) -> int:
    """Many large clues hem each other in, and cuts then cost less than a connected set for each."""
    large = sum(number >= _LARGE_REGION for number in model.puzzle.numbers.values())
    return _HUGE_REGION if large > _MANY_LARGE_CLUES else _LARGE_REGION


class RegionSize(OwnNumber):
    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        super().require(model, clue, number)
        if model.traced or number < model.shared(_least_to_restate):
            return
        # This says it again for a large region, in a form that a solver propagates.
        numbers = model.puzzle.numbers
        member = connected_set(model, clue.at, number, lambda cell: numbers.get(cell, number) == number)
        for cell, here in member.items():
            for other in model.grid.neighbours(cell):
                model.clause([~here, ~model.together[edge(cell, other)], member.get(other, False)])
            model.require(~here | (model.cells[cell] == number))


GENRE = Genre(
    "fillomino",
    layers=[InCells(Number(unknown=True)), Walls()],
    answer=RegionNumbers(_sizes, "Write a number in each cell."),
    rules=[SizedRegions(), ClueEquals(RegionSize()).saying(GIVENS.sentence)],
    keys=[Key("largest", "No region has more than {} cells.", _area)],
    link=Link(
        "fillomino fillomino01",
        [Tokens(), Borders(optional=True)],
        [ClueGrid(), EntryGrid(), BorderGrids()],
        flags={"t": ("largest", "3")},
    ),
    recipe=Recipe(answer=region_sizes, symmetric=True),
    collection="Fillomino",
)
