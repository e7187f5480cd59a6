"""Random models against plain Python, by every road that a model can take."""

import random
from itertools import combinations, compress, product

import pytest

import solvers
from constraints import Model
from constraints.lowering import integers
from constraints.serial import dumps, loads
from tests.support.random_integer_models import KINDS, RandomModel, groups

ENGINES = ("sat", "cpsat")


def listed(case, model, **options):
    solutions = list(solvers.all(model, **options))
    found = {case.key(solution): solution.cost for solution in solutions}
    assert len(found) == len(solutions)
    return found


@pytest.mark.parametrize("kind", [None, *KINDS])
def test_every_road_agrees_with_brute_force(kind, tmp_path):
    for seed in range(40 if kind else 120):
        case = RandomModel(random.Random(f"{kind}{seed}"), kind and [kind])
        expected = case.solutions()
        for engine in ENGINES:
            assert listed(case, case.model, engine=engine) == expected, (seed, engine)
        stored = loads(dumps(case.model))
        assert dumps(stored) == dumps(case.model)
        assert listed(case, stored) == expected, seed
        solvers.export(case.model, tmp_path / "model.cnf")
        assert solvers.count(tmp_path / "model.cnf").count == len(expected), seed
        if case.model.flat.cost is not None and expected:
            for engine in ENGINES:
                assert solvers.solve(case.model, engine=engine).cost == min(expected.values()), seed


def test_sums_in_binary_agree_too(monkeypatch):
    monkeypatch.setattr(integers, "_MOST_DIAGRAM_ARCS", -1)
    for seed in range(100):
        case = RandomModel(random.Random(seed), ["require"])
        assert listed(case, case.model, engine="sat") == case.solutions(), seed


def test_a_solution_gives_the_value_of_any_expression():
    for seed in range(60):
        case = RandomModel(random.Random(seed), ["require"])
        for solution in solvers.all(case.model, limit=2):
            expression, value = case.number(3)
            assert solution[expression + 0] == value(case.key(solution)), seed


def test_forced_conflict_given_check_and_certificates(tmp_path):
    for seed in range(120):
        rng = random.Random(seed)
        case = RandomModel(rng)
        model, expected = case.model, case.solutions()
        if not expected:
            names = [clue.name for clue in solvers.conflict(model).clues]
            assert not case.solutions(names), seed
            assert all(case.solutions(set(names) - {name}) for name in names), seed
            assert solvers.forced(model).status == "unsolvable"
        else:
            assert solvers.conflict(model).clues is None
            columns = [set(column) for column in zip(*expected, strict=True)]
            forced = solvers.forced(model).forced
            assert [forced[each] for each in case.variables] == [
                min(c) if len(c) == 1 else None for c in columns
            ]
        guess = rng.choice(list(case.solutions([])))
        named = {
            model.flat.names.get(getattr(each, "number", 0), repr(each)): value
            for each, value in zip(case.variables, guess, strict=True)
        }
        verdict = solvers.check(model, named)
        assert verdict.valid == (guess in expected), seed
        if not verdict.valid and "'rule" in verdict.reason:
            assert not case.rules[verdict.reason.split("'")[1]](guess), seed
        places = rng.sample(range(len(guess)), 2)
        given = {case.variables[place]: guess[place] for place in places}
        kept = {
            key: cost for key, cost in expected.items() if all(key[place] == guess[place] for place in places)
        }
        assert listed(case, model, given=given, engine=ENGINES[seed % 2]) == kept, seed
        verb = solvers.unique if len(kept) < 2 else solvers.solve
        assert solvers.verify(verb(model, given=given, proof=tmp_path / str(seed)).proof).valid, seed


def random_graph(rng):
    nodes = range(rng.randint(1, 6))
    return nodes, rng.sample(pairs := list(combinations(nodes, 2)), min(len(pairs), rng.randint(2, 8)))


def subsets(items):
    return (list(compress(items, chosen)) for chosen in product((0, 1), repeat=len(items)))


