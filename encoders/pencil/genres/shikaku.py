from encoders.pencil.layouts.tilings import RandomRectangles
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.regions import RectangleArea, RectangleForEachClue
from puzzles.pencil import Genre
from puzzles.pencil.answers.regions import Regions
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import BorderGrids, ClueGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "shikaku",
    layers=[InCells(Number(unknown=True))],
    answer=Regions(),
    rules=[RectangleForEachClue(sized=True), ClueEquals(RectangleArea())],
    link=Link("shikaku", [Tokens()], [ClueGrid(), BorderGrids()]),
    recipe=Recipe(10, answer=RandomRectangles(12), thin=False),
    collection="Shikaku",
)
