"""A user's own `Model` as a family of puzzles. Its solutions are assignments.

Helpers never tell two solutions apart, so a solution's cost is the least that any values of them give it.
"""

import copy
import json
from collections.abc import Iterable, Set
from functools import partial
from typing import Any

from constraints import Assignment, Clue, Integer, Model, dimacs, planning_serial, serial
from constraints.assignment import Scope, looked_up
from constraints.expressions import Variable
from encoders.encoding import Encoding
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.reading.text import numbered_lines
from solvers.core.abilities import Explaining, Explanation, Hinting
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.search import ANY_COST, Question
from solvers.families import model as lazily
from solvers.families.model import answers
from solvers.families.model.hints import StartedAssignment
from solvers.runtime.run import Run


class Models(Family[Model, Assignment], Hinting[Model, Assignment], Explaining[Model, Assignment]):
    noun, cost_noun = "model", "cost"
    exact_costs = False

    as_json = staticmethod(answers.as_json)
    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(answers.fault)
    partial_fault = staticmethod(answers.partial_fault)
    completes = staticmethod(answers.completes)
    draw = staticmethod(answers.draw)
    attempt = staticmethod(StartedAssignment)

    def read(self, file: PuzzleFile) -> list[Any]:
        lines = None if file.format == "json" else numbered_lines(file.text, limits.FILE_BYTES // 8)
        try:
            if lines is not None:
                return [dimacs.read_dimacs(lines, weighted=file.format == "wcnf")]
            content = serial.parsed(file.text)
            is_planning = isinstance(content, dict) and content.get("format") == planning_serial.FORMAT
            return [(planning_serial if is_planning else serial).from_json(content)]
        except json.JSONDecodeError as error:
            raise PuzzleError(f"this model is not JSON: {error.msg}", error.lineno) from None
        except ValueError as error:
            raise PuzzleError(str(error), getattr(error, "lineno", None)) from None

    def write(self, model: Model) -> tuple[str, str]:
        return "json", serial.dumps(model)

    def encode(self, model: Model, question: Question) -> Encoding[Assignment]:
        if model.flat.cost is None and (question.optimal or question.costs != ANY_COST):
            raise Unsupported("this model has no cost; give it one with minimize()")
        model = copy.copy(model)
        if (given := question.given) is not None:
            for variable in sorted(given.answer):
                clue = Clue(f"given {model.flat.name_of(variable)}", given=True)
                model.require(model.literal(variable), name=clue)
            for variable in sorted(given.false):
                clue = Clue(f"given not {model.flat.name_of(variable)}", given=True)
                model.require(~model.literal(variable), name=clue)
        return Encoding(model, lambda values: values, lambda values: map(model.literal, values.answer))

    def clue_sets(self, model: Model, encoding: Encoding[Assignment]) -> list[list[Clue]]:
        """In a model with no names, each constraint goes by its number."""
        flat = encoding.model.flat
        if not flat.clues:
            flat.clues = {index: Clue(f"constraint {index + 1}") for index in range(len(flat.constraints))}
        return [list(dict.fromkeys(flat.clues.values()))]

    def watched(self, encoding: Encoding[Assignment]) -> Iterable[int]:
        return range(1, encoding.model.flat.variable_count + 1)

    def forced(self, model: Model, encoding: Encoding[Assignment], shared: Set[int]) -> Forced:
        flat = model.flat
        known = flat.assignment(literal for literal in shared if literal > 0)
        content: dict[str, Any] = {
            "true": known.booleans,
            "false": [variable for variable in flat.answers if -variable in shared],
            "open": [variable for variable in flat.answers if not {variable, -variable} & shared],
            "integers": dict.fromkeys(flat.answer_integers) | known.integers,
        }
        text = answers.draw(model, flat.assignment(known.true, content["false"]))
        return Forced(
            content,
            text,
            value=partial(looked_up, value_of=partial(_forced_value, flat.scope, known, shared)),
        )

    def explain(self, model: Model, solution: Assignment, question: Question, run: Run) -> Explanation:
        given = StartedAssignment(model, question.given).steps if question.given else ()
        return lazily.reasoning.reasoning_of(model, solution, given, run.aside(solver=None, params={}))

    def cost_in_words(self, cost: int) -> str:
        return f"cost {cost:,}"


FAMILY = Models()


def _forced_value(scope: Scope, known: Assignment, shared: Set[int], variable: Variable) -> int | None:
    scope.require(variable)
    if isinstance(variable, Integer):
        return known.value(variable.span) if variable.span.first in known.offsets else None
    if variable.number in shared:
        return True
    return False if -variable.number in shared else None
