from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import Unmarked, require_that
from puzzles.pencil.keys import Switch


class NoOtherBlack(Unmarked):
    key = "kropki"
    sentence = "Of two neighbours with no dot between them, neither is twice the other."
    complaint = "have a number and its double, and no dot"

    def holds(self, low: int, high: int) -> bool:
        return high != 2 * low

    def require(self, model: PencilModel, one: Integer, other: Integer) -> None:
        require_that(model, [one, other], lambda a, b: a != b + b and b != a + a)


VARIANT = Switch("allblack", NoOtherBlack(), title="All black dots are given")
