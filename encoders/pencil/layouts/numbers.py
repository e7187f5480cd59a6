"""Random grids of numbers."""

from collections.abc import Mapping

from encoders.pencil.chooser import Chooser, marked
from encoders.pencil.layouts.cells import ScatteredWalls
from puzzles.graphs import components
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, beside, groups
from puzzles.pencil.symbols.symbol import WALL

_LARGEST_REGION = 6


def wandering_chain(chooser: Chooser) -> Answer:
    """Begin row by row. Then join an end to a cell that it touches, and turn round what lay between."""
    chain: list[Cell] = []
    for index, row in enumerate(chooser.grid.rows):
        chain += reversed(row) if index % 2 else row
    for _ in range(20 * (len(chain) - 1)):
        if chooser.rng.random() < 0.5:
            chain.reverse()
        joint = chain.index(chooser.rng.choice(chooser.grid.neighbours(chain[0], diagonal=True)))
        chain[:joint] = reversed(chain[:joint])
    return Answer.of(chooser.blank, {cell: number for number, cell in enumerate(chain, 1)})


def twins_of_shaded(chooser: Chooser, answer: Answer) -> Pencil:
    """A Latin square, in which each shaded cell then copies an unshaded one in line with it."""
    grid = chooser.grid
    shaded = marked(answer)
    size = max(grid.height, grid.width)
    rows, columns, digits = (chooser.shuffled(range(size)) for _ in range(3))
    number = {(r, c): 1 + digits[(rows[r] + columns[c]) % size] for r, c in grid.cells}
    for r, c in sorted(shaded):
        in_line = [number[cell] for cell in grid.rows[r] + grid.columns[c] if cell not in shaded]
        number[r, c] = chooser.rng.choice(in_line or [1])
    return chooser.with_clues(number)


def _equal_groups(numbers: Mapping[Cell, int]) -> list[set[Cell]]:
    return components(numbers, lambda cell: [at for at in beside(cell) if numbers.get(at) == numbers[cell]])


def region_sizes(chooser: Chooser) -> Answer:
    """Grow regions, and renumber those of one size that have met. One that gets too large is cut up."""
    size = {cell: len(region) for region in chooser.grown(range(2, 7)) for cell in region}
    for _ in chooser.grid.cells:
        wrong = [group for group in _equal_groups(size) if len(group) != size[min(group)]]
        if not wrong:
            break
        for group in wrong:
            parts = [sorted(group)]
            while len(parts[-1]) > _LARGEST_REGION:
                large = parts.pop()
                cut = large.pop(chooser.rng.randrange(len(large)))
                parts = sorted([*parts, [cut], *groups(large)], key=len)
            size |= {cell: len(part) for part in parts for cell in part}
    return Answer.of(chooser.blank, size)


def numbers_and_walls(chooser: Chooser, answer: Answer) -> Pencil:
    return chooser.with_clues({cell: answer.values.get(cell, WALL) for cell in chooser.grid.cells})


def numbers_between_walls(chooser: Chooser) -> Answer:
    return chooser.solution(ScatteredWalls(0.25)(chooser))
