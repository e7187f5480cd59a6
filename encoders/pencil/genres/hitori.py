from collections import defaultdict

from encoders.pencil import COLUMNS, ROWS, SCATTERED, UNSHADED, AtMostIn, Houses, Recipe, places_of
from encoders.pencil.chooser import Chooser, marked
from puzzles.pencil import Answer, Genre, InCells, Number, Pencil, Shading
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.pzpr import SHADED_CELLS, ClueGrid, Digits, Link, OneOf, Tokens, Words
from puzzles.pencil.rule import Place


def _twins(puzzle: Pencil) -> list[Place]:
    twins = defaultdict(list)
    for line in places_of([ROWS, COLUMNS], puzzle):
        for cell in line.cells:
            if cell in puzzle.numbers:
                twins[line.name, puzzle.numbers[cell]].append(cell)
    return [
        Place(f"the {number}s at {' '.join(map(cell_name, cells))}", tuple(cells))
        for (_, number), cells in twins.items()
        if len(cells) > 1
    ]


def _numbers(chooser: Chooser, answer: Answer) -> Pencil:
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


_ONCE = "No row or column has a number twice in its unshaded cells."
_NUMBERS = OneOf(Words({".": "", "%": "?", "@": "?"}), Digits("", 1, 36), Digits("-", 2, 36))

GENRE = Genre(
    "hitori",
    layers=[InCells(Number(unknown=True), full=True)],
    answer=Shading(),
    rules=[*SCATTERED, AtMostIn(UNSHADED, 1, Houses("set of equal numbers", _twins)).saying(_ONCE)],
    link=Link("hitori", [Tokens(_NUMBERS)], [ClueGrid(), *SHADED_CELLS]),
    recipe=Recipe(8, fit=_numbers, share=1, thin=False, symmetric=True),
    collection="Hitori",
)
