from collections import defaultdict

from encoders.pencil import COLUMNS, ROWS, SCATTERED, UNSHADED, AtMostIn, Houses, Recipe, places_of
from encoders.pencil.layouts.moves import swap_clues
from encoders.pencil.layouts.numbers import twins_of_shaded
from puzzles.pencil import Genre, InCells, Number, Pencil, Shading
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.pzpr import SHADED_CELLS, ClueGrid, Digits, Link, OneOf, Tokens, Words
from puzzles.pencil.rule import Place, StepMarks
from puzzles.wording import listing


def _twins(puzzle: Pencil) -> list[Place]:
    numbers, twins = puzzle.numbers, []
    for line in places_of([ROWS, COLUMNS], puzzle):
        holding = defaultdict(list)
        for cell in line.cells:
            if cell in numbers:
                holding[numbers[cell]].append(cell)
        twins += [(number, tuple(cells)) for number, cells in holding.items() if len(cells) > 1]
    return [Place(f"the {number}s at {listing(map(cell_name, cells))}", cells) for number, cells in twins]


class NoTwins(AtMostIn):
    def __init__(self) -> None:
        super().__init__(UNSHADED, 1, Houses("set of equal numbers", _twins))
        self.sentence = "No row or column has a number twice in its unshaded cells."

    def demand(self, place: Place, step: StepMarks) -> str:
        twins = listing(map(cell_name, UNSHADED.in_step(step)))
        if step.is_clash:
            return f"the equal numbers at {twins} are unshaded in one line"
        return f"the same number is unshaded at {twins}"


_NUMBERS = OneOf(Words({".": "", "%": "?", "@": "?"}), Digits("", 1, 36), Digits("-", 2, 36))

GENRE = Genre(
    "hitori",
    layers=[InCells(Number(unknown=True), full=True)],
    answer=Shading(),
    rules=[*SCATTERED, NoTwins()],
    link=Link("hitori", [Tokens(_NUMBERS)], [ClueGrid(), *SHADED_CELLS]),
    recipe=Recipe(8, fit=twins_of_shaded, share=1, moves=[swap_clues], thin=False, symmetric=True),
    collection="Hitori",
)
