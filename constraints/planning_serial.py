"""A planning problem as versioned JSON. Expressions are rows of one table, so a shared part stands once."""

import json
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from constraints import functions
from constraints.expressions import Integer, Literal, Test, Variable, as_condition, as_number, fold
from constraints.planning import Planning

FORMAT = "puzzleproof-planning"
# Version 1 had fewer operators, no costs, no names for Booleans, and a fourth entry in a literal's row.
VERSION = 2
_KEYS = ("format", "version", "name", "state", "always", "goal", "moves", "expressions")

# Rows are read through the language itself, which refuses what makes no sense.
_BUILDERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "neg": operator.neg,
    "abs": abs,
    "max": lambda *values: functions.maximum(values),
    "min": lambda *values: functions.minimum(values),
    "where": functions.choice,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "&": lambda *conditions: functions.all_of(conditions),
    "|": lambda *conditions: functions.any_of(conditions),
    "^": lambda a, b: as_condition(a) ^ as_condition(b),
    "~": lambda condition: Test("~", (as_condition(condition),)),
    "all_different": lambda *values: functions.all_different(values),
    "table": lambda rows, *values: functions.table(values, rows),
}


def dumps(problem: Planning) -> str:
    rows: dict[str, int] = {}

    def row(*entry: Any) -> int:
        return rows.setdefault(json.dumps(entry), len(rows))

    def leaf(part: Any) -> int:
        if isinstance(part, Literal):
            return row("literal", problem.place(part), part.number > 0)
        if isinstance(part, Integer):
            return row("integer", problem.place(part))
        return row("rows" if isinstance(part, tuple) else "constant", part)

    def stored(expressions: Iterable[Any]) -> list[int]:
        return [fold(each, leaf, lambda symbol, operands: row(symbol, *operands)) for each in expressions]

    content = {
        "format": FORMAT,
        "version": VERSION,
        "name": problem.name,
        "state": list(map(_declaration, problem.state, problem.start)),
        "always": stored(problem.invariants),
        "goal": stored(problem.goals),
        "moves": [
            [name, stored(when), list(changes), stored(changes.values()), cost]
            for name, (when, changes, cost) in problem.moves.items()
        ],
    }
    return json.dumps(content | {"expressions": list(map(json.loads, rows))}) + "\n"


def _declaration(variable: Variable, start: int) -> list[Any]:
    if isinstance(variable, Integer):
        return [variable.span.low, variable.span.high, start, variable.name]
    return [bool(start), variable.name]


def from_json(content: dict[str, Any]) -> Planning:
    """Anything that `dumps` did not write raises ValueError."""
    if content.get("version") not in range(1, VERSION + 1):
        raise ValueError(
            f"this release reads planning problems of versions 1 to {VERSION}, not {content.get('version')!r}"
        )
    if strays := content.keys() - _KEYS:
        raise ValueError(f"unknown key {min(strays)!r}; a planning problem has {', '.join(_KEYS)}")
    problem = Planning(str(content.get("name", "")))
    try:
        state: dict[int, Variable] = {
            place: problem.variable(*entry) if len(entry) <= 2 else problem.integer(*entry)
            for place, entry in enumerate(content["state"])
        }
        table = _Expressions(state)
        for entry in content["expressions"]:
            table.add(entry)
        problem.always(table.conditions[row] for row in content["always"])
        problem.goal(table.conditions[row] for row in content["goal"])
        for name, when, places, rows, *cost in content["moves"]:
            changes = {state[place]: table.numbers[row] for place, row in zip(places, rows, strict=True)}
            problem.move(name, changes, [table.conditions[row] for row in when], *cost)
    except (KeyError, TypeError, ZeroDivisionError) as error:
        raise ValueError(f"this planning problem is damaged, at {error}") from None
    return problem


class _Expressions:
    """The rows that have been read, as conditions and as numbers.

    The two differ only for version 1's `-a`, which was `~a` as a condition and one less as a number.
    """

    def __init__(self, state: Mapping[int, Variable]) -> None:
        self._state = state
        self.conditions: dict[int, Any] = {}
        self.numbers: dict[int, Any] = {}

    def add(self, entry: Any) -> None:
        row = len(self.numbers)
        expression = self._read(entry)
        is_minus = entry[0] == "literal" and entry[3:] == [True]
        self.conditions[row] = expression
        self.numbers[row] = expression - 1 if is_minus else expression

    def _read(self, entry: Any) -> Any:
        match entry:
            case ["constant", int(value)]:
                return value
            case ["rows", list(rows)]:
                return rows
            case ["integer", place] if isinstance(self._state[place], Integer):
                return self._state[place]
            case ["literal", place, bool(positive), *_] if isinstance(self._state[place], Literal):
                return self._state[place] if positive else ~self._state[place]
            case ["&" | "|" | "^" | "~" as symbol, *rows]:
                return _BUILDERS[symbol](*(self.conditions[row] for row in rows))
            case ["table", rows, *values]:
                return _BUILDERS["table"](self.numbers[rows], *(self.numbers[row] for row in values))
            case [str(symbol), *rows] if symbol in _BUILDERS:
                return _BUILDERS[symbol](*(as_number(self.numbers[row]) for row in rows))
        raise ValueError(f"{entry!r:.60} is not an expression")
