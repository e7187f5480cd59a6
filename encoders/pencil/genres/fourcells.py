from encoders.pencil import BordersRound, ClueEquals, EqualRegions, Recipe
from encoders.pencil.layouts.moves import trade_cells
from puzzles.pencil import BLACK_CELL, UNTOLD, Genre, InCells, Number, Regions
from puzzles.pencil.pzpr import SIDE_COUNT_GRID, SIDE_COUNTS, FramedBorderGrids, Link, Tokens

GENRE = Genre(
    "fourcells",
    title="FourCells",
    layers=[InCells(Number(0, 4), UNTOLD, BLACK_CELL)],
    answer=Regions(),
    rules=[EqualRegions(4), ClueEquals(BordersRound())],
    link=Link("fourcells", [Tokens(SIDE_COUNTS)], [SIDE_COUNT_GRID, FramedBorderGrids(since=1)]),
    recipe=Recipe(6, moves=[trade_cells], symmetric=True),
    collection="Foseruzu",
)
