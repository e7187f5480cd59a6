"""A user's own `Model` as a family of puzzles. Its solutions are assignments.

Helpers never tell two solutions apart, so a solution's cost is the least that any values of them give it.
"""

import copy
from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import Any

from constraints import Assignment, Expression, Model, dimacs, planning_serial, serial
from constraints.expressions import evaluate
from constraints.graphs import Connected, Partition
from constraints.parts import LARGEST_EXACT, Clause
from encoders.encoding import Encoding
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.reading.text import numbered_lines
from solvers import engines
from solvers.core.abilities import Hinting
from solvers.core.engines import model_search
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Clue, Forced
from solvers.core.search import ANY_COST, Question, Search
from solvers.families.model import answers
from solvers.families.model.hints import StartedAssignment
from solvers.runtime.run import Run

_MOST_VALUES_FOR_SAT, _MOST_ARCS_FOR_SAT = 100, 2_000


class Models(Family[Model, Assignment], Hinting[Model, Assignment]):
    noun, cost_noun = "model", "cost"
    exact_costs = False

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
        except ValueError as error:
            raise PuzzleError(getattr(error, "msg", str(error)), getattr(error, "lineno", None)) from None

    def write(self, model: Model) -> tuple[str, str]:
        return "json", serial.dumps(model)

    def encode(self, model: Model, question: Question) -> Encoding[Assignment]:
        if model.objective is None and (question.optimal or question.costs != ANY_COST):
            raise Unsupported("this model has no cost; give it one with minimize()")
        model = copy.copy(model)
        if (given := question.given) is not None:
            for literal in [*sorted(given.answer), *(-variable for variable in sorted(given.false))]:
                model.post(
                    Clause((literal,)),
                    f"given {'not ' * (literal < 0)}{answers.name_of(model, abs(literal))}",
                )
        return Encoding(model, lambda values: values, lambda values: values.answer)

    def clue_sets(self, model: Model, encoding: Encoding[Assignment]) -> list[Mapping[str, Clue]]:
        """In a model with no names, each constraint goes by its number."""
        if not (labels := encoding.model.labels):
            encoding.model.labels = labels = {
                index: f"constraint {index + 1}" for index in range(len(model.constraints))
            }
        return [{name: Clue(name) for name in labels.values()}]

    def watched(self, encoding: Encoding[Assignment]) -> Iterable[int]:
        return range(1, encoding.model.variable_count + 1)

    def forced(self, model: Model, encoding: Encoding[Assignment], shared: Set[int]) -> Forced:
        known = model.assignment(literal for literal in shared if literal > 0)
        content: dict[str, Any] = {
            "true": known.booleans,
            "false": [variable for variable in model.answers if -variable in shared],
            "open": [variable for variable in model.answers if not {variable, -variable} & shared],
            "integers": dict.fromkeys(model.answer_integers) | known.integers,
        }
        text = answers.draw(model, model.assignment(known.true, content["false"]))
        return Forced(content, text, value=partial(_forced_value, known, shared))

    def search(self, model: Model, question: Question, run: Run) -> Search[Assignment]:
        encoding = self.encode(model, question)
        search = model_search(encoding, _engine(model, run), run)
        if model.helpers_have_a_cost:
            return engines.least_cost.LeastCostSearch(search, encoding.model, run)
        return search

    def cost_in_words(self, cost: int) -> str:
        return f"cost {cost:,}"


FAMILY = Models()


def _forced_value(known: Assignment, shared: Set[int], expression: Expression) -> Any:
    return evaluate(
        expression,
        lambda span: known.value(span) if span.first in known.offsets else None,
        lambda literal: True if literal in shared else False if -literal in shared else None,
    )


def _engine(model: Model, run: Run) -> str:
    """Clauses, small domains and short sums suit SAT. Costs with weights, and all else, suit CP-SAT."""
    if run.options.engine == "native":
        raise Unsupported("a model of your own has no native engine; use sat or cpsat")
    if run.options.engine != "auto":
        return run.options.engine
    if run.options.solver or model.heaviest_sum > LARGEST_EXACT:
        return "sat"
    cost = model.cost
    suits_cpsat = (
        cost.integers
        or any(abs(weight) > 1 for weight, _ in cost.literals)
        or any(len(span.values) > _MOST_VALUES_FOR_SAT for span in model.spans.values())
        or any(total.diagram_arcs > _MOST_ARCS_FOR_SAT for total in model.totals() if total != cost)
    )
    # CP-SAT has nothing like SAT's cuts.
    return (
        "cpsat"
        if suits_cpsat and not any(isinstance(each, Connected | Partition) for each in model.constraints)
        else "sat"
    )
