"""The constraints over graphs, whose nodes are numbered from 0.

SAT gets only their local part, and then cuts. A cut has a witness: some nodes `inside`, and a number.
`clause` gives a true clause for any witness that it accepts, so a certificate's cuts need no trust.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from constraints.arithmetic import IntegerFormula
from constraints.expressions import Span
from constraints.sums import require_count
from constraints.values import Assignment

Witness = tuple[tuple[int, ...], int]
# The number in a partition's witness says what is wrong with the nodes inside.
_OPEN_CYCLE, _TOO_LARGE, _TOO_SMALL = -1, -2, -3


@dataclass(frozen=True)
class _Graph:
    """An edge is (node, other node, literal). Two may join the same nodes."""

    present: tuple[int, ...]
    edges: tuple[tuple[int, int, int], ...]

    def __post_init__(self) -> None:
        for node, other, _ in self.edges:
            if node == other or not 0 <= min(node, other) <= max(node, other) < len(self.present):
                raise ValueError(f"the edge from {node} to {other} must join two of the nodes")

    @cached_property
    def ways_out(self) -> list[list[tuple[int, int, int]]]:
        """For each node, each edge's index, its other end and its literal."""
        ways: list[list[tuple[int, int, int]]] = [[] for _ in self.present]
        for edge, (node, other, literal) in enumerate(self.edges):
            ways[node].append((edge, other, literal))
            ways[other].append((edge, node, literal))
        return ways

    def components(self, values: Assignment) -> list[list[int]]:
        """The present nodes, grouped by the edges that hold, each group breadth first."""
        true, ways_out, groups = values.true, self.ways_out, []
        unseen = [here in true if here > 0 else -here not in true for here in self.present]
        for seed in range(len(unseen)):
            if unseen[seed]:
                unseen[seed] = False
                groups.append(group := [seed])
                for node in group:
                    for _, other, literal in ways_out[node]:
                        if unseen[other] and (literal in true if literal > 0 else -literal not in true):
                            unseen[other] = False
                            group.append(other)
        return groups

    def cuts(self, values: Assignment) -> Iterator[Witness]:
        groups = sorted(self.components(values), key=len)
        return ((tuple(group), groups[-1][0]) for group in groups[:-1])

    def clause(self, inside: Sequence[int], outside: int) -> list[int]:
        """If the first node inside and the one outside are both present, some edge leads out."""
        if outside in inside or not 0 <= outside < len(self.present):
            raise ValueError("the cut does not part one node from another")
        leaving = (literal or self.present[other] for _, other, literal in self._leaving(inside))
        return [-self.present[inside[0]], -self.present[outside], *leaving]

    def _leaving(self, inside: Sequence[int]) -> list[tuple[int, int, int]]:
        members = set(inside)
        return sorted(way for node in members for way in self.ways_out[node] if way[1] not in members)


@dataclass(frozen=True)
class Circuit(_Graph):
    """The edges whose literals hold form one loop, through just the nodes whose literals hold.

    The first `one_way` edges need only be tried from their first node to their second.
    """

    one_way: int = 0

    def degree_counts(self) -> list[tuple[int, ...]]:
        """For each node, literals of which exactly two hold: its edges, and its absence counted twice."""
        ways = zip(self.present, self.ways_out, strict=True)
        return [(-here, -here, *(literal for _, _, literal in out)) for here, out in ways]

    def satisfied(self, values: Assignment) -> bool:
        degrees = (sum(map(values.holds, counted)) for counted in self.degree_counts())
        return all(degree == 2 for degree in degrees) and len(self.components(values)) == 1

    def lower(self, formula: IntegerFormula) -> None:
        formula.add(dict.fromkeys(self.present))
        for counted in self.degree_counts():
            require_count(formula, counted, 2, 2)


