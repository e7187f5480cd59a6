from encoders.pencil import OneLoop, Recipe, VisitsAll
from encoders.pencil.layouts.cells import walls_in_unused_cells
from encoders.pencil.layouts.loops import RandomLoop
from encoders.pencil.layouts.moves import BendLoop
from puzzles.pencil import BLACK_CELL, WALL, Genre, InCells, Lines
from puzzles.pencil.pzpr import BITS, ClueGrid, LineGrids, Link, Tokens

_EVERY_CELL = VisitsAll().saying("The loop passes through every white cell, and no black one.")

GENRE = Genre(
    "simpleloop",
    title="Simple Loop",
    layers=[InCells(BLACK_CELL)],
    answer=Lines(on_clues=False),
    rules=[OneLoop(), _EVERY_CELL],
    link=Link("simpleloop", [Tokens(BITS)], [ClueGrid({"*": WALL}), LineGrids()]),
    recipe=Recipe(answer=RandomLoop(0.84, 0.6), fit=walls_in_unused_cells, moves=[BendLoop(0.2)]),
    collection="SimpleLoop",
)
