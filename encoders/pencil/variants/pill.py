import math
from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.errors import PuzzleError
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Figure, Level, Stroke
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import DARK_GREY, Drawn, shaft
from puzzles.pencil.layers.listed import line_halo
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.tools.shapes import PillLines
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    points = [middle(cell) for cell in cells]
    pill, line = sorted(points[: int(token)]), points[int(token) :]
    start = min(pill, key=lambda point: math.dist(point, line[0]))
    capsule = [Stroke(pill, DARK_GREY, 0.8, Level.GROUND), Stroke(pill, PAPER, 0.72, Level.GROUND)]
    return [*shaft([start, *line]), *capsule]


class Pills(Drawn):
    shape = "the cells of the pill, and those of its arrow"

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        content = super().settled(puzzle, content)
        for at, token in content.items():
            if len(at) <= int(token):
                raise PuzzleError(f"the pill {self.where(at)} needs {token} cells, and then its arrow's")
        return content

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [PillLines(self)]

    def halo(self, puzzle: Pencil, at: Sequence[Cell]) -> list[Stroke]:
        return line_halo(at)


class PillSum(DigitRule):
    key = "pill"
    sentence = (
        "The numbers along an arrow from a pill add up to what the pill's digits spell, in reading order."
    )
    complaint = "does not add up to its digits"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        pill = sorted(zip(clue.cells[: clue.number], numbers, strict=False))
        digits = [str(number) for _, number in pill]
        are_single = all(len(digit) == 1 for digit in digits[1:])
        return are_single and int("".join(digits)) == sum(numbers[clue.number :])

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        digits = model.numbers(sorted(clue.cells[: clue.number], reverse=True))
        model.require(digit <= 9 for digit in digits[:-1])
        model.require(
            sum(10**place * digit for place, digit in enumerate(digits)) == sum(numbers[clue.number :])
        )


VARIANT = Extra(Pills("pill", _draw, Number(2, 3), upright=True), PillSum(), title="Pill arrow")
