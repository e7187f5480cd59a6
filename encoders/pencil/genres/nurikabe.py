from encoders.pencil.layouts.cells import random_sea
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected, No2x2
from encoders.pencil.rules.islands import IslandSize, OneClueToAnIsland
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "nurikabe",
    layers=[InCells(Number(unknown=True))],
    answer=Shading(on_clues=False),
    rules=[No2x2(SHADED), Connected(SHADED), ClueEquals(IslandSize(UNSHADED)), OneClueToAnIsland(UNSHADED)],
    link=Link("nurikabe", [Tokens()], [ClueGrid(marks=SHADING)]),
    recipe=Recipe(answer=random_sea, thin=False),
    collection="Nurikabe",
)
