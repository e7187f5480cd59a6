"""Measures of an answer's numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from constraints import Integer
from encoders.pencil.measures.measure import ClueEquals, Measure
from encoders.pencil.model import PencilModel
from puzzles.pencil.rule import Filled, Place

_MOST_DIGITS_TO_LIST = 12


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

    words = "the sum of the numbers in its cage"

    def value(self, filled: Filled, clue: Place) -> int:
        return sum(filled.values[cell] for cell in clue.cells)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        require_distinct_sum(model, model.numbers(clue.cells), number)


def require_distinct_sum(model: PencilModel, digits: Sequence[Integer], total: int) -> None:
    """Listing the sets of digits that make a sum propagates far better than adding them up."""
    if digits and all(1 <= digit.span.low <= digit.span.high <= _MOST_DIGITS_TO_LIST for digit in digits):
        require_one_of(model, digits, _sums(total, len(digits), max(digit.span.high for digit in digits)))
    else:
        model.require(sum(digits) == total)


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


@cache
def _sums(total: int, size: int, largest: int) -> list[tuple[int, ...]]:
    """The sets of so many different digits that add up to a total."""
    if size == 0:
        return [()] if total == 0 else []
    if not 0 < total <= size * largest:
        return []
    return [
        (*rest, last) for last in range(1, largest + 1) for rest in _sums(total - last, size - 1, last - 1)
    ]
