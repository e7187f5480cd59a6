"""Tiny gardens of the kinds that have broken other solvers."""

import pytest

import solvers
from solvers.core.search import Question
from solvers.families.garden.family import FAMILY
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support.cli import run_cli
from tests.support.gardens import garden_of

pytestmark = pytest.mark.parametrize("engine", ["auto", "native", "sat", "cpsat"])


@pytest.mark.parametrize(("picture", "turns"), [("G", 0), ("G.", 1), ("./G", 0), ("#/G", 0), ("OG", 0)])
def test_one_raking(picture, turns, engine):
    garden = garden_of(picture)
    assert solvers.count(garden, by_cost=True, engine=engine).by_cost == {turns: 1}
    assert solvers.solve(garden, engine=engine).cost == turns
    assert solvers.unique(garden, engine=engine).verdict == "unique"


def test_mirror_images_are_two_rakings(engine):
    ran = run_cli("unique", "-", "--json", "--engine", engine, stdin="...\n.G.\n")
    assert (ran.code, ran.json["verdict"]) == (1, "multiple")
    one, other = (solution["path"] for solution in ran.json["solutions"])
    assert [[row, 2 - column] for row, column in one] == other
    assert solvers.count(garden_of(".../.G."), engine=engine).count == 2


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(".G.", "parity"), (".#./##./G#.", "cut off"), ("...#../G..#..", "cut off"), ("../../##/G.", "cut off")],
)
def test_no_raking(picture, cause, engine):
    garden = garden_of(picture)
    result = solvers.solve(garden, engine=engine)
    assert result.status == "unsolvable"
    assert cause in result.reason
    # The engine finds the same when the cheap tests are left out.
    search = FAMILY.search(garden, Question(), Run(Options(engine=engine)))
    assert (search.count(), search.first()) == (0, None)


@pytest.mark.parametrize(("picture", "line"), [("../..", 2), ("../GG", 2), ("G./..", 1), (".../G.", 2)])
def test_a_bad_garden_is_refused_with_its_line(picture, line, engine):
    ran = run_cli("count", "-", "--engine", engine, stdin=picture.replace("/", "\n"))
    assert ran.code == 2
    assert f"line {line}" in ran.err
