"""What stands round the steps of an explanation, and how a chain is folded."""

import pytest

import solvers
from puzzles.pencil import Answer
from puzzles.pencil.marks import Mark
from solvers.engines.explaining import chains, citing
from solvers.engines.explaining.parts import Gist
from solvers.families.pencil.facts import Fact
from solvers.families.pencil.phrases import Phrases


def test_the_steps_stand_under_the_title_and_the_labelled_puzzle():
    puzzle = solvers.loads("genre: easyasabc\nletters: 1\ntop: A .\nleft: A .\n. A\n. .")
    lines = solvers.solve(puzzle, explain=True).explanation.lines()
    assert lines[1].startswith("Easy as ABC. ")
    columns, first_row = lines[2], next(line for line in lines if line.startswith("r1 "))
    assert columns.index("c2") + 1 == first_row.rindex("A")


@pytest.mark.parametrize(
    ("text", "cells", "drawn"),
    [
        ("genre: akari\n. . # .", {(0, 0): 1}, 2),
        ("genre: nurimaze\nS . G\nregions:\na b c", {(0, 0): 0, (0, 1): 0, (0, 2): 0}, 1),
        ("genre: nurimaze\nS . G\nregions:\na b c", {(0, 0): 0, (0, 1): 1, (0, 2): 0}, 0),
    ],
)
def test_a_rule_draws_light_or_a_route(text, cells, drawn):
    puzzle = solvers.loads(text)
    answer = Answer.of(puzzle, cells)
    assert sum(len(list(rule.figures(puzzle, answer))) for rule in puzzle.rules) == drawn


def test_a_folded_link_keeps_a_known_mark_that_a_later_link_gives_again():
    def link(literals, premises):
        return citing.Step("direct", literals, ("loop",), premises, gist=Gist.GOES_ON)

    links = [link((1,), (3,)), link((2,), (1,)), link((3,), (2,)), link((4,), (3,)), link((5,), (4,))]
    folded, _ = chains._folded([*links, link((), (5,))])
    assert (folded.premises, folded.literals) == ((3,), (1, 2, 3, 4, 5))


@pytest.mark.parametrize(
    ("left", "words"),
    [([1, 2, 3, 4], "r1c1 can only be 3 or 4"), ([3, 4], "earlier notes leave r1c1 only 3 or 4")],
)
def test_values_that_earlier_notes_left_are_put_down_to_those(left, words):
    puzzle = solvers.loads("genre: sudoku\n" + ". . . .\n" * 4)
    barred = [Fact(Mark((0, 0), value), 0) for value in (1, 2)]
    assert Phrases(puzzle, {(0, 0): left}).statements(barred) == [words]


def test_four_crosses_are_no_line_on_any_side():
    puzzle = solvers.loads("genre: slitherlink\n0 . .\n. . .")
    step = solvers.solve(puzzle, explain=True).explanation.deductions[0]
    assert Phrases(puzzle, {}).statements(map(Fact, step.sets)) == ["there is no line on any side of r1c1"]
