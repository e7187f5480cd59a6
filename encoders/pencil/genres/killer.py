from encoders.pencil.houses import BOXES, CAGES, COLUMNS, ROWS
from encoders.pencil.layouts.rooms import DistinctCages, answer_with_rows_as_rooms
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.measures.numbers import DistinctSum
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.rooms import Boxes, Rooms
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "killer",
    layers=[InRooms(Number()), Rooms(dashed=True), Boxes()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, BOXES, CAGES), ClueEquals(DistinctSum())],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(9, answer=answer_with_rows_as_rooms, fit=DistinctCages([2, 2, 2, 3, 3, 4])),
    collection="KillerSudoku",
)