@dataclass(frozen=True)
class Connected(_Graph):
    """The present nodes are one component, or there are none.

    An edge whose literal is 0 joins its ends if both are present. Any other may hold only if both are.
    """

    def satisfied(self, values: Assignment) -> bool:
        return (
            all(any(map(values.holds, clause)) for clause in self._ends())
            and len(self.components(values)) < 2
        )

    def lower(self, formula: IntegerFormula) -> None:
        formula.clauses += self._ends()

    def _ends(self) -> Iterator[list[int]]:
        return ([-edge[2], self.present[end]] for edge in self.edges if edge[2] for end in edge[:2])


@dataclass(frozen=True)
class Partition(_Graph):
    """An edge holds just when its ends are in one component. Each (node, integer) of `sizes` counts one.

    Every node is present. A size that equals `cap` stands for that or more.
    """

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
        return (
            len(region) == len(self.present)
            and all(
                values.holds(literal) == (region[node] is region[other])
                for node, other, literal in self.edges
            )
            and all(values.value(size) == self.capped(len(region[node])) for node, size in self.sizes)
        )

    def lower(self, formula: IntegerFormula) -> None:
        formula.clauses += [[here] for here in dict.fromkeys(self.present)]
        for *ends, literal in self.edges:
            if all(end in self.size_of for end in ends):
                for one, other in (ends, ends[::-1]):
                    for variable, size in enumerate(self.size_of[one].values, self.size_of[one].first):
                        formula.add(filter(None, [-literal, -variable, self.size_of[other].equals(size)]))
        for node in self.size_of:
            formula.add(self.clause([node], _TOO_SMALL))

    def cuts(self, values: Assignment) -> Iterator[Witness]:
        for group in self.components(values):
            members = set(group)
            ways = ((node, *way[1:]) for node in group for way in self.ways_out[node])
            if walls := [
                (a, b) for a, b, literal in ways if a < b and b in members and not values.holds(literal)
            ]:
                yield from ((self._chain(a, b, values), _OPEN_CYCLE) for a, b in walls)
                continue
            wrong = [
                node
                for node in group
                if node in self.size_of and self._size(node, values) != self.capped(len(group))
            ]
            for node in wrong[:: 1 + len(wrong) // 4]:
                order, size = tuple(self._search(node, values)), self._size(node, values)
                yield (order, _TOO_SMALL) if size > len(group) else (order[: max(size, 0) + 1], _TOO_LARGE)

    def clause(self, inside: Sequence[int], outside: int) -> list[int]:
        if outside == _OPEN_CYCLE:
            return [*(-self._edge(a, [b]) for a, b in pairwise(inside)), self._edge(inside[0], inside[-1:])]
        size, number = self.size_of.get(inside[0]), len(inside)
        if size is None or len(set(inside)) < number or outside not in (_TOO_LARGE, _TOO_SMALL):
            raise ValueError("the cut is not about the size of a region")
        if outside == _TOO_SMALL:
            small_enough = size.variables[: max(0, number - size.low + 1)]
            return [*small_enough, *(literal for _, _, literal in self._leaving(inside))]
        tree = (self._edge(node, inside[:place]) for place, node in enumerate(inside) if place)
        return [*size.variables[max(0, self.capped(number) - size.low) :], *(-literal for literal in tree)]

    def _size(self, node: int, values: Assignment) -> int:
        return values.value(self.size_of[node])

    def _edge(self, node: int, others: Iterable[int]) -> int:
        for _, other, literal in self.ways_out[node]:
            if other in others:
                return literal
        raise ValueError("the cut's nodes are not joined by edges")

    def _search(self, start: int, values: Assignment) -> dict[int, int]:
        """Each node of a region, nearest first, with the one that it is reached from."""
        parents, order = {start: start}, [start]
        for node in order:
            for _, other, literal in self.ways_out[node]:
                if other not in parents and values.holds(literal):
                    parents[other] = node
                    order.append(other)
        return parents

    def _chain(self, start: int, end: int, values: Assignment) -> tuple[int, ...]:
        parents, chain = self._search(start, values), [end]
        while chain[-1] != start:
            chain.append(parents[chain[-1]])
        return tuple(chain)


Graph = Circuit | Connected | Partition
