from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_reading
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Disc
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import AtRim
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


class FirstFew(DigitRule):
    key = "xsum"
    sentence = (
        "A number outside in a circle is the sum of the first X numbers from there, where X is the first."
    )
    complaint = "has another sum"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers[0] <= len(numbers) and sum(numbers[: numbers[0]]) == clue.number

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        start, done = (-1, int(clue.token)), (0, 0)

        def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
            """The state is how many cells are still to be added, and what they must come to."""
            cells, rest = state
            if cells == 0:
                return done if state == done else None
            if state == start:
                cells = value
            return (cells - 1, rest - value) if cells > 0 and value <= rest else None

        require_reading(model, numbers, start, step, [done])


VARIANT = Extra(AtRim("xsum", Number(), Disc(0.36)), FirstFew(), title="X-sum")
