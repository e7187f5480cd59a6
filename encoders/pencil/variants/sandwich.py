from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, highest, require_reading
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import AtRim
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number

_BEFORE, _AFTER = -1, -2


class Sandwiched(DigitRule):
    key = "sandwich"
    complaint = "has another sum"

    def words(self, puzzle: Pencil) -> str:
        return f"A plain number outside is the sum between the 1 and the {highest(puzzle)} of its line."

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        ends = 1, highest(puzzle)
        crusts = [place for place, number in enumerate(numbers) if number in ends]
        return len(crusts) == 2 and sum(numbers[crusts[0] + 1 : crusts[1]]) == clue.number

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        top = highest(model.puzzle)
        total = int(clue.token)
        most = min(total, top * len(numbers))

        def step(state: int, value: int) -> int | None:
            """Between the crusts, the state is the sum so far."""
            if value in (1, top):
                return {_BEFORE: 0, total: _AFTER}.get(state)
            if state in (_BEFORE, _AFTER):
                return state
            return state + value if state + value <= most else None

        require_reading(model, numbers, _BEFORE, step, [_AFTER])


VARIANT = Extra(AtRim("sandwich", Number(0)), Sandwiched())
