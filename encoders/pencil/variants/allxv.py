from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import Unmarked, require_that
from puzzles.pencil.keys import Switch


class NoOtherSums(Unmarked):
    key = "xv"
    sentence = "Neighbours with no X or V between them add up to neither 10 nor 5."
    complaint = "add up to 5 or 10, and have no X or V"

    def holds(self, low: int, high: int) -> bool:
        return low + high not in (5, 10)

    def require(self, model: PencilModel, one: Integer, other: Integer) -> None:
        require_that(model, [one, other], lambda a, b: a != 5 - b and a != 10 - b)


VARIANT = Switch("allxv", NoOtherSums(), title="All X and V are given")
