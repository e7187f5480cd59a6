"""A model means what it looks like, or raises on that line."""

import pickle
import random
from collections import Counter
from copy import deepcopy

import numpy as np
import pytest

import solvers
from constraints import Model, Planning, all_different, maximum, minimum, table, where
from constraints.serial import dumps, loads
from tests.support.random_python import on_values, on_variables, random_constraint, random_ranges

CASES_IN_A_BATCH = 250


@pytest.mark.parametrize("batch", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 80))])
def test_the_same_text_on_variables_and_on_plain_values(batch):
    outcomes = Counter()
    for seed in range(batch * CASES_IN_A_BATCH, (batch + 1) * CASES_IN_A_BATCH):
        rng = random.Random(seed)
        share_of_python = rng.choice([0, 0.1, 0.4])
        text, ranges = random_constraint(rng, share_of_python), random_ranges(rng)
        try:
            model, variables = on_variables(text, ranges)
        except (TypeError, ValueError, LookupError, ZeroDivisionError) as error:
            assert share_of_python or "limit" in str(error), (seed, text)
            outcomes["refused"] += 1
            continue
        # A variable that the text does not use would only multiply the work.
        unused = {name: False if name in "abc" else ranges[name][0] for name in variables}
        unused = {
            name: value for name, value in unused.items() if name not in compile(text, "", "eval").co_names
        }
        model.require(variables[name] == value for name, value in unused.items())
        expected = [
            values
            for values in on_values(text, ranges)
            if unused.items() <= dict(zip(variables, values, strict=True)).items()
        ]
        for engine in ("sat", "cpsat"):
            assert solvers.count(model, engine=engine, workers=1).count == len(expected), (seed, text, engine)
        outcomes["counted"] += 1
    assert min(outcomes["counted"], outcomes["refused"]) > CASES_IN_A_BATCH // 10


def test_the_new_operators_through_a_stored_model_dimacs_and_a_certificate(tmp_path):
    seen = Counter()
    for seed in range(70):
        rng = random.Random(f"roads {seed}")
        text, ranges = random_constraint(rng, 0), random_ranges(rng)
        model, variables = on_variables(text, ranges)
        expected = on_values(text, ranges)
        stored = loads(dumps(model))
        assert {tuple(each[list(variables.values())]) for each in solvers.all(stored)} == expected, text
        solvers.export(model, tmp_path / "model.cnf")
        assert solvers.count(tmp_path / "model.cnf").count == len(expected), text
        # With all but x given, a certificate must refute every other value of x.
        values = [rng.choice(each) for each in ranges.values()] + rng.choices([False, True], k=3)
        given = dict(zip(list(variables.values())[1:], values[1:], strict=True))
        number = sum(each[1:] == tuple(values[1:]) for each in expected)
        if number < 2:
            result = solvers.unique(model, given=given, proof=tmp_path / str(seed))
            assert len(result.solutions) == number and solvers.verify(result.proof).valid, text
        seen.update(
            word
            for word in ("//", "%", "isin", "maximum", "where", "~all_different", "~table")
            if word in text
        )
    assert len(seen) == 7


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        (lambda m, a, b, x: any([a, b]), "any_of"),
        (lambda m, a, b, x: all([a, b]), "all_of"),
        (lambda m, a, b, x: max(a, b), "maximum"),
        (lambda m, a, b, x: min(a, b), "minimum"),
        (lambda m, a, b, x: a or b, r"a \| b"),
        (lambda m, a, b, x: not a, "~a"),
        (lambda m, a, b, x: a != b != m.variable(), "not a chain"),
        (lambda m, a, b, x: [a, b] != [b, a], r"array\(xs\) != ys"),
        (lambda m, a, b, x: np.array([a, b]) == np.array([b, a]), r"array\(xs\) == ys"),
        (lambda m, a, b, x: x in {1, 2}, "isin"),
        (lambda m, a, b, x: x + 1 in {1: 2}, "isin"),
        (lambda m, a, b, x: {1: 10}[x], "x == key"),
        (lambda m, a, b, x: Counter([1])[x], "x == key"),
        (lambda m, a, b, x: set().update([x, a]), "all_different"),
        (lambda m, a, b, x: {1: 2}.keys() & [x], "isin"),
        (lambda m, a, b, x: len({x, a}), "all_different"),
        (lambda m, a, b, x: len(set([x, a])), "all_different"),  # noqa: C405
        (lambda m, a, b, x: dict([(1, 2)]).get(x), "isin"),  # noqa: C406
        (lambda m, a, b, x: b == m.all_different([x, a]), "constraints.all_different"),
        (lambda m, a, b, x: m.all_different([x, a]) == b, "constraints.all_different"),
        (lambda m, a, b, x: not m.table([x], [[1]]), "constraints.table"),
        (lambda m, a, b, x: m.exactly(1, [a, b]) or a, "compare a sum"),
        (lambda m, a, b, x: m.require(m.all_different([x])), "constraints.all_different"),
        (lambda m, a, b, x: [10, 20][b], "element"),
        (lambda m, a, b, x: m.clause([-a, b]), "Write ~a"),
        (lambda m, a, b, x: m.minimize([-a, b]), "Write ~a"),
        (lambda m, a, b, x: m.linear([(2, -a)], 1), "Write ~a"),
        (lambda m, a, b, x: solvers.solve(m).solution[-a], "Write ~a"),
        (lambda m, a, b, x: m.clause([~True]), r"model.literal\(number\)"),
        (lambda m, a, b, x: m.table([x], [[a], [1]]), "rows hold only numbers"),
        (lambda m, a, b, x: 6 // x, "divisor may be 0"),
        (lambda m, a, b, x: x % (a - b), "divisor may be 0"),
        (lambda m, a, b, x: x // 0, "divisor may be 0"),
        (lambda m, a, b, x: x / 2, "Write x // n"),
        (lambda m, a, b, x: m.circuit("pq", {("p", "q"): a}), "no conditions"),
        (lambda m, a, b, x: bool(m.circuit("pq", ["pq"]).edge("p", "q")), "is not None"),
    ],
)
def test_what_python_would_get_wrong_raises_and_says_what_to_write(written, advice):
    model = Model()
    with pytest.raises((TypeError, ValueError), match=advice):
        written(model, model.variable(), model.variable(), model.integer(0, 3))


