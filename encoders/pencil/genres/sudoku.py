from encoders.pencil import BOXES, COLUMNS, GIVENS, ROWS, Distinct, Recipe
from encoders.pencil.genres import jigsaw, killer, latin
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Boxes, Genre, InCells, Number, Numbers
from puzzles.pencil.formats.sudoku_grids import GRIDS
from puzzles.pencil.formats.sudoku_lines import LINES, OPENSUDOKU, SOLO
from puzzles.pencil.keys import DIGITS
from puzzles.pencil.pzpr import ClueGrid, EntryGrid, Link, Tokens, other_boxes
from puzzles.pencil.setters.formats import setters_formats, setters_writers
from puzzles.pencil.setters.sheet import Kin

_KIN = Kin(jigsaw.GENRE, latin.GENRE, killer.GENRE)

GENRE = Genre(
    "sudoku",
    layers=[InCells(Number()), Boxes()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, BOXES), GIVENS],
    keys=[DIGITS],
    variants=VARIANTS,
    square=True,
    link=Link("sudoku", [Tokens()], [ClueGrid(), EntryGrid()], one_size=True, objection=other_boxes),
    formats=[*setters_formats(_KIN), OPENSUDOKU, SOLO, LINES, GRIDS],
    writers=setters_writers(_KIN),
    recipe=Recipe(9, symmetric=True),
    collection="Sudoku",
)
