"""Counts, keys and frontiers that are larger than any in the cross-check."""

import gc
import math
import random
from itertools import combinations

import pytest

import solvers
from constraints import Grid, Model
from constraints.serial import dumps, loads
from tests.support import native_methods


def swept(model, **options):
    with native_methods.applied(native_methods.only("sweep")):
        return solvers.count(model, engine="native", **options)


def fibonacci(place):
    number, following = 0, 1
    for _ in range(place):
        number, following = following, number + following
    return number


def no_two_false_in_a_row(length):
    """Said by way of helpers, which most answers leave free."""
    model = Model()
    answers, helpers = model.variables(range(length)), model.variables(range(length - 1), answer=False)
    for place, helper in helpers.items():
        model.require(~helper | answers[place], helper | answers[place + 1])
    return model


def test_a_count_may_grow_by_twelve_bits_in_each_step():
    model = Model()
    model.integer_array(12, 1, 4096)
    assert swept(model).count == 4096**12


def test_a_long_sum_is_added_up_exactly():
    model = Model()
    model.exactly(60, model.variables(range(120)).values())
    assert swept(model).count == math.comb(120, 60)


def test_a_projected_count_of_a_stored_model_takes_several_words_and_resumes(tmp_path):
    model, path = loads(dumps(no_two_false_in_a_row(200))), tmp_path / "count.json"

    def stop(progress):
        if progress.done == 150:
            raise solvers.Stopped("the test stopped it")

    assert swept(model, checkpoint=path, progress=stop).count is None
    resumed = swept(model, checkpoint=path)
    assert (resumed.count, resumed.stats["steps_resumed"]) == (fibonacci(202), 150)


def test_the_cycles_and_spanning_trees_of_a_wheel():
    spokes = 200
    nodes = range(spokes + 1)
    edges = [(node, other) for node in range(spokes) for other in ((node + 1) % spokes, spokes)]
    cycles, trees = Model(), Model()
    cycles.circuit(nodes, edges, optional=nodes)
    trees.tree(nodes, edges)
    assert swept(cycles).count == spokes**2 - spokes + 1  # A002061
    assert swept(trees).count == fibonacci(2 * spokes - 1) + fibonacci(2 * spokes + 1) - 2  # A004146


def test_many_graphs_in_one_model():
    model, grid = Model(), Grid(2, 3)
    for _ in range(45):
        model.circuit(grid.cells, grid.edges, optional=grid.cells)
    assert swept(model).count == 3**45


@pytest.mark.parametrize("size", [15, 16, 17, 130])
def test_every_node_of_a_graph_may_be_in_the_frontier(size):
    """A complete graph, with a path of two more nodes. Its far node needs the near one."""
    model = Model()
    near, far = model.variable(), model.variable()
    edges = [*combinations(range(size), 2), (0, "near"), ("near", "far")]
    random.Random(size).shuffle(edges)
    model.connected(dict.fromkeys(range(size), True) | {"near": near, "far": far}, edges)
    assert swept(model).count == 3


def test_planning_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    swept(no_two_false_in_a_row(5))
    assert swept(no_two_false_in_a_row(5), time_limit=1e-9).status == "stopped"
    assert gc.get_threshold() == before
