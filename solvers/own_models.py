"""A user's own `Model` as a family of puzzles. Its solutions are assignments.

Helpers never tell two solutions apart, so a solution's cost is the least that any values of them give it.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Callable
from typing import Any

from rich.text import Text

from constraints import Assignment, Model, dimacs, serial
from constraints.parts import LARGEST_EXACT, Cardinality, Circuit, Clause, Linear, holds, weighted_sum
from encoders.encoding import Encoding
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.solution import whole_numbers
from puzzles.text import numbered_lines, plural, printable
from solvers.engines.models import assignment_search
from solvers.engines.search import ANY_COST, Question, Search
from solvers.runtime.run import Run, current_run

_FORM = '{"true": [variable, ...]}'
_LITERALS_SHOWN = 8


def write(model: Model) -> tuple[str, str]:
    return "json", serial.dumps(model)


def read_model(text: str) -> Model:
    return _read(lambda: serial.loads(text))


def read_cnf(text: str) -> Model:
    return _read(lambda: dimacs.read_cnf(numbered_lines(text, limits.FILE_BYTES // 8)))


def _read(reading: Callable[[], Model]) -> Model:
    try:
        return reading()
    except PuzzleError:
        raise
    except ValueError as error:
        raise PuzzleError(getattr(error, "msg", str(error)), getattr(error, "lineno", None)) from None


def from_json(model: Model, data: Any) -> Assignment:
    """Without `auxiliary`, values are found for the helpers."""
    listed = data if isinstance(data, dict) else {"true": data}
    if strays := listed.keys() - {"true", "auxiliary", "cost"}:
        raise PuzzleError(f"the key {min(strays)[:60]!r} means nothing in a model's solution; write {_FORM}")
    true = _variables(model, listed.get("true"))
    if "auxiliary" in listed:
        return model.assignment(true + _variables(model, listed["auxiliary"]))
    return with_helpers(model, true)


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


def with_helpers(model: Model, true: list[int]) -> Assignment:
    """The cheapest solution with just these answer variables true; failing that, the values as they are."""
    values = model.assignment(true)
    if len(model.answers) == model.variable_count:
        return values
    from solvers.engines.least_cost import HelperSolver

    with HelperSolver(model, current_run() or Run()) as helpers:
        return helpers.cheapest(values.answer) or values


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


def encode(model: Model, question: Question) -> Encoding[Assignment]:
    if model.objective is None and (question.optimal or question.costs != ANY_COST):
        raise Unsupported("this model has no cost; give it one with minimize()")
    if question.given is not None:
        model = copy.copy(model)
        given = sorted(question.given.answer)
        model.constraints = [*model.constraints, *(Clause((variable,)) for variable in given)]
    return Encoding(model, decode=lambda values: values, answer=lambda values: values.answer)


def open_search(model: Model, question: Question, run: Run) -> Search[Assignment]:
    model = encode(model, question).model
    search = assignment_search(model, _engine(model, run), run)
    if not model.helpers_have_a_cost:
        return search
    from solvers.engines.least_cost import LeastCostSearch

    return LeastCostSearch(search, model, run)


def _engine(model: Model, run: Run) -> str:
    """Clauses and counts suit SAT, and weighted sums suit CP-SAT."""
    if run.options.engine == "native":
        raise Unsupported("a model of your own has no native engine; use sat or cpsat")
    if run.options.engine != "auto":
        return run.options.engine
    sums = [model.objective or (), *(each.terms for each in model.constraints if isinstance(each, Linear))]
    weighted = any(abs(weight) > 1 for terms in sums for weight, _ in terms)
    return "cpsat" if weighted and model.heaviest_sum <= LARGEST_EXACT and not run.options.solver else "sat"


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
