from encoders.pencil import BordersRound, ClueEquals, Recipe, RectangleForEachClue
from encoders.pencil.layouts.moves import Split, swap_clues
from encoders.pencil.layouts.tilings import RandomRectangles
from puzzles.pencil import Genre, InCells, Number, Regions
from puzzles.pencil.pzpr import SIDE_COUNT_GRID, SIDE_COUNTS, FramedBorderGrids, Link, Tokens

GENRE = Genre(
    "nawabari",
    layers=[InCells(Number(0, 4, unknown=True))],
    answer=Regions(),
    rules=[RectangleForEachClue(), ClueEquals(BordersRound())],
    link=Link("nawabari", [Tokens(SIDE_COUNTS)], [SIDE_COUNT_GRID, FramedBorderGrids()]),
    recipe=Recipe(6, answer=RandomRectangles(1, 6), moves=[swap_clues, Split(1)], thin=False),
    collection="Nawabari",
)
