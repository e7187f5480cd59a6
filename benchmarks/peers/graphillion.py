"""Graphillion's count of the rakings of an empty garden, put in the fastest way that we found."""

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
