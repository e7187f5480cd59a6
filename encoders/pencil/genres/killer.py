from encoders.pencil import BOXES, CAGES, COLUMNS, ROWS, ClueEquals, Distinct, DistinctSum, Recipe
from encoders.pencil.layouts.moves import ShiftCell, Split
from encoders.pencil.layouts.rooms import DistinctCages, answer_with_rows_as_rooms
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Boxes, Genre, InRooms, Number, Numbers, Rooms

GENRE = Genre(
    "killer",
    title="Killer Sudoku",
    layers=[InRooms(Number()), Rooms(dashed=True), Boxes()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, BOXES, CAGES), ClueEquals(DistinctSum())],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(
        9,
        answer=answer_with_rows_as_rooms,
        fit=DistinctCages(
            [2, 2, 2, 2, 3, 3, 4], {"easy": [1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4], "hard": [2, 3, 3, 4]}
        ),
        moves=[ShiftCell(most=5), Split()],
        thin=False,
        patience=3,
    ),
    collection="KillerSudoku",
)
