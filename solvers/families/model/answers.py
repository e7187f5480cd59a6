"""A model's solutions, from JSON and from text, and what is wrong with one."""

import re
from dataclasses import replace
from textwrap import shorten
from typing import Any, assert_never

from rich.text import Text

from constraints import Assignment, Model
from constraints.expressions import Span
from constraints.graphs import Circuit, Connected, Partition
from constraints.integers import AllDifferent, Automaton, Computed, Element, Table, Within
from constraints.parts import Cardinality, Clause, Linear, weighted_sum
from constraints.store import Constraint
from puzzles.errors import PuzzleError
from puzzles.solution import whole_numbers
from puzzles.wording import plural, printable
from solvers import engines

_FORM = '{"true": [variable, ...], "integers": {name: value, ...}}'
_LISTS = ("true", "false", "auxiliary")
_SETTING = re.compile(r"(.*\S)\s*=\s*([-+]?[0-9]{1,30})")
_LITERALS_SHOWN = 8


def from_json(model: Model, data: Any) -> Assignment:
    """Without `auxiliary`, values are found for the helpers. Any other key is a variable's name or number."""
    content = dict(data) if isinstance(data, dict) else {"true": data}
    if "cost" not in model.answer_integers:
        content.pop("cost", None)
    lists = {key: _variables(model, content.pop(key)) for key in _LISTS if key in content}
    integers = content.pop("integers", {})
    if not isinstance(integers, dict):
        raise PuzzleError(f"expected names with their values; write {_FORM}")
    true, false, numbers = lists.get("true", []), lists.get("false", []), _numbers_by_name(model)
    for name, value in (integers | content).items():
        if value is not None:
            literal = _literal(model, numbers, name, value)
            (true if literal > 0 else false).append(abs(literal))
    written = stated(model, true, false)
    if "auxiliary" in lists or partial_fault(model, written):
        whole = model.assignment(true + lists.get("auxiliary", []))
    else:
        whole = engines.least_cost.with_helpers(model, true)
    return replace(whole, answer=whole.answer | written.answer, false=written.false)


def stated(model: Model, true: list[int], false: list[int]) -> Assignment:
    """Just these values. A helper among them counts as part of the answer, so that a completion keeps it."""
    return replace(model.assignment(true, false), answer=frozenset(true))


def from_text(model: Model, text: str) -> Assignment:
    """As `draw` writes it: the true variables, by name or by number, and lines of `name = value`."""
    numbers = _numbers_by_name(model)
    settings = []
    for line in map(str.strip, text.splitlines()):
        if line not in numbers and (setting := _SETTING.fullmatch(line)):
            settings.append((setting[1], int(setting[2])))
        else:
            settings += [
                (word, 1) for word in ([line] if line in numbers else line.replace(",", " ").split())
            ]
    literals = [_literal(model, numbers, *setting) for setting in settings]
    return from_json(
        model,
        {"true": [each for each in literals if each > 0], "false": [-each for each in literals if each < 0]},
    )


def fault(model: Model, values: Assignment) -> str | None:
    if stray := partial_fault(model, values):
        return stray
    if lacking := [
        name for name, each in model.answer_integers.items() if each.span.first not in values.offsets
    ]:
        return f"{lacking[0]} has no value"
    if (broken := model.violated(values)) is None:
        return None
    index = next((index for index, each in enumerate(model.constraints) if each is broken), -1)
    return f"constraint {model.labels.get(index, index + 1)!r} is broken: {_cause(model, broken, values)}"


