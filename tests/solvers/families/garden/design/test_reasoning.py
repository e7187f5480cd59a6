"""Deductions, grades and `solve --explain`, held against brute force."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

import solvers
from puzzles.garden import Raking
from puzzles.garden.answers import from_text
from solvers.families.garden.deduction.explain import grade_at_par, grade_unique
from solvers.families.garden.deduction.marks import BARRED, DRAWN, OUTSIDE, StepGraph
from solvers.families.garden.deduction.reasoning import consequences, reach
from solvers.families.garden.deduction.wording import TECHNIQUES
from solvers.families.garden.design.generator import mirror_image
from solvers.runtime.budget import Budget
from tests.crosscheck.garden_steps import unsound
from tests.support.brute_gardens import random_cases
from tests.support.cli import run_cli


def garden_of(rows, rule="plain"):
    return solvers.load(solvers.loads("\n".join(rows), "samon"), rule=rule)


@pytest.fixture(scope="module")
def solvable():
    return [(garden_of(rows, rule), found) for rows, rule, found in random_cases(6, 150, 18) if found]


def test_no_deduction_contradicts_any_raking(solvable):
    for garden, found in solvable:
        graph = StepGraph(garden)
        marks = reach(graph, Budget(), deepest=3)
        assert marks.clash is None
        assert marks.undrawn or len(found) == 1
        for path in found:
            steps = {graph.number[OUTSIDE, garden.gate], *graph.steps_of(Raking(path))}
            assert all(mark != (BARRED if step in steps else DRAWN) for step, mark in enumerate(marks.states))


def test_the_start_of_a_raking_never_clashes(solvable):
    chance = random.Random(1)
    for garden, found in solvable:
        path = chance.choice(sorted(found))
        started = Raking(path[: chance.randint(1, len(path))])
        assert consequences(StepGraph(garden), started, Budget())[1] is None


def test_an_explanation_draws_its_raking_and_says_how_unique_it_is(solvable):
    kinds, techniques = set(), set()
    for garden, found in solvable:
        result = solvers.solve(garden, explain=True, workers=1)
        explanation, path = result.explanation, result.solution.path
        drawn = {frozenset(cells) for deduction in explanation.deductions for cells in deduction.draws}
        assert drawn == {*map(frozenset, pairwise(path)), frozenset(path[-1:])}
        at_par = list(found.values()).count(min(found.values()))
        assert explanation.unique == ("raking" if len(found) == 1 else "par" if at_par == 1 else None)
        assert (explanation.grade is None) == (explanation.unique is None)
        if explanation.unique == "raking":
            assert explanation.choices == 0
        kinds.add(explanation.unique)
        techniques.update(explanation.techniques)
    assert kinds == {"raking", "par", None}
    assert techniques == set(TECHNIQUES) - {"nested-look-ahead"}


@pytest.mark.parametrize("rule", ["plain", "wide-rake"])
def test_a_grade_is_the_weakest_reasoning_and_is_shared_by_the_mirror_image(rule):
    for level in solvers.generate_garden("6x6", rule=rule, stones=4, count=6, workers=1).levels:
        explanation = solvers.solve(level.garden, explain=True).explanation
        nested = "nested-look-ahead" in explanation.techniques
        by_depth = "hard" if nested or explanation.depth > 2 else "medium" if explanation.depth else "easy"
        assert level.grade == explanation.grade == by_depth
        assert grade_unique(mirror_image(level.garden), Budget()) == level.grade
        if explanation.depth:
            assert reach(StepGraph(level.garden), Budget(), explanation.depth - 1).undrawn
        assert nested or not reach(StepGraph(level.garden), Budget(), explanation.depth).undrawn


def test_a_spiral_takes_no_choices_and_a_tangle_many():
    garden = solvers.load("garden-7x7")
    spiral = from_text(garden, "NNNNNN EEEEEE SSSSSS WWWWW NNNNN EEEE SSSS WWW NNN EE SS W N")
    assert grade_at_par(garden, spiral, Budget()) == "easy"
    assert grade_at_par(garden, solvers.solve(garden, cost=40).solution, Budget()) == "hard"


def test_explain_on_the_command_line():
    text = run_cli("solve", "-", "--explain", stdin="..#\nG..\n")
    assert "1. Dead end: [1, 2] has no way on" in text.out
    assert "Grade: easy" in text.out
    explanation = run_cli("solve", "garden-4x4", "--explain", "--json").json["explanation"]
    assert explanation["grade"] is None
    assert "parity" in explanation["techniques"]
    assert run_cli("solve", "eight", "--explain").code == 2


def test_a_look_ahead_gives_its_chain_and_the_check_sees_a_missing_mark_or_link():
    garden = solvers.load("arbour-11")
    explanation = solvers.solve(garden, explain=True).explanation
    index = max(range(len(explanation.deductions)), key=lambda index: explanation.deductions[index].depth)
    *earlier, deepest = explanation.deductions[: index + 1]
    assert deepest.depth > 2
    chain = "\n".join(deepest.lines())
    assert all(str(list(cell)) in chain for link in deepest.because for mark in link.sets for cell in mark)
    assert deepest.to_json()["because"][-1]["technique"] == "clash"
    assert unsound(garden, [*earlier, deepest]) == []
    for damage in ({"rests_on": (), "rests_on_ruled_out": ()}, {"because": deepest.because[1:]}):
        assert unsound(garden, [*earlier, replace(deepest, **damage)])


def hints_along(name, stride):
    garden = solvers.load(name)
    path = solvers.solve(garden).solution.path
    for length in range(1, len(path), stride):
        hint = solvers.hint(garden, Raking(path[:length]), workers=1)
        assert hint.advice[1].startswith("Rake ")
        assert {path[length - 1], hint.next} in map(set, hint.deductions[-1].draws)
        assert unsound(garden, hint.deductions, path[:length]) == []
        yield hint


def test_a_hint_on_a_hard_level_gives_its_reason():
    hints = list(hints_along("arbour-11", 6))
    assert any("Look-ahead" in line for hint in hints for line in hint.advice)


def test_a_hint_that_is_not_forced_says_what_the_other_way_costs():
    garden = solvers.load("garden-3x3")
    hint = solvers.hint(garden, Raking(((2, 0), (2, 1))))
    east, north = (
        solvers.solve(garden, given=Raking(((2, 0), (2, 1), cell))).cost for cell in [(2, 2), (1, 1)]
    )
    assert hint.advice[-2:] == (
        "Rake east to [2, 2].",
        f"Choice: nothing is forced. At best this way leads to {east} turns, and north to {north}.",
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arbour-12", "brook-10", "dunes-10", "pagoda-10", "summit-03"])
def test_every_step_and_hint_of_the_hardest_levels_follows_from_what_it_cites(name):
    garden = solvers.load(name)
    assert unsound(garden, solvers.solve(garden, explain=True).explanation.deductions) == []
    assert list(hints_along(name, 9))


@pytest.mark.slow
def test_a_large_open_garden_is_soon_seen_to_have_other_rakings_at_par():
    garden = solvers.loads("\n".join(["." * 30] * 29 + ["G" + "." * 29]))
    assert solvers.solve(garden, explain=True).explanation.unique is None


@pytest.mark.slow
def test_a_hint_with_a_long_reason_gives_its_start_and_its_end():
    garden = solvers.load("summit-06")
    hint = solvers.hint(garden, {"path": [list(garden.gate)]})
    assert len(hint.advice) < 30 < len(hint.deductions)
    assert hint.advice[-1].endswith(hint.deductions[-1].argument)
