from encoders.pencil import THROUGH_CIRCLES, ArmsLength, ClueEquals, OneLoop, Recipe, StraightOrTurning
from puzzles.pencil import Genre, InCells, Lattice, LatticeLines, Stone

GENRE = Genre(
    "shingoki",
    layers=[InCells(Stone(numbered=True)), Lattice()],
    answer=LatticeLines(),
    rules=[OneLoop(), THROUGH_CIRCLES, StraightOrTurning(), ClueEquals(ArmsLength())],
    recipe=Recipe(share=0.7),
    collection="Shingoki",
)
