from encoders.pencil.houses import ROOMS
from encoders.pencil.layouts.cells import random_dominoes
from encoders.pencil.layouts.rooms import rooms_round_marks
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import CountIn, Dominoes
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADED_CELLS, RoomGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders

GENRE = Genre(
    "norinori",
    layers=[Rooms(holes=True)],
    answer=Shading(),
    rules=[CountIn(SHADED, 2, ROOMS), Dominoes()],
    link=Link("norinori", [Borders()], [RoomGrid(1), *SHADED_CELLS]),
    recipe=Recipe(8, answer=random_dominoes, fit=rooms_round_marks),
    collection="Norinori",
)
