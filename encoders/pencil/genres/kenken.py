from encoders.pencil import COLUMNS, ROWS, CagesGiveTargets, Distinct, Recipe
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InRooms, Numbers, Rooms, Target

GENRE = Genre(
    "kenken",
    layers=[InRooms(Target()), Rooms()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), CagesGiveTargets()],
    variants=VARIANTS,
    square=True,
    recipe=Recipe(6, layout=GrownRooms([2, 2, 3, 3, 4])),
    collection="KenKen",
)
