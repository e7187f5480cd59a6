"""Rules on how many cells of each house are in a state."""

from collections.abc import Iterable

from encoders.pencil.houses import Houses, listed, places_of
from encoders.pencil.model import PencilModel
from encoders.pencil.states import State
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Pencil


class CountIn(Rule):
    """Each house has so many. `number` may be the name of a key, and {} in a sentence stands for it."""

    how = "exactly"
    allows_fewer = allows_more = False

    def __init__(self, state: State, number: int | str, *houses: Houses) -> None:
        self.state, self._number, self.houses = state, number, houses
        self.sentence = f"Each {listed(houses, 'and')} has {self.how} {{}}."

    def number(self, puzzle: Pencil) -> int:
        return puzzle.setting(self._number) if isinstance(self._number, str) else self._number

    def words(self, puzzle: Pencil) -> str:
        return self.sentence.format(self.state.counted(self.number(puzzle)))

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of(self.houses, puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        found, wanted = len(self.state.among(filled, place.cells)), self.number(filled.puzzle)
        if found == wanted or (self.allows_fewer if found < wanted else self.allows_more):
            return None
        return f"{place} has {self.state.counted(found)}"

    def demand(self, place: Place, step: StepMarks) -> str:
        if not (self.allows_fewer or self.allows_more):
            return ""
        wrong = f"too {'many' if self.allows_fewer else 'few'} {self.state.plural}"
        return f"{place} has {wrong}" if step.is_clash else f"otherwise {place} would have {wrong}"

    def encode(self, model: PencilModel, place: Place) -> None:
        literals, number = self.state.literals(model), self.number(model.puzzle)
        low = 0 if self.allows_fewer else number
        high = None if self.allows_more else number
        model.between(low, high, [literals[cell] for cell in place.cells])


class AtMostIn(CountIn):
    how = "at most"
    allows_fewer = True


class AtLeastIn(CountIn):
    how = "at least"
    allows_more = True
