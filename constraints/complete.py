"""A model in Boolean terms alone, for the formats of solvers that know no integers and take no cuts."""

from constraints.cages import Cages
from constraints.flat import FlatModel
from constraints.kinds import AllDifferent, Cardinality, Circuit, Clause, Linear
from constraints.lowering.acyclic import Arc
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Total


def boolean_form(model: FlatModel) -> FlatModel:
    """A copy of a model with more helpers, and only clauses, counts, sums and circuits."""
    copy = FlatModel(model.name)
    formula = IntegerFormula(model.variable_count)
    for span in model.spans.values():
        formula.declare(span)
    cages = Cages()
    for each in model.constraints:
        if isinstance(each, AllDifferent):
            cages.note(each)
    for each in model.constraints:
        if isinstance(each, Clause | Cardinality | Linear | Circuit):
            copy.post(each)
        elif not cages.lower(each, formula):
            each.lower_whole(formula)
    _adopt(copy, formula)
    copy.answers = model.answer_variables
    if model.cost is not None:
        copy.cost = Total((), model.cost.as_literals())
    copy.names = dict(model.names)
    for name, span in model.answer_integers.items():
        copy.names |= {span.equals(value): f"{name} = {value}" for value in span.values}
    return copy


def without_circuits(model: FlatModel) -> tuple[FlatModel, list[list[Arc]]]:
    """The `boolean_form` with no circuits either, and the arcs of each circuit.

    It has the same solutions once it is also required that no circuit's arcs form a cycle.
    """
    copy = boolean_form(model)
    circuits = [each for each in copy.constraints if isinstance(each, Circuit)]
    copy.constraints = [each for each in copy.constraints if not isinstance(each, Circuit)]
    facts = {
        each.literals[0] for each in copy.constraints if isinstance(each, Clause) and len(each.literals) == 1
    }
    formula = IntegerFormula(copy.variable_count)
    arcs_of_each = []
    for circuit in circuits:
        counts, arcs = circuit.oriented(formula, facts)
        copy.constraints += counts
        arcs_of_each.append(arcs)
    _adopt(copy, formula)
    return copy, arcs_of_each


def _adopt(model: FlatModel, formula: IntegerFormula) -> None:
    model.constraints += [Clause(tuple(clause)) for clause in formula.clauses]
    model.variable_count = formula.variable_count
