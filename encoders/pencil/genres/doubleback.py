from encoders.pencil import OneLoop, Recipe, VisitsAll, VisitsEachRoom
from encoders.pencil.layouts.loops import RandomLoop, paired_stretches
from encoders.pencil.layouts.moves import ShiftCell
from puzzles.pencil import Genre, Lines, Rooms, Walls
from puzzles.pencil.pzpr import Borders, CellNotes, HoleGrid, Holes, LineGrids, Link, RoomGrid

_TWICE = VisitsEachRoom(2)


GENRE = Genre(
    "doubleback",
    title="Double Back",
    layers=[Rooms(holes=True), Walls()],
    answer=Lines(),
    rules=[OneLoop(), VisitsAll("white cell"), _TWICE],
    link=Link(
        "doubleback",
        [Borders(), Holes()],
        [RoomGrid(2), HoleGrid(), LineGrids(), CellNotes()],
        flags_on_board=False,
    ),
    recipe=Recipe(6, answer=RandomLoop(0.9, 0.6), fit=paired_stretches, moves=[ShiftCell()]),
    collection="DoubleBack",
)
