from encoders.pencil.layouts.shaded_rooms import PlainRooms
from encoders.pencil.measures.counts import IN_ROOM, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected
from encoders.pencil.rules.patterns import NoRunOf
from encoders.pencil.rules.shaded_rooms import UnlikeAcrossWalls
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.keys import Switch
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADED_ROOMS
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.symbols.numbers import Number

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
