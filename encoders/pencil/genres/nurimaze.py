from encoders.pencil import (
    ROUTE,
    ROUTE_SIGNS,
    SHADED,
    UNSHADED,
    Connected,
    No2x2,
    NoRing,
    Recipe,
    WholeRooms,
    signs_along_route,
)
from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from puzzles.pencil import Answer, Genre, InCells, Pencil, Rooms, Shading
from puzzles.pencil.pzpr import SHADED_CELLS, Borders, ClueGrid, Link, RoomGrid, Tokens, sparse

_SIGNS = {"1": "S", "2": "G", "3": "o", "4": "t"}


def _maze(chooser: Chooser) -> Answer:
    return chooser.solution(chooser.with_rooms([cell] for cell in chooser.grid.cells), 0.4, ROUTE)


def _tiles(chooser: Chooser, answer: Answer) -> Pencil:
    return PlainRooms([2, 3, 4])(chooser, answer).having(clues=signs_along_route(chooser, answer))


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
    recipe=Recipe(answer=_maze, fit=_tiles),
)
