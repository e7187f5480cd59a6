from encoders.pencil.layouts.shaded_rooms import PlainRooms
from encoders.pencil.measures.counts import IN_ROOM, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.patterns import Rectangular
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EntryGrid, RoomGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders, Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "chocona",
    layers=[InRooms(Number(0, unknown=True)), Rooms()],
    answer=Shading(),
    rules=[Rectangular(SHADED), ClueEquals(Count(SHADED, IN_ROOM))],
    link=Link("chocona", [Borders(), Tokens()], [RoomGrid(1), ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(fit=PlainRooms([3, 4, 5, 6], stray=0.3), share=0.7),
    collection="Chocona",
)
