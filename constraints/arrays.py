"""NumPy arrays of expressions. Only this module loads NumPy."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np

from constraints import functions
from constraints.expressions import (
    NO_TRUTH,
    Condition,
    Expression,
    Operation,
    Truth,
    as_condition,
    as_number,
    flattened,
    is_collection,
    value_range,
)

_NO_MASK = "conditions have no value yet, and cannot pick entries. Write constraints.where(mask, array, 0)"

Axis = int | tuple[int, ...] | None


def _truth(value: Any) -> Truth:
    """NumPy fills arrays with 0, as in `np.pad`, where an array of conditions needs False."""
    return bool(value) if isinstance(value, int | np.integer) and value in (0, 1) else as_condition(value)


def _negation(value: Any) -> Truth:
    """Python's own `~True` is -2."""
    condition = _truth(value)
    return not condition if isinstance(condition, bool) else ~condition


def _any_of(values: Iterable[Any]) -> Condition:
    return functions.any_of(map(_truth, values))


def _all_of(values: Iterable[Any]) -> Condition:
    return functions.all_of(map(_truth, values))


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
    **dict.fromkeys([np.logical_and, np.bitwise_and], lambda *pair: _all_of(pair)),
    **dict.fromkeys([np.logical_or, np.bitwise_or], lambda *pair: _any_of(pair)),
    **dict.fromkeys([np.logical_xor, np.bitwise_xor], lambda a, b: _truth(a) ^ _truth(b)),
    np.maximum: lambda *pair: functions.maximum(pair),
    np.minimum: lambda *pair: functions.minimum(pair),
}


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """A NumPy array of expressions. Comparing it gives an array of conditions."""

    # Functions such as np.concatenate give the class with the highest priority.
    __array_priority__ = 1.0

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if isinstance(options.get("where"), Array):
            raise TypeError(_NO_MASK)
        if ufunc in _REPLACED:
            ufunc = np.frompyfunc(_REPLACED[ufunc], ufunc.nin, 1)
        if "out" in options:
            options["out"] = tuple(np.asarray(each) for each in options["out"])
        operands = [np.asarray(each, dtype=object) for each in inputs]
        return _as_array(getattr(ufunc, method)(*operands, **options))

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        if function is np.where and len(arguments) == 3:
            return where(*arguments)
        if function is np.count_nonzero:
            return (self != 0).sum(*arguments[1:], **options)
        if function is np.diff and any(isinstance(entry, Condition) for entry in self.flat):
            raise TypeError(
                "write b[1:] != b[:-1] for where conditions change, or np.diff(b + 0) to subtract"
            )
        return _as_array(super().__array_function__(function, types, arguments, options))

    def __getitem__(self, key: Any) -> Any:
        """An index may be an expression. An entry is always one, so that `~` negates even a constant."""
        indices = key if isinstance(key, tuple) else (key,)
        if any(isinstance(index, Expression | Array) for index in indices):
            return self._at(indices)
        entry = super().__getitem__(key)
        if isinstance(entry, bool | np.bool_):
            return functions.all_of([]) if entry else functions.any_of([])
        return Operation("+", (int(entry), 0)) if isinstance(entry, int | np.integer) else entry

    def __setitem__(self, key: Any, value: Any) -> None:
        indices = key if isinstance(key, tuple) else (key,)
        if any(isinstance(index, Expression | Array) for index in indices):
            raise TypeError(_NO_MASK)
        super().__setitem__(key, value)

    def astype(self, dtype: Any, *arguments: Any, **options: Any) -> Any:
        """As numbers or as conditions. It stays an array of expressions."""
        if np.issubdtype(dtype, np.integer):
            return self + 0
        return self != 0 if np.issubdtype(dtype, np.bool_) else super().astype(dtype, *arguments, **options)

    def any(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The condition that some entry holds, or an array of those along an axis."""
        return self._reduced(_any_of, axis)

    def all(self, axis: Axis = None, out: None = None) -> Any:  # type: ignore[override]
        """The condition that each entry holds, or an array of those along an axis."""
        return self._reduced(_all_of, axis)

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

    def _at(self, indices: tuple[Any, ...]) -> Any:
        """Takes each value of the first index that is an expression, and chooses among the results."""
        if any(isinstance(index, Array | Condition) for index in indices):
            raise TypeError(_NO_MASK)
        if not all(isinstance(index, Expression | slice | int | np.integer) for index in indices):
            raise TypeError("beside an expression, an index is a number or a slice")
        axis = next(axis for axis, index in enumerate(indices) if isinstance(index, Expression))
        low, high = value_range(indices[axis])
        if low < 0 or high >= self.shape[axis]:
            raise ValueError(
                f"this index ranges from {low:,} to {high:,}, over {self.shape[axis]:,} entries. "
                "Write model.element(index, values), which requires the index to be in range"
            )
        chosen, *others = (self[(*indices[:axis], n, *indices[axis + 1 :])] for n in range(low, high + 1))
        for value, entry in enumerate(others, low + 1):
            chosen = where(indices[axis] == value, entry, chosen)
        return chosen

    def _reduced(self, function: Callable[[Any], Expression], axis: Axis) -> Any:
        axes = list(range(self.ndim)) if axis is None else np.atleast_1d(axis).tolist()
        moved = np.moveaxis(self, axes, range(-len(axes), 0))
        shape = moved.shape[: self.ndim - len(axes)]
        if not shape:
            return function(self.flat)
        return shaped([function(moved[index].flat) for index in np.ndindex(shape)], shape)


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