def counts(model, folder):
    solvers.export(model, folder / "model.cnf")
    found = {solvers.count(model, engine=engine).count for engine in ENGINES}
    found |= {solvers.count(folder / "model.cnf").count, solvers.count(loads(dumps(model))).count}
    if max(found) < 2:
        assert solvers.verify(solvers.unique(model, proof=folder / "proof").proof).valid
    return found


def test_regions(tmp_path):
    for seed in range(80):
        rng, model = random.Random(seed), Model()
        nodes, edges = random_graph(rng)
        bounds = {
            node: (low := rng.randint(0, 3), low + rng.randint(0, 3)) for node in nodes if rng.random() < 0.4
        }
        cap = max([1, *(high for _, high in bounds.values())]) if seed % 2 else None
        model.regions(
            nodes,
            edges,
            {node: low if low == high else model.integer(low, high) for node, (low, high) in bounds.items()},
            cap=cap,
        )
        partitions = {frozenset(groups(nodes, chosen)) for chosen in subsets(edges)}
        fits = [
            all(
                bounds[n][0] <= min(len(part), cap or 99) <= bounds[n][1]
                for part in parts
                for n in part
                if n in bounds
            )
            for parts in partitions
        ]
        assert counts(model, tmp_path) == {sum(fits)}, seed


def test_reachable(tmp_path):
    for seed in range(60):
        rng, model = random.Random(seed), Model()
        nodes, edges = random_graph(rng)
        root, steps = rng.choice(nodes), rng.randint(0, 3)
        model.reachable(model.variables(nodes), edges, root, steps)
        expected = 0
        for chosen in map(set, subsets(nodes)):
            reached = chosen & {root}
            for _ in range(steps):
                reached |= chosen & {end for edge in edges if reached & set(edge) for end in edge}
            expected += reached == chosen
        assert counts(model, tmp_path) == {expected}, seed


def test_trees(tmp_path):
    for seed in range(30):
        rng, model = random.Random(seed), Model()
        nodes, edges = random_graph(rng)
        optional = [node for node in nodes if rng.random() < 0.3]
        model.tree(nodes, edges, optional=optional)
        expected = sum(
            len(groups(kept, chosen)) == 1 and len(chosen) == len(kept) - 1
            for kept in (set(nodes) - set(left) for left in subsets(optional))
            for chosen in subsets([edge for edge in edges if set(edge) <= kept])
        )
        assert counts(model, tmp_path) == {expected}, seed


def test_disjoint_paths(tmp_path):
    for seed in range(40):
        rng, model = random.Random(seed), Model()
        nodes, edges = range(7), rng.sample(list(combinations(range(7), 2)), 10)
        pairs, optional = [(0, 1), (2, 3)][: rng.randint(1, 2)], rng.choice([nodes, nodes, [4], []])
        model.paths(nodes, edges, pairs, optional=optional)
        expected = 0
        for chosen in subsets(edges):
            degree = [sum(node in edge for edge in chosen) for node in nodes]
            parts = groups([node for node in nodes if degree[node] or node not in optional], chosen)
            expected += (
                all(degree[node] in ([1] if node < 2 * len(pairs) else [0, 2]) for node in nodes)
                and len(parts) == len(pairs)
                and all(any(set(pair) <= part for part in parts) for pair in pairs)
            )
        assert counts(model, tmp_path) == {expected}, seed


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
@pytest.mark.parametrize("lengths", [(), (2,), (0, 3), (1, 2, 3), (3, 0, 1, 2), (1, 2, 1, 2, 1)])
def test_runs_hold_from_their_starts_and_add_up(lengths, engine):
    for number in range(-2, sum(lengths) + 2):
        model = Model()
        runs = [[model.variable() for _ in range(length)] for length in lengths]
        model.exactly_in_runs(number, runs)
        found = [
            [[values[each] for each in run] for run in runs] for values in solvers.all(model, engine=engine)
        ]
        assert sorted(found) == sorted(
            [[place < held for place in range(length)] for held, length in zip(ends, lengths, strict=True)]
            for ends in product(*(range(length + 1) for length in lengths))
            if sum(ends) == number
        )