def test_minus_is_no_negation_in_a_move():
    game = Planning()
    lamp = game.variable(False)
    with pytest.raises(ValueError, match="Write ~a"):
        game.move("switch", {lamp: -lamp})


@pytest.mark.parametrize(("far_end", "count"), [(True, 0), (False, 4)])
def test_constants_are_nodes_of_reachable(far_end, count):
    model = Model()
    between, _ = model.variable(), model.variable()
    model.reachable({0: True, 1: between, 2: far_end}, [(0, 1), (1, 2)], 0, 1)
    assert solvers.count(model).count == count


def test_a_constant_that_cpsat_would_round_is_refused():
    model = Model()
    model.all_different([model.integer(1, 3), 10**30])
    assert solvers.count(model, engine="sat").count == 3
    with pytest.raises(solvers.PuzzleError, match="would round"):
        solvers.count(model, engine="cpsat")


def test_variables_are_keys_however_a_dict_is_filled():
    model = Model()
    a, x = model.variable(), model.integer(1, 3)
    stored = {}
    stored[a], stored[x] = True, 1
    displayed = {a: True, x: 1}
    assert displayed[~~a] is True
    givens = [
        displayed,
        stored,
        {each: 1 for each in (a, x)},  # noqa: C420
        dict(zip([a, x], [True, 1], strict=True)),
        dict.fromkeys([a, x], 1),
        {**{a: True}} | {x: 1},  # noqa: PIE800
        deepcopy(displayed),
        pickle.loads(pickle.dumps(displayed)),
    ]
    assert [solvers.count(model, given=given).count for given in givens] == [1] * len(givens)


@pytest.mark.parametrize(
    "grow",
    [
        lambda e, a, n: e & a if n % 2 else e | ~a,
        lambda e, a, n: ~(e ^ ~a),
        lambda e, a, n: (e + a == 2) | (e > a),
        lambda e, a, n: abs(e - a + a),
        lambda e, a, n: where(a, e, 0),
        lambda e, a, n: minimum([maximum([e + 0, a - 1]), 1]),
        lambda e, a, n: (e + e) // 2,
        lambda e, a, n: table([e, a], [[1, 1]]) if n % 2 else all_different([e, a - 1]),
    ],
)
def test_an_expression_may_be_of_any_depth(grow):
    model = Model()
    first, a = model.variable(), model.variable()
    expression = first
    for level in range(1200):
        expression = grow(expression, a, level)
    model.require(a, expression == 1)
    (solution,) = solvers.all(model, engine="sat")
    assert solution[first] and solution[expression] == 1
