from encoders.pencil.layouts.tilings import RandomRectangles
from encoders.pencil.measures.borders import BordersRound
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.regions import RectangleForEachClue
from puzzles.pencil import Genre
from puzzles.pencil.answers.regions import Regions
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.pzpr.sides import SIDE_COUNT_GRID, SIDE_COUNTS, FramedBorderGrids
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "nawabari",
    layers=[InCells(Number(0, 4, unknown=True))],
    answer=Regions(),
    rules=[RectangleForEachClue(), ClueEquals(BordersRound())],
    link=Link("nawabari", [Tokens(SIDE_COUNTS)], [SIDE_COUNT_GRID, FramedBorderGrids()]),
    recipe=Recipe(6, answer=RandomRectangles(6), thin=False),
    collection="Nawabari",
)
