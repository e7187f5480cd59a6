from encoders.pencil.layouts.rooms import rectangular_rooms, uncrossed_rooms
from encoders.pencil.measures.counts import IN_ROOM, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import SCATTERED
from encoders.pencil.rules.rooms import NoLongRun
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADED_ROOMS
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "heyawake",
    layers=[InRooms(Number(0, unknown=True)), Rooms(), Walls()],
    answer=Shading(),
    rules=[*SCATTERED, ClueEquals(Count(SHADED, IN_ROOM)), NoLongRun()],
    link=Link("heyawake heyawacky", *SHADED_ROOMS),
    recipe=Recipe(8, layout=rectangular_rooms, fit=uncrossed_rooms, share=1),
    collection="Heyawake",
)
