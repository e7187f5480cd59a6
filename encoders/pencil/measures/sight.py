"""What can be seen along rows and columns."""

from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.states import State
from puzzles.pencil.geometry import STEPS, Cell, look
from puzzles.pencil.rule import Filled, Place


def cells_seen(filled: Filled, start: Cell, state: State) -> int:
    """For checks: how many cells in the state lie in unbroken lines that begin beside `start`."""
    seen = 0
    for way in STEPS:
        for cell in look(filled.puzzle, start, way):
            if not state.holds(filled, cell):
                break
            seen += 1
    return seen


class InSight(Measure):
    """The cells in a state that a clue sees, with its own. The genre must keep clues in that state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.words = f"how many {state.plural} it sees in unbroken lines across and down, its own included"

    def value(self, filled: Filled, clue: Place) -> int:
        return 1 + cells_seen(filled, clue.at, self.state)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if number >= model.grid.height + model.grid.width:
            model.require(False)
            return
        literals = self.state.literals(model)
        arms = []
        for ray in model.grid.rays(clue.at):
            too_far = _too_far(model, ray, number)
            arm = [literals[cell] for cell in ray[:1]]
            for cell in ray[1:too_far]:
                arm.append(model.all_of([arm[-1], literals[cell]]))
            if len(arm) == too_far:
                model.clause([~arm.pop()])
            arms.append(arm)
        model.exactly_in_runs(number - 1, arms)


def _too_far(model: PencilModel, ray: list[Cell], number: int) -> int:
    """A length that sight along the ray cannot reach. Another clue on it would see all of it, too."""
    limit, numbers = number, model.puzzle.numbers
    for passed, cell in enumerate(ray[:number]):
        if passed < limit and cell in numbers:
            limit = min(limit, max(passed + 1, numbers[cell]))
    return limit


class TowersSeen(Measure):
    words = "how many towers are seen from there, where each hides the lower ones behind it"

    def value(self, filled: Filled, clue: Place) -> int:
        heights = [filled.values[cell] for cell in clue.cells]
        return sum(height > max(heights[:before], default=0) for before, height in enumerate(heights))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        towers = model.numbers(clue.cells)
        heights = range(1, towers[0].span.high + 1)
        hidden = dict.fromkeys(heights, ~model.true)
        seen = []
        for tower in towers:
            has = [tower.equals(height) for height in heights]
            seen.append(model.any_of([model.all_of([has[h - 1], ~hidden[h]]) for h in heights]))
            hidden = {h: model.any_of([hidden[h], *has[h - 1 :]]) for h in heights}
        model.exactly(number, seen)
