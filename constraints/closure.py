"""The complete forms of `Connected` and `Partition`, for solvers that cannot be given cuts as they go.

Nodes are removed one at a time, the least connected first, and each way through a removed node becomes a
link. Every new variable is a gate, so no solution is repeated.
"""

import heapq
from collections import defaultdict
from itertools import combinations

from constraints.arithmetic import IntegerFormula, Total
from constraints.expressions import Span
from constraints.graphs import Connected, Partition
from constraints.integers import Within
from constraints.sums import require_count


def complete(graph: Connected | Partition, formula: IntegerFormula) -> None:
    graph.lower(formula)
    closure = _Closure(graph, formula)
    if isinstance(graph, Connected):
        # The last node of each component has no link to a later one.
        lasts = [
            [graph.present[node], *(-link for link in links.values())]
            for node, links in closure.later.items()
        ]
        require_count(formula, list(map(formula.all_of, lasts)), 0, 1)
        return
    for node, other, literal in graph.edges:
        formula.add([-closure.joined(node, other), literal])
    for node, size in graph.sizes:
        members = tuple((1, closure.joined(node, other)) for other in _nearby(graph, node, size))
        if size.high != graph.cap:
            Within(Total(((-1, size),), members), -1, -1).lower(formula)
        else:
            excess = (-len(members) - 1, size.equals(size.high))
            Within(Total(((-1, size),), members), -1, len(members)).lower(formula)
            Within(Total(((-1, size),), (*members, excess)), -2 * len(members) - size.high - 1, -1).lower(
                formula
            )


def _nearby(graph: Partition, node: int, size: Span) -> list[int]:
    """The other nodes of which a region holds too many, if it is too large at all."""
    distances, order = {node: 0}, [node]
    for here in order:
        for _, other, _ in graph.ways_out[here] if distances[here] < size.high else ():
            if other not in distances:
                distances[other] = distances[here] + 1
                order.append(other)
    return order[1:]


class _Closure:
    """`later[a][b]` holds if a way leads from a to b through nodes that were removed before either."""

    def __init__(self, graph: Connected | Partition, formula: IntegerFormula) -> None:
        self._formula = formula
        self._joined: dict[tuple[int, int], int] = {}
        self.later: dict[int, dict[int, int]] = {}
        ways: list[dict[int, list[int]]] = [defaultdict(list) for _ in graph.present]
        for a, b, literal in graph.edges:
            ways[b][a] = ways[a][b]
            ways[a][b].append(literal or formula.all_of([graph.present[a], graph.present[b]]))
        queue = sorted((len(out), node) for node, out in enumerate(ways))
        while queue:
            degree, node = heapq.heappop(queue)
            if node in self.later or degree != len(ways[node]):
                continue
            links = self.later[node] = {other: formula.any_of(each) for other, each in ways[node].items()}
            for a, b in combinations(links, 2):
                ways[b][a] = ways[a][b]
                ways[a][b].append(formula.all_of([links[a], links[b]]))
            for other in links:
                del ways[other][node]
                heapq.heappush(queue, (len(ways[other]), other))
        self._rank = {node: rank for rank, node in enumerate(self.later)}

    def joined(self, node: int, other: int) -> int:
        """A literal that holds just when two nodes are in one component."""
        formula, known = self._formula, self._joined
        waiting = [goal := self._pair(node, other)]
        while waiting:
            first, second = pair = waiting.pop()
            onward = {
                self._pair(via, second): link for via, link in self.later[first].items() if via != second
            }
            if missing := [each for each in onward if each not in known]:
                waiting += [pair, *missing]
            elif pair not in known:
                ways = [formula.all_of([link, known[each]]) for each, link in onward.items()]
                known[pair] = formula.any_of([*ways, *filter(None, [self.later[first].get(second)])])
        return known[goal]

    def _pair(self, node: int, other: int) -> tuple[int, int]:
        return (node, other) if self._rank[node] < self._rank[other] else (other, node)
