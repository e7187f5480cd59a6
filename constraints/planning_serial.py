"""A planning problem as versioned JSON. Expressions are rows of one table, so a shared part stands once."""

import json
from typing import Any

from constraints.expressions import OPERATORS, Condition, Integer, Literal, fold, operation
from constraints.planning import Planning, Variable

FORMAT = "puzzleproof-planning"
VERSION = 1


def dumps(problem: Planning) -> str:
    rows: dict[str, int] = {}

    def row(*entry: Any) -> int:
        return rows.setdefault(json.dumps(entry), len(rows))

    def leaf(part: Any, _logical: bool) -> int:
        if isinstance(part, Literal):
            return row("literal", problem.place(part), part.number > 0, part.is_minus)
        return row("integer", problem.place(part)) if isinstance(part, Integer) else row("constant", part)

    def stored(expressions: Any) -> list[int]:
        return [fold(each, leaf, lambda symbol, operands: row(symbol, *operands)) for each in expressions]

    content = {
        "format": FORMAT,
        "version": VERSION,
        "name": problem.name,
        "state": [
            [each.span.low, each.span.high, start, each.name] if isinstance(each, Integer) else [bool(start)]
            for each, start in zip(problem.variables, problem.start, strict=True)
        ],
        "always": stored(problem.invariants),
        "goal": stored(problem.goals),
        "moves": [
            [name, stored(when), list(changes), stored(changes.values())]
            for name, (when, changes) in problem.moves.items()
        ],
    }
    return json.dumps(content | {"expressions": list(map(json.loads, rows))}) + "\n"


def from_json(content: dict[str, Any]) -> Planning:
    """Anything that `dumps` did not write raises ValueError."""
    if content.get("version") != VERSION:
        raise ValueError(
            f"this release reads planning problems of version {VERSION}, not {content.get('version')!r}"
        )
    problem = Planning(str(content.get("name", "")))
    try:
        state: dict[int, Variable] = {
            place: problem.variable(*entry) if len(entry) == 1 else problem.integer(*entry)
            for place, entry in enumerate(content["state"])
        }
        parts: dict[int, Any] = {}
        for entry in content["expressions"]:
            parts[len(parts)] = _expression(entry, state, parts)
        problem.always(parts[row] for row in content["always"])
        problem.goal(parts[row] for row in content["goal"])
        for name, when, places, rows in content["moves"]:
            changes = {state[place]: parts[row] for place, row in zip(places, rows, strict=True)}
            problem.move(name, changes, [parts[row] for row in when])
    except (KeyError, TypeError) as error:
        raise ValueError(f"this planning problem is damaged, at {error}") from None
    return problem


def _expression(entry: Any, state: dict[int, Variable], parts: dict[int, Any]) -> Any:
    match entry:
        case ["constant", int(value)]:
            return value
        case ["integer", place] if isinstance(state[place], Integer):
            return state[place]
        case ["literal", place, bool(positive), bool(is_minus)] if isinstance(
            literal := state[place], Literal
        ):
            return Literal(literal.number if positive else -literal.number, literal.owner, is_minus)
        case [symbol, *rows] if symbol in OPERATORS and len(rows) == (1 if symbol in ("abs", "~") else 2):
            if symbol not in "&|^~" or all(isinstance(parts[row], Condition | bool) for row in rows):
                return operation(symbol, tuple(parts[row] for row in rows))
    raise ValueError(f"{entry!r:.60} is not an expression")
