from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected, No2x2
from encoders.pencil.rules.connection import NoRing
from encoders.pencil.rules.route import ROUTE, ROUTE_SIGNS, signs_along_route
from encoders.pencil.rules.shaded_rooms import WholeRooms
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Answer, Genre, Pencil
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADED_CELLS, ClueGrid, RoomGrid
from puzzles.pencil.pzpr.codes import Gaps, OneOf, Words
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders, Tokens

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
        [Borders(), Tokens(OneOf(Words(_SIGNS), Gaps("5")))],
        [RoomGrid(), ClueGrid({"s": "S", "g": "G"}), *SHADED_CELLS],
    ),
    recipe=Recipe(answer=_maze, fit=_tiles),
)
