"""NumPy arrays of expressions. Only this module loads NumPy."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np

from constraints import functions
from constraints.expressions import NO_TRUTH, Expression, as_condition, as_number, flattened, is_collection

Axis = int | tuple[int, ...] | None


def _negation(value: Any) -> Any:
    """Python's own `~True` is -2."""
    condition = as_condition(value)
    return not condition if isinstance(condition, bool) else ~condition


def _among(value: Any, choices: list[Any]) -> Any:
    if isinstance(value, Expression):
        return value.isin(choices)
    return functions.any_of(value == each for each in choices)


# On objects, NumPy's own forms of these ask each result whether it is true, or mean something else.
_REPLACED: dict[np.ufunc, Callable[..., Any]] = {
    np.equal: operator.eq,
    np.not_equal: operator.ne,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.invert: _negation,
    np.logical_not: _negation,
    np.logical_and: lambda *pair: functions.all_of(pair),
    np.logical_or: lambda *pair: functions.any_of(pair),
    np.logical_xor: lambda a, b: as_condition(a) ^ as_condition(b),
    np.maximum: lambda *pair: functions.maximum(pair),
    np.minimum: lambda *pair: functions.minimum(pair),
}


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """A NumPy array of expressions. Comparing it gives an array of conditions."""

    # Functions such as np.concatenate give the class with the highest priority.
    __array_priority__ = 1.0

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc in _REPLACED:
            ufunc = np.frompyfunc(_REPLACED[ufunc], ufunc.nin, 1)
        if "out" in options:
            options["out"] = tuple(np.asarray(each) for each in options["out"])
        operands = [np.asarray(each, dtype=object) for each in inputs]
        return _as_array(getattr(ufunc, method)(*operands, **options))

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        if function is np.where and len(arguments) == 3:
            return where(*arguments)
        return _as_array(super().__array_function__(function, types, arguments, options))

    def any(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The condition that some entry holds, or an array of those along an axis."""
        return self._reduced(functions.any_of, axis)

    def all(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The condition that each entry holds, or an array of those along an axis."""
        return self._reduced(functions.all_of, axis)

    def max(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The largest entry, or an array of those along an axis."""
        return self._reduced(functions.maximum, axis)

    def min(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The smallest entry, or an array of those along an axis."""
        return self._reduced(functions.minimum, axis)

    def isin(self, values: Iterable[Any]) -> Array:
        """For each entry, the condition that it equals one of the values."""
        choices = list(flattened(values))
        return shaped([_among(entry, choices) for entry in self.flat], self.shape)

    def implies(self, conclusions: Any) -> Any:
        """For each entry, the condition that its conclusion holds if it does."""
        return ~self | conclusions

    def __bool__(self) -> NoReturn:
        raise TypeError(NO_TRUTH)

    def _reduced(self, function: Callable[[Any], Expression], axis: Axis) -> Any:
        axes = list(range(self.ndim)) if axis is None else np.atleast_1d(axis).tolist()
        moved = np.moveaxis(self, axes, range(-len(axes), 0))
        shape = moved.shape[: self.ndim - len(axes)]
        if not shape:
            return function(self)
        return shaped([function(moved[index]) for index in np.ndindex(shape)], shape)


def array(values: Any) -> Array:
    """An array of the expressions and constants in nested lists."""
    entries = np.array(
        values if isinstance(values, Sequence | np.ndarray) else list(flattened(values)), dtype=object
    )
    if any(is_collection(entry) for entry in entries.flat):
        raise ValueError("the rows of an array must be lists of the same length")
    return shaped([as_number(entry) for entry in entries.flat], entries.shape)


def where(condition: Any, then: Any, otherwise: Any) -> Any:
    """`then` if the condition holds, and else `otherwise`. Arrays are taken entry by entry."""
    operands = [np.asarray(each, dtype=object) for each in (condition, then, otherwise)]
    return _as_array(np.frompyfunc(functions.choice, 3, 1)(*operands))


def shaped(entries: Sequence[Any], shape: Sequence[int]) -> Array:
    return np.fromiter(entries, dtype=object, count=len(entries)).reshape(shape).view(Array)


def values_in(expressions: Any, value_of: Callable[[Any], Any]) -> Any:
    """A plain array of numbers, or of Booleans if every entry is a condition."""
    entries = np.asarray(expressions, dtype=object)
    return np.array([value_of(entry) for entry in entries.flat]).reshape(entries.shape)


def _as_array(result: Any) -> Any:
    if isinstance(result, np.ndarray) and result.dtype == object:
        return result.view(Array) if result.ndim else result.item()
    return result
