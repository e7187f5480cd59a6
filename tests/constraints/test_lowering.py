"""The clauses for a constraint have just its solutions, each with one value for the variables they add."""

import random
from collections import Counter
from itertools import product

import pytest
from pysat.solvers import Solver

from constraints import Model
from constraints.cnf import Cut, Lowering
from constraints.lowering import sums
from tests.support.random_models import assignments_of, random_model


def solutions_of_formula(lowering, extra=()):
    """How often each choice of the model's true variables extends to a solution of the formula."""
    formula, found = lowering.formula, Counter()
    if formula.has_empty_clause:
        return found
    with Solver(name="minisat22", bootstrap_with=[*formula.clauses, *extra]) as solver:
        for variable in range(1, formula.variable_count + 1):
            solver.add_clause([variable, -variable])
        for literals in solver.enum_models():
            found[frozenset(each for each in literals if 0 < each <= lowering.model.variable_count)] += 1
    return found


def by_brute_force(model):
    return Counter(values.true for values in assignments_of(model))


def signed(rng, model, number):
    most = model.flat.variable_count
    return [model.literal(rng.choice((-1, 1)) * rng.randint(1, most)) for _ in range(number)]


def model_of(variables):
    model = Model()
    model.variables(range(variables))
    return model


@pytest.mark.parametrize("size", [0, 1, 5, 9, 40])
def test_every_range_of_a_count(size):
    rng = random.Random(size)
    bounds = sorted({-1, 0, 1, 2, size // 2, size - 1, size, size + 1})
    for low, high in product(bounds, repeat=2):
        model = model_of(5)
        model.between(low, high, signed(rng, model, size))
        assert solutions_of_formula(Lowering(model.flat)) == by_brute_force(model), (low, high)


def test_an_integer_that_counts_literals():
    for seed in range(60):
        rng = random.Random(seed)
        model = model_of(5)
        number = model.integer(rng.randint(-2, 2), rng.randint(2, 7))
        count = sum(signed(rng, model, rng.randint(1, 7)))
        model.require(count + rng.choice([-1, 1]) * number == rng.randint(-2, 5))
        assert solutions_of_formula(Lowering(model.flat)) == by_brute_force(model), seed


def test_what_unit_clauses_settle_is_left_out_and_no_solution_changes():
    shorter = 0
    for seed in range(150):
        rng = random.Random(seed)
        model = model_of(4)
        numbers = [model.integer(0, rng.choice([1, 2, 13])), model.integer(1, 2)]
        model.all_different(numbers)
        model.clause([model.any_of(signed(rng, model, 3)), model.all_of(signed(rng, model, 2))])
        model.between(rng.randint(0, 3), rng.randint(2, 6), signed(rng, model, rng.choice([3, 12])))
        model.require(signed(rng, model, rng.randint(1, 3)))
        plain, simplified = Lowering(model.flat), Lowering(model.flat, simplify=True)
        assert solutions_of_formula(simplified) == solutions_of_formula(plain), seed
        shorter += len(simplified.formula.clauses) < len(plain.formula.clauses)
    assert shorter > 100


@pytest.mark.parametrize("heaviest", [4, 10**6, 2**70])
def test_weighted_sums_in_unary_and_in_binary(heaviest):
    rng = random.Random(1)
    for _ in range(30):
        model = model_of(5)
        terms = [
            (rng.randint(-heaviest, heaviest), literal) for literal in signed(rng, model, rng.randint(1, 6))
        ]
        # A bound that some assignment just meets is the likeliest to be off by one.
        low, high = sorted(sum(weight for weight, _ in terms if rng.random() < 0.5) for _ in range(2))
        model.linear(terms, low + rng.randint(0, 1), high - rng.randint(0, 1))
        assert solutions_of_formula(Lowering(model.flat)) == by_brute_force(model)


def test_cost_bounds_may_be_asked_for_in_any_order(monkeypatch):
    monkeypatch.setattr(sums, "_MOST_UNARY_CLAUSES", 100)
    model = model_of(5)
    model.minimize(zip([3, -2, 5, 1, 7], map(model.literal, [1, 2, -3, 4, 5]), strict=True))
    lowering = Lowering(model.flat)
    for low, high in [(None, 0), (2, 3), (None, 12), (1, None), (-9, 99), (4, 3), (-2, -2)]:
        bounds = [[literal] for literal in lowering.cost_within(low, high)]
        costs = range(-99 if low is None else low, 100 if high is None else high + 1)
        expected = Counter(values.true for values in assignments_of(model) if values.cost in costs)
        assert solutions_of_formula(lowering, bounds) == expected


def test_a_blocking_clause_shuts_out_one_answer_and_no_cut_shuts_out_any():
    blocked = cuts = 0
    for seed in range(60):
        model = random_model(random.Random(seed))
        lowering, solutions = Lowering(model.flat), assignments_of(model)
        for answer in {values.answer for values in solutions}:
            clause = lowering.blocking_clause(answer)
            assert all(any(map(values.holds, clause)) == (values.answer != answer) for values in solutions)
            blocked += 1
        for circuit, _ in lowering.graphs:
            for sides in product((False, True), repeat=len(circuit.present)):
                inside = tuple(node for node, side in enumerate(sides) if side)
                if inside and not all(sides):
                    clause = lowering.cut_clause(Cut(0, inside, sides.index(False)))
                    assert all(any(map(values.holds, clause)) for values in solutions)
                    cuts += bool(solutions)
    assert min(blocked, cuts) > 50


@pytest.mark.parametrize(
    "cut", [(1, (0,), 1), (-1, (0,), 1), (0, (), 1), (0, (0, 1), 1), (0, (0,), 3), (0, (-1,), 2)]
)
def test_a_cut_that_parts_nothing_is_refused(cut):
    model = Model()
    model.circuit(range(3), [(0, 1), (1, 2), (2, 0)])
    with pytest.raises(ValueError, match="the cut"):
        Lowering(model.flat).cut_clause(Cut(*cut))
