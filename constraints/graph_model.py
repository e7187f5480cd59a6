"""The part of the modelling language that is about graphs: routes, connected sets, regions and trees."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from constraints.basic_model import BasicModel, Number, Truth
from constraints.expressions import Literal
from constraints.flattening import Flattener
from constraints.graphs import Circuit, Connected, Partition
from constraints.values import Assignment

Node = TypeVar("Node", bound=Hashable)


class Edges(dict[tuple[Node, Node], Literal]):
    """A literal for each edge, which can be looked up from either end."""

    def __missing__(self, ends: tuple[Node, Node]) -> Literal:
        if ends[::-1] not in self:
            raise KeyError(ends)
        return self[ends[::-1]]


@dataclass(frozen=True)
class Route(Generic[Node]):
    """The literals of a path or a circuit: one for each edge, each node, and each possible end of a path."""

    edges: Mapping[tuple[Node, Node], Literal]
    visits: Mapping[Node, Literal]
    starts: Mapping[Node, Literal]
    ends: Mapping[Node, Literal]
    directed: bool

    def edge(self, node: Node, other: Node) -> Literal | None:
        """The literal for stepping from `node` to `other`, if there is such an edge."""
        return self.edges.get((node, other)) or (None if self.directed else self.edges.get((other, node)))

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


@dataclass(frozen=True)
class Tree(Generic[Node]):
    edges: Edges[Node]
    visits: Mapping[Node, Literal]


@dataclass(frozen=True)
class Paths(Generic[Node]):
    """`owner[node]` is the index of the path through a node, or -1. `labels` has that plus 1, in binary."""

    edges: Edges[Node]
    visits: Mapping[Node, Literal]
    labels: Mapping[Node, Sequence[Literal]]

    @cached_property
    def owner(self) -> Mapping[Node, Number]:
        return {
            node: sum(2**place * bit for place, bit in enumerate(bits)) - 1
            for node, bits in self.labels.items()
        }


@dataclass(frozen=True)
class Regions(Generic[Node]):
    nodes: tuple[Node, ...]
    together: Edges[Node]

    def groups(self, values: Assignment) -> list[list[Node]]:
        """The nodes of each region, in the order of their first ones."""
        index = {node: place for place, node in enumerate(self.nodes)}
        edges = tuple((index[a], index[b], int(literal)) for (a, b), literal in self.together.items())
        groups = Connected((0,) * len(index), edges).components(values)
        return [[self.nodes[place] for place in sorted(group)] for group in groups]


class GraphModel(BasicModel):
    def connected(
        self,
        active: Mapping[Node, Truth],
        edges: Iterable[tuple[Node, Node]] | Mapping[tuple[Node, Node], Truth],
        name: str = "",
    ) -> None:
        """The nodes whose conditions hold form one component, or there are none.

        If `edges` is a mapping, an edge can be used only where its condition holds.
        """
        if not isinstance(active, Mapping):
            raise ValueError("connected takes a mapping from each node to a condition")
        present, index = self.numbers(active.values()), {node: place for place, node in enumerate(active)}
        pairs = list(edges)
        _require_nodes(chain.from_iterable(pairs), index)
        literals = [0] * len(pairs)
        if isinstance(edges, Mapping):
            for place, (ends, usable) in enumerate(edges.items()):
                needed = [active[end] for end in ends if active[end] is not True]
                (literals[place],) = self.numbers([self.all_of([usable, *needed]) if needed else usable])
        links = ((index[a], index[b], each) for (a, b), each in zip(pairs, literals, strict=True) if a != b)
        self.post(Connected(present, tuple(links)), name)

    def reachable(
        self,
        active: Mapping[Node, Literal],
        edges: Iterable[tuple[Node, Node]],
        root: Node,
        steps: int,
        name: str = "",
    ) -> None:
        """Each node whose literal holds is at most `steps` edges from the root, by way of such nodes.

        For a region of a small size this propagates far better than `connected`.
        """
        beside: dict[Node, list[Node]] = {node: [] for node in active}
        _require_nodes([root], active)
        for a, b in edges:
            _require_nodes((a, b), active)
            beside[a].append(b)
            beside[b].append(a)
        # Layer k has the nodes that a walk of k steps can end on. A walk can always take two steps more.
        layers: list[dict[Node, Literal]] = [{}, {root: active[root]}]
        for _ in range(min(steps, len(active) - 1)):
            earlier, last = layers
            onward = dict.fromkeys(other for node in last for other in beside[node])
            layers = [last, {root: active[root]} if root in onward else {}]
            for node in (node for node in onward if node != root):
                here = layers[1][node] = self.variable(answer=False)
                self.clause([~here, *(last[other] for other in beside[node] if other in last)], name)
                if node in earlier:
                    self.implies(earlier[node], here, name)
                self.implies(here, active[node], name)
        for node, here in active.items():
            if node != root:
                self.clause([~here, *(layer[node] for layer in layers if node in layer)], name)

    def regions(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        sizes: Mapping[Node, Number] | Number | None = None,
        name: str = "",
        cap: int | None = None,
    ) -> Regions[Node]:
        """A partition into connected regions. `sizes` is that of the region of some nodes, or of all.

        With a `cap`, a region that is larger has that as its size.
        """
        visits, together = self._simple_graph(nodes, edges, ())
        if not isinstance(sizes, Mapping):
            sizes = {} if sizes is None else dict.fromkeys(visits, sizes)
        _require_nodes(sizes, visits)
        index, flattener = {node: place for place, node in enumerate(visits)}, Flattener(self)
        links = tuple((index[a], index[b], int(literal)) for (a, b), literal in together.items())
        spans = tuple((index[node], flattener.span(size)) for node, size in sizes.items())
        self.post(Partition(self.numbers(visits.values()), links, spans, cap), name)
        return Regions(tuple(visits), together)

    def tree(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        name: str = "",
    ) -> Tree[Node]:
        """One tree through every node that is not `optional`. It is never empty."""
        visits, chosen = self._simple_graph(nodes, edges, optional)
        self._join(visits, chosen, name)
        self.require(sum(visits.values()) == sum(chosen.values()) + 1, name=name)
        return Tree(chosen, visits)

    def paths(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        pairs: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        name: str = "",
    ) -> Paths[Node]:
        """A path between each pair of nodes. None meet, and they visit all that are not `optional`."""
        visits, chosen = self._simple_graph(nodes, edges, optional)
        pairs = list(pairs)
        ends = {end: number for number, pair in enumerate(pairs) for end in pair}
        _require_nodes(ends, visits)
        if len(ends) != 2 * len(pairs):
            raise ValueError("each path needs two ends of its own")
        places = range(len(pairs).bit_length() or 1)
        labels = {node: [self.variable(answer=False) for _ in places] for node in visits}
        at_node: dict[Node, list[Literal]] = {node: [] for node in visits}
        for (a, b), literal in chosen.items():
            at_node[a].append(literal)
            at_node[b].append(literal)
            for one, other in zip(labels[a], labels[b], strict=True):
                self.clause([~literal, ~one, other], name)
                self.clause([~literal, one, ~other], name)
        for node, here in visits.items():
            for place, bit in enumerate(labels[node]):
                self.implies(bit, here, name)
                if node in ends:
                    self.clause([bit if ends[node] + 1 >> place & 1 else ~bit], name)
            self.exactly(2, [*at_node[node], *([True] if node in ends else [~here, ~here])], name)
        # A stray loop is not connected to a hub that joins the paths' starts.
        hub: Any = object()
        self._join(
            {**visits, hub: self.true}, {**chosen, **{(hub, pair[0]): self.true for pair in pairs}}, name
        )
        return Paths(chosen, visits, labels)

    def circuit(
        self,
        nodes: Iterable[Node],
        edges: Iterable[tuple[Node, Node]],
        *,
        optional: Iterable[Node] = (),
        directed: bool = False,
        name: str = "",
    ) -> Route[Node]:
        """One loop through every node that is not `optional`. It is never empty."""
        visits, chosen = self._graph(nodes, edges, optional, directed)
        route = Route(chosen, visits, {}, {}, directed)
        self._close(route, False, name)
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
        name: str = "",
    ) -> Route[Node]:
        """One path through every node that is not `optional`, from `start` to one of `ends`.

        Where it starts and ends is part of the answer.
        """
        visits, chosen = self._graph(nodes, edges, optional, directed)
        starts = self.variables(visits) if start is None else {start: self.true}
        route = Route(chosen, visits, starts, self.variables(visits if ends is None else ends), directed)
        _require_nodes([*route.starts, *route.ends], visits)
        self.exactly(1, route.starts.values(), name)
        self.exactly(1, route.ends.values(), name)
        self._close(route, True, name)
        return route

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

    def _close(self, route: Route[Node], as_path: bool, name: str) -> None:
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
                    self.at_most(1, map(self.literal, literals), name)
        self.post(Circuit(self.numbers(present), tuple(links), one_way), name)

    def _simple_graph(
        self, nodes: Iterable[Node], edges: Iterable[tuple[Node, Node]], optional: Iterable[Node]
    ) -> tuple[dict[Node, Literal], Edges[Node]]:
        visits, chosen = self._graph(nodes, ((a, b) for a, b in edges if a != b), optional, False)
        return visits, Edges(chosen)

    def _join(
        self, visits: Mapping[Node, Literal], chosen: Mapping[tuple[Node, Node], Literal], name: str
    ) -> None:
        """The chosen edges connect the visited nodes, and touch no other."""
        index = {node: place for place, node in enumerate(visits)}
        links = tuple((index[a], index[b], int(literal)) for (a, b), literal in chosen.items())
        self.post(Connected(self.numbers(visits.values()), links), name)


def _require_nodes(named: Iterable[Node], nodes: Mapping[Node, Any]) -> None:
    for node in named:
        if node not in nodes:
            raise ValueError(f"{node!r} is not one of the nodes")
