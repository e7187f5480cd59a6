"""Measures of an answer's numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from constraints import Integer
from constraints.expressions import Number
from encoders.pencil.measures.measure import ClueEquals, Measure
from encoders.pencil.model import PencilModel
from puzzles.pencil.rule import Filled, Place


class OwnNumber(Measure):
    words = "the number in its cell"

    def value(self, filled: Filled, clue: Place) -> int | None:
        return filled.values.get(clue.at)

    def expression(self, model: PencilModel, clue: Place) -> Integer:
        (number,) = model.numbers(clue.cells)
        return number


GIVENS = ClueEquals(OwnNumber()).saying("The printed numbers are part of the answer.")


class DistinctSum(Measure):
    """The sum of the clue's cells. Another rule must keep their numbers different."""

    words = "the sum of the numbers in its dashed cage"

    def value(self, filled: Filled, clue: Place) -> int:
        return sum(filled.values[cell] for cell in clue.cells)

    def expression(self, model: PencilModel, clue: Place) -> Number:
        return sum(model.numbers(clue.cells))


def require_one_of(model: PencilModel, digits: Sequence[Integer], choices: Iterable[Sequence[int]]) -> None:
    """In some order, the digits are one of the choices."""
    chosen = [(model.variable(answer=False), Counter(choice)) for choice in choices]
    model.clause([literal for literal, _ in chosen])
    for value in range(min(each.span.low for each in digits), max(each.span.high for each in digits) + 1):
        holders = [digit.equals(value) for digit in digits if value in digit.span.values]
        most = max((counts[value] for _, counts in chosen), default=0)
        model.at_most(most, holders)
        for times in range(1, most + 1):
            enough = model.any_of(holders) if times == 1 else model.all_of([sum(holders) >= times])
            model.clause([~enough, *(literal for literal, counts in chosen if counts[value] >= times)])
            for literal, counts in chosen:
                model.clause([~literal, enough if counts[value] >= times else ~enough])
