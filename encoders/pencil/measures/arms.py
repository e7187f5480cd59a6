"""Arms: the straight stretches that run out from a cell, along an answer's lines or within its region."""

from collections.abc import Callable
from itertools import chain, islice, pairwise

from constraints import Literal
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import STEPS, Cell, look
from puzzles.pencil.rule import Filled, Place


def arm_lengths(filled: Filled, cell: Cell) -> dict[str, int]:
    """For checks: how many steps a line runs straight on, for each way in which one leaves the cell."""
    lengths = {}
    for way in STEPS:
        for steps, (a, b) in enumerate(pairwise(chain([cell], look(filled.puzzle, cell, way))), 1):
            if b not in filled.links.get(a, ()):
                break
            lengths[way] = steps
    return lengths


def arms(
    model: PencilModel, cell: Cell, most: int, joins: Callable[[Cell, Cell], Literal] | None = None
) -> dict[str, list[Literal]]:
    """For each way, whether the arm has at least 0 steps, 1 step, and so on up to `most`.

    It follows the lines, unless `joins` gives another literal for each two neighbours.
    """
    joins = joins or model.line
    always, found = model.true, {}
    for way in STEPS:
        reaches = [always]
        for a, b in pairwise([cell, *islice(look(model.puzzle, cell, way), most)]):
            reaches.append(joins(a, b) if a == cell else model.all_of([reaches[-1], joins(a, b)]))
        found[way] = reaches + [~always] * (most + 1 - len(reaches))
    return found


def require_arms_sum(
    model: PencilModel, cell: Cell, total: int, joins: Callable[[Cell, Cell], Literal] | None = None
) -> None:
    if total > model.grid.height + model.grid.width:
        model.require(False)
        return
    never = (~model.true).number
    runs = arms(model, cell, total + 1, joins).values()
    model.exactly_in_runs(total, [[each for each in run[1:] if each.number != never] for run in runs])


def longest_arm(model: PencilModel, clue: Place) -> int:
    """A bound on an arm's length: the side of the grid, or the clue's number if that is less."""
    side = max(model.grid.height, model.grid.width)
    return min(side, clue.number or side)


class ArmsLength(Measure):
    words = "the total length, in steps, of the two straight lines from its circle, each up to its first turn"

    def value(self, filled: Filled, clue: Place) -> int:
        return sum(arm_lengths(filled, clue.at).values())

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        require_arms_sum(model, clue.at, number)
