"""Connected sets, regions, trees and disjoint paths: their variables, and their constraints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import Any, Generic

from constraints.assignment import Assignment
from constraints.clues import Name
from constraints.expressions import Literal, Number, as_number, is_array, whole
from constraints.flat import FlatModel
from constraints.flattening import Flattener
from constraints.kinds import Connected, DisjointPaths, Partition, Reachable
from constraints.routes import Node, graph_variables, new_literal, plain_edges, require_nodes


class Edges(dict[tuple[Node, Node], Literal]):
    """A literal for each edge, which can be looked up from either end."""

    def __missing__(self, ends: tuple[Node, Node]) -> Literal:
        if ends[::-1] not in self:
            raise KeyError(ends)
        return self[ends[::-1]]


@dataclass(frozen=True, eq=False)
class Tree(Generic[Node]):
    """The literals of a tree: one for each edge, and one for each node."""

    edges: Edges[Node]
    visits: Mapping[Node, Literal]


@dataclass(frozen=True, eq=False)
class Paths(Generic[Node]):
    """The literals of disjoint paths. `labels` has each node's `owner` plus 1, in binary."""

    edges: Edges[Node]
    visits: Mapping[Node, Literal]
    labels: Mapping[Node, Sequence[Literal]]

    @cached_property
    def owner(self) -> Mapping[Node, Number]:
        """For each node, the index of the path through it, or -1."""
        return {
            node: sum(2**place * bit for place, bit in enumerate(bits)) - 1
            for node, bits in self.labels.items()
        }


@dataclass(frozen=True, eq=False)
class Regions(Generic[Node]):
    """A partition. `together` has a literal for each edge, which says that its ends are in one region."""

    nodes: tuple[Node, ...]
    together: Edges[Node]

    def groups(self, values: Assignment) -> list[list[Node]]:
        """The nodes of each region, in the order of their first ones."""
        groups = Connected((0,) * len(self.nodes), _links(self.nodes, self.together)).components(values)
        return [[self.nodes[place] for place in sorted(group)] for group in groups]


def require_connected(flat: FlatModel, active: Any, edges: Iterable[tuple[Node, Node]], name: Name) -> None:
    index, present = _present(flat, active)
    flattener = Flattener(flat)
    pairs = list(edges)
    require_nodes(chain.from_iterable(pairs), index)
    links = [(index[node], index[other], 0) for node, other in pairs]
    if isinstance(edges, Mapping):
        for place, ((node, other, _), condition) in enumerate(zip(links, edges.values(), strict=True)):
            needed = [present[end] for end in (node, other) if present[end] != flat.true]
            links[place] = node, other, flat.all_of([flattener.literal(condition), *needed])
    flat.post(Connected(present, tuple([link for link in links if link[0] != link[1]])), name)


def require_reachable(
    flat: FlatModel, active: Any, edges: Iterable[tuple[Node, Node]], root: Node, steps: int, name: Name
) -> None:
    index, present = _present(flat, active)
    pairs = list(plain_edges(edges))
    require_nodes(chain([root], *pairs), index)
    links = tuple((index[node], index[other]) for node, other in pairs)
    flat.post(Reachable(present, links, index[root], whole(steps, "a number of steps")), name)


def regions(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    sizes: Any,
    cap: int | None,
    name: Name,
) -> Regions[Node]:
    visits, together = _simple_graph(flat, nodes, edges, ())
    if sizes is None:
        sizes = {}
    elif is_array(sizes):
        sizes = _by_index(sizes)
    elif not isinstance(sizes, Mapping):
        sizes = dict.fromkeys(visits, sizes)
    require_nodes(sizes, visits)
    index = {node: place for place, node in enumerate(visits)}
    flattener = Flattener(flat)
    spans = tuple((index[node], flattener.span(as_number(size))) for node, size in sizes.items())
    cap = None if cap is None else whole(cap, "the cap")
    flat.post(Partition(_numbers(visits), _links(visits, together), spans, cap), name)
    return Regions(tuple(visits), together)


def tree(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    optional: Iterable[Node],
    name: Name,
) -> Tree[Node]:
    visits, chosen = _simple_graph(flat, nodes, edges, optional)
    flat.post(Connected(_numbers(visits), _links(visits, chosen)), name)
    Flattener(flat).require(sum(visits.values()) == sum(chosen.values()) + 1, name)
    return Tree(chosen, visits)


def paths(
    flat: FlatModel,
    nodes: Iterable[Node],
    edges: Iterable[tuple[Node, Node]],
    pairs: Sequence[tuple[Node, Node]],
    optional: Iterable[Node],
    name: Name,
) -> Paths[Node]:
    visits, chosen = _simple_graph(flat, nodes, edges, optional)
    require_nodes(chain.from_iterable(pairs), visits)
    width = len(pairs).bit_length() or 1
    labels = {node: [new_literal(flat, answer=False) for _ in range(width)] for node in visits}
    index = {node: place for place, node in enumerate(visits)}
    ends = tuple((index[start], index[end]) for start, end in pairs)
    bits = tuple(tuple(bit.number for bit in label) for label in labels.values())
    flat.post(DisjointPaths(_numbers(visits), _links(visits, chosen), ends, bits), name)
    return Paths(chosen, visits, labels)


def _present(flat: FlatModel, active: Any) -> tuple[dict[Any, int], tuple[int, ...]]:
    """The index of each node, and the literals that say which are there."""
    if is_array(active):
        active = _by_index(active)
    if not isinstance(active, Mapping):
        raise ValueError("the nodes must be an array of conditions, or a mapping from each node to one")
    index = {node: place for place, node in enumerate(active)}
    return index, tuple(map(Flattener(flat).literal, active.values()))


def _by_index(array: Any) -> dict[Any, Any]:
    """An array's entries by (row, column), as a `Grid` names cells, or by their places if it is a line."""
    places = range(len(array)) if array.ndim == 1 else product(*map(range, array.shape))
    return dict(zip(places, array.flat, strict=True))


def _simple_graph(
    flat: FlatModel, nodes: Iterable[Node], edges: Iterable[tuple[Node, Node]], optional: Iterable[Node]
) -> tuple[dict[Node, Literal], Edges[Node]]:
    proper = [(node, other) for node, other in plain_edges(edges) if node != other]
    visits, chosen = graph_variables(flat, nodes, proper, optional, directed=False)
    return visits, Edges(chosen)


def _numbers(visits: Mapping[Node, Literal]) -> tuple[int, ...]:
    return tuple(literal.number for literal in visits.values())


def _links(nodes: Iterable[Node], chosen: Edges[Node]) -> tuple[tuple[int, int, int], ...]:
    index = {node: place for place, node in enumerate(nodes)}
    return tuple((index[node], index[other], literal.number) for (node, other), literal in chosen.items())
