"""Parts for the constraints over whole graphs. Each argues as a person does, about one group of nodes."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from constraints.kinds import Clause, Graph, Partition
from constraints.terms import Span
from puzzles.graphs import components
from solvers.engines.explaining.parts import CLASH, Facts, Gist, Part, Piece, Why, both_ways


class Lemma(NamedTuple):
    """Literals that follow, from premises which are worked out only if they are asked for."""

    literals: Collection[int]
    premises: Callable[[], Collection[int]]
    gist: Gist


class _GraphPart(Part):
    is_wide = True

    def __init__(self, reason: Hashable | None, graph: Graph) -> None:
        self._reason, self._graph, self._present = reason, graph, graph.present
        self.scope = both_ways([literal for literal in graph.mentioned() if literal])
        self.effort = len(graph.present)

    @abstractmethod
    def _lemmas(self, seen: Facts) -> Iterator[Lemma]: ...

    def _lemmas_about(self, seen: Facts, literal: int) -> Iterator[Lemma]:
        """At least those that give it."""
        return self._lemmas(seen)

    def follows(self, seen: Facts) -> Collection[int]:
        found = [each for lemma in self._lemmas(seen) for each in lemma.literals if each not in seen]
        return (CLASH,) if any(each == CLASH or -each in seen for each in found) else found

    def why(self, seen: Facts, literal: int) -> Why:
        options = []
        for lemma in self._lemmas_about(seen, literal):
            if literal in lemma.literals:
                options.append((dict.fromkeys(lemma.premises()), lemma.gist))
            elif literal == CLASH and (denied := [-each for each in lemma.literals if -each in seen]):
                options.append((dict.fromkeys([*lemma.premises(), denied[0]]), lemma.gist))
        premises, gist = min(options, key=lambda option: len(option[0]))
        present = premises.keys() & self._present
        anchors = [each for each in premises if each in present]
        clause = [-each for each in premises]
        if literal != CLASH:
            clause.append(literal)
        return Why(premises, [Piece(self._reason, Clause(tuple(clause)))], gist, anchors)


class Connection(_GraphPart):
    """The present nodes are connected: none is cut off, and the only link between two of them is there."""

    def _lemmas(self, seen: Facts) -> Iterator[Lemma]:
        present = self._present
        needed = [node for node, here in enumerate(present) if here in seen]
        if not needed:
            return
        ways = [
            [(to, edge) for _, to, edge in out if -edge not in seen and -present[to] not in seen]
            for out in self._graph.ways_out
        ]
        tree = _SearchTree(ways, needed[0])
        rest = [node for node, here in enumerate(present) if node not in tree.place and -here not in seen]
        for group in components(rest, lambda node: [to for to, _ in ways[node]]):
            literals = [CLASH] if group.intersection(needed) else [-present[node] for node in group]
            yield Lemma(literals, partial(self._parted, seen, group, tree.place), Gist.CUT_OFF)
        for node, parent, edge in tree.cuts(needed):
            literals = [each for each in (present[parent], edge) if each and each not in seen]
            if literals:
                yield Lemma(
                    literals[-1:], partial(self._parted_at, seen, tree, node, literals[-1]), Gist.ONLY_LINK
                )

    def _parted(self, seen: Facts, one: Collection[int], other: Collection[int], link: int = 0) -> list[int]:
        """The facts that fence in the smaller side, and a present node of each side, that one's first."""
        present, ways = self._present, self._graph.ways_out
        sides = [one, other]
        fences = []
        for side in sides:
            leaving = ((present[to], edge) for node in side for _, to, edge in ways[node] if to not in side)
            fences.append(
                {
                    -here if -here in seen else -edge
                    for here, edge in leaving
                    if link not in (here, edge) or not link
                }
            )
        if len(fences[1]) < len(fences[0]):
            sides.reverse()
        anchors = (next((present[node] for node in side if present[node] in seen), 0) for side in sides)
        return [*min(fences, key=len), *(anchor for anchor in anchors if anchor)]

    def _parted_at(self, seen: Facts, tree: "_SearchTree", node: int, link: int) -> list[int]:
        below = dict.fromkeys(tree.below(node))
        above = {each: None for each in tree.place if each not in below and self._present[each] != link}
        return self._parted(seen, below, above, link)


