"""Each native method alone, and all together, against `sat`."""

import random
from collections import Counter
from contextlib import nullcontext, suppress

import pytest

import solvers
from constraints.serial import dumps, loads
from puzzles.errors import Unsupported
from tests.support import native_methods
from tests.support.interpreting import by_turns_interpreted
from tests.support.random_integer_models import RandomModel
from tests.support.random_models import random_model
from tests.support.random_structures import random_cage_model, random_cover_model, random_graph_model

ROUNDS = 25
MOST_SOLUTIONS = 300
SOURCES = {
    "booleans": random_model,
    "integers": lambda rng: RandomModel(rng).model,
    "graphs": random_graph_model,
    "covers": random_cover_model,
    "cages": random_cage_model,
}


def listed(model, **options):
    solutions = list(solvers.all(model, limit=MOST_SOLUTIONS, **options))
    costs = {solution.answer: solution.cost for solution in solutions}
    assert len(costs) == len(solutions)
    return costs


def check(model, expected, question, **options):
    options |= question
    assert listed(model, **options) == expected
    assert solvers.count(model, **options).count == len(expected)
    if model.flat.cost is not None:
        assert solvers.count(model, by_cost=True, **options).by_cost == Counter(expected.values())
        assert solvers.solve(model, **options).cost == min(expected.values(), default=None)


@pytest.mark.parametrize("source", SOURCES)
def test_each_method_agrees_with_sat(source):
    answered = Counter()
    for seed in range(ROUNDS):
        rng = random.Random(f"{source} {seed}")
        model = SOURCES[source](rng)
        if rng.random() < 0.3:
            model = loads(dumps(model))
        expected, question = listed(model, engine="sat"), {}
        if len(expected) == MOST_SOLUTIONS:
            continue
        if expected and model.flat.cost is not None:
            cost = rng.choice(list(expected.values()))
            question = rng.choice([{}, {"optimal": True}, {"cost": cost}, {"max_cost": cost}])
            expected = listed(model, engine="sat", **question)
        for method in (*native_methods.METHODS, None):
            settings = native_methods.as_if_large(rng) + (native_methods.only(method) if method else [])
            if rng.random() < 0.2:
                settings += by_turns_interpreted(seed)
            with native_methods.applied(settings), suppress(Unsupported) if method else nullcontext():
                check(model, expected, question, engine="native", workers=rng.choice([1, 1, 2]))
                answered[method] += bool(expected)
        with native_methods.applied(native_methods.impatient_auto()):
            check(model, expected, question, workers=1)
    assert answered["sweep"] and answered["masks"] and (answered["cover"] or source != "covers")
