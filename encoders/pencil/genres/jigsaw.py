from encoders.pencil import COLUMNS, GIVENS, ROOMS, ROWS, Distinct, Recipe
from encoders.pencil.layouts.rooms import equal_rooms, rooms_of_each_number
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InCells, Number, Numbers, Rooms
from puzzles.pencil.keys import DIGITS

GENRE = Genre(
    "jigsaw",
    layers=[InCells(Number()), Rooms()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, ROOMS), GIVENS],
    keys=[DIGITS],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(layout=equal_rooms, fit=rooms_of_each_number, symmetric=True),
    collection="JigsawSudoku",
)
