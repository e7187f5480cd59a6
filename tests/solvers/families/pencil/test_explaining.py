"""Explanations, hints and grades of pencil puzzles."""

import base64
import json
import re
import zlib
from dataclasses import replace
from random import Random

import pytest

import solvers
from puzzles.pencil import Answer
from puzzles.pencil.marks import Mark
from solvers.core.deductions import Citation, Deduction
from solvers.core.grades import GRADES
from solvers.engines.explaining import citing, last_resort, narrator
from solvers.engines.explaining.scoring import is_solved_within
from solvers.families.pencil import rating_of
from solvers.families.pencil.study import Study
from solvers.runtime.run import Run
from tests.crosscheck.explanations import PencilJudge

SUDOKU = "genre: sudoku\n. 1 . .\n. . . 2\n3 . . .\n. . 3 ."
# Between them they have every kind of answer, part and step. The cross-check has all genres, but small.
CHECKED = ["balance", "fourcells", "galaxies", "hashi", "hitori", "jigsaw", "kakuro", "lits", "magnets"]
CHECKED += ["doppelblock", "hidato", "nonogram", "numberlink", "nurikabe", "nurimaze", "tents", "heyawake"]


def explained(text):
    return solvers.solve(solvers.loads(text), explain=True).explanation


def first_hint(text):
    puzzle = solvers.loads(text)
    return solvers.hint(puzzle, Answer.of(puzzle, {}))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SUDOKU, "that is the only place left for 2 in row 1, since r2c4 is 2"),
        ("genre: nurikabe\n1 . 1", "Shade r1c2"),
        ("genre: nurikabe\n1 .\n. .", "Shade r1c2 and r2c1: the 1 at r1c1 is complete"),
        ("genre: nurikabe\n2 . .", "there is only one way to complete the 2 at r1c1"),
        ("genre: fillomino\n. . 2 .", "cannot be 3 or more"),
        ("genre: galaxies\no o", "the region of the dot in r1c1 must look the same after a half turn"),
        ("genre: slitherlink\n3 3", "Suppose that there is no line"),
        ("genre: kakuro\n# 3\\ 4\\\n\\3 . .\n\\4 . .", "which can only be {1, 2}"),
        ("genre: akari\n. . .\n# 1 #", "Leave r1c1 and r1c3 empty: the lamp at r1c2 shines there."),
        ("genre: slitherlink\n0 . .\n. . .", "Cross out the lines all round r1c1"),
        ("genre: hashi\n2 . 2", "two bridges r1c1-r1c3"),
    ],
)
def test_a_step_is_worded_for_people(text, words):
    assert words in " ".join(step.text for step in explained(text).deductions)


def test_a_supposition_has_its_chain_in_json():
    steps = json.loads(json.dumps(explained("genre: slitherlink\n3 3").to_json()))["deductions"]
    step = next(step for step in steps if step["kind"] == "supposition")
    ((supposed,), (concluded,)) = step["supposes"], step["sets"]
    assert (supposed["cell"], supposed["to"]) == (concluded["cell"], concluded["to"])
    assert supposed["value"] != concluded["value"]
    *links, broken = step["because"]
    assert all(link["sets"] for link in links)
    assert not broken["sets"]
    assert broken["text"] in step["text"] or broken["text"].partition(" Rule:")[0] in step["text"]


@pytest.mark.slow
@pytest.mark.parametrize("has_cases", [True, False])
def test_a_search_shows_its_cases_or_else_the_least_that_it_needs(has_cases, monkeypatch):
    if not has_cases:
        monkeypatch.setattr(narrator, "_LONGEST_WITH_CASES", 0)
    puzzle = solvers.load("mosaic")
    result, judge = solvers.solve(puzzle, explain=True), PencilJudge(puzzle)
    assert judge.faults(result.explanation.deductions, [result.solution]) == []
    search = next(step for step in result.explanation.deductions if step.kind == "search")
    assert any(link.because for link in search.because) == has_cases
    assert search.clues
    assert search.rules
    if not has_cases:
        for mark in search.rests_on:
            others = tuple(each for each in search.rests_on if each != mark)
            assert not judge.follows(replace(search, rests_on=others))


@pytest.mark.slow
@pytest.mark.parametrize("is_unique", [True, False])
def test_a_search_that_is_too_hard_claims_only_what_is_forced(is_unique, monkeypatch):
    monkeypatch.setattr(narrator, "_LONGEST_WITH_CASES", 0)
    monkeypatch.setattr(last_resort, "_CONFLICTS_FOR_A_MARK", 0)
    puzzle = solvers.load("mosaic")
    if not is_unique:
        puzzle = puzzle.having(clues=dict(list(puzzle.clues.items())[1:]))
    solutions = list(solvers.all_solutions(puzzle))
    assert (len(solutions) == 1) == is_unique
    explanation = solvers.solve(puzzle, explain=True).explanation
    assert explanation.unique == is_unique
    searches = [step for step in explanation.deductions if step.kind == "search"]
    assert searches
    assert all(map(PencilJudge(puzzle).follows, searches))
    marks = [mark for step in explanation.deductions for mark in step.sets]
    assert all(solution.values[mark.cell] == mark.value for mark in marks for solution in solutions)


def test_a_hint_of_many_steps_does_not_quote_a_rule_at_each():
    puzzle = solvers.load("killer")
    advice = solvers.hint(puzzle, Answer.of(puzzle, {})).advice
    assert 1 <= sum("gives the sum of the numbers" in line for line in advice) < len(advice) / 4


def test_a_rule_that_comes_with_a_key_is_cited_in_the_words_of_the_key():
    step, *_ = explained("genre: minesweeper\nmines: 3\n. . .\n. . .\n. 3 .").deductions
    assert "The number of mines is 3 in all." in step.text


