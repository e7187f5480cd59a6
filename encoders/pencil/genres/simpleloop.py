from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.cells import walls_in_unused_cells
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.lines import OneLoop, VisitsAll
from puzzles.pencil import Answer, Genre
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import ClueGrid, LineGrids
from puzzles.pencil.pzpr.codes import BITS
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.symbol import BLACK_CELL, WALL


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
