from encoders.pencil.measures.counts import AT_CORNER, Count
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import OnCorners
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EntryGrid
from puzzles.pencil.pzpr.codes import small_numbers
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "creek",
    layers=[OnCorners(Number(0, 4, unknown=True))],
    answer=Shading(),
    rules=[ClueEquals(Count(SHADED, AT_CORNER), "corners"), Connected(UNSHADED)],
    link=Link(
        "creek",
        [Tokens(small_numbers(), "corners")],
        [ClueGrid(key="corners"), EntryGrid(SHADING)],
        idle_flags="c",
    ),
    recipe=Recipe(share=0.45, symmetric=True),
    collection="Creek",
)
