from encoders.pencil.chooser import Chooser
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.regions import RectangleArea, RectangleForEachClue
from puzzles.pencil import Answer, Genre
from puzzles.pencil.answers.regions import Regions
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import BorderGrids, ClueGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number


def _rectangles(chooser: Chooser) -> Answer:
    return chooser.labelling(chooser.rectangles(12))


GENRE = Genre(
    "shikaku",
    layers=[InCells(Number(unknown=True))],
    answer=Regions(),
    rules=[RectangleForEachClue(sized=True), ClueEquals(RectangleArea())],
    link=Link("shikaku", [Tokens()], [ClueGrid(), BorderGrids()]),
    recipe=Recipe(10, answer=_rectangles, thin=False),
    collection="Shikaku",
)
