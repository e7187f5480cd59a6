"""Grey cells whose numbers are lower, or higher, than all those beside them."""

from collections.abc import Iterable, Sequence

from encoders.pencil.model import PencilModel
from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, moved
from puzzles.pencil.geometry import Cell, beside, cell_name, middle
from puzzles.pencil.layers.drawn import GREY, Area, chevron, tint, towards
from puzzles.pencil.rule import ClueRule, Filled, Place
from puzzles.pencil.tools.shapes import Patches
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil


def _outward_pairs(cells: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    return [(cell, other) for cell in cells for other in beside(cell) if other not in cells]


class GreyCells(Area):
    """Their arrows point to the lower number."""

    shape = "a cell, or several that touch"

    def __init__(self, key: str, *, is_high: bool) -> None:
        def draw(cells: Sequence[Cell], token: str) -> Iterable[Figure]:
            for cell in cells:
                yield from moved([tint(GREY)], middle(cell))
            for cell, other in _outward_pairs(cells):
                inner, outer = (towards(middle(cell), middle(other), reach) for reach in (0.33, 0.43))
                yield chevron(outer, inner, 0.13) if is_high else chevron(inner, outer, 0.13)

        super().__init__(key, draw)

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        content = super().settled(puzzle, content)
        near: set[Cell] = set()
        for cells in content:
            if shared := near.intersection(cells):
                raise PuzzleError(
                    f"{cell_name(min(shared))} touches another {self.key}; put them on one line"
                )
            near.update(cells, *map(beside, cells))
        return content

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Patches(self)]


class Extreme(ClueRule):
    def __init__(self, key: str, *, is_high: bool) -> None:
        self.key, self.is_high = key, is_high
        self.word, arrows = ("higher", "outward") if is_high else ("lower", "inward")
        self.sentence = (
            f"A grey cell with {arrows} arrows has a {self.word} number than the cells beyond them."
        )

    def check(self, filled: Filled, clue: Place) -> str | None:
        for cell, other in _outward_pairs(clue.cells):
            own, near = filled.values.get(cell), filled.values.get(other)
            if own is not None and near is not None and (own == near or (own > near) != self.is_high):
                return f"{clue} is not {self.word} than {cell_name(other)}"
        return None

    def encode(self, model: PencilModel, clue: Place) -> None:
        for cell in clue.cells:
            others = model.numbers(other for other in beside(cell) if other not in clue.cells)
            for own in model.numbers([cell]):
                model.require(own > other if self.is_high else own < other for other in others)
