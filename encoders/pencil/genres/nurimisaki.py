from collections.abc import Iterable
from random import Random

from encoders.pencil import (
    SHADED,
    UNSHADED,
    ClueEquals,
    Connected,
    InSight,
    No2x2,
    PencilModel,
    PlacesClues,
    Recipe,
    single_cells,
)
from puzzles.pencil import Circle, Genre, InCells, Pencil, Shading
from puzzles.pencil.geometry import Cell, beside
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens
from puzzles.pencil.rule import Filled, Place


def _is_cape(filled: Filled, cell: Cell) -> bool:
    return UNSHADED.holds(filled, cell) and len(UNSHADED.among(filled, beside(cell))) == 1


class CirclesAreCapes(PlacesClues):
    sentence = (
        "A cape is an unshaded cell that shares a side with exactly one other. "
        "Each circle is a cape, and each cape has a circle."
    )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return single_cells(puzzle)

    def check(self, filled: Filled, cell: Place) -> str | None:
        if cell.at in filled.puzzle.clues:
            return None if _is_cape(filled, cell.at) else f"the circle at {cell} is no cape"
        return f"the cape at {cell} has no circle" if _is_cape(filled, cell.at) else None

    def encode(self, model: PencilModel, cell: Place) -> None:
        shaded = model.cells
        near = model.grid.neighbours(cell.at)
        if cell.at in model.puzzle.clues:
            model.exactly(1, [~shaded[each] for each in near])
            return
        for way in near:
            model.clause([shaded[cell.at], shaded[way], *(~shaded[each] for each in near if each != way)])

    def clue_cells(self, filled: Filled, rng: Random) -> list[Cell]:
        return [cell for cell in filled.puzzle.cells if _is_cape(filled, cell)]


GENRE = Genre(
    "nurimisaki",
    layers=[InCells(Circle())],
    answer=Shading(on_clues=False),
    rules=[
        No2x2(SHADED),
        No2x2(UNSHADED),
        Connected(UNSHADED),
        CirclesAreCapes(),
        ClueEquals(InSight(UNSHADED)),
    ],
    link=Link("nurimisaki", [Tokens()], [ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(share=0.3),
    collection="Nurimisaki",
)
