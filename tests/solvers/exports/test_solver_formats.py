"""An export has the puzzle's own solutions in an outside solver, and `decode` brings them back."""

import random
import re

import pytest
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from solvers import all_solutions, count, decode, export, solve
from tests.solvers.exports.samples import COVERS, SAMPLES, sample
from tests.support.outside import output_of
from tests.support.random_models import random_model, solutions_of


def answers_of_dimacs(path):
    """Each solution of a file, as its literals of the `c p show` variables."""
    shown = [int(word) for word in re.search("^c p show (.*)0$", path.read_text(), re.MULTILINE)[1].split()]
    with Solver(name="minisat22", bootstrap_with=CNF(from_file=path).clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            yield (answer := [variable if variable in true else -variable for variable in shown])
            solver.add_clause([-literal for literal in answer])


def by_maxsat(path):
    with RC2(WCNF(from_file=path)) as solver:
        if (literals := solver.compute()) is None:
            return "s UNSATISFIABLE\n"
    return f"o {solver.cost}\ns OPTIMUM FOUND\nv {' '.join(map(str, literals))}\n"


def by_cpsat(path):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(path.read_text())
    solver.parameters.num_workers = 1
    solver.solve(model)
    return str(solver.response_proto)


def by_highs(path):
    highs = pytest.importorskip("highspy").Highs()
    highs.silent()
    highs.readModel(str(path))
    highs.run()
    highs.writeSolution(str(path.with_suffix(".sol")), 0)
    return path.with_suffix(".sol").read_text()


def by_cbc(path):
    output_of("cbc", path, "solve", "solution", path.with_suffix(".sol"))
    return path.with_suffix(".sol").read_text()


def decoded(puzzle, printed, folder, **options):
    (folder / "answer.txt").write_text(printed)
    return decode(puzzle, folder / "answer.txt", **options)


@pytest.mark.parametrize("name", SAMPLES)
def test_dimacs_has_just_the_puzzles_solutions(name, tmp_path):
    puzzle, options = sample(name)
    export(puzzle, tmp_path / "a.cnf", **options)
    replies = [f"v {' '.join(map(str, answer))} 0" for answer in answers_of_dimacs(tmp_path / "a.cnf")]
    found = [decoded(puzzle, reply, tmp_path, **options).solution for reply in replies]
    expected = list(all_solutions(puzzle, engine="sat", **options))
    assert len(found) == len(expected)
    assert set(found) == set(expected)
    assert bool(found) == (name not in ("far loop", "no cover"))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("to", "outside_solver"),
    [
        ("wcnf", by_maxsat),
        ("cpsat", by_cpsat),
        pytest.param("lp", by_cbc, marks=pytest.mark.slow),
        ("lp", by_highs),
    ],
)
def test_an_optimiser_finds_the_same_least_cost(name, to, outside_solver, tmp_path):
    puzzle, options = sample(name)
    export(puzzle, path := tmp_path / f"a.{to}", to=to, **options)
    result = decoded(puzzle, outside_solver(path), tmp_path, **options)
    expected = solve(puzzle, engine="sat", **options)
    assert (result.status, result.cost) == (expected.status, expected.cost)
    assert result.affirmative == expected.affirmative


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_cadical_agrees_on_whether_there_is_a_solution(name, tmp_path):
    puzzle, options = sample(name)
    export(puzzle, tmp_path / "a.cnf", **options)
    result = decoded(puzzle, output_of("cadical", tmp_path / "a.cnf"), tmp_path, **options)
    assert result.affirmative == solve(puzzle, engine="sat", **options).affirmative


@pytest.mark.parametrize("name", COVERS)
def test_knuths_program_counts_the_same(name, tmp_path):
    puzzle, options = sample(name)
    export(puzzle, tmp_path / "a.dlx", **options)
    printed = output_of("ssmcc", "m1", given=(tmp_path / "a.dlx").read_text())
    expected = count(puzzle, engine="sat", **options).count
    assert int(re.search("Altogether ([0-9]+) solution", printed)[1]) == expected
    assert decoded(puzzle, printed, tmp_path, **options).affirmative == bool(expected)


@pytest.mark.parametrize("name", COVERS)
def test_dlx_is_strict_and_reads_back_with_the_same_count(name, tmp_path):
    puzzle, options = sample(name)
    export(puzzle, path := tmp_path / "a.dlx", **options)
    words = [word for line in path.read_text().splitlines() if line[0] != "|" for word in line.split()]
    assert all(re.fullmatch(r"\||(([0-9]+:)?[1-9][0-9]*\|)?[!-9;-{]{1,8}(:[!-~])?", word) for word in words)
    assert count(path, engine="sat").count == count(puzzle, engine="sat", **options).count


def test_copies_of_one_piece_need_no_multiplicity(tmp_path):
    export(sample("dominoes")[0], tmp_path / "a.dlx")
    assert not re.search(r"[0-9]\|", (tmp_path / "a.dlx").read_text())


def test_exports_of_random_models_have_the_solutions_that_brute_force_finds(tmp_path):
    for seed in range(25):
        model = random_model(random.Random(seed))
        expected = solutions_of(model)
        export(model, tmp_path / "a.cnf")
        found = [frozenset(filter((0).__lt__, answer)) for answer in answers_of_dimacs(tmp_path / "a.cnf")]
        assert sorted(map(sorted, found)) == sorted(map(sorted, expected)), seed
        export(model, tmp_path / "a.wcnf")
        result = decoded(model, by_maxsat(tmp_path / "a.wcnf"), tmp_path)
        assert result.affirmative == bool(expected), seed
        assert not (expected and model.flat.cost) or result.cost == min(expected.values()), seed


@pytest.mark.slow
def test_lp_of_random_models_has_the_least_cost_that_brute_force_finds(tmp_path):
    for seed in range(300):
        model = random_model(random.Random(seed))
        expected = solutions_of(model)
        export(model, tmp_path / "a.lp")
        result = decoded(model, by_cbc(tmp_path / "a.lp"), tmp_path)
        assert result.affirmative == bool(expected), seed
        assert not (expected and model.flat.cost) or result.cost == min(expected.values()), seed
