"""Graphillion's counts, each put in the fastest way that we found."""

from importlib import import_module


def count(rows: int, columns: int) -> str:
    """A raking is a Hamiltonian path from the gate to one more vertex, which joins each possible end."""
    graph_set = import_module("graphillion").GraphSet
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    gate = cells[-1]
    finish = (-1, -1)
    end_colour = (sum(gate) + len(cells) - 1) % 2
    edges = []
    for row, column in cells[:-1]:
        if (row + column) % 2 == end_colour:
            edges.append(((row, column), finish))
        edges += [
            ((row, column), other) for other in ((row, column + 1), (row + 1, column)) if other in cells
        ]
    graph_set.set_universe(edges, traversal="as-is")
    return str(graph_set.paths(gate, finish, is_hamilton=True).len())


def count_on_grid(kind: str, size: int, holes: list[list[int]]) -> str:
    """Cycles go fastest by rows, and trees and dominoes by diagonals. Its own choice of order is slower."""
    graph_set = import_module("graphillion").GraphSet
    cells = [(row, column) for row in range(size) for column in range(size) if [row, column] not in holes]
    if kind in ("spanning trees", "dominoes"):
        cells.sort(key=sum)
    edges = [(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1])) if b in cells]
    graph_set.set_universe(edges, traversal="as-is")
    if kind == "spanning trees":
        return str(graph_set.graphs(vertex_groups=[cells], no_loop=True).len())
    if kind == "dominoes":
        return str(graph_set.graphs(degree_constraints=dict.fromkeys(cells, 1)).len())
    return str(graph_set.cycles(is_hamilton=kind == "Hamiltonian cycles").len())
