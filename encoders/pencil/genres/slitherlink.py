from encoders.pencil import ClueEquals, OneLoop, Recipe, SidesDrawn, VisitsAll
from encoders.pencil.layouts.loops import RandomLoop
from puzzles.pencil import Fences, Genre, InCells, Number, Switch
from puzzles.pencil.pzpr import CellNotes, ClueGrid, LineGrids, Link, Tokens, small_numbers

_BOARD = [ClueGrid(), CellNotes(version=1), LineGrids()]

GENRE = Genre(
    "slitherlink",
    layers=[InCells(Number(0, 4, unknown=True))],
    answer=Fences(),
    rules=[OneLoop(), ClueEquals(SidesDrawn())],
    keys=[Switch("fill", VisitsAll("dot"))],
    link=Link("slither", [Tokens(small_numbers())], _BOARD, flags={"f": ("fill", "yes")}),
    recipe=Recipe(10, answer=RandomLoop(0.85, 0.62), symmetric=True),
    collection="Slitherlink",
)
