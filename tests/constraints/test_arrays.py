"""Arrays of variables do what NumPy's arrays of their values do."""

from itertools import product

import numpy as np
import pytest

import constraints
import solvers
from constraints import Array, Grid, Model

NUMBERS = np.array(list(product(range(-1, 2), repeat=4))).reshape(-1, 2, 2)
FLAGS = np.array(list(product([False, True], repeat=2)))


@pytest.mark.parametrize(
    "text",
    [
        "x[0] == x[1]",
        "x[:, ::-1] != x",
        "x.T < x + b",
        "[1, 0] >= x",
        "np.array([1, 0]) <= x[0]",
        "x[0, 0] > x[1]",
        "x.sum(axis=0) == x.sum(axis=1)",
        "x.sum() == b.sum()",
        "np.sum(x, axis=-1) // 2 == b",
        "x.diagonal() % 2 == np.fliplr(x).diagonal()",
        "x.trace() == 1",
        "(x > 0).any(axis=1) ^ b",
        "(x == 0).all(axis=0) | ~b",
        "(x != 0).all() & b.any()",
        "np.any(x < 0, axis=(0, 1)) == b[0]",
        "~np.all(x > -1)",
        "b[0] | (x > 0)",
        "np.logical_or(b, np.logical_not(x[0] == 0))",
        "x.max(axis=0) == abs(x).min(axis=1)",
        "np.maximum(x[0], x[1]) > -x.min()",
        "x @ [1, 2] == b * 2",
        "(x * x[::-1]).cumsum() >= 0",
        "np.where(b, x[0], x[1]) == 1",
        "np.concatenate([x[0], b]) >= x.ravel()",
        "np.stack([b, [True, False]]) == (x > 0)",
        "~np.append(b, [True]).astype(b.dtype)[::2] | b",
        "np.roll(x, 1, axis=0) - x != 2",
        "np.diff(x) == 1",
        "np.count_nonzero(x, axis=1) == b.astype(int) + 1",
        "x.astype(bool)[0] == b",
        "(~np.pad(b, 1)).sum() == 3",
        "sum(1 * ~each for each in np.append(b, [True])) == 1",
        "sum(1 * ~(each == 1) for each in np.append(x[0], [1])) == 1",
        "x[abs(x[0, 0])] == x[0][::-1]",
        "x[x[0, 1] % 2, abs(x[1, 1])] == -1",
        "x[:, abs(x[0, 0])].sum() == b[x[1, 0] ** 2]",
        "x[x.shape[0] - 1][[0, 0]] == b[:, None]",
    ],
)
def test_an_array_means_what_numpy_makes_of_its_values(text):
    model = Model()
    x, b = model.integer_array((2, 2), -1, 1), model.variable_array(2)
    model.require(eval(text, {"np": np, "x": x, "b": b}))
    expected = {
        (*numbers.flat, *flags)
        for numbers, flags in product(NUMBERS, FLAGS)
        if np.all(eval(text, {"np": np, "x": numbers, "b": flags}))
    }
    assert 0 < len(expected) < len(NUMBERS) * len(FLAGS)
    assert {(*each[x].flat, *each[b]) for each in solvers.all(model)} == expected


def test_a_solution_gives_arrays_lists_and_dicts():
    model = Model()
    square = model.integer_array((2, 2), 1, 4, "square")
    model.require(square == [[1, 2], [3, 4]])
    solution = solvers.unique(model).solutions[0]
    values, flags = solution[square], solution[square > 2]
    assert (type(values), values.dtype.kind, values.tolist()) == (np.ndarray, "i", [[1, 2], [3, 4]])
    assert (flags.dtype.kind, flags.tolist()) == ("b", [[False, False], [True, True]])
    assert solution[{"corner": square[0, 0], "row": list(square[1])}] == {"corner": 1, "row": [3, 4]}
    assert solution.integers["square[1, 0]"] == 3
    assert solvers.forced(model).forced[square].tolist() == [[1, 2], [3, 4]]


def test_values_are_given_and_checked_as_conditions():
    model = Model()
    x, b = model.integer_array(3, 1, 3), model.variable_array(2)
    model.all_different(x)
    assert solvers.count(model, given=[x[:1] == [2], ~b[0]]).count == 4
    assert solvers.count(model, given=(x[0] == 2) & b[1] & (x[1] == 1)).count == 2
    assert [solvers.check(model, x == values).valid for values in ([1, 2, 3], [1, 2, 2])] == [True, False]
    for given, cause in (
        ([2, 2, 2], "whose they are"),
        ([1, 2, 3], "whose they are"),
        (x > 1, "model.require"),
    ):
        with pytest.raises(solvers.PuzzleError, match=cause):
            solvers.count(model, given=given)


@pytest.mark.parametrize("form", [lambda array: array, np.asarray, np.ndarray.tolist])
def test_constraints_take_arrays_and_nested_lists(form):
    model = Model()
    x, b = model.integer_array((2, 2), 1, 4), model.variable_array((2, 2))
    model.all_different(form(x))
    model.exactly(2, form(b))
    model.clause(form(b[:1]))
    model.linear(form(b), high=2)
    model.require(constraints.maximum(form(x[:1])) == 4, ~constraints.all_of(form(b[:, :1])))
    assert solvers.count(model).count == 12 * 4
    model.minimize(form(x[:1]))
    assert solvers.solve(model).cost == 5


def test_an_array_gives_the_nodes_of_a_graph():
    model, grid = Model(), Grid(2, 2)
    model.connected(model.variable_array((2, 2)), grid.edges)
    assert solvers.count(model).count == 14
    model = Model()
    model.regions(grid.cells, grid.edges, model.integer_array((2, 2), 2, 2))
    assert solvers.count(model).count == 2


def test_lists_become_an_array_and_methods_go_entry_by_entry():
    model = Model()
    x, y, a = model.integer(0, 3), model.integer(0, 3), model.variable()
    pair = constraints.array([x, y])
    assert isinstance(pair, Array) and isinstance(constraints.where(a, pair, 0), Array)
    model.require(pair.isin([1, 3]), (pair == 3).implies(a), (pair != [1, 1]).any())
    assert solvers.count(model).count == 3


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (lambda model: bool(model.variable_array(2) == 1), "any_of"),
        (lambda model: model.variable_array(2) == [1, 2, 3], "broadcast"),
        (lambda model: model.require(model.integer_array(2, 0, 1)), "not a condition"),
        (lambda model: ~model.integer_array(2, 0, 1), "not a condition"),
        (lambda model: model.variable_array((10**5, 10**5)), "past the limit"),
        (lambda model: model.variable_array(-1), "none negative"),
        (lambda model: constraints.array([[model.variable()], []]), "same length"),
        (lambda model: np.diff(model.variable_array(3)), r"b\[1:\] != b\[:-1\]"),
        (lambda model: model.variable_array(2)[model.integer(0, 2)], "model.element"),
        (lambda model: model.variable_array(2)[model.variable_array(2)], "constraints.where"),
        (lambda model: model.variable_array(2).sum(where=model.variable_array(2)), "constraints.where"),
        (lambda model: constraints.array([None]), "not a number"),
    ],
)
def test_a_slip_with_an_array_raises(written, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        written(Model())
