from encoders.pencil import IN_ROOM, AtMostIn, ClueEquals, Count, OneGroupInEachRoom, Recipe, UnlikeCounts
from encoders.pencil.houses import ACROSS_WALLS
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.layouts.shaded_rooms import rooms_round_groups
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre, InRooms, Number, Rooms, Shading, Walls
from puzzles.pencil.pzpr import SHADING, Borders, CellNotes, ClueGrid, EntryGrid, Link, RoomGrid, Tokens

GENRE = Genre(
    "shimaguni",
    layers=[InRooms(Number(unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[
        OneGroupInEachRoom(),
        AtMostIn(SHADED, 1, ACROSS_WALLS),
        ClueEquals(Count(SHADED, IN_ROOM)),
        UnlikeCounts(),
    ],
    link=Link("shimaguni", [Borders(), Tokens()], [RoomGrid(1), ClueGrid(), EntryGrid(SHADING), CellNotes()]),
    recipe=Recipe(6, layout=GrownRooms([4, 5, 6, 7, 8]), fit=rooms_round_groups, share=1),
    collection="Shimaguni",
)
