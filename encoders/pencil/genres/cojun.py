from encoders.pencil import COUNTING_UP, GIVENS, UNLIKE_BESIDE, Distinct, Falling, Recipe
from encoders.pencil.houses import ROOMS, Houses, windows
from encoders.pencil.layouts.counting import CountingRooms
from encoders.pencil.layouts.rooms import GrownRooms
from puzzles.pencil import BLACK_CELL, UNTOLD, Genre, InCells, Number, Pencil, Rooms
from puzzles.pencil.pzpr import NUMBERED_ROOMS, Link
from puzzles.pencil.rule import Place

_STACKED = "Where two cells of one region lie one on top of the other, the upper has the larger number."


def _stacked(puzzle: Pencil) -> list[Place]:
    white = (pair for pair in windows(puzzle, 2, 1) if puzzle.blocked.isdisjoint(pair.cells))
    return [pair for pair in white if not puzzle.has_wall(*pair.cells)]


GENRE = Genre(
    "cojun",
    layers=[InCells(Number(), UNTOLD, BLACK_CELL), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), UNLIKE_BESIDE, Falling(Houses("stack", _stacked)).saying(_STACKED), GIVENS],
    symmetric=False,
    link=Link("cojun", *NUMBERED_ROOMS),
    recipe=Recipe(6, layout=GrownRooms([1, 3, 4, 5, 5, 6, 7]), fit=CountingRooms(falling=True)),
    collection="Cojun",
)
