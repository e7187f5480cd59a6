"""Both engines against brute force."""

import random
from itertools import combinations, pairwise, permutations

import pytest

from constraints import Model
from solvers.core.search import ANY_COST, Costs, Question
from solvers.families.model import FAMILY
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support.random_models import random_model, solutions_of

pytestmark = pytest.mark.parametrize("engine", ["sat", "cpsat"])


def search(model, engine):
    return FAMILY.search(model, Question(), Run(Options(engine=engine)))


def listed(model, engine, costs=ANY_COST):
    found = list(search(model, engine).solutions(costs))
    assert all(model.flat.violated(values) is None for values in found)
    assert len(set(found)) == len(found)
    return {values.answer: values.cost for values in found}


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 1200), marks=pytest.mark.slow)])
def test_random_models_give_what_brute_force_gives(engine, seeds):
    solvable = 0
    for seed in seeds:
        rng = random.Random(seed)
        model = random_model(rng)
        expected = solutions_of(model)
        solvable += bool(expected)
        assert listed(model, engine) == expected, seed
        assert (search(model, engine).first() is None) == (not expected), seed
        if model.flat.cost is not None:
            costs = Costs(rng.choice([None, -1, 1, 3]), rng.choice([None, 0, 2, 5]))
            within = {answer: cost for answer, cost in expected.items() if costs.allows(cost)}
            assert listed(model, engine, costs) == within, seed
            steps = list(search(model, engine).improve(costs))
            cheapest = min(within.values(), default=None)
            assert (steps[-1].best.cost if steps and steps[-1].best else None) == cheapest, seed
            assert not within or all((step.lower_bound or cheapest) <= cheapest for step in steps), seed
    assert solvable > len(seeds) / 3


@pytest.mark.parametrize(
    ("state", "count"),
    [
        (lambda model, a, b, c: model.exactly(10, [a, b, c]), 0),
        (lambda model, a, b, c: model.at_least(4, [a, b, c]), 0),
        (lambda model, a, b, c: model.at_most(-1, [a, b, c]), 0),
        (lambda model, a, b, c: model.between(2, 1, [a, b, c]), 0),
        (lambda model, a, b, c: model.at_most(0, [a, b, c]), 1),
        (lambda model, a, b, c: model.at_most(10, [a, b, c]), 8),
        (lambda model, a, b, c: model.clause([]), 0),
        (lambda model, a, b, c: model.clause([a, ~a]), 8),
        (lambda model, a, b, c: model.exactly(0, []), 8),
        (lambda model, a, b, c: model.exactly(1, []), 0),
        (lambda model, a, b, c: model.exactly(1, [a, a, b]), 2),
        (lambda model, a, b, c: model.exactly(2, [a, a, b]), 2),
        (lambda model, a, b, c: model.at_most(1, [a, a]), 4),
        (lambda model, a, b, c: model.exactly(1, [a, ~a, b]), 4),
        (lambda model, a, b, c: model.linear([], 1, 2), 0),
        (lambda model, a, b, c: model.linear([(0, a)], 0, 0), 8),
        (lambda model, a, b, c: model.linear([(10**12, a), (-(10**12), b), c], 0, 0), 2),
        (lambda model, a, b, c: model.clause([model.any_of([])]), 0),
        (lambda model, a, b, c: model.clause([model.all_of([])]), 8),
    ],
)
def test_awkward_constraints(engine, state, count):
    model = Model()
    state(model, *model.variables("abc").values())
    assert len(listed(model, engine)) == len(solutions_of(model)) == count


def test_a_model_with_no_variables_has_one_solution(engine):
    assert listed(Model(), engine) == {frozenset(): None}


@pytest.mark.parametrize(
    ("nodes", "edges", "keywords", "count"),
    [
        ("", [], {}, 0),
        ("a", [], {}, 0),
        ("a", [], {"optional": "a"}, 0),
        ("a", ["aa"], {}, 1),
        ("ab", ["aa", "bb"], {}, 0),
        ("ab", ["aa", "bb"], {"optional": "ab"}, 2),
        ("ab", ["ab", "ba"], {}, 0),
        ("ab", ["ab", "ba"], {"directed": True}, 1),
        ("ab", ["ab"], {"directed": True}, 0),
        ("abcd", ["ab", "bc", "ca"], {}, 0),
        ("abcd", ["ab", "bc", "ca"], {"optional": "d"}, 1),
    ],
)
def test_tiny_circuits_and_nodes_without_edges(engine, nodes, edges, keywords, count):
    model = Model()
    model.circuit(nodes, map(tuple, edges), **keywords)
    assert len(listed(model, engine)) == len(solutions_of(model)) == count


def walks(nodes, edges, optional, directed, closed):
    """Routes as lists of nodes, by trying every order. This knows nothing of how a model holds a route."""
    steps = set(edges) | (set() if directed else {edge[::-1] for edge in edges})
    for size in range(1, len(nodes) + 1):
        for walk in permutations(nodes, size):
            if set(nodes) - set(walk) <= set(optional) and steps.issuperset(pairwise(walk + walk[:closed])):
                one_of_each = directed or size == 1 or walk[1] < walk[-1]
                if not closed or (walk[0] == min(walk) and one_of_each):
                    yield walk


@pytest.mark.parametrize("closed", [True, False])
def test_routes_are_the_walks_that_trying_every_order_finds(engine, closed):
    rng = random.Random(4)
    total = 0
    for _ in range(25):
        nodes = range(rng.randint(1, 5))
        edges = [(a, b) for a in nodes for b in nodes if rng.random() < (0.2 if a == b else 0.7)]
        optional, directed = [node for node in nodes if rng.random() < 0.4], rng.random() < 0.5
        model = Model()
        route = (model.circuit if closed else model.path)(nodes, edges, optional=optional, directed=directed)
        found = [tuple(route.nodes(values)) for values in search(model, engine).solutions()]
        if closed and not directed:
            found = [min(walk, (walk[0], *walk[:0:-1])) for walk in found]
        assert sorted(found) == sorted(walks(nodes, edges, optional, directed, closed))
        total += len(found)
    assert total > 25


def test_exact_cover_takes_ranges_and_secondary_items(engine):
    options = dict(enumerate(["ax", "a", "ab", "bx", "b", "abx"]))
    model = Model()
    model.exact_cover(options, {"a": (1, 2), "b": (1, 1)})
    texts = ("".join(some) for size in range(7) for some in combinations(options.values(), size))
    fitting = [text.count("a") in (1, 2) and text.count("b") == 1 and text.count("x") < 2 for text in texts]
    assert search(model, engine).count() == sum(fitting)
