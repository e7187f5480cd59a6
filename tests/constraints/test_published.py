"""Published counts, as short models."""

import pytest

import solvers
from constraints import Grid, Model

on_both = pytest.mark.parametrize("engine", ["sat", "cpsat"])


@pytest.mark.slow
@on_both
def test_magic_squares_of_order_4(engine):
    model, grid = Model(), Grid(4, 4)
    number = model.integers(grid.cells, 1, 16)
    model.all_different(number.values())
    lines = [line for line in grid.rows + grid.columns + grid.diagonals if len(line) == 4]
    model.require(sum(number[cell] for cell in line) == 34 for line in lines)
    assert solvers.count(model, engine=engine).count == 7_040


@on_both
def test_eight_queens(engine):
    model = Model()
    column = model.integers(range(8), 0, 7)
    for slope in (-1, 0, 1):
        model.all_different(column[row] + slope * row for row in column)
    assert solvers.count(model, engine=engine).count == 92


@on_both
def test_latin_squares_of_order_4(engine):
    model, grid = Model(), Grid(4, 4)
    number = model.integers(grid.cells, 1, 4)
    for line in grid.rows + grid.columns:
        model.all_different(number[cell] for cell in line)
    assert solvers.count(model, engine=engine).count == 576


@on_both
def test_connected_sets_in_a_4x4_grid(engine):
    model, grid = Model(), Grid(4, 4)
    chosen = model.variables(grid.cells)
    model.connected(chosen, grid.edges)
    model.clause(chosen.values())
    assert solvers.count(model, engine=engine).count == 11_506


@pytest.mark.slow
@on_both
def test_a_5x5_grid_cut_into_pentominoes(engine):
    model, grid = Model(), Grid(5, 5)
    model.regions(grid.cells, grid.edges, dict.fromkeys(grid.cells, 5))
    assert solvers.count(model, engine=engine).count == 4_006


@on_both
def test_spanning_trees_of_a_3x3_grid(engine):
    model, grid = Model(), Grid(3, 3)
    model.tree(grid.cells, grid.edges)
    assert solvers.count(model, engine=engine).count == 192


def test_a_grid():
    grid = Grid(4, 6)
    assert (len(grid.edges), len(grid.diagonals), len(grid.windows(2, 2))) == (38, 18, 15)
    assert grid.blocks(2, 3)[1] == [(0, 3), (0, 4), (0, 5), (1, 3), (1, 4), (1, 5)]
    assert grid.neighbours((0, 5), diagonal=True) == [(0, 4), (1, 4), (1, 5)]
    assert grid.rays((1, 1))[:2] == [[(0, 1)], [(1, 0)]]
    with pytest.raises(ValueError, match="do not tile"):
        grid.blocks(3, 3)
