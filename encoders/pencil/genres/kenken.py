from encoders.pencil import COLUMNS, ROWS, CagesGiveTargets, Distinct, Recipe
from encoders.pencil.layouts.moves import ShiftCell, Split, reword
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InRooms, Numbers, Rooms, Target

GENRE = Genre(
    "kenken",
    title="KenKen",
    layers=[InRooms(Target()), Rooms()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), CagesGiveTargets()],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(
        6,
        layout=GrownRooms([1, 2, 2, 2, 2, 2, 3, 3]),
        moves=[reword, ShiftCell(most=4), Split(1)],
        thin=False,
    ),
    collection="KenKen",
)
