from encoders.pencil.measures.beside import SeenBeside
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected, No2x2
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EntryGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "canal",
    layers=[InCells(Number(0, unknown=True))],
    answer=Shading(on_clues=False),
    rules=[No2x2(SHADED), Connected(SHADED), ClueEquals(SeenBeside(SHADED))],
    link=Link("canal", [Tokens()], [ClueGrid(), EntryGrid({**SHADING, "c": 0})]),
    recipe=Recipe(share=0.7),
    collection="CanalView",
)
