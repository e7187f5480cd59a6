from collections.abc import Iterable
from itertools import product
from random import Random

from encoders.pencil import COLUMNS, GIVENS, ROWS, Distinct, PencilModel, Recipe
from puzzles.pencil import COUNT, Genre, InCells, Number, Numbers, OnCrossings, Symbol
from puzzles.pencil.figures import Disc, Figure, Text
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import ClueRule, Filled, Place


class Circle(Symbol):
    pattern = f"({COUNT})[-+*/]|E|O"
    help = "a result and its sign, such as 6*, 7+, 1- or 2/, or E for even or O for odd"

    def readings(self, written: str) -> Iterable[str]:
        return [written.translate(str.maketrans("x×÷−eo", "**/-EO"))]

    def templates(self) -> list[str]:
        return ["?+", "?-", "?*", "?/", "E", "O"]

    def figures(self, token: str) -> Iterable[Figure]:
        text = token.translate(str.maketrans("*/-", "×÷−"))
        return [Disc(0.29), Text(text, min(0.32, 0.76 / len(text)))]


def _true_tokens(filled: Filled, corner: Cell) -> set[str]:
    row, column = corner
    found = []
    for left, right in ((row - 1, row), (row, row - 1)):
        low, high = sorted([filled.values[left, column - 1], filled.values[right, column]])
        tokens = {f"{high + low}+", f"{high - low}-", f"{high * low}*"}
        if high % low == 0:
            tokens.add(f"{high // low}/")
        if high % 2 == low % 2:
            tokens.add("O" if low % 2 else "E")
        found.append(tokens)
    return found[0] & found[1]


class DiagonalsGiveResults(ClueRule):
    key = "corners"
    sentence = (
        "Round a circle, each of the two diagonal pairs of numbers gives its result by the sign shown. "
        "To subtract or divide, start from the larger. E says that all four are even, and O that all are odd."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        return None if clue.token in _true_tokens(filled, clue.at) else f"the four numbers do not give {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        sign = clue.token[-1]
        result = clue.number or 0
        rows = [
            (a, b)
            for a, b in product(range(1, model.grid.height + 1), repeat=2)
            if (sign == "+" and a + b == result)
            or (sign == "-" and abs(a - b) == result)
            or (sign == "*" and a * b == result)
            or (sign == "/" and max(a, b) == result * min(a, b))
            or (sign == "E" and a % 2 == b % 2 == 0)
            or (sign == "O" and a % 2 == b % 2 == 1)
        ]
        top_left, top_right, bottom_left, bottom_right = model.numbers(clue.cells)
        model.table([top_left, bottom_right], rows)
        model.table([top_right, bottom_left], rows)

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterable[str]:
        tokens = sorted(_true_tokens(filled, at))
        return rng.sample(tokens, len(tokens))


GENRE = Genre(
    "mathrax",
    layers=[InCells(Number()), OnCrossings(Circle())],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), DiagonalsGiveResults(), GIVENS],
    square=True,
    recipe=Recipe(6),
    collection="Mathrax",
)
