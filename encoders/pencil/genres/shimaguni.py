from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.layouts.shaded_rooms import rooms_round_groups
from encoders.pencil.measures.counts import IN_ROOM, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.shaded_rooms import ApartAcrossWalls, OneGroupInEachRoom, UnlikeCounts
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADING, CellNotes, ClueGrid, EntryGrid, RoomGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders, Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "shimaguni",
    layers=[InRooms(Number(unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[OneGroupInEachRoom(), ApartAcrossWalls(), ClueEquals(Count(SHADED, IN_ROOM)), UnlikeCounts()],
    link=Link("shimaguni", [Borders(), Tokens()], [RoomGrid(1), ClueGrid(), EntryGrid(SHADING), CellNotes()]),
    recipe=Recipe(6, layout=GrownRooms([4, 5, 6, 7, 8]), fit=rooms_round_groups, share=1),
    collection="Shimaguni",
)
