from encoders.pencil import ROUTE, ROUTE_SIGNS, SHADED, UNSHADED, Connected, No2x2, NoRing, Recipe, WholeRooms
from encoders.pencil.layouts.mazes import random_maze, tiles_and_signs
from encoders.pencil.layouts.moves import ShiftCell
from puzzles.pencil import Genre, InCells, Rooms, Shading
from puzzles.pencil.pzpr import SHADED_CELLS, Borders, ClueGrid, Link, RoomGrid, Tokens, sparse

_SIGNS = {"1": "S", "2": "G", "3": "o", "4": "t"}


GENRE = Genre(
    "nurimaze",
    layers=[InCells(*ROUTE_SIGNS), Rooms()],
    answer=Shading(on_clues=False),
    rules=[
        WholeRooms(),
        No2x2(SHADED),
        No2x2(UNSHADED),
        Connected(UNSHADED),
        NoRing(UNSHADED, SHADED),
        *ROUTE,
    ],
    link=Link(
        "nurimaze",
        [Borders(), Tokens(sparse(_SIGNS, "5"))],
        [RoomGrid(), ClueGrid({"s": "S", "g": "G"}), *SHADED_CELLS],
    ),
    recipe=Recipe(answer=random_maze, fit=tiles_and_signs, moves=[ShiftCell(1)]),
)
