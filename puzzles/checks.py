"""What a puzzle's values are made of. Each check takes NumPy's numbers and arrays too, and gives Python's."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from puzzles.errors import PuzzleError


def whole(value: Any, what: str, least: int | None = None) -> int:
    if type(value) is not int:
        try:
            number = None if isinstance(value, str) or value % 1 else int(value)
        except (TypeError, ValueError):
            number = None
        if number is None:
            raise PuzzleError(f"{what} must be a whole number, not {value!r:.60}")
        value = number
    if least is not None and value < least:
        raise PuzzleError(f"{what} must be {least} or more, not {value}")
    return int(value)


def listed(values: Any, what: str) -> tuple[Any, ...]:
    if type(values) is tuple:
        return values
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise PuzzleError(f"{what} must be a list, not {values!r:.60}")
    return tuple(values)


def wholes(values: Any, what: str) -> tuple[int, ...]:
    numbers = listed(values, what)
    if {int}.issuperset(map(type, numbers)):
        return numbers
    return tuple(whole(number, f"each of {what}") for number in numbers)


def rows_of_wholes(values: Any, what: str, width: int | None = None) -> tuple[Any, ...]:
    """Such as a list of cells, each with `width` coordinates."""
    rows = listed(values, what)
    if not ({tuple}.issuperset(map(type, rows)) and {int}.issuperset(map(type, chain.from_iterable(rows)))):
        rows = tuple(wholes(row, f"the numbers in {what}") for row in rows)
    if width is not None and not {width}.issuperset(map(len, rows)):
        raise PuzzleError(f"each of {what} needs {width} numbers")
    return rows


def settle(value: object, **fields: Any) -> None:
    """Give the fields of a frozen value their checked forms."""
    vars(value).update(fields)
