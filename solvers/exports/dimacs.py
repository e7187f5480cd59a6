"""DIMACS CNF for SAT solvers and model counters, and WCNF for MaxSAT solvers."""

from collections.abc import Iterator

from constraints.cnf import Lowering
from constraints.complete import boolean_form, without_circuits
from constraints.flat import FlatModel
from constraints.lowering.acyclic import forbid_cycles
from constraints.lowering.formula import Formula, dimacs_line
from solvers.core.search import Costs


def to_dimacs(model: FlatModel, costs: Costs) -> str:
    model = boolean_form(model)
    # Some model counters heed `c p show` only if the task is declared to be projected counting.
    comments = ["t pmc", *_legend(model)]
    return "".join(_complete(model, costs).dimacs(comments))


def to_wcnf(model: FlatModel, costs: Costs) -> str:
    return "".join(_wcnf_lines(boolean_form(model), costs))


def _wcnf_lines(model: FlatModel, costs: Costs) -> Iterator[str]:
    """With the `p wcnf` header, which both old and new MaxSAT solvers read."""
    formula = _complete(model, costs)
    terms = model.cost.literals if model.cost else ()
    soft = [(abs(weight), -literal if weight > 0 else literal) for weight, literal in terms if weight]
    hard = sum(weight for weight, _ in soft) + 1
    yield f"p wcnf {formula.variable_count} {len(formula.clauses) + len(soft)} {hard}\n"
    for comment in _legend(model):
        yield f"c {comment}\n"
    if model.least_cost:
        yield f"c the cost is the weight of the broken clauses, less {-model.least_cost}\n"
    yield from (dimacs_line([hard, *clause]) for clause in formula.clauses)
    yield from map(dimacs_line, soft)


def _complete(model: FlatModel, costs: Costs) -> Formula:
    """A formula that needs no lazy cuts, since an outside solver cannot ask for them."""
    whole, circuits = without_circuits(model)
    lowering = Lowering(whole)
    bounds = [[literal] for literal in lowering.cost_within(*costs)]
    formula = lowering.formula
    for arcs in circuits:
        forbid_cycles(formula, arcs)
    formula.clauses += bounds
    if formula.has_empty_clause:  # Some readers skip an empty clause.
        contradiction = [-formula.true]
        formula.clauses = [clause or contradiction for clause in formula.clauses]
    return formula


def _legend(model: FlatModel) -> Iterator[str]:
    yield "p show " + dimacs_line(model.answers).rstrip()
    for variable, name in model.names.items():
        yield f"variable {variable} is {name!a}"
