from encoders.pencil import ROOMS, SHADED, CountIn, Dominoes, Recipe
from encoders.pencil.layouts.cells import ScatteredGroups
from encoders.pencil.layouts.moves import ShiftCell
from encoders.pencil.layouts.rooms import rooms_round_marks
from puzzles.pencil import Genre, Rooms, Shading
from puzzles.pencil.pzpr import SHADED_CELLS, Borders, Link, RoomGrid

GENRE = Genre(
    "norinori",
    layers=[Rooms(holes=True)],
    answer=Shading(),
    rules=[CountIn(SHADED, 2, ROOMS), Dominoes()],
    link=Link("norinori", [Borders()], [RoomGrid(1), *SHADED_CELLS]),
    recipe=Recipe(8, answer=ScatteredGroups([2]), fit=rooms_round_marks, moves=[ShiftCell()]),
    collection="Norinori",
)
