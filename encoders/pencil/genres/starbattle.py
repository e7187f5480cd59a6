from encoders.pencil import COLUMNS, ROOMS, ROWS, Apart, CountIn, Recipe, State
from encoders.pencil.layouts.moves import ShiftCell
from encoders.pencil.layouts.rooms import answer_with_rows_as_rooms, rooms_through_marks
from puzzles.pencil import Genre, Key, Placing, Rooms
from puzzles.pencil.figures import PENCIL, star
from puzzles.pencil.pzpr import SHADING, Borders, EntryGrid, Link, RoomGrid, Setting, SettingLine

STAR = State("star", "stars")


GENRE = Genre(
    "starbattle",
    title="Star Battle",
    layers=[Rooms(holes=True)],
    answer=Placing("star", star(PENCIL), tokens="xX*#"),
    rules=[Apart(STAR, corners=True), CountIn(STAR, "stars", ROWS, COLUMNS, ROOMS)],
    keys=[Key("stars", default=1, in_header=True)],
    link=Link(
        "starbattle", [Setting("stars"), Borders()], [SettingLine("stars"), RoomGrid(), EntryGrid(SHADING)]
    ),
    recipe=Recipe(
        8, answer=answer_with_rows_as_rooms, fit=rooms_through_marks, moves=[ShiftCell(3, strips=False)]
    ),
    collection="Starbattle",
)
