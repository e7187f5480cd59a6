from encoders.pencil import BLACK_STONE, STONES_STAY, WHITE_STONE, Balanced, NoRunOf, Recipe, UnlikeLines
from puzzles.pencil import Genre, InCells, Stone, Stones, Switch

GENRE = Genre(
    "binairo",
    layers=[InCells(Stone())],
    answer=Stones(),
    rules=[STONES_STAY, NoRunOf(3, WHITE_STONE, BLACK_STONE), Balanced()],
    keys=[Switch("distinct", UnlikeLines())],
    recipe=Recipe(8, symmetric=True),
    collection="Binairo",
)
