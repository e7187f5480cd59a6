from encoders.pencil import (
    COLUMNS,
    DIAGONALS,
    GIVENS,
    ROWS,
    ClueEquals,
    EachOnce,
    Recipe,
    TowersSeen,
    up_to_key,
)
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InCells, Key, Number, Numbers, Outside, Pencil, Switch
from puzzles.pencil.geometry import SIDES
from puzzles.pencil.pzpr import FramedGrid, Link, Margins, Tokens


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
