"""The modelling interface: say what a solution is, and leave the search to an engine."""

from __future__ import annotations

import copy
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NoReturn, Self, TypeVar

import constraints
from constraints import functions, graphs, routes, weighted
from constraints.clues import Name
from constraints.expressions import (
    Expression,
    Integer,
    Literal,
    Number,
    Required,
    Truth,
    as_condition,
    as_number,
    flattened,
    in_order,
    whole,
)
from constraints.flat import FlatModel
from constraints.flattening import Flattener, literals_of
from constraints.graphs import Paths, Regions, Tree
from constraints.kinds import Automaton, Cardinality, Clause, Constraint, Element, Runs
from constraints.routes import Node, Route

Key = TypeVar("Key", bound=Hashable)

_REQUIRED = Required()


class Model:
    """Boolean and integer variables, constraints over them, and an optional cost.

    Every constraint takes a `name`, by which `conflict` and `check` speak of it. Engines read `flat`.
    """

    def __init__(self, name: str = "") -> None:
        self.flat = FlatModel(name)

    @property
    def name(self) -> str:
        return self.flat.name

    @name.setter
    def name(self, name: str) -> None:
        self.flat.name = name

    def __copy__(self) -> Self:
        """It takes the same variables, and can be added to by itself."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), flat=copy.copy(self.flat))
        return twin

    def __iadd__(self, condition: object) -> NoReturn:
        raise TypeError("write model.require(condition) to add a constraint")

    # Variables.

    def variable(self, name: str = "", *, answer: bool = True) -> Literal:
        """A new Boolean variable. With `answer=False` it is a helper, which does not tell solutions apart."""
        return Literal(self.flat.new_variable(name, answer), self.flat.identity, name)

    def variables(self, keys: Iterable[Key], name: str = "", *, answer: bool = True) -> dict[Key, Literal]:
        """A new Boolean variable for each key. Given a name, each is called `name[key]`."""
        distinct = dict.fromkeys(keys)
        if name:
            return {key: self.variable(f"{name}[{key}]", answer=answer) for key in distinct}
        numbers, identity = self.flat.new_variables(len(distinct), answer), self.flat.identity
        return {key: Literal(number, identity) for key, number in zip(distinct, numbers, strict=True)}

    def variable_array(
        self, shape: int | Sequence[int], name: str = "", answer: bool = True
    ) -> constraints.Array:
        """An array of new Boolean variables. Given a name, each is called `name[row, column]`."""
        sides, names = self._array_entries(shape, name)
        return constraints.arrays.shaped([self.variable(each, answer=answer) for each in names], sides)

    def integer(self, low: int, high: int, name: str = "", answer: bool = True) -> Integer:
        """A new whole-number variable from `low` to `high`, both included."""
        span = self.flat.new_span(whole(low), whole(high))
        if answer:
            name = self.flat.add_to_answer(span, name)
        else:
            self.flat.has_free_helpers = True
        return Integer(span, self.flat.identity, name or f"#{span.first}")

    def integers(
        self, keys: Iterable[Key], low: int, high: int, name: str = "", answer: bool = True
    ) -> dict[Key, Integer]:
        """A new whole-number variable for each key."""
        return {
            key: self.integer(low, high, name and f"{name}[{key}]", answer) for key in dict.fromkeys(keys)
        }

    def integer_array(
        self, shape: int | Sequence[int], low: int, high: int, name: str = "", answer: bool = True
    ) -> constraints.Array:
        """An array of new whole-number variables."""
        sides, names = self._array_entries(shape, name)
        return constraints.arrays.shaped([self.integer(low, high, each, answer) for each in names], sides)

    def literal(self, number: int) -> Literal:
        """The literal with a DIMACS number: `-3` is the negation of the third variable."""
        number = whole(number, "a literal's number")
        if not 0 < abs(number) <= self.flat.variable_count:
            raise ValueError(f"{number} is not a literal of this model; make one with model.variable()")
        return self._literal(number)

    @property
    def true(self) -> Literal:
        """A literal that always holds."""
        return Literal(self.flat.true, self.flat.identity)

    def any_of(self, literals: Iterable[Any]) -> Literal:
        """A literal that holds just when one of the conditions does."""
        return self._literal(self.flat.any_of(literals_of(self.flat, literals)))

    def all_of(self, literals: Iterable[Any]) -> Literal:
        """A literal that holds just when all the conditions do."""
        return self._literal(self.flat.all_of(literals_of(self.flat, literals)))

    def element(self, index: Number, values: Iterable[Number], name: Name = "") -> Integer:
        """The value at an index, from 0. The index is required to be in range."""
        position, *entries = Flattener(self.flat).spans(map(as_number, [index, *in_order(values)]))
        if not entries:
            raise ValueError("element needs at least one value")
        low = min(entry.low for entry in entries)
        high = max(entry.high for entry in entries)
        result = self.flat.new_span(low, high, "an element")
        self.flat.post(Element(position, tuple(entries), result), name)
        return Integer(result, self.flat.identity, f"#{result.first}")

    # Constraints.

    def require(self, *conditions: Any, name: Name = "") -> Required:
        """Each condition holds. An argument may also be an iterable or an array of them."""
        flattener = Flattener(self.flat)
        for condition in flattened(conditions):
            flattener.require(as_condition(condition), name)
        return _REQUIRED

    def clause(self, literals: Iterable[Any], name: Name = "") -> Required:
        """At least one of the conditions holds."""
        self.flat.post(Clause(literals_of(self.flat, literals)), name)
        return _REQUIRED

    def implies(self, premise: Truth, conclusion: Truth, name: Name = "") -> Required:
        """The conclusion holds if the premise does."""
        flattener = Flattener(self.flat)
        return self._post(Clause((-flattener.literal(premise), flattener.literal(conclusion))), name)

    def between(self, low: Number, high: Number | None, literals: Iterable[Any], name: Name = "") -> Required:
        """From `low` to `high` of the conditions hold."""
        if isinstance(low, Expression) or isinstance(high, Expression):
            count = sum(map(as_condition, flattened(literals)))
            if low is high:
                return self.require(count == low, name=name)
            return self.require(low <= count, high is None or count <= high, name=name)
        fewest = whole(low)
        most = None if high is None else whole(high)
        counted = literals_of(self.flat, literals)
        if most is None or most > len(counted):
            most = len(counted)
        return self._post(Cardinality(counted, max(fewest, 0), most), name)

    def exactly(self, number: Number, literals: Iterable[Any], name: Name = "") -> Required:
        """So many of the conditions hold."""
        return self.between(number, number, literals, name)

    def at_most(self, number: Number, literals: Iterable[Any], name: Name = "") -> Required:
        """So many of the conditions hold, or fewer."""
        return self.between(0, as_number(number), literals, name)

    def at_least(self, number: Number, literals: Iterable[Any], name: Name = "") -> Required:
        """So many of the conditions hold, or more."""
        return self.between(number, None, literals, name)

    def exactly_in_runs(self, number: int, runs: Iterable[Iterable[Truth]], name: Name = "") -> Required:
        """Each run holds from its start up to some point, and `number` conditions hold in all."""
        return self._post(Runs(tuple(literals_of(self.flat, run) for run in runs), whole(number)), name)

    def linear(
        self, terms: Iterable[Any], low: int | None = None, high: int | None = None, name: Name = ""
    ) -> Required:
        """The (weight, literal) terms sum to `low` to `high`. A bare literal has weight 1."""
        weighted.require_between(self.flat, terms, low, high, name)
        return _REQUIRED

    def all_different(self, values: Iterable[Any], name: Name = "") -> Required:
        """No two of the values are equal."""
        return self.require(functions.all_different(values), name=name)

    def table(self, values: Iterable[Number], rows: Iterable[Iterable[int]], name: Name = "") -> Required:
        """The values equal one of the rows."""
        return self.require(functions.table(values, rows), name=name)

    def automaton(
        self,
        values: Iterable[Number],
        start: Hashable,
        transitions: Iterable[tuple[Hashable, int, Hashable]],
        accepting: Iterable[Hashable],
        name: Name = "",
    ) -> Required:
        """From `start`, the values can lead by (state, value, next state) transitions to acceptance."""
        integers = Flattener(self.flat).spans(map(as_number, in_order(values)))
        arcs = ((old, whole(value, "a transition's value"), new) for old, value, new in transitions)
        return self._post(Automaton.deterministic(integers, start, arcs, accepting), name)

    def exact_cover(
        self,
        options: Mapping[Key, Iterable[Node]],
        items: Iterable[Node] | Mapping[Node, tuple[int, int]],
        name: str = "",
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
            self.between(fewest, most, literals, name and f"{name} {item}")
        return chosen

    # Graphs.

    def connected(
        self,
        active: Mapping[Node, Truth] | constraints.Array,
        edges: Iterable[tuple[Node, Node]] | Mapping[tuple[Node, Node], Truth],
        name: Name = "",
    ) -> Required:
        """The nodes whose conditions hold form one component, or there are none.

        If `edges` is a mapping, an edge can be used only where its condition holds.
        """
        graphs.require_connected(self.flat, active, edges, name)
        return _REQUIRED

    def reachable(
        self,
        active: Mapping[Node, Truth] | constraints.Array,
        edges: Iterable[tuple[Node, Node]],
        root: Node,
        steps: int,
        name: Name = "",
    ) -> Required:
        """Each node whose condition holds is at most `steps` edges from the root, by way of such nodes.

        For a region of a small size this propagates far better than `connected`.
        """
        graphs.require_reachable(self.flat, active, edges, root, steps, name)
        return _REQUIRED

    def regions(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        sizes: Mapping[Node, Number] | constraints.Array | Number | None = None,
        name: Name = "",
        cap: int | None = None,
    ) -> Regions[Node]:
        """A partition into connected regions. `sizes` is that of the region of some nodes, or of all.

        With a `cap`, a region that is larger has that as its size.
        """
        return graphs.regions(self.flat, nodes, edges, sizes, cap, name)

    def tree(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        name: Name = "",
    ) -> Tree[Node]:
        """One tree through every node that is not `optional`. It is never empty."""
        return graphs.tree(self.flat, nodes, edges, optional, name)

    def paths(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        pairs: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        name: Name = "",
    ) -> Paths[Node]:
        """A path between each pair of nodes. None meet, and they visit all that are not `optional`."""
        return graphs.paths(self.flat, nodes, edges, list(pairs), optional, name)

    def circuit(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        directed: bool = False,
        name: Name = "",
    ) -> Route[Node]:
        """One loop through every node that is not `optional`. It is never empty."""
        return routes.circuit(self.flat, nodes, edges, optional, directed, name)

    def path(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        start: Node | None = None,
        ends: Iterable[Node] | None = None,
        optional: Iterable[Node] = (),
        directed: bool = False,
        name: Name = "",
    ) -> Route[Node]:
        """One path through every node that is not `optional`, from `start` to one of `ends`.

        Where it starts and ends is part of the answer.
        """
        return routes.path(self.flat, nodes, edges, start, ends, optional, directed, name)

    # The cost.

    def minimize(self, terms: Number | Iterable[Any]) -> None:
        """Make an expression the cost of a solution, or else a sum of terms as `linear` takes them."""
        self.flat.cost = weighted.cost(self.flat, terms, 1)

    def maximize(self, terms: Number | Iterable[Any]) -> None:
        """As `minimize`. The cost is the expression negated."""
        self.flat.cost = weighted.cost(self.flat, terms, -1)

    def _literal(self, number: int) -> Literal:
        return Literal(number, self.flat.identity, self.flat.names.get(abs(number), ""))

    def _post(self, constraint: Constraint, name: Name) -> Required:
        self.flat.post(constraint, name)
        return _REQUIRED

    def _array_entries(self, shape: int | Sequence[int], name: str) -> tuple[list[int], list[str]]:
        """The sides of an array, and the name of each of its entries."""
        sides = [whole(side, "the side of an array") for side in flattened([shape])]
        if not sides or min(sides) < 0:
            raise ValueError(f"an array's shape is one or more sides, none negative, not {shape!r:.60}")
        self.flat.require_room(math.prod(sides))
        places = product(*map(range, sides))
        return sides, [name and f"{name}[{', '.join(map(str, place))}]" for place in places]
