"""Paths and circuits: their variables, and the constraints that make those one route."""

from collections.abc import Container, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from constraints.assignment import Assignment
from constraints.clues import Name
from constraints.expressions import Condition, Literal
from constraints.flat import FlatModel
from constraints.kinds import Cardinality, Circuit

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Route(Generic[Node]):
    """The literals of a path or a circuit: one for each edge, each node, and each possible end of a path."""

    edges: Mapping[tuple[Node, Node], Literal]
    visits: Mapping[Node, Literal]
    starts: Mapping[Node, Literal]
    ends: Mapping[Node, Literal]
    directed: bool

    def edge(self, node: Node, other: Node) -> Literal | None:
        """The literal for stepping from `node` to `other`, or None if there is no such edge."""
        if (node, other) in self.edges or self.directed:
            return self.edges.get((node, other))
        return self.edges.get((other, node))

    def nodes(self, values: Assignment) -> list[Node]:
        """The visited nodes, in order."""
        onward: dict[Node, list[Node]] = {node: [] for node, here in self.visits.items() if values[here]}
        for (node, other), literal in self.edges.items():
            if values[literal]:
                onward[node].append(other)
                if not self.directed:
                    onward[other].append(node)
        walk = [node for node, first in self.starts.items() if values[first]] or list(onward)[:1]
        for node in walk:
            steps = onward.pop(node)
            walk += [other for other in steps if other in onward][:1]
        return walk


def circuit(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    optional: Iterable[Node],
    directed: bool,
    name: Name,
) -> Route[Node]:
    visits, chosen = graph_variables(flat, nodes, edges, optional, directed)
    route = Route(chosen, visits, {}, {}, directed)
    _require_loop(flat, route, name, is_path=False)
    return route


def path(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    start: Node | None,
    ends: Iterable[Node] | None,
    optional: Iterable[Node],
    directed: bool,
    name: Name,
) -> Route[Node]:
    visits, chosen = graph_variables(flat, nodes, edges, optional, directed)
    if start is None:
        firsts = {node: new_literal(flat) for node in visits}
    else:
        firsts = {start: Literal(flat.true, flat.identity)}
    lasts = {node: new_literal(flat) for node in dict.fromkeys(visits if ends is None else ends)}
    for choices in (firsts, lasts):
        require_nodes(choices, visits)
        flat.post(Cardinality(tuple(literal.number for literal in choices.values()), 1, 1), name)
    route = Route(chosen, visits, firsts, lasts, directed)
    _require_loop(flat, route, name, is_path=True)
    return route


def graph_variables(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    optional: Iterable[Node],
    directed: bool,
) -> tuple[dict[Node, Literal], dict[tuple[Node, Node], Literal]]:
    """A literal for each node, which says that it is visited, and one for each edge."""
    skippable = set(optional)
    visits = {
        node: new_literal(flat) if node in skippable else Literal(flat.true, flat.identity)
        for node in dict.fromkeys(nodes)
    }
    require_nodes(skippable, visits)
    distinct: dict[tuple[Node, Node], None] = {}
    for node, other in plain_edges(edges):
        if directed or (other, node) not in distinct:
            distinct[node, other] = None
    require_nodes(chain.from_iterable(distinct), visits)
    numbers = flat.new_variables(len(distinct))
    return visits, {
        ends: Literal(number, flat.identity) for ends, number in zip(distinct, numbers, strict=True)
    }


def plain_edges(edges: Iterable[tuple[Node, Node]]) -> Iterable[tuple[Node, Node]]:
    """Only `connected` reads a condition for each edge. Elsewhere it would be dropped."""
    if isinstance(edges, Mapping) and any(isinstance(value, Condition | bool) for value in edges.values()):
        raise ValueError("this takes the edges as a list of pairs, with no conditions; pass list(edges)")
    return edges


def new_literal(flat: FlatModel, answer: bool = True) -> Literal:
    return Literal(flat.new_variable(answer=answer), flat.identity)


def require_nodes(named: Iterable[Node], nodes: Container[Node]) -> None:
    for node in named:
        if node not in nodes:
            raise ValueError(f"{node!r} is not one of the nodes")


def _require_loop(flat: FlatModel, route: Route[Node], name: Name, is_path: bool) -> None:
    """A path is a circuit through one more node, the hub, which joins its two ends."""
    index = {node: position for position, node in enumerate(route.visits)}
    present = [literal.number for literal in route.visits.values()]
    hub = len(index)
    if is_path:
        present.append(flat.true)
    links = [(hub, index[node], literal.number) for node, literal in route.starts.items()]
    links += [(index[node], hub, literal.number) for node, literal in route.ends.items()]
    one_way = len(links)
    for (node, other), literal in route.edges.items():
        if node == other:  # A loop of one node goes out to a node of its own and back.
            links += [
                (index[node], len(present), literal.number),
                (len(present), index[node], literal.number),
            ]
            present.append(literal.number)
        else:
            links.append((index[node], index[other], literal.number))
    if route.directed:
        one_way = len(links)
        leaving: dict[int, list[int]] = {}
        entering: dict[int, list[int]] = {}
        for tail, head, number in links:
            leaving.setdefault(tail, []).append(number)
            entering.setdefault(head, []).append(number)
        for numbers in (*leaving.values(), *entering.values()):
            flat.post(Cardinality(tuple(numbers), 0, 1), name)
    flat.post(Circuit(tuple(present), tuple(links), one_way), name)
