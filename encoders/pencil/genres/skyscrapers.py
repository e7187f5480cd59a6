from encoders.pencil.houses import COLUMNS, DIAGONALS, ROWS
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.measures.sight import TowersSeen
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.numbers import EachOnce, up_to_key
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.geometry import SIDES
from puzzles.pencil.keys import Key, Switch
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.outside import Outside
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.margins import FramedGrid, Margins
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number


def _size(puzzle: Pencil) -> int:
    return puzzle.rows


_BOARD = FramedGrid({f"q{height}": str(height) for height in range(100)})

GENRE = Genre(
    "skyscrapers",
    layers=[Outside(Number(0), sides=SIDES), InCells(Number(0))],
    answer=Numbers(up_to_key("tallest")),
    rules=[
        EachOnce("height", ROWS, COLUMNS).saying(
            "Each number is the height of a tower, and each row and column has each height once."
        ),
        ClueEquals(TowersSeen(), "margins"),
        GIVENS,
    ],
    keys=[
        Key(
            "tallest", "The heights are 1 to {}, and 0 is an empty lot.", _size, "[1-9][0-9]?", in_header=True
        ),
        Switch("diagonals", EachOnce("height", DIAGONALS), letter="D"),
    ],
    variants=VARIANTS,
    square=True,
    link=Link("skyscrapers building skyscraper", [Margins(), Tokens()], [_BOARD]),
    recipe=Recipe(5, symmetric=True),
    collection="Skyscraper",
)
