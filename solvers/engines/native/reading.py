"""From a flat model to a network: each kind of constraint, in the forms of rule that the methods know."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain, pairwise, product
from typing import Any

from constraints import kinds, operators
from constraints.flat import FlatModel
from constraints.terms import Span, Total
from solvers.engines.native.network import (
    BY_VALUE,
    FALSE,
    TRUE,
    Distinct,
    Links,
    Literal,
    Network,
    Paths,
    Rows,
    Rule,
    Sum,
    Term,
    Unsuited,
    negated,
    values_in,
)
from solvers.runtime.budget import Budget
from solvers.runtime.garbage import collected_rarely

MOST_VALUES = 4096
# Kernels add in 64 bits.
_HEAVIEST_SUM = 2**60
_MOST_PAIRS = 100_000
_CONSTRAINTS_BETWEEN_CHECKS = 2000
_HOLDS = 0b10


def read_network(model: FlatModel, budget: Budget) -> Network:
    """Raises `Unsuited` for a model that no native method can take."""
    return read_model(model, budget).network()


@collected_rarely()
def read_model(model: FlatModel, budget: Budget) -> "Reader":
    if model.heaviest_sum > _HEAVIEST_SUM:
        raise Unsuited("sums past 2**60")
    reader = Reader(model)
    reader.read(model.constraints, budget)
    return reader


class Reader:
    """It gathers the `domains` and the `rules` of the constraints that it has read."""

    def __init__(self, model: FlatModel) -> None:
        self.domains = [1]
        self.origins = [(0, 1)]
        self.rules: list[Rule] = []
        self._model = model
        # The literal for each of the model's variables. In a graph, 0 stands for truth.
        self.literals = [TRUE]
        # Each is some variables, and those among them that are functions of the rest.
        self._functions: list[tuple[Sequence[int], Sequence[int]]] = []
        # Constants that stand for many inputs of many functions.
        self._stand_ins: set[int] = set()
        while (number := len(self.literals)) <= model.variable_count:
            if span := model.spans.get(number):
                variable = self._new_variable(len(span.values))
                self.literals += [(variable, 1 << value) for value in range(len(span.values))]
                self.origins.append((number, 0))
            else:
                self.literals.append((self._new_variable(2), _HOLDS))
                self.origins.append((number - 1, 1))

    def network(self) -> Network:
        cost_terms, cost_constant = self.terms(self._model.cost or Total())
        free = self.free_helpers()
        return Network(self._model, self.domains, self.rules, self.origins, free, cost_terms, cost_constant)

    def read(self, constraints: Sequence[kinds.Constraint], budget: Budget) -> None:
        for index, constraint in enumerate(constraints):
            if index % _CONSTRAINTS_BETWEEN_CHECKS == 0:
                budget.check()
            if type(constraint) not in _READERS:
                raise Unsuited(f"'{constraint.KEY}' constraints")
            _READERS[type(constraint)](self, constraint)

    def terms(self, total: Total) -> tuple[tuple[Term, ...], int]:
        """The terms of a total, and the constant to add to them."""
        terms = [(self._variable(span), BY_VALUE, weight) for weight, span in total.integers]
        terms += [(*self._literal(number), weight) for weight, number in total.literals]
        constant = sum(weight * span.low for weight, span in total.integers)
        return tuple([term for term in terms if term[2]]), constant

    def free_helpers(self) -> frozenset[int]:
        """What is left of the helpers once those that follow from the answer are taken away, in turn."""
        free = {variable for variable, domain in enumerate(self.domains) if domain & domain - 1}
        free -= {self.literals[number][0] for number in self._model.answers}
        free -= {self._variable(span) for span in self._model.answer_integers.values()}
        if not free:
            return frozenset()
        free |= self._stand_ins
        unknowns = [[each for each in variables if each in free] for variables, _ in self._functions]
        uses: dict[int, list[int]] = {}
        for index, variables in enumerate(unknowns):
            for variable in variables:
                uses.setdefault(variable, []).append(index)
        # A variable that stands twice counts twice, so it is never taken for a function of the rest.
        left = list(map(len, unknowns))
        ready = [index for index, number in enumerate(left) if number == 1]
        for index in ready:
            for variable in free.intersection(self._functions[index][1]):
                free.remove(variable)
                for other in uses[variable]:
                    left[other] -= 1
                    if left[other] == 1:
                        ready.append(other)
        return frozenset(free - self._stand_ins)

    def _new_variable(self, size: int) -> int:
        if size > MOST_VALUES:
            raise Unsuited(f"integers of more than {MOST_VALUES:,} values")
        self.domains.append((1 << size) - 1)
        return len(self.domains) - 1

    def _literal(self, number: int) -> Literal:
        if number >= 0:
            return self.literals[number]
        variable, mask = self.literals[-number]
        return variable, ~mask

    def _each(self, numbers: Iterable[int]) -> list[Literal]:
        return list(map(self._literal, numbers))

    def _variable(self, span: Span) -> int:
        return self.literals[span.first][0]

    def _is_boolean(self, variable: int) -> bool:
        return variable >= len(self.origins) or self.origins[variable][1] == 1

    def _narrow(self, variable: int, allowed: int) -> None:
        self.domains[variable] &= allowed

    def _add(self, rule: Sum) -> None:
        """A plain sum of one term only narrows a domain."""
        if len(rule.terms) != 1 or not rule.is_plain:
            self.rules.append(rule)
            return
        ((variable, mask, weight),) = rule.terms
        if mask == BY_VALUE:
            values = values_in(self.domains[variable])
            allowed = sum(1 << value for value in values if rule.low <= weight * value <= rule.high)
        else:
            allowed = mask if rule.low <= weight <= rule.high else 0
            allowed |= ~mask if rule.low <= 0 <= rule.high else 0
        self._narrow(variable, allowed)

    def _add_equation(self, rule: Sum) -> None:
        """A plain sum, which settles any one of its variables if it is an equation."""
        self._add(rule)
        if rule.low == rule.high:
            settled = [each for each, mask, _ in rule.terms if mask == BY_VALUE or self._is_boolean(each)]
            self._functions.append((rule.variables, settled))

    def _add_gate(self, terms: tuple[Term, ...], low: int, high: int, result: Literal) -> None:
        self.rules.append(Sum(terms, low, high, result, negated(result)))
        if self._is_boolean(result[0]):
            self._define(result[0], [variable for variable, _, _ in terms])

    def _define(self, result: int, inputs: Iterable[int]) -> None:
        self._functions.append(([result, *inputs], [result]))

    def _add_rows(self, variables: Sequence[int], rows: Iterable[Sequence[int]]) -> None:
        """Rows that are out of range, or that give one variable two values, are left out."""
        distinct = tuple(dict.fromkeys(variables))
        fitting = list(map(tuple, rows))
        for column, variable in enumerate(variables):
            first, domain = variables.index(variable), self.domains[variable]
            fitting = [row for row in fitting if 0 <= row[column] == row[first] and domain >> row[column] & 1]
        if len(distinct) < len(variables):
            fitting = [tuple(dict(zip(variables, row, strict=True)).values()) for row in fitting]
        kept = dict.fromkeys(fitting)
        if not kept:
            self._add(Sum.clause([]))
        elif len(distinct) == 1:
            self._narrow(distinct[0], sum(1 << value for (value,) in kept))
        elif distinct:
            self.rules.append(Rows(distinct, tuple(kept)))

    def _add_table(self, spans: Sequence[Span], rows: Iterable[Sequence[int]]) -> None:
        offsets = ([value - span.low for value, span in zip(row, spans, strict=True)] for row in rows)
        self._add_rows(list(map(self._variable, spans)), offsets)

    def _difference(self, span: Span, other: Span) -> tuple[tuple[Term, ...], int]:
        """The terms of one integer less another, and what they come to when the two are equal."""
        terms, constant = self.terms(Total(((1, span), (-1, other))))
        return terms, -constant

    # One method for each kind.

    def clause(self, clause: kinds.Clause) -> None:
        if len(clause.literals) == 1:
            self._narrow(*self._literal(clause.literals[0]))
        else:
            self._add(Sum.clause(self._each(clause.literals)))

    def any_of(self, gate: kinds.AnyOf) -> None:
        terms = Sum.clause(self._each(gate.literals)).terms
        self._add_gate(terms, 1, len(terms), self._literal(gate.result))

    def cardinality(self, count: kinds.Cardinality) -> None:
        self._add_equation(Sum.counting(self._each(count.literals), count.low, count.high))

    def runs(self, runs: kinds.Runs) -> None:
        for run in runs.runs:
            for earlier, later in pairwise(run):
                self._add(Sum.clause(self._each([earlier, -later])))
        self._add(Sum.counting(self._each(runs.mentioned()), runs.number, runs.number))

    def linear(self, linear: kinds.Linear) -> None:
        self._add_equation(Sum(self.terms(linear.total)[0], linear.low, linear.high))

    def within(self, within: kinds.Within) -> None:
        terms, constant = self.terms(within.total)
        low, high = within.low - constant, within.high - constant
        if within.when is True:
            self._add_equation(Sum(terms, low, high))
        elif within.when is not False:
            self._add_gate(terms, low, high, self._literal(within.when))
        elif low == high and sorted(term[1:] for term in terms) == [(BY_VALUE, -1), (BY_VALUE, 1)]:
            (added, _, _), (taken, _, _) = sorted(terms, key=lambda term: -term[2])
            self._add_distinct((added, taken), (0, low))
        else:
            self.rules.append(Sum(terms, low, high, FALSE, TRUE))

    def all_different(self, different: kinds.AllDifferent) -> None:
        spans = different.integers
        if len(spans) > 1:
            self._add_distinct(tuple(map(self._variable, spans)), [span.low for span in spans])

    def _add_distinct(self, variables: tuple[int, ...], lows: Sequence[int]) -> None:
        least = min(lows)
        rule = Distinct(variables, tuple([low - least for low in lows]))
        if max(rule.shifts) <= MOST_VALUES:
            self.rules.append(rule)
        else:
            self.rules += rule.by_value(self.domains)

    def table(self, table: kinds.Table) -> None:
        self._add_table(table.integers, table.rows)

    def computed(self, computed: kinds.Computed) -> None:
        # Both operands may be one integer, as in x * (x + 1).
        sizes = {span.first: len(span.values) for span in computed.operands}
        rows = []
        for offsets in product(*map(range, sizes.values())):
            offset_of = dict(zip(sizes, offsets, strict=True))
            operands = tuple(span.low + offset_of[span.first] for span in computed.operands)
            rows.append((*operands, operators.apply(computed.function, operands)))
            if len(rows) > _MOST_PAIRS:
                raise Unsuited(f"products or divisions of more than {_MOST_PAIRS:,} pairs of values")
        self._add_table((*computed.operands, computed.result), rows)
        self._define(self._variable(computed.result), map(self._variable, computed.operands))

    def element(self, element: kinds.Element) -> None:
        index = element.index
        for number, place in zip(index.variables, index.values, strict=True):
            elsewhere = self._literal(-number)
            if 0 <= place < len(element.entries):
                terms, equal = self._difference(element.entries[place], element.result)
                self.rules.append(Sum(terms, equal, equal, TRUE, elsewhere))
            else:
                self._add(Sum.clause([elsewhere]))
        self._define(self._variable(element.result), map(self._variable, (index, *element.entries)))

    def extreme(self, extreme: kinds.Extreme) -> None:
        """No integer passes the result, and one of them equals it."""
        reached = []
        for span in extreme.integers:
            larger, smaller = (extreme.result, span) if extreme.function == "max" else (span, extreme.result)
            terms, equal = self._difference(larger, smaller)
            self._add(Sum(terms, equal, len(larger.values)))
            reached.append((self._new_variable(2), _HOLDS))
            self._add_gate(terms, equal, equal, reached[-1])
        self._add(Sum.clause(reached))
        self._define(self._variable(extreme.result), map(self._variable, extreme.integers))

    def automaton(self, automaton: kinds.Automaton) -> None:
        """Each place has a new variable for the state after it, and a table of the transitions."""
        # Only the states that can still lead to acceptance are kept, so that they may fit a mask.
        useful = [set(automaton.accepting)]
        for span in reversed(automaton.integers[1:]):
            arcs = (arc for arc in automaton.transitions if arc[2] in useful[-1])
            useful.append({old for old, value, _ in arcs if span.low <= value <= span.high})
        before, states = 0, {0: 0}
        for span, onward in zip(automaton.integers, reversed(useful), strict=False):
            following: dict[int, int] = {}
            rows = [
                (states[old], value - span.low, following.setdefault(new, len(following)))
                for old, value, new in automaton.transitions
                if old in states and new in onward and value in span.values
            ]
            after = self._new_variable(len(following) or 1)
            self._add_rows((before, self._variable(span), after), rows)
            self._define(after, (before, self._variable(span)))
            before, states = after, following
        self._add_rows([before], [[states[state]] for state in automaton.accepting if state in states])

    def circuit(self, circuit: kinds.Circuit) -> None:
        present, edges = self._route(circuit, ())
        self._add(Sum.clause(list(dict.fromkeys(present))))
        self.rules.append(Links(present, edges, is_loop=True))

    def paths(self, paths: kinds.DisjointPaths) -> None:
        present, edges = self._route(paths, paths.label_of)
        labels = tuple([tuple(self._each(label)) for label in paths.labels])
        self.rules.append(Paths(present, edges, paths.pairs, labels))
        for node, here in enumerate(present):
            if node in paths.label_of:
                self._add(Sum.clause([here]))
            elif not paths.pairs:
                self._add(Sum.clause([negated(here)]))
        # Every label follows from all the edges, for which this stands.
        all_edges = self._new_variable(1)
        self._stand_ins.add(all_edges)
        self._define(all_edges, [variable for _, _, (variable, _) in edges])
        for variable, _ in chain.from_iterable(labels):
            if self._is_boolean(variable):
                self._define(variable, [all_edges])

    def _route(
        self, graph: kinds.Graph, ends: Container[int]
    ) -> tuple[tuple[Literal, ...], tuple[tuple[int, int, Literal], ...]]:
        """Its nodes and edges. A present node must have two edges, or one if it is an end."""
        present = tuple(self._each(graph.present))
        edges = tuple([(node, other, self._literal(number)) for node, other, number in graph.edges])
        degrees: list[list[Term]] = [[(variable, ~mask, 2)] for variable, mask in present]
        for node, other, (variable, mask) in edges:
            degrees[node].append((variable, mask, 1))
            degrees[other].append((variable, mask, 1))
        for node, terms in enumerate(degrees):
            degree = 1 if node in ends else 2
            self._add_equation(Sum(tuple(terms), degree, degree))
        return present, edges

    def connected(self, connected: kinds.Connected) -> None:
        present = self._each(connected.present)
        edges = [(a, b, self._literal(number) if number else None) for a, b, number in connected.edges]
        for node, other, edge in edges:
            if edge:
                self.rules += [Sum.clause([negated(edge), present[end]]) for end in (node, other)]
        self.rules.append(Links(tuple(present), tuple(edges)))

    def reachable(self, reachable: kinds.Reachable) -> None:
        edges = tuple((node, other, None) for node, other in reachable.edges if node != other)
        steps = max(0, min(reachable.steps, len(reachable.present)))
        self.rules.append(
            Links(tuple(self._each(reachable.present)), edges, root=reachable.root, steps=steps)
        )


_READERS: dict[type, Callable[[Reader, Any], None]] = {
    kinds.Clause: Reader.clause,
    kinds.AnyOf: Reader.any_of,
    kinds.Cardinality: Reader.cardinality,
    kinds.Runs: Reader.runs,
    kinds.Linear: Reader.linear,
    kinds.Within: Reader.within,
    kinds.AllDifferent: Reader.all_different,
    kinds.Table: Reader.table,
    kinds.Computed: Reader.computed,
    kinds.Element: Reader.element,
    kinds.Extreme: Reader.extreme,
    kinds.Automaton: Reader.automaton,
    kinds.Circuit: Reader.circuit,
    kinds.DisjointPaths: Reader.paths,
    kinds.Connected: Reader.connected,
    kinds.Reachable: Reader.reachable,
}
