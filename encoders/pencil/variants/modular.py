from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_cycle
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number

_USUAL = 3


class Remainders(DigitRule):
    key = "modular"
    sentence = (
        f"On a teal line, any {_USUAL} numbers in a row leave different remainders when divided by {_USUAL}. "
        f"A small number at its end takes the place of {_USUAL}."
    )
    complaint = "repeats a remainder too soon"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        modulus = clue.number or _USUAL
        runs = (numbers[start : start + modulus] for start in range(len(numbers)))
        return all(len({number % modulus for number in run}) == len(run) for run in runs)

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        modulus = clue.number or _USUAL
        require_cycle(model, numbers, modulus, lambda value: value % modulus)


VARIANT = Extra(Trail("modular", band("#8fdcd2"), Number(), loops=True), Remainders())
