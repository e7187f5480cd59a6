from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, highest, require_cycle
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place


class Thirds(DigitRule):
    key = "entropic"
    sentence = (
        "On an orange line, any three numbers in a row are from different thirds of the range: "
        "one low, one middle and one high."
    )
    complaint = "has two from one third of the range too close together"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        top = highest(puzzle)
        thirds = [(3 * (number - 1) >= top) + (3 * (number - 1) >= 2 * top) for number in numbers]
        return not any(third in thirds[place + 1 : place + 3] for place, third in enumerate(thirds))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        top = highest(model.puzzle)
        require_cycle(model, numbers, 3, lambda value: max(value - 1, 0) * 3 // top)


VARIANT = Extra(Trail("entropic", band("#fbcf9c"), loops=True), Thirds())
