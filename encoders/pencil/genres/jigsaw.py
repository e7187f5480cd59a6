from encoders.pencil.houses import COLUMNS, ROOMS, ROWS
from encoders.pencil.layouts.rooms import equal_rooms, rooms_of_each_number
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "jigsaw",
    layers=[InCells(Number()), Rooms()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, ROOMS), GIVENS],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(layout=equal_rooms, fit=rooms_of_each_number, symmetric=True),
    collection="JigsawSudoku",
)
