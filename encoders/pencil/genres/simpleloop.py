from encoders.pencil import OneLoop, Recipe, VisitsAll
from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.cells import walls_in_unused_cells
from puzzles.pencil import BLACK_CELL, WALL, Answer, Genre, InCells, Lines
from puzzles.pencil.pzpr import BITS, ClueGrid, LineGrids, Link, Tokens


def _loop(chooser: Chooser) -> Answer:
    return chooser.solution(chooser.blank, 0.7, [_EVERY_CELL])


_EVERY_CELL = VisitsAll().saying("The loop passes through every white cell, and no black one.")

GENRE = Genre(
    "simpleloop",
    layers=[InCells(BLACK_CELL)],
    answer=Lines(on_clues=False),
    rules=[OneLoop(), _EVERY_CELL],
    link=Link("simpleloop", [Tokens(BITS)], [ClueGrid({"*": WALL}), LineGrids()]),
    recipe=Recipe(answer=_loop, fit=walls_in_unused_cells),
    collection="SimpleLoop",
)
