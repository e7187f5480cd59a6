from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.patterns import NoRunOf
from encoders.pencil.rules.stones import BLACK_STONE, STONES_STAY, WHITE_STONE, Balanced, UnlikeLines
from puzzles.pencil import Genre
from puzzles.pencil.answers.stones import Stones
from puzzles.pencil.keys import Switch
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.symbols.stones import Stone

GENRE = Genre(
    "binairo",
    layers=[InCells(Stone())],
    answer=Stones(),
    rules=[STONES_STAY, NoRunOf(3, WHITE_STONE, BLACK_STONE), Balanced()],
    keys=[Switch("distinct", UnlikeLines())],
    recipe=Recipe(8, symmetric=True),
    collection="Binairo",
)
