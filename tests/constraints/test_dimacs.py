"""DIMACS CNF and WCNF, read as models."""

import random
from itertools import product

import pytest

import solvers
from solvers import PuzzleError, loads

TOP = "p wcnf 3 5 20\n20 1 2 0\n20 -1 -2 0\n4 1 0\n3 2 0\n2 -3 0\n"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("c t pmc\np cnf 3 1 2\nc p show 1 2 0\n1 2 3 0\n", 4),
        ("c t mc\np cnf 2 1 2\n1 2 0\n", 3),
        ("P CNF 3 1\nC IND 1 0\nc ind 2 0\n1 2 3", 4),
        ("c ind is short for independent\nc weights are not used\np cnf 2 1\n1 2 0\n", 3),
        ("p cnf 2 1\nc p show 0\n1 2 0\n", 1),
        ("p cnf 2 2\n1 2 0 0\n", 0),
    ],
)
@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_counts(text, count, engine):
    assert solvers.count(loads(text, "cnf"), engine=engine).count == count


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        (TOP, 3),
        ("h 1 2 -3 0\n1 -3 0\n2 1 0\n", 0),
        ("p wcnf 1 2\n5 1 0\n7 -1 0\n", 5),
        ("c no literals, no weight\n4 0\n0 1 0\nh -1 0\n", 4),
        ("p wcnf 1 1 9\n9 1 0\n", 0),
        (f"h 1 0\n{2**62} -1 0\n", 2**62),
    ],
)
def test_the_cost_of_wcnf_is_the_weight_of_the_broken_clauses(text, cost):
    assert solvers.solve(loads(text, "wcnf")).cost == cost


@pytest.mark.parametrize("seed", range(12))
def test_wcnf_agrees_with_brute_force(seed):
    chance = random.Random(seed)
    clauses = [
        (chance.choice([1, 2, 5, 5, 99]), chance.sample([-4, -3, -2, -1, 1, 2, 3, 4], chance.randint(1, 3)))
        for _ in range(7)
    ]
    shown = chance.randint(2, 4)
    least = {}
    for values in product([False, True], repeat=4):
        cost = sum(weight for weight, clause in clauses if all(values[abs(x) - 1] != (x > 0) for x in clause))
        least[values[:shown]] = min(cost, least.get(values[:shown], cost))
    costs = [cost for cost in least.values() if cost < 99]
    lines = [f"{weight} {' '.join(map(str, clause))} 0" for weight, clause in clauses]
    show = f"c p show {' '.join(map(str, range(1, shown + 1)))} 0"
    with_header = "\n".join(["p wcnf 4 7 99", show, *lines])
    for text in (with_header, "\n".join([show, *lines]).replace("99", "h")):
        for engine in ("sat", "cpsat"):
            best = solvers.count(loads(text, "wcnf"), optimal=True, engine=engine)
            assert best.count == costs.count(min(costs, default=None))
            assert best.cost == min(costs, default=None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("c t wmc\np cnf 2 1\nc p weight 1 0.3 0\n1 2 0\n", "line 1.*weights of literals"),
        ("p cnf 2 1\nc p weight 1 0.3 0\n1 2 0\n", "line 2.*weights of literals"),
        ("p cnf 2 1\nc weights 0.3 0.7 0.5 0.5\n1 2 0\n", "weights of literals"),
        ("p wcnf 2 1\nw 1 0.3 0\n1 2 0\n", "weights of literals"),
        ("p cnf 2 1\nc MUST MULTIPLY BY 2**5\n1 2 0\n", "a factor for the count"),
        ("p cnf 2 1\nx1 2 0\n", "XOR"),
        ("p cnf 2 1\na 1 0\ne 2 0\n1 2 0\n", "quantifier"),
        ("p cnf 2 1\nc p show 1 -2 0\n1 2 0\n", "only the numbers of variables"),
        ("p cnf 2 1\nc ind 1 two 0\n1 2 0\n", "only the numbers of variables"),
        ("p cnf 2 1\nc p show 1000000000001 0\n1 2 0\n", "variable 1000000000001"),
        ("p cnf 3 1 2\nc p show 1 0\n1 2 3 0\n", "third number"),
        ("p cnf 2 1\n1 2 0\np cnf 2 1\n", "one header"),
        ("p cnf 2 2\n1 2 0\n%\n-1 0\n", "number of clauses"),
        (TOP.replace("4 1 0", "4 1"), "line 4.*one clause"),
        (TOP.replace("4 1 0", "0.5 1 0"), "not a weight"),
        (TOP.replace("4 1 0\n", ""), "number of clauses"),
    ],
)
def test_what_is_not_used_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, "cnf")


def test_exports_are_read_back(tmp_path):
    model = loads(TOP, "wcnf")
    solvers.export(model, output=tmp_path / "a.wcnf")
    solvers.export(model, output=tmp_path / "a.cnf", max_cost=4)
    assert "c t pmc" in (tmp_path / "a.cnf").read_text().splitlines()
    assert solvers.solve(tmp_path / "a.wcnf").cost == 3
    assert solvers.count(tmp_path / "a.cnf").count == 2
