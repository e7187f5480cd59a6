from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from constraints import Integer, Literal
from encoders.pencil import PencilModel, PlacesClues, Recipe, edges_among, partition
from encoders.pencil.layouts.moves import Split, reword, swap_clues
from encoders.pencil.layouts.tilings import GrownRegions, clues_far_apart
from puzzles import limits
from puzzles.pencil import Genre, InCells, Number, Pencil, Regions, regions_of
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.pzpr import BorderGrids, ClueGrid, Link, Tokens
from puzzles.pencil.rule import ClueRule, Filled, Place

_MOST_FOR_LAYERS = 2_000
_MOST_CELLS = 2_000_000


class _Region(NamedTuple):
    """The region in which a clue is the smaller of the two. It is empty if that clue is the larger."""

    cells: dict[Cell, Literal]
    size: Integer


def _steps(puzzle: Pencil, clue: Cell) -> dict[Cell, int]:
    """The distance from the clue to each cell, by a way that passes through no other clue."""
    steps = {clue: 0}
    queue = [clue]
    for cell in queue:
        for other in beside(cell):
            if other in puzzle and other not in steps:
                steps[other] = steps[cell] + 1
                if other not in puzzle.clues:
                    queue.append(other)
    return steps


def _partners(
    puzzle: Pencil, steps: Mapping[Cell, Mapping[Cell, int]], low: Cell
) -> dict[Cell, tuple[int, list[Cell]]]:
    """For each clue that may be the larger: the most cells that the region has, and which they may be."""
    partners = {}
    for high in sorted(steps[low].keys() & puzzle.clues.keys() - {low}):
        most = puzzle.numbers.get(high, len(puzzle.cells) + 1) - 1
        apart = steps[low][high]
        cells = [low, high]
        for cell in sorted((steps[low].keys() | steps[high].keys()) - puzzle.clues.keys()):
            near, far = sorted(steps[clue].get(cell, len(puzzle.cells)) for clue in (low, high))
            # A tree that joins three cells has at least half as many steps as a round trip of them.
            if near + min(far, near + apart) + apart <= 2 * (most - 1):
                cells.append(cell)
        most = min(most, len(cells))
        if most > max(apart, puzzle.numbers.get(low, 0)):
            partners[high] = most, cells
    return partners


def _regions(model: PencilModel) -> dict[Cell, _Region]:
    puzzle = model.puzzle
    limits.enforce(len(puzzle.clues) * len(puzzle.cells), _MOST_CELLS, "pairs of a clue and a cell")
    steps = {clue: _steps(puzzle, clue) for clue in puzzle.clues}
    regions = {}
    for low in puzzle.clues:
        if partners := _partners(puzzle, steps, low):
            regions[low] = _region(model, low, partners)
    return regions


def _region(model: PencilModel, low: Cell, partners: Mapping[Cell, tuple[int, list[Cell]]]) -> _Region:
    allowing = defaultdict(list)
    for high, (_, cells) in partners.items():
        for cell in cells:
            allowing[cell].append(high)
    member = model.variables(sorted(allowing), answer=False)
    model.exactly(1, [~member[low], *(member[high] for high in partners)])
    for cell, here in member.items():
        model.clause([~here, *(member[high] for high in allowing[cell])])
        model.clause([~here, *(member[other] for other in model.grid.neighbours(cell) if other in member)])
    most = max(most for most, _ in partners.values())
    size = model.integer(0, most, answer=False)
    model.exactly(size, member.values())
    edges = edges_among(model.grid, member)
    if most * len(member) <= _MOST_FOR_LAYERS:
        model.reachable(member, edges, low, most - 1)
    else:
        model.connected(member, edges)
    return _Region(member, size)


