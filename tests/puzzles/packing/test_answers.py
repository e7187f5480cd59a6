import pytest

import solvers
from puzzles.packing.answers import from_json, from_text
from puzzles.packing.drawing import draw
from puzzles.packing.rules import fault, partial_fault

TRAY = solvers.loads('target = """\n###\n###\n"""\n[[piece]]\nname = "D"\nshape = "##"\ncount = 3')


@pytest.mark.parametrize("text", ["aab\nccb", "a a b\nc c b", "  AAB\r\n  CCB\r\n", "112\n332"])
def test_a_lettered_picture_is_an_assembly(text):
    assembly = from_text(TRAY, text)
    assert [placed.cells for placed in assembly.pieces] == [
        ((0, 0), (0, 1)),
        ((0, 2), (1, 2)),
        ((1, 0), (1, 1)),
    ]
    assert fault(TRAY, assembly) is None


def test_copies_that_do_not_touch_may_share_a_letter():
    assert fault(TRAY, from_text(TRAY, "aba\naba")) is None


def test_a_partly_filled_tray_breaks_no_rule_yet():
    started = from_text(TRAY, "aa.\n...")
    assert partial_fault(TRAY, started) is None
    assert "needs 3" in fault(TRAY, started)


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([[[0, 0], [1, 1]]], "own shape"),
        ([[[0, 2], [0, 3]]], "sticks out"),
        ([[[0, 0], [0, 1]], [[0, 1], [0, 2]]], "overlaps"),
    ],
)
def test_the_rule_check_names_each_fault(pieces, cause):
    assert cause in fault(TRAY, from_json(TRAY, [{"name": "D", "cells": cells} for cells in pieces]))


def test_a_piece_must_carry_its_own_name():
    printed = solvers.solve("soma").solution.to_json()
    first, second = printed["pieces"][:2]
    first["name"], second["name"] = second["name"], first["name"]
    assert not solvers.check("soma", printed).valid


@pytest.mark.parametrize(
    "text",
    [
        'lattice = "triangle"\ntarget = """\n ^v^\n^v^v^\n"""\n[[piece]]\nshape = "^v^"\ncount = [0, 2]\n'
        '[[piece]]\nshape = "^"\ncount = [0, 2]',
        'lattice = "hex"\ntarget = """\n # #\n# # #\n # ?\n"""\n[[piece]]\nshape = "# #"\ncount = 3',
        'target = """\n....\n.##?\n.#.#\n.###\n"""\n[[piece]]\nshape = "#"\n'
        '[[piece]]\nshape = "##"\ncount = 3',
        'lattice = "cube"\ntarget = """\n..\n##\n\n##\n##\n"""\n[[piece]]\nshape = "##"\ncount = 3',
    ],
    ids=["triangle", "hex", "square", "cube"],
)
def test_each_drawing_reads_back(text):
    packing = solvers.loads(text)
    assemblies = list(solvers.all(packing, symmetry="fixed"))
    assert assemblies
    assert [from_text(packing, draw(packing, assembly).plain) for assembly in assemblies] == assemblies
