from encoders.pencil.genres import jigsaw, killer, latin
from encoders.pencil.houses import BOXES, COLUMNS, ROWS
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.formats.sudoku_grids import GRIDS
from puzzles.pencil.formats.sudoku_lines import LINES, OPENSUDOKU, SOLO
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.rooms import Boxes
from puzzles.pencil.pzpr.blocks import ClueGrid, EntryGrid
from puzzles.pencil.pzpr.boxes import other_boxes
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.setters.formats import setters_formats, setters_writers
from puzzles.pencil.setters.sheet import Kin
from puzzles.pencil.symbols.numbers import Number

_KIN = Kin(jigsaw.GENRE, latin.GENRE, killer.GENRE)

GENRE = Genre(
    "sudoku",
    layers=[InCells(Number()), Boxes()],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS, BOXES), GIVENS],
    variants=VARIANTS,
    square=True,
    link=Link("sudoku", [Tokens()], [ClueGrid(), EntryGrid()], one_size=True, objection=other_boxes),
    formats=[*setters_formats(_KIN), OPENSUDOKU, SOLO, LINES, GRIDS],
    writers=setters_writers(_KIN),
    recipe=Recipe(9, symmetric=True),
    collection="Sudoku",
)
