from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.measures.sight import InSight
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import SCATTERED
from encoders.pencil.states import UNSHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADED_CELLS, ClueGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "kuromasu",
    layers=[InCells(Number(unknown=True, circled=True))],
    answer=Shading(on_clues=False),
    rules=[*SCATTERED, ClueEquals(InSight(UNSHADED))],
    link=Link("kurodoko", [Tokens()], [ClueGrid(), *SHADED_CELLS]),
    recipe=Recipe(9, share=0.4, symmetric=True),
    collection="Kuromasu",
)
