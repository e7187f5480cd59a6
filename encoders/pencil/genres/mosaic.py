from encoders.pencil import AROUND, SHADED, ClueEquals, Count, Recipe, Scope
from encoders.pencil.layouts.cells import random_picture
from puzzles.pencil import Genre, InCells, Number, Pencil, Shading
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Place


def _block(puzzle: Pencil, clue: Place) -> list[Cell]:
    return [clue.at, *AROUND.cells(puzzle, clue)]


GENRE = Genre(
    "mosaic",
    layers=[InCells(Number(0, 9), full=True)],
    answer=Shading(),
    rules=[ClueEquals(Count(SHADED, Scope("among its own cell and the eight round it", _block)))],
    recipe=Recipe(10, answer=random_picture, symmetric=True),
    collection="Mosaic",
)
