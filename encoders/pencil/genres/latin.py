from encoders.pencil import COLUMNS, GIVENS, ROWS, Distinct, Recipe
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InCells, Number, Numbers
from puzzles.pencil.keys import DIGITS

GENRE = Genre(
    "latin",
    layers=[InCells(Number())],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), GIVENS],
    keys=[DIGITS],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(6, symmetric=True),
)
