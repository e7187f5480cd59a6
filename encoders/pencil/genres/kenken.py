from encoders.pencil.houses import COLUMNS, ROWS
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.arithmetic import CagesGiveTargets
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.symbols.sums import Target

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