class TwoCluesToARegion(PlacesClues):
    sentence = "Each region has exactly two clues in it."

    def check(self, filled: Filled, place: Place) -> str | None:
        for region in regions_of(filled.answer):
            if sum(cell in filled.puzzle.clues for cell in region) != 2:
                return f"the region of {cell_name(region[0])} does not have two clues"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        if len(model.puzzle.clues) % 2:
            # A solver would take very long to see this.
            model.require(False)
        partition(model, [region.cells for region in model.shared(_regions).values()])

    def homes(self, filled: Filled) -> list[list[Cell]]:
        return 2 * regions_of(filled.answer)


def _least_sizes(model: PencilModel) -> dict[Cell, list[Literal]]:
    """For a traced model, whose regions no number narrows: `[low][n]` is "it would have n cells or more".

    They bound a region that is not empty, and tell how far it may reach.
    """
    least_sizes = {}
    for low, (cells, size) in model.shared(_regions).items():
        most = size.span.high
        at_least = least_sizes[low] = [model.variable(answer=False) for _ in range(most + 2)]
        model.clause([~at_least[most + 1]])
        for number in range(1, most + 1):
            model.clause([~at_least[number + 1], at_least[number]])
            model.clause([~size.equals(number), at_least[number]])
            model.clause([~size.equals(number), ~at_least[number + 1]])
        for (row, column), here in cells.items():
            distance = abs(row - low[0]) + abs(column - low[1])
            model.clause([~here, at_least[min(distance, most) + 1]])
            model.clause([~here, cells[low]])
    return least_sizes


def _bound_size(model: PencilModel, low: Cell, at: Cell, number: int) -> None:
    """What the number at a cell says of the region of `low`, in clauses that rule out partners at once."""
    cells, size = model.shared(_regions)[low]
    at_least = model.shared(_least_sizes)[low]
    if at == low and number < size.span.high:
        model.clause([at_least[number + 1]])
    elif at == low or number < 2:
        model.clause([~cells[at]])
    elif number <= size.span.high:
        model.clause([~cells[at], ~at_least[number]])


def _size_and_clues(filled: Filled, at: Cell) -> tuple[int, list[Cell]]:
    region = [cell for cell, label in filled.values.items() if label == filled.values[at]]
    return len(region), [cell for cell in region if cell in filled.puzzle.clues]


class SizeBetweenClues(ClueRule):
    sentence = "A region has more cells than one of its numbers says, and fewer than the other says."

    def applies_to(self, clue: Place) -> bool:
        return clue.number is not None

    def check(self, filled: Filled, clue: Place) -> str | None:
        size, clues = _size_and_clues(filled, clue.at)
        numbers = [filled.puzzle.numbers[cell] for cell in clues if cell in filled.puzzle.numbers]
        if size == clue.number or (len(numbers) == 2 and not min(numbers) < size < max(numbers)):
            return f"the region of {clue} has {size} cells, which is not between its numbers"
        return None

    def encode(self, model: PencilModel, clue: Place) -> None:
        assert clue.number is not None
        for low, (cells, size) in model.shared(_regions).items():
            if clue.at not in cells:
                continue
            if model.traced:
                _bound_size(model, low, clue.at, clue.number)
            else:
                model.implies(cells[clue.at], size > clue.number if low == clue.at else size < clue.number)

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterator[str]:
        size, clues = _size_and_clues(filled, at)
        # Both clues must agree on which is the smaller, so their places decide it.
        smaller = clues[sum(row + column for row, column in clues) % 2]
        yield str(max(size - 1, 1) if at == smaller else size + 1)


GENRE = Genre(
    "araf",
    layers=[InCells(Number(0, unknown=True, circled=True))],
    answer=Regions(),
    rules=[TwoCluesToARegion(), SizeBetweenClues()],
    link=Link("araf", [Tokens()], [ClueGrid(), BorderGrids()]),
    recipe=Recipe(
        6,
        answer=GrownRegions([2, 3, 4, 4, 4, 5]),
        fit=clues_far_apart,
        moves=[swap_clues, reword, Split(3)],
        thin=False,
    ),
    collection="Araf",
)
