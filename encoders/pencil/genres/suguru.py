from encoders.pencil import COUNTING_UP, GIVENS, ROOMS, UNLIKE_AROUND, Distinct, Recipe
from encoders.pencil.layouts.counting import CountingAnswer, CountingRooms
from puzzles.pencil import BLACK_CELL, UNTOLD, Genre, InCells, Number, Rooms
from puzzles.pencil.pzpr import NUMBERED_ROOMS, Link

GENRE = Genre(
    "suguru",
    layers=[InCells(Number(), UNTOLD, BLACK_CELL), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), UNLIKE_AROUND, GIVENS],
    link=Link("suguru", *NUMBERED_ROOMS),
    recipe=Recipe(
        6, answer=CountingAnswer([3, 4, 5, 5, 5, 6, 6, 6], [UNLIKE_AROUND]), fit=CountingRooms(), density=0.43
    ),
    collection="Suguru",
)
