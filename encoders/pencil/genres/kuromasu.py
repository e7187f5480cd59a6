from encoders.pencil import SCATTERED, UNSHADED, ClueEquals, InSight, Recipe
from puzzles.pencil import Genre, InCells, Number, Shading
from puzzles.pencil.pzpr import SHADED_CELLS, ClueGrid, Link, Tokens

GENRE = Genre(
    "kuromasu",
    layers=[InCells(Number(unknown=True, circled=True))],
    answer=Shading(on_clues=False),
    rules=[*SCATTERED, ClueEquals(InSight(UNSHADED))],
    link=Link("kurodoko", [Tokens()], [ClueGrid(), *SHADED_CELLS]),
    recipe=Recipe(9, share=0.4, symmetric=True),
    collection="Kuromasu",
)