def _cause(model: Model, broken: Constraint, values: Assignment) -> str:
    match broken:
        case Clause(literals):
            return f"none of {_spelled(model, literals)} holds"
        case Cardinality(literals, low, high):
            number = sum(map(values.holds, literals))
            return f"{number} of {_spelled(model, literals)} hold, not {_span(low, high)}"
        case Linear(terms, low, high):
            return f"the sum is {weighted_sum(terms, values.true)}, not {_span(low, high)}"
        case Within() | Computed():
            return "a comparison does not hold"
        case AllDifferent(spans):
            return f"two of {_values(spans, values)} are equal"
        case Table() | Automaton():
            return f"{_values(broken.integers, values)} are not allowed"
        case Element():
            return "the index is out of range, or names another value"
        case Circuit():
            return "the edges do not form one path or circuit through the nodes"
        case Connected():
            return "the nodes are not connected"
        case Partition():
            return "the edges do not mark out regions of the right sizes"
        case _:
            assert_never(broken)


def partial_fault(model: Model, values: Assignment) -> str | None:
    """A partial solution is the values of some variables."""
    if clash := values.answer & values.false:
        return f"{name_of(model, min(clash))} is both true and false"
    for variable in values.true if model.spans else ():
        if (span := model.span_with(variable)) and values.offsets[span.first] != variable - span.first:
            return f"{name_of(model, variable)}, but it has another value too"
    strays = [variable for variable in values.true if not 0 < variable <= model.variable_count]
    return f"there is no variable {min(strays)}" if strays else None


def completes(_model: Model, values: Assignment, given: Assignment) -> bool:
    return given.answer <= values.true and not given.false & values.true


def draw(model: Model, values: Assignment | None) -> Text:
    if values is None:
        return Text(
            f"{plural(model.variable_count, 'variable')}, {plural(len(model.constraints), 'constraint')}"
        )
    words = [printable(name_of(model, variable)) for variable in values.booleans]
    settings = [f"{printable(name)} = {value}" for name, value in values.integers.items()]
    settings += [f"{printable(name_of(model, variable))} = 0" for variable in sorted(values.false)]
    return Text("\n".join(filter(None, [("\n" if model.names else " ").join(words), *settings])))


def name_of(model: Model, variable: int) -> str:
    if span := model.span_with(variable):
        name = next(
            (name for name, each in model.answer_integers.items() if each.span == span), f"#{span.first}"
        )
        return f"{name} = {span.low + variable - span.first}"
    return model.names.get(variable, str(variable))


def _numbers_by_name(model: Model) -> dict[str, int]:
    return {name: variable for variable, name in model.names.items()}


def _literal(model: Model, numbers: dict[str, int], name: str, value: Any) -> int:
    """The literal that gives a variable a value."""
    if name in model.answer_integers:
        span = model.answer_integers[name].span
        if type(value) is not int or not span.equals(value):
            raise PuzzleError(
                f"{name[:60]} is a whole number from {span.low} to {span.high}, not {value!r:.30}"
            )
        return span.equals(value)
    if name not in numbers and not re.fullmatch("-?[0-9]{1,9}", name):
        raise PuzzleError(
            f"{name[:60]!r} is not a variable, and means nothing in a model's solution; write {_FORM}"
        )
    if value not in (0, 1):
        raise PuzzleError(f"{name[:60]} is true or false, not {value!r:.30}")
    number = numbers.get(name) or int(name)
    _variables(model, [abs(number)])
    return number if value else -number


def _variables(model: Model, data: Any) -> list[int]:
    for variable in whole_numbers(data, _FORM):
        if not 0 < variable <= model.variable_count:
            raise PuzzleError(f"there is no variable {variable}; they run from 1 to {model.variable_count}")
    return list(data)


def _spelled(model: Model, literals: tuple[int, ...]) -> str:
    words = [
        "not " * (literal < 0) + name_of(model, abs(literal)) for literal in literals[: _LITERALS_SHOWN + 1]
    ]
    return f"[{', '.join(words[:_LITERALS_SHOWN] + ['...'] * (len(words) > _LITERALS_SHOWN))}]"


def _values(spans: tuple[Span, ...], values: Assignment) -> str:
    return f"the values {shorten(', '.join(str(values.value(span)) for span in spans), 80)}"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
