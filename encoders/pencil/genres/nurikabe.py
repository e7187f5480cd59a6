from encoders.pencil import ClueEquals, Connected, IslandSize, No2x2, OneClueToAnIsland, Recipe
from encoders.pencil.layouts.cells import random_sea
from encoders.pencil.layouts.moves import change_cell, swap_clues
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre, InCells, Number, Shading
from puzzles.pencil.pzpr import SHADING, ClueGrid, Link, Tokens

GENRE = Genre(
    "nurikabe",
    layers=[InCells(Number(unknown=True))],
    answer=Shading(on_clues=False),
    rules=[No2x2(SHADED), Connected(SHADED), ClueEquals(IslandSize(UNSHADED)), OneClueToAnIsland(UNSHADED)],
    link=Link("nurikabe", [Tokens()], [ClueGrid(marks=SHADING)]),
    recipe=Recipe(answer=random_sea, moves=[swap_clues, change_cell], thin=False),
    collection="Nurikabe",
)
