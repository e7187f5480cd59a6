"""The modelling interface: say what a solution is, and leave the search to an engine."""

import secrets
import sys
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, SupportsIndex, TypeVar

from constraints.literal import Literal
from constraints.parts import Cardinality, Circuit, Clause, Constraint, Linear, sum_range, weighted_sum
from constraints.values import Assignment, Node, Route

Key = TypeVar("Key", bound=Hashable)
# What may stand where a literal does. `True` and `False` are constants.
Condition = Literal | bool
Term = Condition | tuple[int, Condition]


class Model:
    """Boolean variables, constraints over them, an optional objective, and which variables are the answer.

    Solutions are told apart by the answer variables alone.
    """

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.variable_count = 0
        self.answers: list[int] = []
        self.names: dict[int, str] = {}
        self.constraints: list[Constraint] = []
        self.objective: tuple[tuple[int, int], ...] | None = None
        self._true: Literal | None = None
        # Copies and pickles keep it, and so take the same literals.
        self._identity = secrets.randbits(63)

    def variable(self, name: str = "", *, answer: bool = True) -> Literal:
        """A new variable. With `answer=False` it is a helper, which does not tell solutions apart."""
        self.variable_count += 1
        if answer:
            self.answers.append(self.variable_count)
        if name:
            self.names[self.variable_count] = name
        return Literal(self.variable_count, self._identity)

    def literal(self, number: int) -> Literal:
        """The literal with a DIMACS number: `-3` is the negation of the third variable."""
        if not 0 < abs(number) <= self.variable_count:
            raise ValueError(f"{number} is not a literal of this model; make one with model.variable()")
        return Literal(number, self._identity)

    def variables(self, keys: Iterable[Key], name: str = "", *, answer: bool = True) -> dict[Key, Literal]:
        """A new variable for each key. Given a name, each is called `name[key]`."""
        return {key: self.variable(name and f"{name}[{key}]", answer=answer) for key in dict.fromkeys(keys)}

    @property
    def true(self) -> Literal:
        """A literal that always holds."""
        if self._true is None:
            self._true = self.variable(answer=False)
            self.clause([self._true])
        return self._true

    def clause(self, literals: Iterable[Condition]) -> None:
        """At least one of the literals holds."""
        self.constraints.append(Clause(self._checked(literals)))

    def implies(self, premise: Condition, conclusion: Condition) -> None:
        self.constraints.append(Clause((-self._number(premise), self._number(conclusion))))

    def any_of(self, literals: Iterable[Condition]) -> Literal:
        """A helper that holds just when one of the literals does."""
        return self._either(self._checked(literals))

    def all_of(self, literals: Iterable[Condition]) -> Literal:
        """A helper that holds just when all the literals do."""
        return ~self._either([-number for number in self._checked(literals)])

    def between(self, low: int, high: int | None, literals: Iterable[Condition]) -> None:
        """From `low` to `high` of the literals hold."""
        low, counted = max(_whole(low), 0), self._checked(literals)
        high = len(counted) if high is None else min(_whole(high), len(counted))
        self.constraints.append(Cardinality(counted, low, high))

    def exactly(self, number: int, literals: Iterable[Condition]) -> None:
        self.between(number, number, literals)

    def at_most(self, number: int, literals: Iterable[Condition]) -> None:
        self.between(0, _whole(number), literals)

    def at_least(self, number: int, literals: Iterable[Condition]) -> None:
        self.between(number, None, literals)

    def linear(self, terms: Iterable[Term], low: int | None = None, high: int | None = None) -> None:
        """The (weight, literal) terms sum to `low` to `high`. A bare literal has weight 1."""
        weighted = self._weighted(terms)
        least, most = sum_range(weighted)
        low = least if low is None else max(_whole(low), least)
        high = most if high is None else min(_whole(high), most)
        self.constraints.append(Linear(weighted, low, high))

    def exact_cover(
        self, options: Mapping[Key, Iterable[Node]], items: Iterable[Node] | Mapping[Node, tuple[int, int]]
    ) -> dict[Key, Literal]:
        """Choose options to cover each of `items` once, or (fewest, most) times, and others at most once."""
        ranges = dict(items) if isinstance(items, Mapping) else dict.fromkeys(items, (1, 1))
        chosen = self.variables(options)
        covering: dict[Node, list[Literal]] = {item: [] for item in ranges}
        for key, covered in options.items():
            for item in covered:
                covering.setdefault(item, []).append(chosen[key])
        for item, literals in covering.items():
            fewest, most = ranges.get(item, (0, 1))
            self.between(fewest, most, literals)
        return chosen

    def circuit(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        directed: bool = False,
    ) -> Route[Node]:
        """One loop through every node that is not `optional`. It is never empty."""
        visits, chosen = self._graph(nodes, edges, optional, directed)
        route = Route(chosen, visits, {}, {}, directed)
        self._close(route, as_path=False)
        return route

    def path(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        start: Node | None = None,
        ends: Iterable[Node] | None = None,
        optional: Iterable[Node] = (),
        directed: bool = False,
    ) -> Route[Node]:
        """One path through every node that is not `optional`, from `start` to one of `ends`.

        Where it starts and ends is part of the answer.
        """
        visits, chosen = self._graph(nodes, edges, optional, directed)
        starts = self.variables(visits) if start is None else {start: self.true}
        route = Route(chosen, visits, starts, self.variables(visits if ends is None else ends), directed)
        _require_nodes([*route.starts, *route.ends], visits)
        self.exactly(1, route.starts.values())
        self.exactly(1, route.ends.values())
        self._close(route, as_path=True)
        return route

    def minimize(self, terms: Iterable[Term]) -> None:
        """Make the sum of the (weight, literal) terms the cost of a solution. A bare literal has weight 1."""
        self.objective = self._weighted(terms)

    @property
    def least_cost(self) -> int | None:
        """A bound that no cost is below, whatever the constraints."""
        return None if self.objective is None else sum_range(self.objective)[0]

    @property
    def helpers_have_a_cost(self) -> bool:
        """If so, one answer may have several costs, of which the least counts."""
        return not {abs(literal) for _, literal in self.objective or ()} <= set(self.answers)

    @property
    def heaviest_sum(self) -> int:
        """The most that the weights of one linear constraint or of the objective come to, signs aside."""
        sums = [self.objective or (), *(each.terms for each in self.constraints if isinstance(each, Linear))]
        return max(sum(abs(weight) for weight, _ in terms) for terms in sums)

    def assignment(self, true: Iterable[SupportsIndex]) -> Assignment:
        """The assignment in which just these variables hold."""
        chosen = frozenset(map(int, true))
        cost = None if self.objective is None else weighted_sum(self.objective, chosen)
        return Assignment(chosen.intersection(self.answers), chosen, cost)

    def violated(self, values: Assignment) -> Constraint | None:
        """The first constraint that an assignment breaks, if any."""
        return next((each for each in self.constraints if not each.satisfied(values.true)), None)

    def _graph(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        optional: Iterable[Node],
        directed: bool,
    ) -> tuple[dict[Node, Literal], dict[tuple[Node, Node], Literal]]:
        skippable = set(optional)
        visits = {node: self.variable() if node in skippable else self.true for node in dict.fromkeys(nodes)}
        _require_nodes(skippable, visits)
        chosen: dict[tuple[Node, Node], Literal] = {}
        for node, other in edges:
            _require_nodes([node, other], visits)
            if (node, other) not in chosen and (directed or (other, node) not in chosen):
                chosen[node, other] = self.variable()
        return visits, chosen

    def _close(self, route: Route[Node], as_path: bool) -> None:
        """Add a route as a circuit. A path is a circuit through one more node, which joins its two ends."""
        index = {node: position for position, node in enumerate(route.visits)}
        present = [*route.visits.values(), *([self.true] if as_path else [])]
        links = [(len(index), index[node], int(literal)) for node, literal in route.starts.items()]
        links += [(index[node], len(index), int(literal)) for node, literal in route.ends.items()]
        one_way = len(links)
        for (node, other), literal in route.edges.items():
            if node == other:  # A loop of one node goes out to a node of its own and back.
                links += [
                    (index[node], len(present), int(literal)),
                    (len(present), index[node], int(literal)),
                ]
                present.append(literal)
            else:
                links.append((index[node], index[other], int(literal)))
        if route.directed:
            one_way = len(links)
            for side in (0, 1):
                at_node: dict[int, list[int]] = {}
                for link in links:
                    at_node.setdefault(link[side], []).append(link[2])
                for literals in at_node.values():
                    self.at_most(1, map(self.literal, literals))
        self.constraints.append(Circuit(self._checked(present), tuple(links), one_way))

    def _either(self, numbers: Sequence[int]) -> Literal:
        either = self.variable(answer=False)
        self.constraints.append(Clause((-either.number, *numbers)))
        self.constraints += [Clause((-number, either.number)) for number in numbers]
        return either

    def _checked(self, literals: Iterable[Condition]) -> tuple[int, ...]:
        return tuple(map(self._number, _listed(literals)))

    def _number(self, literal: Any) -> int:
        if type(literal) is Literal:
            if literal.owner not in (self._identity, None) or abs(literal.number) > self.variable_count:
                raise ValueError(f"{literal} is not a literal of this model, but of another")
            return literal.number if literal.owner is not None else self.literal(literal.number).number
        # NumPy's scalars become Python's.
        value = literal.item() if getattr(literal, "shape", None) == () else literal
        if isinstance(value, bool):
            return self.true.number if value else -self.true.number
        if not isinstance(value, int):
            raise ValueError(f"{literal!r} is not a literal of this model; make one with model.variable()")
        number = self.literal(value).number
        _warn(
            "a bare number is taken as a literal, which is wrong if it came from ~True or ~False; "
            "write model.literal(number) if it is meant"
        )
        return number

    def _weighted(self, terms: Iterable[Term]) -> tuple[tuple[int, int], ...]:
        pairs: list[Any] = [term if isinstance(term, Iterable) else (1, term) for term in _listed(terms)]
        return tuple((_whole(weight), self._number(literal)) for weight, literal in pairs)


def _warn(message: str) -> None:
    """Warn of the caller's own line, however many of this module's calls lie between."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename == __file__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def _listed(entries: Iterable[Key]) -> tuple[Key, ...]:
    """A mapping would give its keys, and keys that are numbers would pass for literals."""
    if isinstance(entries, Mapping):
        raise ValueError("a mapping is not a list of literals; pass its .values()")
    return tuple(entries)


def _whole(number: int) -> int:
    if not isinstance(number, Real) or number % 1 != 0:
        raise ValueError(
            f"a weight or a bound must be a whole number, and comes before its literals: {number!r}"
        )
    return int(number)


def _require_nodes(named: Iterable[Node], nodes: Mapping[Node, Literal]) -> None:
    for node in named:
        if node not in nodes:
            raise ValueError(f"{node!r} is not one of the nodes")
