from encoders.pencil import AT_CORNER, SHADED, UNSHADED, ClueEquals, Connected, Count, Recipe
from puzzles.pencil import Genre, Number, OnCorners, Shading
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens, small_numbers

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
