from encoders.pencil import ACROSS_WALLS, IN_ROOM, ClueEquals, Connected, Count, CountIn, NoRunOf, Recipe
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre, InRooms, Number, Rooms, Shading, Switch, Walls
from puzzles.pencil.pzpr import SHADED_ROOMS, Link

GENRE = Genre(
    "aqre",
    layers=[InRooms(Number(0, unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[NoRunOf(4, SHADED, UNSHADED), Connected(SHADED), ClueEquals(Count(SHADED, IN_ROOM))],
    keys=[Switch("borders", CountIn(SHADED, 1, ACROSS_WALLS))],
    link=Link("aqre", *SHADED_ROOMS, flags={"b": ("borders", "yes")}),
    recipe=Recipe(6, fit=PlainRooms([3, 4, 5, 6], stray=0.3)),
    collection="Aqre",
)
