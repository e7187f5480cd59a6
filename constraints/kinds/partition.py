"""A graph cut into connected regions: an edge holds just when its ends are in one region."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from constraints.assignment import Assignment
from constraints.kinds.constraint import NameOf
from constraints.kinds.graph import Graph, Witness
from constraints.kinds.within import Within
from constraints.lowering.closure import Closure
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span, Total

# The number in a partition's witness says what is wrong with the nodes inside.
_OPEN_CYCLE, _TOO_LARGE, _TOO_SMALL = -1, -2, -3


@dataclass(frozen=True)
class Partition(Graph):
    """Every node is present. Each (node, integer) of `sizes` counts that node's region.

    A size that equals `cap` stands for that or more.
    """

    KEY = "regions"

    sizes: tuple[tuple[int, Span], ...] = ()
    cap: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if len({frozenset(edge[:2]) for edge in self.edges}) < len(self.edges):
            raise ValueError("a partition takes each edge once")
        if len(self.size_of) < len(self.sizes) or not self.size_of.keys() <= set(range(len(self.present))):
            raise ValueError("each size must belong to a node of its own")
        if self.cap is not None and any(size.high > self.cap for _, size in self.sizes):
            raise ValueError("no size may go past the cap")

    def capped(self, size: int) -> int:
        return size if self.cap is None else min(size, self.cap)

    @cached_property
    def size_of(self) -> dict[int, Span]:
        return dict(self.sizes)

    def satisfied(self, values: Assignment) -> bool:
        region = {node: group for group in self.components(values) for node in group}
        if len(region) < len(self.present):
            return False
        if any(values.holds(literal) != (region[a] is region[b]) for a, b, literal in self.edges):
            return False
        return all(values.value(size) == self.capped(len(region[node])) for node, size in self.sizes)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "the edges do not mark out regions of the right sizes"

    def lower(self, formula: IntegerFormula) -> None:
        formula.clauses += [[here] for here in dict.fromkeys(self.present)]
        for node, other, joined in self.edges:
            if node in self.size_of and other in self.size_of:
                _copy_size(formula, joined, self.size_of[node], self.size_of[other])
                _copy_size(formula, joined, self.size_of[other], self.size_of[node])
        for node in self.size_of:
            formula.add(self.clause([node], _TOO_SMALL))

    def lower_whole(self, formula: IntegerFormula) -> None:
        self.lower(formula)
        closure = Closure(self.present, self.edges, formula)
        for node, other, literal in self.edges:
            formula.add([-closure.joined(node, other), literal])
        for node, size in self.sizes:
            members = tuple((1, closure.joined(node, other)) for other in self._nearby(node, size.high))
            # The region's other members, less its size, come to -1.
            if size.high != self.cap:
                Within(Total(((-1, size),), members), -1, -1).lower(formula)
                continue
            # At the cap they may come to more, which a heavy negative term makes up for.
            excess = (-len(members) - 1, size.equals(size.high))
            Within(Total(((-1, size),), members), -1, len(members)).lower(formula)
            least = -2 * len(members) - size.high - 1
            Within(Total(((-1, size),), (*members, excess)), least, -1).lower(formula)

    def _nearby(self, node: int, steps: int) -> list[int]:
        """The other nodes within some steps. A region that is too large already has too many of these."""
        distances = {node: 0}
        order = [node]
        for here in order:
            if distances[here] >= steps:
                break
            for _, other, _ in self.ways_out[here]:
                if other not in distances:
                    distances[other] = distances[here] + 1
                    order.append(other)
        return order[1:]

    def cuts(self, holding: Set[int]) -> Iterator[Witness]:
        for group in self._components(holding):
            if walls := self._inner_walls(group, holding):
                yield from ((self._chain(a, b, holding), _OPEN_CYCLE) for a, b in walls)
                continue
            size_of, actual = self.size_of, self.capped(len(group))
            wrong = [
                node for node in group if node in size_of and size_of[node].equals(actual) not in holding
            ]
            # A few cuts for each region are enough.
            for node in wrong[:: 1 + len(wrong) // 4]:
                order = tuple(self._search(node, holding))
                size = self._size(node, holding)
                yield (order, _TOO_SMALL) if size > len(group) else (order[: max(size, 0) + 1], _TOO_LARGE)

    def _inner_walls(self, group: list[int], holding: Set[int]) -> list[tuple[int, int]]:
        """The edges within a component that do not hold."""
        members = set(group)
        return [
            (node, other)
            for node in group
            for _, other, literal in self.ways_out[node]
            if node < other and other in members and literal not in holding
        ]

    def clause(self, inside: Sequence[int], outside: int) -> list[int]:
        if outside == _OPEN_CYCLE:
            return [*(-self._edge(a, [b]) for a, b in pairwise(inside)), self._edge(inside[0], inside[-1:])]
        size = self.size_of.get(inside[0])
        number = len(inside)
        if size is None or len(set(inside)) < number or outside not in (_TOO_LARGE, _TOO_SMALL):
            raise ValueError("the cut is not about the size of a region")
        if outside == _TOO_SMALL:
            small_enough = size.variables[: max(0, number - size.low + 1)]
            return [*small_enough, *(literal for _, _, literal in self._leaving(inside))]
        tree = (self._edge(node, inside[:place]) for place, node in enumerate(inside) if place)
        return [*size.variables[max(0, self.capped(number) - size.low) :], *(-literal for literal in tree)]

    def _size(self, node: int, holding: Set[int]) -> int:
        span = self.size_of[node]
        (variable,) = [each for each in span.variables if each in holding]
        return span.value_of(variable)

    def _edge(self, node: int, others: Iterable[int]) -> int:
        for _, other, literal in self.ways_out[node]:
            if other in others:
                return literal
        raise ValueError("the cut's nodes are not joined by edges")

    def _search(self, start: int, holding: Set[int]) -> dict[int, int]:
        """Each node of a region, nearest first, with the one that it is reached from."""
        parents = {start: start}
        order = [start]
        for node in order:
            for _, other, literal in self.ways_out[node]:
                if other not in parents and literal in holding:
                    parents[other] = node
                    order.append(other)
        return parents

    def _chain(self, start: int, end: int, holding: Set[int]) -> tuple[int, ...]:
        parents = self._search(start, holding)
        chain = [end]
        while chain[-1] != start:
            chain.append(parents[chain[-1]])
        return tuple(chain)


def _copy_size(formula: IntegerFormula, joined: int, size: Span, other: Span) -> None:
    for variable, value in enumerate(size.values, size.first):
        if same := other.equals(value):
            formula.add([-joined, -variable, same])
        else:
            formula.add([-joined, -variable])
