"""Models on grids whose counts are published. Cells and edges are shuffled, so their order is no hint."""

import random

from constraints import Grid, Model


def shuffled_grid(height, width):
    grid, rng = Grid(height, width), random.Random(0)
    return rng.sample(list(grid.cells), len(grid.cells)), rng.sample(list(grid.edges), len(grid.edges))


def hamiltonian_cycles(size):
    model = Model()
    model.circuit(*shuffled_grid(size, size))
    return model


def cycles(size):
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    model.circuit(cells, edges, optional=cells)
    return model


def corner_to_corner(size):
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    model.path(cells, edges, start=min(cells), ends=[max(cells)], optional=cells)
    return model


def one_of_disjoint_paths(size):
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    model.paths(cells, edges, [(min(cells), max(cells))], optional=cells)
    return model


def spanning_trees(size):
    model = Model()
    model.tree(*shuffled_grid(size, size))
    return model


def dominoes(height, width=None, holes=()):
    model, (cells, edges) = Model(), shuffled_grid(height, width or height)
    options = {edge: edge for edge in edges if not set(edge) & set(holes)}
    model.exact_cover(options, [cell for cell in cells if cell not in holes])
    return model


def non_adjacent_sets(size):
    """The cost is minus the size of the set."""
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    chosen = model.variables(cells)
    model.require(~(chosen[a] & chosen[b]) for a, b in edges)
    model.maximize(sum(chosen.values()))
    return model


def connected_sets(size):
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    model.connected(model.variables(cells), edges)
    return model


def colourings(size):
    model, (cells, edges) = Model(), shuffled_grid(size, size)
    colours = model.integers(cells, 1, 3)
    model.require(colours[a] != colours[b] for a, b in edges)
    return model


def latin_squares(size):
    model = Model()
    square = model.integer_array((size, size), 1, size)
    for line in (*square, *square.T):
        model.all_different(line)
    return model


def queens(size):
    model = Model()
    columns = model.integer_array(size, 1, size)
    for slope in (0, 1, -1):
        model.all_different([column + slope * row for row, column in enumerate(columns)])
    return model
