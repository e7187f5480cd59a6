"""Checks on the fields of puzzle values. Each accepts NumPy's numbers and arrays, and returns Python's."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from puzzles.errors import PuzzleError


def whole(value: Any, what: str, least: int | None = None) -> int:
    """`value` as an int. `what` names it in the error if it is not a whole number, or is below `least`."""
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
    """Any iterable but a string, as a tuple."""
    if type(values) is tuple:
        return values
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise PuzzleError(f"{what} must be a list, not {values!r:.60}")
    return tuple(values)


def wholes(values: Any, what: str) -> tuple[int, ...]:
    numbers = listed(values, what)
    if _all_of_type(numbers, int):
        return numbers
    return tuple(whole(number, f"each of {what}") for number in numbers)


def rows_of_wholes(values: Any, what: str, width: int | None = None) -> tuple[Any, ...]:
    """A tuple of tuples of ints, such as cells. If `width` is given, each must have that length."""
    rows = listed(values, what)
    if not (_all_of_type(rows, tuple) and _all_of_type(chain.from_iterable(rows), int)):
        rows = tuple(wholes(row, f"the numbers in {what}") for row in rows)
    if width is not None and set(map(len, rows)) - {width}:
        raise PuzzleError(f"each of {what} needs {width} numbers")
    return rows


def _all_of_type(values: Iterable[Any], kind: type) -> bool:
    """This loops in C, which matters for an exact cover with millions of entries."""
    return set(map(type, values)) <= {kind}


def settle(value: object, **fields: Any) -> None:
    """Set fields of a frozen dataclass, so that its `__post_init__` can store their checked forms."""
    vars(value).update(fields)
