"""Which nodes of a graph are joined, as clauses: its transitive closure.

Nodes are removed one at a time, the least connected first, and each way through a removed node becomes a
link. Every new variable is a gate, so no solution is repeated.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from constraints.lowering.formula import Formula


class Closure:
    """`later[a][b]` holds if a way leads from a to b through nodes that were removed before either."""

    def __init__(
        self, present: Sequence[int], edges: Sequence[tuple[int, int, int]], formula: Formula
    ) -> None:
        """An edge whose literal is 0 joins its ends if both are present."""
        self._formula = formula
        self._joined: dict[tuple[int, int], int] = {}
        self.later: dict[int, dict[int, int]] = {}
        ways: list[dict[int, list[int]]] = [defaultdict(list) for _ in present]
        for a, b, literal in edges:
            ways[b][a] = ways[a][b]
            ways[a][b].append(literal or formula.all_of([present[a], present[b]]))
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
        goal = self._pair(node, other)
        waiting = [goal]
        while waiting:
            first, second = pair = waiting.pop()
            onward = {
                self._pair(via, second): link for via, link in self.later[first].items() if via != second
            }
            if missing := [each for each in onward if each not in known]:
                waiting += [pair, *missing]
            elif pair not in known:
                ways = [formula.all_of([link, known[each]]) for each, link in onward.items()]
                if second in self.later[first]:
                    ways.append(self.later[first][second])
                known[pair] = formula.any_of(ways)
        return known[goal]

    def _pair(self, node: int, other: int) -> tuple[int, int]:
        return (node, other) if self._rank[node] < self._rank[other] else (other, node)
