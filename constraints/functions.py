"""The expressions and conditions that Python has no operator for. They nest and negate like any other."""

from collections.abc import Iterable
from typing import Any

from constraints.expressions import (
    Condition,
    Expression,
    Operation,
    Test,
    as_condition,
    as_number,
    flattened,
    in_order,
    is_collection,
    whole,
)


def any_of(conditions: Iterable[Any]) -> Condition:
    """The condition that at least one of them holds."""
    return Test("|", _conditions(conditions))


def all_of(conditions: Iterable[Any]) -> Condition:
    """The condition that each of them holds."""
    return Test("&", _conditions(conditions))


def all_different(values: Iterable[Any]) -> Condition:
    """The condition that no two of the values are equal."""
    return Test("all_different", tuple(map(as_number, flattened(values))))


def table(values: Iterable[Any], rows: Iterable[Iterable[int]]) -> Condition:
    """The condition that the values equal one of the rows."""
    operands = tuple(map(as_number, in_order(values)))
    return Test("table", (tuple(_row(row, len(operands)) for row in rows), *operands))


def maximum(values: Iterable[Any]) -> Expression:
    """The largest of the values."""
    return _extreme("max", "|", values)


def minimum(values: Iterable[Any]) -> Expression:
    """The smallest of the values."""
    return _extreme("min", "&", values)


def choice(condition: Any, then: Any, otherwise: Any) -> Expression:
    """`where`, for single values. A choice between conditions is a condition."""
    condition, then, otherwise = as_condition(condition), as_number(then), as_number(otherwise)
    if isinstance(then, Condition | bool) and isinstance(otherwise, Condition | bool):
        unless = Test("~", (condition,))
        return all_of([any_of([unless, then]), any_of([condition, otherwise])])
    return Operation("where", (condition, then, otherwise))


def _conditions(conditions: Iterable[Any]) -> tuple[Condition | bool, ...]:
    return tuple(map(as_condition, flattened(conditions)))


def _extreme(symbol: str, on_conditions: str, values: Iterable[Any]) -> Expression:
    operands = tuple(map(as_number, flattened(values)))
    if not operands:
        raise ValueError(f"there is no {symbol}imum of no values")
    if all(isinstance(each, Condition | bool) for each in operands):
        return Test(on_conditions, operands)
    return Operation(symbol, operands)


def _row(row: Iterable[int], width: int) -> tuple[int, ...]:
    entries = list(in_order(row)) if is_collection(row) else None
    if entries is None or len(entries) != width:
        raise ValueError(f"each row of this table is a list, and needs {width} values")
    if any(isinstance(entry, Expression) for entry in entries):
        raise ValueError("a table's rows hold only numbers. To compare with variables, write any_of and ==")
    return tuple(whole(entry, "an entry of a table") for entry in entries)
