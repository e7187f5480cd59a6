from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import Unmarked, require_that
from puzzles.pencil.keys import Switch


class NotConsecutive(Unmarked):
    sentence = "Cells that share a side do not have consecutive numbers."
    complaint = "have consecutive numbers"

    def holds(self, low: int, high: int) -> bool:
        return high != low + 1

    def require(self, model: PencilModel, one: Integer, other: Integer) -> None:
        require_that(model, [one, other], lambda a, b: abs(a - b) != 1)


VARIANT = Switch("nonconsecutive", NotConsecutive(), title="Non-consecutive")