class _SearchTree:
    """A depth-first search, with Tarjan's low points."""

    def __init__(self, ways: Sequence[Sequence[tuple[int, int]]], root: int) -> None:
        self.place = place = {root: 0}
        self._low = low = {root: 0}
        self._parent: dict[int, tuple[int, int]] = {root: (-1, 0)}
        self._end: dict[int, int] = {}
        stack = [(root, iter(ways[root]))]
        while stack:
            node, onward = stack[-1]
            for to, edge in onward:
                if to not in place:
                    place[to] = low[to] = len(place)
                    self._parent[to] = node, edge
                    stack.append((to, iter(ways[to])))
                    break
                if place[to] < low[node] and (to, edge) != self._parent[node]:
                    low[node] = place[to]
            else:
                stack.pop()
                self._end[node] = len(place)
                if stack and low[node] < low[stack[-1][0]]:
                    low[stack[-1][0]] = low[node]

    def below(self, node: int) -> list[int]:
        return list(self.place)[self.place[node] : self._end[node]]

    def cuts(self, needed: Collection[int]) -> Iterator[tuple[int, int, int]]:
        """Each node that has a needed one below it, which every way from the root reaches through its parent.

        It comes with that parent, and with the edge between them if that is the only way too, or else 0.
        """
        passed = set()
        for node in needed:
            while node not in passed and self.place.get(node):
                passed.add(node)
                parent, edge = self._parent[node]
                if self._low[node] >= self.place[parent]:
                    yield node, parent, edge if self._low[node] > self.place[parent] else 0
                node = parent


class SingleLoop(_GraphPart):
    """A loop does not close while a present node is left out of it."""

    def _lemmas(self, seen: Facts) -> Iterator[Lemma]:
        ways = self._graph.ways_out
        needed = [node for node, here in enumerate(self._present) if here in seen]
        on_lines = [node for node in needed if any(edge in seen for _, _, edge in ways[node])]
        for path in components(on_lines, lambda node: [to for _, to, edge in ways[node] if edge in seen]):
            left_out = next((node for node in chain(on_lines, needed) if node not in path), None)
            if left_out is None:
                continue
            inner = {edge for node in path for _, to, edge in ways[node] if to in path and -edge not in seen}
            drawn = inner & seen
            literals = [CLASH] if len(drawn) >= len(path) else [-edge for edge in inner - drawn]
            yield Lemma(literals, partial(drawn.union, [self._present[left_out]]), Gist.CLOSES_EARLY)


class Regions(_GraphPart):
    """An edge holds just when its ends are in one region, and a region has the size that its nodes say.

    It keeps the last facts from which nothing followed, and looks only where the facts differ from those.
    """

    def __init__(self, reason: Hashable | None, graph: Partition) -> None:
        super().__init__(reason, graph)
        self._partition = graph
        self._ways = [[(to, edge) for _, to, edge in out] for out in graph.ways_out]
        self._nodes_of: dict[int, list[int]] = defaultdict(list)
        for a, b, edge in graph.edges:
            self._nodes_of[abs(edge)] += a, b
        for node, size in graph.sizes:
            for variable in size.variables:
                self._nodes_of[variable].append(node)
        self.scope |= both_ways(self._nodes_of)
        self._quiet: Facts | None = None

    def follows(self, seen: Facts) -> Collection[int]:
        found = super().follows(seen)
        if not found:
            self._quiet = seen
        return found

    def _lemmas(self, seen: Facts) -> Iterator[Lemma]:
        if self._quiet is None:
            return self._lemmas_near(seen, range(len(self._ways)))
        changed = seen ^ self._quiet
        return self._lemmas_near(seen, {node for each in changed for node in self._nodes_of[abs(each)]})

    def _lemmas_about(self, seen: Facts, literal: int) -> Iterator[Lemma]:
        if literal == CLASH:
            return self._lemmas(seen)
        return self._lemmas_near(seen, self._nodes_of[abs(literal)])

    def _lemmas_near(self, seen: Facts, nodes: Iterable[int]) -> Iterator[Lemma]:
        """Of the groups that have those nodes, and of the groups beside them."""
        groups = _Groups(self._ways, seen)
        members = set[int]().union(*(groups[node] for node in nodes))
        members.update([to for node in members for to, _ in self._ways[node]])
        for first in sorted({min(groups[node]) for node in members}):
            group = groups[first]
            yield from self._on_edges(seen, group, groups)
            if sized := group & self._partition.size_of.keys():
                yield from self._on_size(seen, group, self._partition.size_of[min(sized)], groups)

    def _on_edges(self, seen: Facts, group: set[int], groups: "_Groups") -> Iterator[Lemma]:
        """Those within the group, and those to each later group."""
        first = min(group)
        towards = defaultdict(list)
        for node in sorted(group):
            for to, edge in self._ways[node]:
                if edge not in seen:
                    towards[min(groups[to])].append(edge)
        for other, edges in towards.items():
            if other == first:
                yield Lemma(edges, partial(self._with, seen, group), Gist.ONE_REGION)
            elif other > first and len(edges) > 1 and (walls := [-edge for edge in edges if -edge in seen]):
                because = partial(self._with, seen, group | groups[other], walls[0])
                yield Lemma([-edge for edge in edges], because, Gist.TWO_REGIONS)

    def _on_size(
        self, seen: Facts, group: set[int], size: Span, group_of: Mapping[int, set[int]]
    ) -> Iterator[Lemma]:
        size_of, cap = self._partition.size_of, self._partition.cap
        least = self._partition.capped(len(group))
        because = partial(self._with, seen, group)
        if least > size.low:
            yield Lemma([-each for each in size.variables[: least - size.low]], because, Gist.REGION_FULL)
        walls, exits = [], {}
        for node in group:
            for to, edge in self._ways[node]:
                if to in group:
                    continue
                if -edge in seen:
                    walls.append(-edge)
                else:
                    exits[edge] = to
        if not exits:
            yield Lemma([size.equals(least) or CLASH], partial(because, *walls), Gist.REGION_GROWS)
            return
        known = min(seen.intersection(size.variables), default=0)
        if not known:
            return
        value = size.value_of(known)
        for edge, to in exits.items():
            other = group_of[to]
            if value != cap and len(group) + len(other) > value:
                yield Lemma([-edge], partial(self._with, seen, group | other, known), Gist.REGION_FULL)
        onward = set(exits.values())
        if value > len(group) and len(onward) == 1:
            (to,) = onward
            if len(exits) == 1:
                yield Lemma(exits, partial(because, known, *walls), Gist.REGION_GROWS)
            elif to in size_of:
                yield Lemma(
                    [size_of[to].equals(value) or CLASH], partial(because, known, *walls), Gist.REGION_GROWS
                )

    def _with(self, seen: Facts, nodes: Collection[int], *others: int) -> list[int]:
        return [*(edge for node in nodes for _, edge in self._ways[node] if edge in seen), *others]


