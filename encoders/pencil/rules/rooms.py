"""Rules on the regions of a puzzle, and on the walls between them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from encoders.pencil.houses import COLUMNS, ROOMS, ROWS, places_of
from encoders.pencil.model import PencilModel
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks


class NoLongRun(Rule):
    sentence = "No straight run of unshaded cells crosses two bold lines."

    def places(self, puzzle: Pencil) -> Iterator[Place]:
        for line in places_of([ROWS, COLUMNS], puzzle):
            walls = [index for index, pair in enumerate(pairwise(line.cells)) if puzzle.has_wall(*pair)]
            for first, second in pairwise(walls):
                cells = line.cells[first : second + 2]
                yield Place(f"the run from {cell_name(cells[0])} to {cell_name(cells[-1])}", cells)

    def check(self, filled: Filled, place: Place) -> str | None:
        is_broken = any(filled.values[cell] for cell in place.cells)
        return None if is_broken else f"{place} is unshaded, and crosses two walls"

    def demand(self, place: Place, step: StepMarks) -> str:
        if step.is_clash:
            return f"{place} is unshaded across two bold lines"
        return f"otherwise {place} would be unshaded across two bold lines"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause([model.cells[cell] for cell in place.cells])


class VisitsEachRoom(Rule):
    """Each visit crosses the region's border twice. A loop that never leaves a region visits it once."""

    def __init__(self, times: int) -> None:
        self.times = times
        self.often = {1: "once", 2: "twice"}.get(times, f"{times} times")
        self.sentence = f"The loop visits each outlined region exactly {self.often}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, room: Place) -> str | None:
        steps = [(cell, other) for cell in room.cells for other in filled.links.get(cell, ())]
        crossings = sum(filled.puzzle.has_wall(*step) for step in steps)
        visits = max(crossings // 2, 1) if steps else 0
        return None if visits == self.times else f"the loop must visit {room} {self.often}"

    def encode(self, model: PencilModel, room: Place) -> None:
        steps = [(cell, other) for cell in room.cells for other in model.grid.neighbours(cell)]
        crossings = [model.line(*step) for step in steps if model.puzzle.has_wall(*step)]
        may_stay_inside = self.times == 1 and len(model.puzzle.rooms) <= 1
        model.between(0 if may_stay_inside else 2 * self.times, 2 * self.times, crossings)
