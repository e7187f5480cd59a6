"""A variable or its negation."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NoReturn


class Literal:
    """A variable, numbered from 1, or its negation. `~x` and `-x` negate, and `int(x)` is its DIMACS number.

    It is not an `int`, since NumPy would then keep only the number, and `a + b` would be another variable.
    """

    __slots__ = ("_negation", "number", "owner")

    def __init__(self, number: int, owner: int | None = None) -> None:
        self.number = operator.index(number)
        # The identity of the model that made it.
        self.owner = owner
        self._negation: Literal | None = None

    def __invert__(self) -> Literal:
        if self._negation is None:
            self._negation = Literal(-self.number, self.owner)
        return self._negation

    __neg__ = __invert__

    def __abs__(self) -> int:
        return abs(self.number)

    def __index__(self) -> int:
        return self.number

    def __hash__(self) -> int:
        return hash(self.number)

    def __reduce__(self) -> tuple[Any, ...]:
        return Literal, (self.number, self.owner)

    def __repr__(self) -> str:
        return str(self.number)

    def __format__(self, spec: str) -> str:
        return format(self.number, spec)

    def to_json(self) -> int:
        return self.number

    def __eq__(self, other: object) -> Any:
        return self._compared(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._compared(operator.ne, other)

    def __lt__(self, other: object) -> Any:
        return self._compared(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compared(operator.le, other)

    def __gt__(self, other: object) -> Any:
        return self._compared(operator.gt, other)

    def __ge__(self, other: object) -> Any:
        return self._compared(operator.ge, other)

    def _compared(self, relation: Callable[[int, int], bool], other: Any) -> Any:
        if not isinstance(other, Literal | int):
            return NotImplemented
        return Comparison(relation(self.number, int(other)))

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            "a literal has no arithmetic, and no &, | or ^; "
            "write (weight, literal) terms for a sum, and use any_of or all_of to combine literals"
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _refuse


class Comparison:
    """How the numbers of two literals compare. It serves `sorted` and `in`, and a model refuses it."""

    def __init__(self, holds: bool) -> None:
        self._holds = holds

    def __bool__(self) -> bool:
        return self._holds

    def __repr__(self) -> str:
        return "a comparison of literals"
