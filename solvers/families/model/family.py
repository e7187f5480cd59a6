"""A user's own `Model` as a family of puzzles. Its solutions are assignments.

Helpers never tell two solutions apart, so a solution's cost is the least that any values of them give it.
"""

from constraints import Assignment, Model, dimacs, serial
from constraints.parts import LARGEST_EXACT, Linear
from encoders.encoding import Encoding
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.reading.text import numbered_lines
from solvers import engines
from solvers.core.engines import model_search
from solvers.core.family import Family, PuzzleFile
from solvers.core.search import ANY_COST, Question, Search
from solvers.families.model import answers
from solvers.runtime.run import Run


class Models(Family[Model, Assignment]):
    noun, cost_noun = "model", "cost"
    exact_costs = False

    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(answers.fault)
    partial_fault = staticmethod(answers.partial_fault)
    completes = staticmethod(answers.completes)
    draw = staticmethod(answers.draw)

    def read(self, file: PuzzleFile) -> list[Model]:
        lines = numbered_lines(file.text, limits.FILE_BYTES // 8) if file.format == "cnf" else None
        try:
            return [serial.loads(file.text) if lines is None else dimacs.read_cnf(lines)]
        except ValueError as error:
            raise PuzzleError(getattr(error, "msg", str(error)), getattr(error, "lineno", None)) from None

    def write(self, model: Model) -> tuple[str, str]:
        return "json", serial.dumps(model)

    def encode(self, model: Model, question: Question) -> Encoding[Assignment]:
        if model.objective is None and (question.optimal or question.costs != ANY_COST):
            raise Unsupported("this model has no cost; give it one with minimize()")
        return Encoding(model, lambda values: values, lambda values: values.answer).completing(question.given)

    def search(self, model: Model, question: Question, run: Run) -> Search[Assignment]:
        encoding = self.encode(model, question)
        search = model_search(encoding, _engine(model, run), run)
        if model.helpers_have_a_cost:
            return engines.least_cost.LeastCostSearch(search, encoding.model, run)
        return search

    def cost_in_words(self, cost: int) -> str:
        return f"cost {cost:,}"


FAMILY = Models()


def _engine(model: Model, run: Run) -> str:
    """Clauses and counts suit SAT, and weighted sums suit CP-SAT."""
    if run.options.engine == "native":
        raise Unsupported("a model of your own has no native engine; use sat or cpsat")
    if run.options.engine != "auto":
        return run.options.engine
    sums = [model.objective or (), *(each.terms for each in model.constraints if isinstance(each, Linear))]
    weighted = any(abs(weight) > 1 for terms in sums for weight, _ in terms)
    return "cpsat" if weighted and model.heaviest_sum <= LARGEST_EXACT and not run.options.solver else "sat"
