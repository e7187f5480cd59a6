from collections.abc import Iterable, Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import SMALL_TEXT, Figure, Text, moved
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import tint
from puzzles.pencil.layers.listed import Listed
from puzzles.pencil.rule import Place
from puzzles.pencil.tools.shapes import Copies
from puzzles.pencil.tools.tool import Tool


class Clones(Listed):
    key = "clone"
    shape = "the cells of an area, and as many of its copy in the same order"

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return len(at) > 0 and len(at) % 2 == 0 and all(cell in puzzle for cell in at)

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        """Each two cells that are alike have a letter of their own."""
        pairs = [pair for at in puzzle[self.key] for pair in zip(at, at[len(at) // 2 :], strict=False)]
        letters: dict[Cell, str] = {}
        for number, pair in enumerate(pairs):
            for cell in pair:
                letters[cell] = letters.get(cell, "") + chr(ord("a") + number % 26) + "'" * (number // 26)
        for cell, text in letters.items():
            label = Text(text, SMALL_TEXT, centre=(-0.31, 0.4 - 0.08 * len(text)), bold=False)
            yield from moved([tint("#f5ecb8"), label], middle(cell))

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Copies(self)]


class Copied(DigitRule):
    key = "clone"
    sentence = "Yellow cells with the same letter have the same number."
    complaint = "differs from its copy"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers == 2 * numbers[: len(numbers) // 2]

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(a == b for a, b in zip(numbers, numbers[len(numbers) // 2 :], strict=False))


VARIANT = Extra(Clones(), Copied())
