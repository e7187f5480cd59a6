from encoders.pencil import ArmsLength, ClueEquals, OneLoop, Recipe, VisitsAll
from encoders.pencil.layouts.loops import RandomLoop
from encoders.pencil.rules.circles import THROUGH_CIRCLES, EqualArms, UnequalArms
from puzzles.pencil import Genre, InCells, Lines, Stone, Switch
from puzzles.pencil.pzpr import ClueGrid, LineGrids, Link, Tokens, number_words, sparse

# Each token, with its colour and its number on puzz.link.
_STONES = {f"{colour}{n or ''}": (black, n) for black, colour in enumerate("wb") for n in range(256)}
_CODE = sparse(number_words({2 * n + black: token for token, (black, n) in _STONES.items()}))
_CLUES = ClueGrid({f"{black},{n or -2}": token for token, (black, n) in _STONES.items()})

GENRE = Genre(
    "balance",
    title="Balance Loop",
    layers=[InCells(Stone(numbered=True))],
    answer=Lines(),
    rules=[
        OneLoop(),
        THROUGH_CIRCLES,
        EqualArms().marked("w"),
        UnequalArms().marked("b"),
        ClueEquals(ArmsLength()),
    ],
    keys=[Switch("fill", VisitsAll())],
    link=Link("balance", [Tokens(_CODE)], [_CLUES, LineGrids()], flags={"f": ("fill", "yes")}),
    recipe=Recipe(answer=RandomLoop(0.8, 0.55)),
    collection="BalanceLoop",
)
