"""The complete form of a model and its circuits, for solvers that cannot be given cuts as they go.

Each chosen edge gets a direction, so that the edges form loops. There is just one if every loop passes
through a root, which is to say that the arcs that do not enter the root form no cycle.
"""

import heapq
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from constraints.arithmetic import IntegerFormula
from constraints.closure import complete
from constraints.expressions import Literal
from constraints.graphs import Circuit, Connected, Partition
from constraints.model import Model
from constraints.parts import Cardinality, Clause, Linear


class Arc(NamedTuple):
    """`literal` holds if the loop steps from `tail` to `head`, unless `head` is the root."""

    tail: int
    head: int
    literal: int


def boolean_form(model: Model) -> Model:
    """A copy of a model with more helpers, and only clauses, counts, sums and circuits."""
    copy, formula = Model(model.name), IntegerFormula(model.variable_count)
    for span in model.spans.values():
        formula.declare(span)
    for each in model.constraints:
        if isinstance(each, Clause | Cardinality | Linear | Circuit):
            copy.constraints.append(each)
        elif isinstance(each, Connected | Partition):
            complete(each, formula)
        else:
            each.lower(formula)
    copy.constraints += [Clause(tuple(clause)) for clause in formula.clauses]
    copy.variable_count, copy.answers = formula.variable_count, model.answer_variables
    copy.objective = None if model.objective is None else model.cost.as_literals()
    copy.names = dict(model.names)
    for name, integer in model.answer_integers.items():
        copy.names |= {integer.span.equals(value): f"{name} = {value}" for value in integer.span.values}
    return copy


def without_circuits(model: Model) -> tuple[Model, list[list[Arc]]]:
    """The `boolean_form` with no circuits either, and the arcs of each circuit.

    It has the same solutions once it is also required that no circuit's arcs form a cycle.
    """
    copy = boolean_form(model)
    copy.constraints = [each for each in copy.constraints if not isinstance(each, Circuit)]
    facts = forced_literals(model)
    return copy, [_orient(copy, each, facts) for each in model.constraints if isinstance(each, Circuit)]


def forced_literals(model: Model) -> set[int]:
    """The literals that stand alone in a clause."""
    clauses = (each.literals for each in model.constraints if isinstance(each, Clause))
    return {literals[0] for literals in clauses if len(literals) == 1}


def acyclic(model: Model, arcs: list[Arc]) -> Iterator[tuple[int, ...]]:
    """Clauses, over further helpers of `model`, that forbid a cycle of arcs.

    Nodes are removed one at a time, the least connected first, and each way through a removed node
    becomes an arc. A cycle then shrinks to two opposite arcs.
    """
    onward: dict[int, dict[int, int]] = {node: {} for arc in arcs for node in (arc.tail, arc.head)}
    inward: dict[int, dict[int, int]] = {node: {} for node in onward}

    def reaches(tail: int, head: int) -> int:
        if head not in onward[tail]:
            onward[tail][head] = inward[head][tail] = int(model.variable(answer=False))
        return onward[tail][head]

    def ways_through(node: int) -> int:
        return len(inward[node]) * len(onward[node])

    for tail, head, literal in arcs:
        yield -literal, reaches(tail, head)
    queue = sorted((ways_through(node), node) for node in onward)
    while queue:
        ways, node = heapq.heappop(queue)
        if node not in onward or ways != ways_through(node):
            continue
        before, after = inward.pop(node), onward.pop(node)
        for (tail, entering), (head, leaving) in product(before.items(), after.items()):
            yield (-entering, -leaving) if tail == head else (-entering, -leaving, reaches(tail, head))
        for neighbour in before.keys() | after.keys():
            onward[neighbour].pop(node, None)
            inward[neighbour].pop(node, None)
            heapq.heappush(queue, (ways_through(neighbour), neighbour))


def _orient(model: Model, circuit: Circuit, facts: set[int]) -> list[Arc]:
    """Give each present node one step in and one step out."""
    steps: list[tuple[int, int, int]] = []
    for index, (node, other, chosen) in enumerate(circuit.edges):
        if index < circuit.one_way:
            steps.append((node, other, chosen))
        else:
            forth, back = model.variable(answer=False), model.variable(answer=False)
            model.exactly(1, [model.literal(-chosen), forth, back])
            steps += [(node, other, int(forth)), (other, node, int(back))]
    for side in (0, 1):
        choices = [[-here] for here in circuit.present]
        for step in steps:
            choices[step[side]].append(step[2])
        for literals in choices:
            model.exactly(1, map(model.literal, literals))
    certain = [node for node, here in enumerate(circuit.present) if here in facts]
    if certain:
        return [Arc(*step) for step in steps if step[1] != certain[-1]]
    roots = _first_of(model, list(map(model.literal, circuit.present)))
    return [
        Arc(tail, head, int(model.all_of([model.literal(taken), -roots[head]])))
        for tail, head, taken in steps
    ]


def _first_of(model: Model, literals: list[Literal]) -> list[Literal]:
    """Require one of the literals, and say of each whether it is the first that holds."""
    model.clause(literals)
    firsts = []
    seen = -model.true
    for literal in literals:
        firsts.append(model.all_of([literal, -seen]))
        seen = model.any_of([literal, seen])
    return firsts
