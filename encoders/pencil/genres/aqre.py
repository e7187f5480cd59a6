from encoders.pencil import (
    IN_ROOM,
    SHADED,
    UNSHADED,
    ClueEquals,
    Connected,
    Count,
    NoRunOf,
    Recipe,
    UnlikeAcrossWalls,
)
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from puzzles.pencil import Genre, InRooms, Number, Rooms, Shading, Switch, Walls
from puzzles.pencil.pzpr import SHADED_ROOMS, Link

GENRE = Genre(
    "aqre",
    layers=[InRooms(Number(0, unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[NoRunOf(4, SHADED, UNSHADED), Connected(SHADED), ClueEquals(Count(SHADED, IN_ROOM))],
    keys=[Switch("borders", UnlikeAcrossWalls())],
    link=Link("aqre", *SHADED_ROOMS, flags={"b": ("borders", "yes")}),
    recipe=Recipe(6, fit=PlainRooms([3, 4, 5, 6], stray=0.3)),
    collection="Aqre",
)
