from encoders.pencil import IN_ROOM, ON_LOOP, AtLeastIn, ClueEquals, Count, OneLoop, Recipe, VisitsEachRoom
from encoders.pencil.houses import ACROSS_WALLS
from encoders.pencil.layouts.rooms import GrownRooms, rooms_along_loop
from puzzles.pencil import Genre, InRooms, Lines, Number, Rooms, Walls
from puzzles.pencil.pzpr import Borders, CellNotes, ClueGrid, LineGrids, Link, RoomGrid, Tokens

GENRE = Genre(
    "country",
    title="Country Road",
    layers=[InRooms(Number(unknown=True)), Rooms(holes=True), Walls()],
    answer=Lines(),
    rules=[
        OneLoop(),
        VisitsEachRoom(1),
        AtLeastIn(ON_LOOP, 1, ACROSS_WALLS),
        ClueEquals(Count(ON_LOOP, IN_ROOM)),
    ],
    link=Link("country", [Borders(), Tokens()], [RoomGrid(2), ClueGrid(), LineGrids(), CellNotes()]),
    recipe=Recipe(layout=GrownRooms([2, 3, 4, 5]), fit=rooms_along_loop),
    collection="CountryRoad",
)
