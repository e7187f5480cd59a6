from encoders.pencil.houses import COLUMNS, ROOMS, ROWS
from encoders.pencil.layouts.rooms import answer_with_rows_as_rooms, rooms_through_marks
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Apart, CountIn
from encoders.pencil.states import State
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Placing
from puzzles.pencil.figures import PENCIL, star
from puzzles.pencil.keys import Key
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.blocks import SHADING, EntryGrid, RoomGrid, SettingLine
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Borders, Setting

STAR = State("star", "stars")


GENRE = Genre(
    "starbattle",
    layers=[Rooms(holes=True)],
    answer=Placing("star", star(PENCIL), tokens="xX*#"),
    rules=[Apart(STAR, corners=True), CountIn(STAR, "stars", ROWS, COLUMNS, ROOMS)],
    keys=[Key("stars", default=1, in_header=True)],
    link=Link(
        "starbattle", [Setting("stars"), Borders()], [SettingLine("stars"), RoomGrid(), EntryGrid(SHADING)]
    ),
    recipe=Recipe(8, answer=answer_with_rows_as_rooms, fit=rooms_through_marks),
    collection="Starbattle",
)