class Room(_GraphPart):
    """A region needs room: as many nodes as its size, which it can reach and which may have that size."""

    is_routine = False

    def __init__(self, reason: Hashable | None, graph: Partition) -> None:
        super().__init__(reason, graph)
        self._size_of = graph.size_of
        # For each size, the nodes that say whether they have it.
        self._literals: dict[int, dict[int, int]] = defaultdict(dict)
        for node, size in graph.sizes:
            for value, variable in zip(size.values, size.variables, strict=True):
                self._literals[value][node] = variable
        variables = [variable for own in self._literals.values() for variable in own.values()]
        self.scope |= both_ways(variables)
        self.effort = len(variables)

    def _lemmas(self, seen: Facts) -> Iterator[Lemma]:
        for value in self._literals:
            yield from self._on_value(seen, value)

    def _lemmas_about(self, seen: Facts, literal: int) -> Iterator[Lemma]:
        for value, literals in self._literals.items():
            if literal == CLASH or abs(literal) in literals.values():
                yield from self._on_value(seen, value)

    def _on_value(self, seen: Facts, value: int) -> Iterator[Lemma]:
        literals = self._literals[value]
        barred = {node for node in self._size_of if node not in literals or -literals[node] in seen}
        passed = set(barred)
        for node, literal in literals.items():
            if node not in passed:
                space = self._space(seen, node, barred, value)
                passed |= space
                if len(space) < value:
                    denials = [-literals[each] for each in sorted(space) if each in literals]
                    yield Lemma(denials, partial(self._fence, seen, space, value), Gist.NO_ROOM)
            if literal in seen:
                for _, to, edge in self._graph.ways_out[node]:
                    if to in literals and to not in barred and literals[to] not in seen and -edge not in seen:
                        space = self._space(seen, node, barred | {to}, value)
                        if len(space) < value:
                            because = partial(self._fence, seen, space, value, literal)
                            yield Lemma([literals[to]], because, Gist.REGION_GROWS)

    def _space(self, seen: Facts, start: int, barred: Container[int], enough: int) -> set[int]:
        """The nodes that can be reached, or else enough of them."""
        space, queue = {start}, [start]
        for node in queue:
            if len(space) >= enough:
                break
            for _, to, edge in self._graph.ways_out[node]:
                if to not in space and to not in barred and -edge not in seen:
                    space.add(to)
                    queue.append(to)
        return space

    def _fence(self, seen: Facts, space: set[int], value: int, *others: int) -> list[int]:
        literals = self._literals[value]
        fence = list(others)
        for node in space:
            for _, to, edge in self._graph.ways_out[node]:
                if to in space:
                    continue
                if -edge in seen:
                    fence.append(-edge)
                elif to in literals and -literals[to] in seen:
                    fence.append(-literals[to])
        return fence


class _Groups(dict[int, set[int]]):
    """For each node that is asked for, the group that the edges which are known to hold put it in."""

    def __init__(self, ways: Sequence[Sequence[tuple[int, int]]], seen: Facts) -> None:
        self._ways, self._seen = ways, seen

    def __missing__(self, start: int) -> set[int]:
        group = self[start] = {start}
        queue = [start]
        for node in queue:
            for to, edge in self._ways[node]:
                if edge in self._seen and to not in group:
                    group.add(to)
                    self[to] = group
                    queue.append(to)
        return group
