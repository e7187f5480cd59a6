from encoders.pencil import THROUGH_CIRCLES, OneLoop, Recipe, StraightOrTurning, TurnsBeside
from encoders.pencil.layouts.loops import RandomLoop
from encoders.pencil.layouts.moves import Redraw
from puzzles.pencil import Genre, InCells, Lines, Stone
from puzzles.pencil.pzpr import STONE_CLUES, STONES, ClueGrid, LineGrids, Link, Tokens

GENRE = Genre(
    "masyu",
    layers=[InCells(Stone())],
    answer=Lines(),
    rules=[OneLoop(), THROUGH_CIRCLES, StraightOrTurning(), TurnsBeside()],
    link=Link("masyu mashu pearl", [Tokens(STONES)], [ClueGrid(STONE_CLUES), LineGrids()], saved_as="mashu"),
    recipe=Recipe(answer=RandomLoop(0.85, 0.45), moves=[Redraw()], shows=["w", "b"]),
    collection="Masyu",
)
