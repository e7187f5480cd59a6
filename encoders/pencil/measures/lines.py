"""Measures of an answer's lines."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from constraints import Literal
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Filled, Place, StepMarks


class SidesDrawn(Measure):
    words = "how many sides of its cell are drawn"

    def value(self, filled: Filled, clue: Place) -> int:
        r, c = clue.at
        ends = [*filled.links.get((r, c), ()), *filled.links.get((r + 1, c + 1), ())]
        return sum(end in ((r, c + 1), (r + 1, c)) for end in ends)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        r, c = clue.at
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        model.exactly(number, [model.line(a, b) for a, b in pairwise(corners)])


class LinesEnding(Measure):
    def __init__(self, plural: str = "lines") -> None:
        self.plural, self.words = plural, f"how many {plural} end there"

    def value(self, filled: Filled, clue: Place) -> int:
        return len(filled.links.get(clue.at, ()))

    def demand(self, clue: Place, step: StepMarks) -> str:
        if step.is_clash:
            return f"{clue} cannot have just {clue.number} {self.plural}" if clue.number != 1 else ""
        if step.draws:
            return f"{clue} cannot get enough {self.plural} otherwise"
        return f"{clue} would get too many {self.plural} otherwise"

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        model.exactly_in_runs(number, model.shared(_by_end)[clue.at])


def _by_end(model: PencilModel) -> dict[Cell, list[Sequence[Literal]]]:
    ends = defaultdict[Cell, list[Sequence[Literal]]](list)
    for (a, b), times in model.lines.items():
        ends[a].append(times)
        ends[b].append(times)
    return ends
