from encoders.pencil import SHADED, ClueEquals, Connected, No2x2, Recipe, SeenBeside
from puzzles.pencil import Genre, InCells, Number, Shading
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens

GENRE = Genre(
    "canal",
    title="Canal View",
    layers=[InCells(Number(0, unknown=True))],
    answer=Shading(on_clues=False),
    rules=[No2x2(SHADED), Connected(SHADED), ClueEquals(SeenBeside(SHADED))],
    link=Link("canal", [Tokens()], [ClueGrid(), EntryGrid({**SHADING, "c": 0})]),
    recipe=Recipe(share=0.6),
    collection="CanalView",
)
