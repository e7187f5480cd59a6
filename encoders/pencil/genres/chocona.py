from encoders.pencil import IN_ROOM, SHADED, ClueEquals, Count, Recipe, Rectangular
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from puzzles.pencil import Genre, InRooms, Number, Rooms, Shading
from puzzles.pencil.pzpr import SHADING, Borders, ClueGrid, EntryGrid, Link, RoomGrid, Tokens

GENRE = Genre(
    "chocona",
    layers=[InRooms(Number(0, unknown=True)), Rooms()],
    answer=Shading(),
    rules=[Rectangular(SHADED), ClueEquals(Count(SHADED, IN_ROOM))],
    link=Link("chocona", [Borders(), Tokens()], [RoomGrid(1), ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(fit=PlainRooms([3, 4, 5, 6], stray=0.3), share=0.7),
    collection="Chocona",
)
