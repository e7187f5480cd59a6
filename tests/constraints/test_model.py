import copy
import operator
import pickle
from functools import reduce
from itertools import product

import numpy as np
import pytest

import solvers
from constraints import Model


@pytest.mark.parametrize(
    ("typo", "cause"),
    [
        (lambda model, x: model.clause([0]), "0 is a number, not a condition"),
        (lambda model, x: model.literal(2), "2 is not a literal"),
        (lambda model, x: model.clause([Model().variable()]), "of another"),
        (lambda model, x: model.implies(None, x), "None is not a condition"),
        (lambda model, x: model.require(x + x), "not a condition"),
        (lambda model, x: model.require(~True), "not a condition"),
        (lambda model, x: model.require(x + Model().integer(0, 1) == 1), "of another"),
        (lambda model, x: model.clause([model.integer(0, 1)]), "is a number"),
        (lambda model, x: x * 0.5, "whole number"),
        (lambda model, x: model.integer(3, 2), "low bound"),
        (lambda model, x: model.integer(0, 10**12), "limit of 1,000,000 values"),
        (lambda model, x: model.integers(range(100), 1, 10**6), "limit of 5,000,000"),
        (lambda model, x: model.require(model.integer(0, 9999) * model.integer(0, 9999) == 7), "limit"),
        (lambda model, x: model.table([x, x], [[1]]), "needs 2 values"),
        (lambda model, x: model.element(x, []), "at least one"),
        (lambda model, x: model.connected({"a": x}, [("a", "b")]), "'b' is not one of the nodes"),
        (lambda model, x: model.regions("ab", [], {"c": 1}), "'c' is not one of the nodes"),
        (lambda model, x: model.clause([None]), "None is not a condition"),
        (lambda model, x: model.linear([(x, 1)]), "which comes first"),
        (lambda model, x: model.minimize([(0.5, x)]), "whole number"),
        (lambda model, x: model.exactly([x], 1), "whole number"),
        (lambda model, x: model.exactly(1, {1: x}), r"\.values\(\)"),
        (lambda model, x: model.minimize({1: x}), r"\.values\(\)"),
        (lambda model, x: model.circuit("ab", [("a", "c")]), "'c' is not one of the nodes"),
        (lambda model, x: model.circuit("ab", [], optional="c"), "'c' is not one of the nodes"),
        (lambda model, x: model.path("ab", [], start="c"), "'c' is not one of the nodes"),
    ],
)
def test_a_typo_is_refused_where_it_is_made(typo, cause):
    model = Model()
    with pytest.raises(ValueError, match=cause):
        typo(model, model.variable())


def test_assignments_are_equal_if_their_answers_are():
    model = Model()
    answer, helper = model.variable(), model.variable(answer=False)
    model.minimize([(3, answer), ~helper])
    one, other = model.flat.assignment([1]), model.flat.assignment([1, 2])
    assert one == other != model.flat.assignment([2])
    assert (one[answer], one[~answer], one[~helper], one.cost, other.cost) == (True, False, True, 4, 3)
    with pytest.raises(TypeError):
        list(one)


def test_variables_take_their_names_from_their_keys():
    model = Model()
    assert repr(model.variables(["a", (1, 2), "a"], "at")) == "{'a': at[a], (1, 2): at[(1, 2)]}"
    assert model.flat.names == {1: "at[a]", 2: "at[(1, 2)]"}


@pytest.mark.parametrize(
    "operation",
    [
        lambda a, x: 1 <= x <= 3,
        lambda a, x: x == 1 | a,
        lambda a, x: a == 1 | a == 0,
        lambda a, x: x & a,
        lambda a, x: ~x,
        lambda a, x: x / 2,
        lambda a, x: x == "1",
        lambda a, x: x == 1 or a,
        lambda a, x: max(x, x + 1),
        lambda a, x: np.array([x, x]) == 1,
        lambda a, x: np.array([a, ~a]) == 1,
    ],
)
def test_an_operator_that_would_not_mean_what_it_looks_like_raises(operation):
    model = Model()
    with pytest.raises(TypeError):
        operation(model.variable(), model.integer(0, 5))


def test_minus_is_arithmetic_in_a_sum():
    model = Model()
    a, b = model.variable(), model.variable()
    model.require(-a + 2 * b == 1)
    assert solvers.unique(model).solutions[0][a, b] == [True, True]


def test_a_solution_has_no_value_for_another_models_variable_or_a_later_one():
    model = Model()
    model.require(model.integer(1, 3) == 3)
    results = solvers.solve(model).solution, solvers.forced(model).forced
    strangers = (Model().integer(10, 12), "of another"), (model.variable(), "not yet in the model")
    for result, (variable, cause) in product(results, strangers):
        with pytest.raises(ValueError, match=cause):
            result[variable]


def test_long_and_shared_expressions():
    model = Model()
    bits = list(model.variables(range(3000)).values())
    doubled = bits[0] + 0
    for _ in range(40):
        doubled += doubled
    model.require(sum(bits) == 1, reduce(operator.or_, bits), reduce(operator.xor, bits), doubled == 2**40)
    assert solvers.unique(model).solutions[0][sum(bits) + doubled] == 2**40 + 1


def test_arrays_of_integers():
    model = Model()
    square = np.array([model.integer(np.int64(1), 9) for _ in range(9)]).reshape(3, 3)
    model.all_different(square)
    model.require(np.equal(square.sum(axis), np.int32(15), dtype=object) for axis in (0, 1))
    model.require(square.trace() == 15, np.ones(3, int) @ square[::-1].diagonal() == 15)
    assert solvers.count(model).count == 8


@pytest.mark.parametrize(("premise", "count"), [(True, 2), (np.True_, 2), (False, 4)])
def test_true_and_false_are_constants(premise, count):
    model = Model()
    _, b = model.variable(), model.variable()
    model.implies(premise, b)
    assert solvers.count(model).count == count


def test_a_given_variable_is_told_from_one_with_its_name_and_from_another_models():
    model = Model()
    helper, x = model.integer(0, 3, "true", answer=False), model.integer(0, 3, "true")
    model.require(x <= helper)
    assert [solvers.count(model, given={each: 1}).count for each in (helper, x)] == [2, 1]
    with pytest.raises(solvers.PuzzleError, match="of another"):
        solvers.count(model, given={Model().integer(0, 3, "true"): 1})


@pytest.mark.filterwarnings("error")
def test_arrays_of_literals_are_accepted_and_negate_as_literals():
    model = Model()
    grid = np.array(list(model.variables(range(6)).values())).reshape(2, 3)
    model.exactly(1, grid[0])
    model.clause(~grid[1])
    model.linear(np.stack([np.array([1, 2, 4]), grid[1]], axis=1), high=np.int64(4))
    assert solvers.count(model).count == 3 * 5


def test_literals_serve_in_copies_of_their_model():
    model = Model()
    a, b = model.variable(), model.variable()
    for twin in (copy.copy(model), copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
        twin.clause([a])
        assert solvers.count(twin, given={"true": [b]}).count == 1
    assert solvers.count(model).count == 4
