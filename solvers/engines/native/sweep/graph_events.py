"""What happens to a graph at each step of a sweep, and the label of each node while it is in the frontier."""

from collections.abc import Callable
from typing import NamedTuple

from solvers.engines.native.network import TRUE, Literal
from solvers.engines.native.sweep import kernels
from solvers.engines.native.sweep.problem import CONNECTED, LOOP, PATHS, TREE, Graph

_EDGE_EVENTS = {
    CONNECTED: kernels.JOIN,
    TREE: kernels.JOIN_ONCE,
    LOOP: kernels.EXTEND_LOOP,
    PATHS: kernels.EXTEND_PATHS,
}


class Event(NamedTuple):
    """It happens if the literal holds. An event of one node has that as its `other` too."""

    kind: int
    node: int
    other: int
    literal: Literal


class Schedule(NamedTuple):
    """By step: the events, with labels for nodes, and each label's place in the order of leaving."""

    events: dict[int, list[Event]]
    ranks: dict[int, list[int]]
    lanes: int


def schedule(graph: Graph, step_of: Callable[[Literal], int]) -> Schedule:
    events = _events(graph, step_of)
    # A node leaves after the last step that changes it.
    last_steps = {node: step for step, own in events.items() for event in own for node in event[1:3]}
    rank_of = {node: rank for rank, node in enumerate(sorted(last_steps, key=lambda node: last_steps[node]))}
    for node in rank_of:
        events[last_steps[node]].append(Event(kernels.LEAVE, node, node, TRUE))
    labels = _labels(events)
    plan = Schedule({}, {}, max(labels.values(), default=0) + 1)
    pair_labels = {end: plan.lanes + number for number, pair in enumerate(graph.pairs) for end in pair}
    ranks = [0] * plan.lanes
    for step, own in events.items():
        plan.events[step] = []
        for kind, node, other, literal in own:
            if not graph.is_route:
                ranks[labels[node]], ranks[labels[other]] = rank_of[node], rank_of[other]
            elif kind == kernels.LEAVE:  # By then the node is no path's end, so its lane is empty.
                continue
            other_label = pair_labels[node] if kind == kernels.BEGIN_PATH else labels[other]
            plan.events[step].append(Event(kind, labels[node], other_label, literal))
        plan.ranks[step] = list(ranks)
    return plan


def _events(graph: Graph, step_of: Callable[[Literal], int]) -> dict[int, list[Event]]:
    """By step, in order. In each, what happens to nodes comes before what happens to edges."""
    of_edges = []
    for node, other, literal in graph.edges:
        if literal:
            of_edges.append((step_of(literal), Event(_EDGE_EVENTS[graph.form], node, other, literal)))
        else:
            step = max(step_of(graph.present[node]), step_of(graph.present[other]))
            of_edges.append((step, Event(kernels.JOIN_IF_PRESENT, node, other, TRUE)))
    first_steps = {node: step for step, event in sorted(of_edges, reverse=True) for node in event[1:3]}
    of_nodes = []
    for end in (end for pair in graph.pairs for end in pair if end in first_steps):
        of_nodes.append((first_steps[end], Event(kernels.BEGIN_PATH, end, end, TRUE)))
    if not graph.is_route:
        for node, literal in graph.present.items():
            step = first_steps[node] if literal == TRUE else step_of(literal)
            of_nodes.append((step, Event(kernels.ENTER, node, node, literal)))
    events: dict[int, list[Event]] = {}
    for step, event in of_nodes + of_edges:
        events.setdefault(step, []).append(event)
    return dict(sorted(events.items()))


def _labels(events: dict[int, list[Event]]) -> dict[int, int]:
    """Each node's label, from 1. A label is free again after the step in which its node leaves."""
    labels: dict[int, int] = {}
    free: list[int] = []
    highest = 0
    for own in events.values():
        for event in own:
            for node in event[1:3]:
                if node not in labels and free:
                    labels[node] = free.pop()
                elif node not in labels:
                    labels[node] = highest = highest + 1
            if event.kind == kernels.LEAVE:
                free.append(labels[event.node])
    return labels
