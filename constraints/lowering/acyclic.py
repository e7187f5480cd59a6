"""Clauses that forbid a cycle of arcs.

Nodes are removed one at a time, the least connected first, and each way through a removed node becomes an
arc. A cycle then shrinks to two opposite arcs.
"""

import heapq
from itertools import product
from typing import NamedTuple

from constraints.lowering.formula import Formula


class Arc(NamedTuple):
    """It is there if `literal` holds."""

    tail: int
    head: int
    literal: int


def forbid_cycles(formula: Formula, arcs: list[Arc]) -> None:
    onward: dict[int, dict[int, int]] = {node: {} for arc in arcs for node in (arc.tail, arc.head)}
    inward: dict[int, dict[int, int]] = {node: {} for node in onward}

    def reaches(tail: int, head: int) -> int:
        if head not in onward[tail]:
            onward[tail][head] = inward[head][tail] = formula.variable()
        return onward[tail][head]

    def ways_through(node: int) -> int:
        return len(inward[node]) * len(onward[node])

    for tail, head, literal in arcs:
        formula.add([-literal, reaches(tail, head)])
    queue = sorted((ways_through(node), node) for node in onward)
    while queue:
        ways, node = heapq.heappop(queue)
        if node not in onward or ways != ways_through(node):
            continue
        before, after = inward.pop(node), onward.pop(node)
        for (tail, entering), (head, leaving) in product(before.items(), after.items()):
            if tail == head:
                formula.add([-entering, -leaving])
            else:
                formula.add([-entering, -leaving, reaches(tail, head)])
        for neighbour in before.keys() | after.keys():
            onward[neighbour].pop(node, None)
            inward[neighbour].pop(node, None)
            heapq.heappush(queue, (ways_through(neighbour), neighbour))
