from encoders.pencil.houses import COLUMNS, ROWS
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "latin",
    layers=[InCells(Number())],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), GIVENS],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(6, symmetric=True),
)
