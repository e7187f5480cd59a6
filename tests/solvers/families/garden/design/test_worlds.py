"""The bundled worlds. The sweep made them, and the SAT engine proves them again."""

import re

import pytest

import solvers
from puzzles import examples
from solvers.families.garden.deduction.explain import GRADES
from solvers.families.garden.design.generator import mirror_image

LEVELS = examples.sets()["worlds"]
WORLDS = ("arbour", "brook", "dunes", "pagoda", "summit")


def claim(name):
    """What the level's first line says: whether it is unique only at par, its par, and its grade."""
    heading = examples.files()[name].read_text(encoding="utf-8")
    at_par, par, grade = re.match(r"; One raking( at par)?\. Par (\d+)\. Grade: (\w+)\.", heading).groups()
    return bool(at_par), int(par), grade


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_is_what_it_claims(name):
    at_par, par, grade = claim(name)
    proved = solvers.unique(name, optimal=at_par, engine="sat")
    assert (proved.verdict, proved.cost) == ("unique", par)
    explanation = solvers.solve(name, explain=True, workers=1).explanation
    assert (explanation.unique, explanation.grade) == ("par" if at_par else "raking", grade)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_a_level_has_a_certificate(name, tmp_path):
    solvers.unique(name, optimal=claim(name)[0], proof=tmp_path)
    assert solvers.verify(tmp_path).valid


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_never_gets_easier(world):
    grades = [claim(name)[2] for name in examples.sets()[world]]
    assert grades == sorted(grades, key=GRADES.index)


def test_the_levels_differ_and_use_every_rule():
    gardens = [solvers.load(name) for name in LEVELS]
    assert len({frozenset([garden, mirror_image(garden)]) for garden in gardens}) == 48
    kinds = {(garden.rule, bool(garden.ripples)) for garden in gardens}
    assert kinds == {(rule, ripples) for rule in ("plain", "wide-rake") for ripples in (False, True)}


@pytest.mark.parametrize("name", LEVELS[::3])
def test_a_score_lies_in_its_grade_and_is_that_of_the_mirror_image(name):
    garden = solvers.load(name)
    one, other = (solvers.solve(each, explain=True).explanation for each in (garden, mirror_image(garden)))
    assert one.score == other.score
    assert GRADES[min(one.score // 100, 2)] == one.grade
