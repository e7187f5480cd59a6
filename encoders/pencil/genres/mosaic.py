from encoders.pencil.layouts.cells import random_picture
from encoders.pencil.measures.counts import AROUND, Count, Scope
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.geometry import Cell
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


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
