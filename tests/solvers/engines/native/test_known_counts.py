"""Counts of plain models on the native engine, against the OEIS and other mathematics."""

import math
from collections import Counter

import pytest

import solvers
from benchmarks import transfer_matrix
from constraints import Model
from constraints.serial import dumps, loads
from solvers.engines.native.sweep import program
from tests.support import grid_models as grids
from tests.support import native_methods


def count(model, **options):
    return solvers.count(model, engine="native", **options)


@pytest.mark.parametrize(
    ("model", "size", "expected", "method"),
    [
        (grids.hamiltonian_cycles, 10, 467_260_456_608, "sweep"),  # A003763
        (grids.cycles, 8, 603_841_648_931, "sweep"),  # A140517
        (grids.corner_to_corner, 8, 789_360_053_252, "sweep"),  # A007764
        (grids.one_of_disjoint_paths, 7, 575_780_564, "sweep"),
        (grids.spanning_trees, 8, 126_231_322_912_498_539_682_594_816, "sweep"),  # A007341
        (grids.dominoes, 14, 112_202_208_776_036_178_000_000, "sweep"),  # A004003
        (grids.latin_squares, 5, 161_280, "sweep"),  # A002860
        (grids.queens, 13, 73_712, "cover"),  # A000170
    ],
)
def test_published_counts(model, size, expected, method):
    result = count(model(size))
    assert (result.count, result.stats["method"]) == (expected, method)


@pytest.mark.parametrize(
    ("model", "kind", "size"),
    [
        (grids.non_adjacent_sets, "non-adjacent sets", 9),
        (grids.connected_sets, "connected sets", 5),
        (grids.colourings, "3-colourings", 6),
    ],
)
def test_counts_match_a_transfer_matrix(model, kind, size):
    assert count(model(size)).count_text == transfer_matrix.count(kind, size)


def test_the_sweep_of_a_strip_stays_narrow_and_its_count_is_exact():
    fibonacci = [1, 1]
    while len(fibonacci) <= 500:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    result = count(grids.dominoes(2, 500))
    assert result.count == fibonacci[500]
    assert result.stats["states"] < 4_000


def test_a_tree_of_constraints_is_swept_depth_first():
    model = Model()
    colours = model.integer_array(1023, 1, 3)
    model.require(colours[node] != colours[(node - 1) // 2] for node in range(1, 1023))
    assert count(model).count == 3 * 2**1022


def test_a_loop_with_more_than_fifteen_nodes_in_its_frontier():
    model = Model()
    # Only the rim can be used, but the spokes keep every node in the frontier.
    rim = [(node, (node + 1) % 40) for node in range(40)]
    spokes = [(node, (node * 7 + 20) % 40) for node in range(40)]
    route = model.circuit(range(40), rim + spokes)
    model.at_least(40, [route.edge(*edge) for edge in rim])
    with native_methods.applied(native_methods.only("sweep")):
        assert count(model).count == 1


@pytest.mark.parametrize("model", [grids.connected_sets, grids.spanning_trees, grids.one_of_disjoint_paths])
def test_a_frontier_may_take_several_words(model, monkeypatch):
    expected = count(model(9)).count
    monkeypatch.setattr(program, "_MOST_NARROW_LANES", 1)
    assert count(model(9)).count == expected


def test_sums_and_integers_with_many_values():
    model = Model()
    model.require(model.integer_array(6, 0, 200).sum() == 200)
    assert count(model).count == math.comb(205, 5)
    model = Model()
    model.exactly(150, model.variable_array(400))
    assert count(model).count == math.comb(400, 150)


def test_costs_and_optima():
    model = grids.non_adjacent_sets(8)
    by_cost = count(model, by_cost=True).by_cost
    assert sum(by_cost.values()) == 660_647_962_955  # A006506
    assert [by_cost[-size] for size in (0, 1, 2, 32)] == [1, 64, math.comb(64, 2) - 112, 2]
    assert count(model, optimal=True).count == 2
    assert count(model, max_cost=-31).count == by_cost[-31] + 2
    assert solvers.solve(model, engine="native").cost == -32


def test_free_helpers_are_projected_away():
    """The sets of cells of a strip that dominoes can cover: runs of even length, in many ways or one."""
    model = Model()
    covered = model.variable_array(60)
    lying = model.variable_array(59, answer=False)
    noise = model.variable_array(60, answer=False)
    for cell in range(60):
        model.require(covered[cell] == lying[max(cell - 1, 0) : cell + 1].sum(), covered[cell] | noise[cell])
    model.minimize(noise.sum())
    expected = Counter({60 - 2 * dominoes: math.comb(60 - dominoes, dominoes) for dominoes in range(31)})
    assert count(loads(dumps(model)), by_cost=True).by_cost == expected
