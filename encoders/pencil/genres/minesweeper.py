from encoders.pencil import AROUND, GRID, ClueEquals, Count, CountIn, Recipe, State
from encoders.pencil.layouts.moves import change_cell
from puzzles.pencil import BLACK_CELL, COUNT, Genre, InCells, Key, Number, Placing
from puzzles.pencil.figures import PENCIL, Disc, Stroke
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens

MINE = State("mine", "mines")
# The key has the sentence. Its default is -1, so that a total of 0 is kept.
_TOTAL = CountIn(MINE, "mines", GRID).saying("")
_SPIKES = [Stroke([(-y, -x), (y, x)], PENCIL) for y, x in ((0.32, 0), (0, 0.32), (0.23, 0.23), (0.23, -0.23))]


GENRE = Genre(
    "minesweeper",
    layers=[InCells(Number(0, 8, unknown=True), BLACK_CELL)],
    answer=Placing("mine", *_SPIKES, Disc(0.21, PENCIL, PENCIL), on_clues=False),
    rules=[ClueEquals(Count(MINE, AROUND))],
    keys=[
        Key("mines", "The number of mines is {} in all.", lambda _: -1, COUNT, in_header=True, rules=[_TOTAL])
    ],
    link=Link("mines", [Tokens()], [ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(8, share=0.3, moves=[change_cell]),
    collection="Minesweeper",
)
