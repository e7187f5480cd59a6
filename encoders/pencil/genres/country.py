from encoders.pencil.layouts.rooms import GrownRooms, rooms_along_loop
from encoders.pencil.measures.counts import IN_ROOM, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.lines import OneLoop
from encoders.pencil.rules.rooms import NoIdlePair, VisitsEachRoom
from encoders.pencil.states import ON_LOOP
from puzzles.pencil import Genre
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import CellNotes, ClueGrid, LineGrids, RoomGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders, Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "country",
    layers=[InRooms(Number(unknown=True)), Rooms(holes=True), Walls()],
    answer=Lines(),
    rules=[OneLoop(), VisitsEachRoom(1), NoIdlePair(), ClueEquals(Count(ON_LOOP, IN_ROOM))],
    link=Link("country", [Borders(), Tokens()], [RoomGrid(2), ClueGrid(), LineGrids(), CellNotes()]),
    recipe=Recipe(layout=GrownRooms([2, 3, 4, 5]), fit=rooms_along_loop),
    collection="CountryRoad",
)
