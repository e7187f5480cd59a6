"""What each operator means: its value on plain numbers, and the range of values that it can give."""

import operator
from collections.abc import Callable
from typing import Any

Range = tuple[int, int]
Rows = tuple[tuple[int, ...], ...]

# Those that give a number.
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "neg": operator.neg,
    "abs": abs,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "where": lambda condition, then, otherwise: then if condition else otherwise,
}
# Those that give a condition. The first operand of a table is its rows.
TESTS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "&": lambda *conditions: all(conditions),
    "|": lambda *conditions: any(conditions),
    "^": operator.ne,
    "~": operator.not_,
    "all_different": lambda *values: len(set(values)) == len(values),
    "table": lambda rows, *values: values in rows,
}


def apply(symbol: str, operands: tuple[Any, ...]) -> int:
    if symbol in TESTS:
        return bool(TESTS[symbol](*operands))
    return int(ARITHMETIC[symbol](*operands))


def result_range(symbol: str, operands: tuple[Range, ...]) -> Range:
    """Bounds on the result, from those on the operands. A divisor's do not include 0."""
    match symbol, operands:
        case "+" | "-" | "*" | "//", (left, right):
            corners = [ARITHMETIC[symbol](a, b) for a in left for b in right]
            return min(corners), max(corners)
        case "%", (_, (low, high)):
            return (0, high - 1) if low > 0 else (low + 1, 0)
        case "neg", ((low, high),):
            return -high, -low
        case "abs", ((low, high),):
            return max(0, low, -high), max(-low, high)
        case "max" | "min", _:
            lows, highs = zip(*operands, strict=True)
            return ARITHMETIC[symbol](*lows), ARITHMETIC[symbol](*highs)
        case "where", (_, then, otherwise):
            return min(then[0], otherwise[0]), max(then[1], otherwise[1])
    return 0, 1
