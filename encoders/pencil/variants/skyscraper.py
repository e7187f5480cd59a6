from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, highest, require_reading
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import AtRim, outline
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


class Skyline(DigitRule):
    key = "skyscraper"
    sentence = (
        "A number outside in a square counts the numbers from there that are higher than all before them."
    )
    complaint = "sees more or fewer"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return len({max(numbers[: place + 1]) for place in range(len(numbers))} - {0}) == clue.number

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        def step(state: tuple[int, int], height: int) -> tuple[int, int] | None:
            tallest, unseen = state
            if height <= tallest:
                return state
            return (height, unseen - 1) if unseen else None

        ends = [(tallest, 0) for tallest in range(highest(model.puzzle) + 1)]
        require_reading(model, numbers, (0, int(clue.token)), step, ends)


_SQUARE = outline((-0.33, -0.33), (-0.33, 0.33), (0.33, 0.33), (0.33, -0.33))

VARIANT = Extra(AtRim("skyscraper", Number(), _SQUARE), Skyline())
