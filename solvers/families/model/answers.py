"""A model's solutions, from JSON and from text, and what is wrong with one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rich.text import Text

from constraints import Assignment, Model
from constraints.expressions import Expression, Integer, Literal, Test, flattened, is_collection
from constraints.kinds import Clause
from constraints.parts import joined
from constraints.terms import Span
from puzzles.errors import PuzzleError
from puzzles.solution import whole_numbers
from puzzles.wording import plural, printable
from solvers import engines
from solvers.runtime.results import jsonable

_FORM = '{"true": [variable, ...], "integers": {name: value, ...}}'
_IN_PYTHON = "{x: 3, a: True}, [x == 3, a, ~b] or array == values"
_LISTS = ("true", "false", "auxiliary")
_SETTING = re.compile(r"(.*\S)\s*=\s*([-+]?[0-9]{1,30})")


def as_json(model: Model, value: Any) -> Any:
    """A program may also give values as a dict whose keys are variables, or as conditions: `x == 3`."""
    if not isinstance(value, Mapping):
        parts = list(flattened([value])) if is_collection(value) else [value]
        if not any(isinstance(part, Expression) for part in parts):
            return jsonable(parts if isinstance(value, Iterator) else value)
        literals = [
            _stated_by(model, part, truth) for each in parts for part, truth in joined(each, True, "&")
        ]
        return {
            "true": [each for each in literals if each > 0],
            "false": [-each for each in literals if each < 0],
        }
    content = jsonable({key: entry for key, entry in value.items() if not isinstance(key, Expression)})
    for key, entry in value.items():
        if isinstance(key, Expression) and entry is not None:
            literal = _stating(model, key, jsonable(entry))
            content.setdefault("true" if literal > 0 else "false", []).append(abs(literal))
    return content


def from_json(model: Model, data: Any) -> Assignment:
    """Without `auxiliary`, values are found for the helpers. Any other key is a variable's name or number."""
    content = dict(data) if isinstance(data, dict) else {"true": _bare_list(model, data)}
    if "cost" not in model.flat.answer_integers:
        content.pop("cost", None)
    lists = {key: _variables(model, content.pop(key)) for key in _LISTS if key in content}
    integers = content.pop("integers", {})
    if not isinstance(integers, dict):
        raise PuzzleError(f"expected names with their values; write {_FORM}")
    true = lists.get("true", [])
    false = lists.get("false", [])
    numbers = _numbers_by_name(model)
    for name, value in (integers | content).items():
        if value is not None:
            literal = _literal(model, numbers, name, value)
            (true if literal > 0 else false).append(abs(literal))
    written = stated(model, true, false)
    if "auxiliary" in lists or partial_fault(model, written):
        whole = model.flat.assignment(true + lists.get("auxiliary", []))
    else:
        whole = engines.least_cost.with_helpers(model.flat, true)
    return replace(whole, answer=whole.answer | written.answer, false=written.false)


def stated(model: Model, true: list[int], false: list[int]) -> Assignment:
    """Just these values. A helper among them counts as part of the answer, so that a completion keeps it."""
    return replace(model.flat.assignment(true, false), answer=frozenset(true))


def from_text(model: Model, text: str) -> Assignment:
    """As `draw` writes it: the true variables, by name or by number, and lines of `name = value`."""
    numbers = _numbers_by_name(model)
    settings = []
    for line in map(str.strip, text.splitlines()):
        if line not in numbers and (setting := _SETTING.fullmatch(line)):
            settings.append((setting[1], int(setting[2])))
        elif line in numbers:
            settings.append((line, 1))
        else:
            settings += [(word, 1) for word in line.replace(",", " ").split()]
    literals = [_literal(model, numbers, *setting) for setting in settings]
    return from_json(
        model,
        {"true": [each for each in literals if each > 0], "false": [-each for each in literals if each < 0]},
    )


def fault(model: Model, values: Assignment) -> str | None:
    if stray := partial_fault(model, values):
        return stray
    flat = model.flat
    for name, span in flat.answer_integers.items():
        if span.first not in values.offsets:
            return f"{name} has no value"
    if (broken := flat.violated(values)) is None:
        return None
    index = next((index for index, each in enumerate(flat.constraints) if each is broken), -1)
    label = flat.clues[index].name if index in flat.clues else index + 1
    if isinstance(broken, Clause) and any(
        flat.name_of(abs(each)).startswith("#") for each in broken.literals
    ):
        return f"constraint {label!r} is broken"  # An integer with no name would mean nothing to the reader.
    return f"constraint {label!r} is broken: {broken.cause(values, flat.name_of)}"