def test_a_link_with_no_argument_of_its_own_quotes_its_rule_again():
    rule = Citation("No two touch.", "the grid")
    bare = Deduction(kind="direct", argument="Then A.", rules=(rule,), needs_rule=True)
    argued = Deduction(kind="direct", argument="But then A and B touch.", rules=(rule,))
    for chain, quotes in (((bare, argued), 1), ((argued, argued), 0)):
        step = Deduction(kind="supposition", argument="Suppose B.", because=chain)
        assert " ".join(step.lines(said=[rule.rule])).count(rule.rule) == quotes


def test_several_solutions_are_explained_as_far_as_they_agree():
    explanation = explained("genre: minesweeper\n0 . . 1 .")
    assert (explanation.unique, explanation.grade, explanation.score) == (False, None, None)
    assert [step.sets for step in explanation.deductions] == [(Mark((0, 1), 0),)]


def test_a_hint_has_only_the_steps_that_its_mark_needs():
    hint = first_hint("genre: slitherlink\n. . . .\n. 0 3 .\n. . . .")
    *earlier, last = hint.deductions
    assert hint.next in last.sets
    for index, step in enumerate(earlier):
        later = [link for each in hint.deductions[index + 1 :] for link in (each, *each.because)]
        assert any(mark in each.rests_on for mark in step.sets for each in later)


def test_a_hint_points_out_a_wrong_mark():
    hint = solvers.hint(solvers.loads("genre: nurikabe\n2 . ."), {"cells": [[None, 1, None]]})
    assert (hint.verdict, hint.advice[0]) == ("dead", "Take back the mark that r1c2 is shaded.")
    assert hint.next == Mark((0, 1), 0)
    assert [clue.name for clue in hint.deductions[-1].clues] == ["the 2 at r1c1"]


@pytest.mark.parametrize("name", ["lits", "creek"])
def test_the_quick_ways_to_a_grade_agree_with_the_explanation(name):
    puzzle = solvers.load(name)
    result = solvers.solve(puzzle, explain=True)
    for limit in GRADES:
        fits = GRADES.index(result.explanation.grade) <= GRADES.index(limit)
        assert is_solved_within(Study(puzzle, result.solution, Run()).reasoner(), limit) == fits
        assert rating_of(puzzle, Run(), at_most=limit) == (result.explanation.rating if fits else None)


@pytest.mark.slow
def test_the_steps_of_small_arafs_reach_all_that_their_solutions_share():
    """The explainer's model bounds the regions in its own way. A region may lie behind its larger clue."""
    rng, solvable = Random(0), 0
    while solvable < 25:
        cells = [str(rng.randint(0, 9)) for _ in range(rng.choice([2, 4]))]
        cells += "." * (9 - len(cells))
        rng.shuffle(cells)
        puzzle = solvers.loads("genre: araf\n{} {} {}\n{} {} {}\n{} {} {}".format(*cells))
        if solutions := list(solvers.all_solutions(puzzle)):
            solvable += 1
            deductions = solvers.solve(puzzle, explain=True).explanation.deductions
            assert PencilJudge(puzzle).faults(deductions, solutions) == []


@pytest.mark.slow
def test_the_steps_of_small_fillominos_are_sound():
    """The parts for regions look only near what has changed, and argue from the room that is left."""
    rng, solvable = Random(0), 0
    while solvable < 20:
        cells = [rng.choice("......12345") for _ in range(12)]
        puzzle = solvers.loads("genre: fillomino\n{} {} {} {}\n{} {} {} {}\n{} {} {} {}".format(*cells))
        if solutions := list(solvers.all_solutions(puzzle)):
            solvable += 1
            deductions = solvers.solve(puzzle, explain=True).explanation.deductions
            assert PencilJudge(puzzle).faults(deductions, solutions) == []


def test_a_spare_clue_is_caught(monkeypatch):
    puzzle = solvers.loads(SUDOKU)
    judge, solutions = PencilJudge(puzzle), [solvers.solve(puzzle).solution]
    assert judge.faults(explained(SUDOKU).deductions, solutions) == []
    monkeypatch.setattr(
        citing,
        "trimmed",
        lambda step, *rest: replace(step, premises=tuple({*step.premises, *judge.printed})),
    )
    assert any("is spare" in fault for fault in judge.faults(explained(SUDOKU).deductions, solutions))


def test_every_step_is_drawn():
    puzzle = solvers.loads(SUDOKU)
    page = solvers.view(puzzle, explain=True).content
    assert all(step.argument in page for step in explained(SUDOKU).deductions)


@pytest.mark.slow
def test_the_page_of_a_long_explanation_is_small_and_has_every_step():
    content = solvers.view("samurai", explain=True).content
    page = json.loads(zlib.decompress(base64.b64decode(re.search(r'id="data">"(.*?)"', content)[1])))
    steps = solvers.solve("samurai", explain=True).explanation.deductions
    assert len(steps) > 100
    numbers = re.findall(r"(?:^|</strong>)(\d+)\. ", page, re.MULTILINE)
    assert list(map(int, numbers)) == list(range(1, len(steps) + 1))
    assert len(content.encode()) < 300_000


@pytest.mark.slow
@pytest.mark.parametrize("name", CHECKED)
def test_every_step_of_an_example_stands_on_a_fresh_solver(name):
    puzzle = solvers.load(name)
    result = solvers.solve(puzzle, explain=True)
    deductions = result.explanation.deductions
    assert PencilJudge(puzzle).faults(deductions, [result.solution]) == []
    assert len(result.explanation.cards(puzzle)) > 1
