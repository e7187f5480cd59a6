from encoders.pencil import THROUGH_CIRCLES, ArmsLength, ClueEquals, OneLoop, Recipe, StraightOrTurning
from encoders.pencil.layouts.loops import RandomLoop
from puzzles.pencil import Genre, InCells, Lattice, LatticeLines, Stone

GENRE = Genre(
    "shingoki",
    layers=[InCells(Stone(numbered=True)), Lattice()],
    answer=LatticeLines(),
    rules=[OneLoop(), THROUGH_CIRCLES, StraightOrTurning(), ClueEquals(ArmsLength())],
    recipe=Recipe(answer=RandomLoop(0.92, 0.55)),
    collection="Shingoki",
)
