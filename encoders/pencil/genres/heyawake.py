from encoders.pencil import IN_ROOM, SCATTERED, SHADED, ClueEquals, Count, NoLongRun, Recipe
from encoders.pencil.layouts.moves import Redraw, Split
from encoders.pencil.layouts.rooms import rectangular_rooms, uncrossed_rooms
from puzzles.pencil import Genre, InRooms, Number, Rooms, Shading, Walls
from puzzles.pencil.pzpr import SHADED_ROOMS, Link

GENRE = Genre(
    "heyawake",
    layers=[InRooms(Number(0, unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[*SCATTERED, ClueEquals(Count(SHADED, IN_ROOM)), NoLongRun()],
    link=Link("heyawake heyawacky", *SHADED_ROOMS),
    recipe=Recipe(8, layout=rectangular_rooms, fit=uncrossed_rooms, share=1, moves=[Redraw(1), Split(1)]),
    collection="Heyawake",
)
