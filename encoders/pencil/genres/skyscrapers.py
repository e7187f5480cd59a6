from encoders.pencil import GIVENS, ClueEquals, EachOnce, Recipe, TowersSeen, up_to_key
from encoders.pencil.houses import COLUMNS, DIAGONALS, ROWS
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, InCells, Key, Number, Numbers, Outside, Switch
from puzzles.pencil.geometry import SIDES
from puzzles.pencil.pzpr import GIVEN_NUMBERS, FramedGrid, Link, Margins, Tokens

_TOWERS = "Each number is the height of a tower, and each row and column has each height once."
_HEIGHTS = "The heights are 1 to {}, and 0 is an empty lot."

GENRE = Genre(
    "skyscrapers",
    layers=[Outside(Number(0), sides=SIDES), InCells(Number(0))],
    answer=Numbers(up_to_key("tallest")),
    rules=[EachOnce("height", ROWS, COLUMNS).saying(_TOWERS), ClueEquals(TowersSeen(), "margins"), GIVENS],
    keys=[
        Key("tallest", _HEIGHTS, lambda puzzle: puzzle.rows, "[1-9][0-9]?", in_header=True),
        Switch("diagonals", EachOnce("height", DIAGONALS), letter="D"),
    ],
    variants=VARIANTS,
    square=True,
    link=Link("skyscrapers building skyscraper", [Margins(), Tokens()], [FramedGrid(GIVEN_NUMBERS)]),
    recipe=Recipe(5, symmetric=True),
    collection="Skyscraper",
)
