"""A model's solutions, from JSON and from text, and what is wrong with one."""

import re
from typing import Any, assert_never

from rich.text import Text

from constraints import Assignment, Model
from constraints.parts import Cardinality, Circuit, Clause, Linear, holds, weighted_sum
from puzzles.errors import PuzzleError
from puzzles.solution import whole_numbers
from puzzles.wording import plural, printable
from solvers import engines

_FORM = '{"true": [variable, ...]}'
_LITERALS_SHOWN = 8


def from_json(model: Model, data: Any) -> Assignment:
    """Without `auxiliary`, values are found for the helpers."""
    listed = data if isinstance(data, dict) else {"true": data}
    if strays := listed.keys() - {"true", "auxiliary", "cost"}:
        raise PuzzleError(f"the key {min(strays)[:60]!r} means nothing in a model's solution; write {_FORM}")
    true = _variables(model, listed.get("true"))
    if "auxiliary" in listed:
        return model.assignment(true + _variables(model, listed["auxiliary"]))
    return engines.least_cost.with_helpers(model, true)


def from_text(model: Model, text: str) -> Assignment:
    """The true variables, by name or by number, as `draw` writes them."""
    numbers = {name: variable for variable, name in model.names.items()}
    true = []
    for line in map(str.strip, text.splitlines()):
        for word in [line] if line in numbers else line.replace(",", " ").split():
            if word not in numbers and not re.fullmatch("[0-9]{1,9}", word):
                raise PuzzleError(
                    f"{word[:60]!r} is not a variable; list the true ones, by name or by number"
                )
            true.append(numbers.get(word) or int(word))
    return from_json(model, true)


def fault(model: Model, values: Assignment) -> str | None:
    if stray := partial_fault(model, values):
        return stray
    match broken := model.violated(values):
        case None:
            return None
        case Clause(literals):
            cause = f"none of {_spelled(model, literals)} holds"
        case Cardinality(literals, low, high):
            number = sum(holds(literal, values.true) for literal in literals)
            cause = f"{number} of {_spelled(model, literals)} hold, not {_span(low, high)}"
        case Linear(terms, low, high):
            cause = f"the sum is {weighted_sum(terms, values.true)}, not {_span(low, high)}"
        case Circuit():
            cause = "the edges do not form one path or circuit through the nodes"
        case _:
            assert_never(broken)
    return f"constraint {model.constraints.index(broken) + 1} is broken: {cause}"


def partial_fault(model: Model, values: Assignment) -> str | None:
    """A partial solution is some answer variables that must be true."""
    strays = [variable for variable in values.true if not 0 < variable <= model.variable_count]
    return f"there is no variable {min(strays)}" if strays else None


def completes(_model: Model, values: Assignment, given: Assignment) -> bool:
    return given.answer <= values.answer


def draw(model: Model, values: Assignment | None) -> Text:
    if values is None:
        return Text(
            f"{plural(model.variable_count, 'variable')}, {plural(len(model.constraints), 'constraint')}"
        )
    words = [printable(model.names.get(variable, str(variable))) for variable in sorted(values.answer)]
    return Text(("\n" if model.names else " ").join(words))


def _variables(model: Model, data: Any) -> list[int]:
    for variable in whole_numbers(data, _FORM):
        if not 0 < variable <= model.variable_count:
            raise PuzzleError(f"there is no variable {variable}; they run from 1 to {model.variable_count}")
    return list(data)


def _spelled(model: Model, literals: tuple[int, ...]) -> str:
    words = [
        "not " * (literal < 0) + model.names.get(abs(literal), str(abs(literal))) for literal in literals
    ]
    return f"[{', '.join(words[:_LITERALS_SHOWN] + ['...'] * (len(words) > _LITERALS_SHOWN))}]"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
