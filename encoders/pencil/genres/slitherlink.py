from encoders.pencil.measures.lines import SidesDrawn
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.lines import OneLoop, VisitsAll
from puzzles.pencil import Genre
from puzzles.pencil.answers.lines import Fences
from puzzles.pencil.keys import Switch
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import CellNotes, ClueGrid, LineGrids
from puzzles.pencil.pzpr.codes import small_numbers
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

_BOARD = [ClueGrid(), CellNotes(version=1), LineGrids()]

GENRE = Genre(
    "slitherlink",
    layers=[InCells(Number(0, 4, unknown=True))],
    answer=Fences(),
    rules=[OneLoop(), ClueEquals(SidesDrawn())],
    keys=[Switch("fill", VisitsAll("dot"))],
    link=Link("slither", [Tokens(small_numbers())], _BOARD, flags={"f": ("fill", "yes")}),
    recipe=Recipe(10, share=0.7, symmetric=True),
    collection="Slitherlink",
)
