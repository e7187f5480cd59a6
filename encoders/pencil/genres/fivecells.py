from encoders.pencil.measures.borders import BordersRound
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.polyominoes import EqualRegions
from puzzles.pencil import Genre
from puzzles.pencil.answers.regions import Regions
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.pzpr.sides import SIDE_COUNT_GRID, SIDE_COUNTS, FramedBorderGrids
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.symbols.symbol import BLACK_CELL, UNKNOWN, Sign

GENRE = Genre(
    "fivecells",
    layers=[InCells(Number(0, 4), Sign(UNKNOWN, "a number that is not told", droppable=True), BLACK_CELL)],
    answer=Regions(),
    rules=[EqualRegions(5), ClueEquals(BordersRound())],
    link=Link("fivecells", [Tokens(SIDE_COUNTS)], [SIDE_COUNT_GRID, FramedBorderGrids()]),
    recipe=Recipe(5, symmetric=True),
    collection="Foseruzu",
)