def partial_fault(model: Model, values: Assignment) -> str | None:
    """A partial solution is the values of some variables."""
    if clash := values.answer & values.false:
        return f"{model.flat.name_of(min(clash))} is both true and false"
    for variable in values.true:
        span = model.flat.span_with(variable)
        if span and values.value(span) != span.value_of(variable):
            return f"{model.flat.name_of(variable)}, but it has another value too"
    strays = [variable for variable in values.true if not 0 < variable <= model.flat.variable_count]
    return f"there is no variable {min(strays)}" if strays else None


def completes(_model: Model, values: Assignment, given: Assignment) -> bool:
    return given.answer <= values.true and not given.false & values.true


def draw(model: Model, values: Assignment | None) -> Text:
    if values is None:
        variables = model.flat.variable_count
        constraints = len(model.flat.constraints)
        return Text(f"{plural(variables, 'variable')}, {plural(constraints, 'constraint')}")
    words = [printable(model.flat.name_of(variable)) for variable in values.booleans]
    settings = [f"{printable(name)} = {value}" for name, value in values.integers.items()]
    settings += [f"{printable(model.flat.name_of(variable))} = 0" for variable in sorted(values.false)]
    if words and not model.flat.names:  # Bare numbers share a line.
        words = [" ".join(words)]
    return Text("\n".join(words + settings))


def _numbers_by_name(model: Model) -> dict[str, int]:
    return {name: variable for variable, name in model.flat.names.items()}


def _literal(model: Model, numbers: dict[str, int], name: str, value: Any) -> int:
    """The literal that gives a variable a value."""
    if name in model.flat.answer_integers:
        return _equal_to(model.flat.answer_integers[name], name, value)
    if name not in numbers and not re.fullmatch("-?[0-9]{1,9}", name):
        raise PuzzleError(
            f"{name[:60]!r} is not a variable, and means nothing in a model's solution; write {_FORM}"
        )
    number = numbers.get(name) or int(name)
    _variables(model, [abs(number)])
    return _with_sign(number, name, value)


def _stating(model: Model, variable: Expression, value: Any) -> int:
    """The same, for the variable itself."""
    if not isinstance(variable, Integer | Literal):
        raise PuzzleError("the keys of a solution are variables, and not other expressions")
    try:
        model.flat.scope.require(variable)
    except ValueError as error:
        raise PuzzleError(str(error)) from None
    if isinstance(variable, Integer):
        return _equal_to(variable.span, variable.name, value)
    return _with_sign(variable.number, repr(variable), value)


def _stated_by(model: Model, condition: Any, truth: bool) -> int:
    if isinstance(condition, Literal):
        return _stating(model, condition, truth)
    if truth and isinstance(condition, Test) and condition.symbol == "==":
        variable, value = condition.operands
        if not isinstance(value, Expression):
            return _stating(model, variable, value)
    raise PuzzleError(f"give values as {_IN_PYTHON}. Any other condition belongs in model.require")


def _bare_list(model: Model, data: Any) -> list[int]:
    """It holds the numbers of the Boolean variables that are true, and must not pass for their values."""
    numbers = whole_numbers(data, _FORM)
    if 0 in numbers or len(set(numbers)) < len(numbers) or any(map(model.flat.span_with, numbers)):
        raise PuzzleError(
            f"a list of values does not say whose they are; write {_FORM}, or in Python {_IN_PYTHON}"
        )
    return list(numbers)


def _equal_to(span: Span, name: str, value: Any) -> int:
    if type(value) is not int or not span.equals(value):
        raise PuzzleError(f"{name[:60]} is a whole number from {span.low} to {span.high}, not {value!r:.30}")
    return span.equals(value)


def _with_sign(literal: int, name: str, value: Any) -> int:
    if value not in (0, 1):
        raise PuzzleError(f"{name[:60]} is true or false, not {value!r:.30}")
    return literal if value else -literal


def _variables(model: Model, data: Any) -> list[int]:
    for variable in whole_numbers(data, _FORM):
        if not 0 < variable <= model.flat.variable_count:
            raise PuzzleError(
                f"there is no variable {variable}; they run from 1 to {model.flat.variable_count}"
            )
    return list(data)
