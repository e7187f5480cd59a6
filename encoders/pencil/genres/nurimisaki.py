from collections.abc import Iterable
from random import Random

from encoders.pencil.houses import single_cells
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.measures.sight import InSight
from encoders.pencil.model import PencilModel
from encoders.pencil.recipe import PlacesClues, Recipe
from encoders.pencil.rules.cells import Connected, No2x2
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.geometry import Cell, beside
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EntryGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.rule import Filled, Place
from puzzles.pencil.symbols.circles import Circle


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
