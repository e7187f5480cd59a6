"""The genres whose answer is a number in each cell."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, takewhile

from constraints import Clue, Grid, Integer, Model
from constraints.grid import EAST, SOUTH
from encoders.pencil import PencilModel, Unknowns, area, clue, margins, runs
from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.graphs import components
from puzzles.pencil.values import Cell, Pencil

_MOST_DIGITS_TO_LIST = 12
_MOST_CHOICES = 1_000_000
_LARGE_REGION = 10
_MOST_SIZES = 4_000_000


def _latin_square(model: Model, grid: Grid, houses: Iterable[Sequence[Cell]] = ()) -> dict[Cell, Integer]:
    digit = model.integers(grid.cells, 1, grid.height)
    for house in [*grid.rows, *grid.columns, *houses]:
        model.all_different(digit[cell] for cell in house)
    return digit


def _boxes(grid: Grid) -> list[list[Cell]]:
    """As nearly square as they can be, and no higher than wide."""
    height = next(side for side in range(math.isqrt(grid.height), 0, -1) if grid.height % side == 0)
    return grid.blocks(height, grid.height // height)


def _givens(model: Model, puzzle: Pencil, digit: Mapping[Cell, Integer]) -> Unknowns:
    for cell, number in puzzle.numbers.items():
        model.require(digit[cell] == number, name=clue(puzzle, cell))
    return Unknowns(digit)


def _one_of(model: Model, digits: Sequence[Integer], choices: Iterable[Sequence[int]], name: Clue) -> None:
    """In some order, the digits are one of the choices."""
    chosen = [(model.variable(answer=False), Counter(choice)) for choice in choices]
    model.clause([literal for literal, _ in chosen], name)
    for value in digits[0].span.values:
        holders = [digit.equals(value) for digit in digits]
        most = max((counts[value] for _, counts in chosen), default=0)
        model.at_most(most, holders, name)
        for times in range(1, most + 1):
            enough = model.any_of(holders) if times == 1 else model.all_of([sum(holders) >= times])
            model.clause([~enough, *(literal for literal, counts in chosen if counts[value] >= times)], name)
            for literal, counts in chosen:
                model.clause([~literal, enough if counts[value] >= times else ~enough], name)


@cache
def _sums(total: int, size: int, largest: int) -> list[tuple[int, ...]]:
    """The sets of so many different digits that add up to a total."""
    if size == 0 or not 0 < total <= size * largest:
        return [()] * (size == total == 0)
    return [
        (*rest, last) for last in range(1, largest + 1) for rest in _sums(total - last, size - 1, last - 1)
    ]


def sudoku(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    return _givens(model, puzzle, _latin_square(model, grid, _boxes(grid)))


def jigsaw(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    return _givens(model, puzzle, _latin_square(model, grid, puzzle.rooms))


def killer(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    digit = _latin_square(model, grid, _boxes(grid) + puzzle.rooms)
    for cell, total in puzzle.numbers.items():
        cage = [digit[each] for each in puzzle.rooms[puzzle.regions[cell]]]
        if grid.height <= _MOST_DIGITS_TO_LIST:
            _one_of(model, cage, _sums(total, len(cage), grid.height), clue(puzzle, cell))
        else:
            model.require(sum(cage) == total, name=clue(puzzle, cell))
    return Unknowns(digit)


def kakuro(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    digit = model.integers((cell for cell in grid.cells if cell not in puzzle.clues), 1, 9)
    for run in runs(grid.rows + grid.columns, puzzle):
        model.all_different(digit[cell] for cell in run)
    for cell, token in puzzle.clues.items():
        for total, way in zip(token.split("\\"), (SOUTH, EAST), strict=False):
            if total.isdecimal():
                digits = [digit[each] for each in takewhile(digit.__contains__, grid.ray(cell, way))]
                if digits:
                    _one_of(model, digits, _sums(int(total), len(digits), 9), clue(puzzle, cell))
                else:
                    model.require(False, name=clue(puzzle, cell))
    return Unknowns(digit)


def kenken(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    digit = _latin_square(model, grid)
    for cell, token in puzzle.clues.items():
        cage, target = puzzle.rooms[puzzle.regions[cell]], int(token.rstrip("+-*/"))
        signs = token.lstrip("0123456789") or "+-*/"
        if math.comb(grid.height + len(cage) - 1, len(cage)) > _MOST_CHOICES:
            raise PuzzleError(
                f"the cage at {list(cell)} is past the limit of {_MOST_CHOICES:,} choices of digits"
            )
        choices = [
            (first, *rest)
            for first, *rest in combinations_with_replacement(range(grid.height, 0, -1), len(cage))
            if ("+" in signs and first + sum(rest) == target)
            or ("-" in signs and first == target + sum(rest))
            or ("*" in signs and first * math.prod(rest) == target)
            or ("/" in signs and first == target * math.prod(rest))
        ]
        _one_of(model, [digit[each] for each in cage], choices, clue(puzzle, cell))
    return Unknowns(digit)


def skyscrapers(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    """An empty lot has height 0."""
    heights = range(1, puzzle.setting("tallest", grid.height) + 1)
    if len(heights) > grid.height:
        # No row has room for them all, which a solver would take very long to see.
        model.require(False)
        return Unknowns(model.integers(grid.cells, 0, 0))
    tower = model.integers(grid.cells, 0, heights[-1])
    diagonals = [line for line in grid.diagonals if len(line) == grid.height] * puzzle.setting("diagonals", 0)
    for line in grid.rows + grid.columns + diagonals:
        for height in heights:
            model.exactly(1, [tower[cell].equals(height) for cell in line])
    for token, line, name in margins(grid, puzzle):
        hidden, seen = dict.fromkeys(heights, ~model.true), []
        for cell in line:
            seen.append(
                model.any_of(
                    model.all_of([tower[cell].equals(height), ~hidden[height]]) for height in heights
                )
            )
            hidden = {
                h: model.any_of([hidden[h], *map(tower[cell].equals, heights[h - 1 :])]) for h in heights
            }
        model.exactly(int(token), seen, name)
    return _givens(model, puzzle, tower)


def fillomino(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    most = min(puzzle.setting("largest", len(grid.cells)), len(grid.cells))
    possible = {cell: number for cell, number in puzzle.numbers.items() if number <= most}
    fixed = {} if model.droppable else possible
    gaps = components([cell for cell in grid.cells if cell not in fixed], grid.neighbours)
    largest = max(possible.values(), default=1)
    cap = _size_cap(model, puzzle, largest, min(most, max(map(len, gaps), default=0)))
    # A region with no clue is no larger than the gap between clues that it lies in.
    highs = [min(cap or most, max(largest, len(gap))) for gap in gaps]
    limits.enforce(
        sum(high * len(gap) for high, gap in zip(highs, gaps, strict=True)),
        _MOST_SIZES,
        "sizes that the cells of this fillomino may have",
    )
    size = {cell: model.integer(number, number) for cell, number in fixed.items()}
    for high, gap in zip(highs, gaps, strict=True):
        size |= model.integers(sorted(gap), 1, high)
    regions = model.regions(grid.cells, grid.edges, size, cap=cap)
    capped = {cell: each.equals(cap) for cell, each in size.items() if cap and each.span.high == cap}
    for (a, b), together in regions.together.items():
        if puzzle.walls and a in capped:
            # A wall may keep two regions past the cap from merging, and their true sizes may differ.
            model.require(together | (size[a] != size[b]) | capped[a])
        else:
            model.require(together | (size[a] != size[b]))
    for edge in sorted(puzzle.walls):
        model.clause([~regions.together[edge]])
    # This says it again for each large clue, in a form that propagates.
    for start, number in (entry for entry in possible.items() if entry[1] >= _LARGE_REGION):
        member = area(model, grid, puzzle, start, lambda cell: fixed.get(cell, number) == number)  # noqa: B023
        for cell, here in member.items():
            for other in grid.neighbours(cell):
                model.clause([~here, ~regions.together[cell, other], member.get(other, False)])
            model.require(~here | (size[cell] == number))
    beyond = list(capped.values())
    return replace(_givens(model, puzzle, size), beyond=beyond, likely=[~each for each in beyond])


def _size_cap(model: PencilModel, puzzle: Pencil, largest_clue: int, largest_gap: int) -> int | None:
    """A size that stands for itself and all above it, where that makes the model much smaller.

    Regions that are larger than every clue can merge where they touch. So a cap above all clues and marks
    leaves a solution if there was one, unless walls or a largest size forbid the merging.
    """
    if model.droppable:
        cap = max(largest_clue, model.largest_mark) + 1
        cells = len(puzzle.cells)
        can_merge = not puzzle.walls and puzzle.setting("largest", cells) >= cells
        return cap if can_merge and cap < largest_gap else None
    if model.narrowing and max(_LARGE_REGION, largest_clue) << model.narrowing < largest_gap:
        return max(_LARGE_REGION, largest_clue + 1) << model.narrowing - 1
    return None
