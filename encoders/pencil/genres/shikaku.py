from encoders.pencil import ClueEquals, Recipe, RectangleArea, RectangleForEachClue
from encoders.pencil.layouts.moves import swap_clues
from encoders.pencil.layouts.tilings import RandomRectangles
from puzzles.pencil import Genre, InCells, Number, Regions
from puzzles.pencil.pzpr import BorderGrids, ClueGrid, Link, Tokens

GENRE = Genre(
    "shikaku",
    layers=[InCells(Number(unknown=True))],
    answer=Regions(),
    rules=[RectangleForEachClue(sized=True), ClueEquals(RectangleArea())],
    link=Link("shikaku", [Tokens()], [ClueGrid(), BorderGrids()]),
    recipe=Recipe(10, answer=RandomRectangles(2, 12), moves=[swap_clues], thin=False),
    collection="Shikaku",
)
