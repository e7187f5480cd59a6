from encoders.pencil.houses import ROOMS
from encoders.pencil.layouts.counting import CountingAnswer, CountingRooms
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.neighbours import COUNTING_UP, UNLIKE_AROUND
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil import Genre
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.solids import NUMBERED_ROOMS
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.symbols.symbol import BLACK_CELL

GENRE = Genre(
    "suguru",
    layers=[InCells(Number(), BLACK_CELL), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), UNLIKE_AROUND, GIVENS],
    link=Link("suguru", *NUMBERED_ROOMS),
    recipe=Recipe(6, answer=CountingAnswer([2, 3, 4, 5, 5, 5, 5, 5], [UNLIKE_AROUND]), fit=CountingRooms()),
    collection="Suguru",
)
