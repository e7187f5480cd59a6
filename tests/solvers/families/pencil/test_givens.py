"""Partial answers, in each form that people write them."""

import pytest

import solvers
from puzzles.pencil import Answer, checking

BLOCKS = "genre: shikaku\n3 . .\n3 . ."
LOOP = "genre: slitherlink\n. .\n. ."
RING = "genre: masyu\n...\n...\n..."
ISLANDS = "genre: hashi\n? . . ?\n. . . .\n? . . ?"
HITORI = "pzprv3/hitori/1/3/1 2 3 /"


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
@pytest.mark.parametrize(
    ("puzzle", "given", "count"),
    [
        ("genre: shikaku\n? . . . ?", "0 ? 0 ? ?", 2),
        ("genre: shikaku\n? . . . ?", "? a ? b ?", 2),
        ("genre: shikaku\n? . . . ?", '{"cells": [[5, null, 5, null, null]]}', 2),
        ("genre: galaxies\no # o", "a # b", 1),
        ("genre: galaxies\no # o", "a # a", 0),
        (BLOCKS, "0 ? ?\n? ? 0", 0),
        (BLOCKS, "pzprv3/shikaku/2/3/3 . . /3 . . /0 0 /0 0 /1 1 1 /", 1),
        (LOOP, "- ?\n? ?", 6),
        (LOOP, "- -\n- -", 0),
        (LOOP, '{"outside": [[0, 0]], "inside": [[1, 1]]}', 4),
        (LOOP, "pzprv3/slither/2/2/. . /. . /-1 0 0 /0 0 0 /0 0 /0 0 /0 0 /", 6),
        ("genre: slitherlink\n. . .", "? x ?", 4),
        (RING, "???\n?-?\n???", 1),
        (RING, "e??\n???\n???", 7),
        ("genre: masyu\n.w.\n...", "?w?\n???", 1),
        (ISLANDS, "? - ? ?\n? ? ? ?\n? ? ? ?", 8),
        (ISLANDS, "? 1 ? ?\n- ? ? ?\n? ? ? ?", 4),
        (HITORI, HITORI + "# . . /", 2),
        (HITORI, HITORI + "+ . . /", 2),
        (HITORI, f"https://puzz.link/p?{HITORI}#_._+_/".replace(" ", "_").replace("_", "%20"), 1),
        ("genre: sudoku\n..\n..", "1 0\n0 0", 1),
        ("genre: skyscrapers\ntallest: 1\n..\n..", "0 ?\n? ?", 1),
    ],
)
def test_a_given_part_is_kept_to(puzzle, given, count, engine, written):
    assert (
        solvers.count(solvers.loads(puzzle), given=written("given.txt", given), engine=engine).count == count
    )


def test_labels_far_apart_are_heeded_by_the_check_and_in_a_certificate(written, tmp_path):
    puzzle = solvers.loads(BLOCKS)
    result = solvers.unique(puzzle, given=written("given.txt", "0 ? ?\n? ? 0"), proof=tmp_path / "proof")
    assert result.verdict == "none"
    assert solvers.verify(tmp_path / "proof").valid
    rows = solvers.solve(puzzle).solution
    assert not checking.completes(puzzle, rows, Answer.of(puzzle, {(0, 0): 0, (1, 2): 0}))
    assert not checking.completes(puzzle, rows, Answer.of(puzzle, {(0, 0): 0, (0, 2): 1}))


def test_a_certificate_keeps_the_lines_that_are_ruled_out(written, tmp_path):
    given = written("given.txt", "???\n?-?\n???")
    assert solvers.unique(solvers.loads(RING), given=given, proof=tmp_path / "proof").verdict == "unique"
    assert solvers.verify(tmp_path / "proof").valid


@pytest.mark.parametrize(
    ("puzzle", "given", "cause"),
    [
        (RING, "e-?\n???\n???", "both drawn and ruled out"),
        (LOOP, "se ?\n? ?", "'se' is not a mark"),
        ("genre: slitherlink\n3 .", "3 ?", r"write - in place of the clue at r1c1"),
        (HITORI, "zz - -", "'zz' is not a mark"),
        ("genre: sudoku\n..\n..", "# ?\n? ?", "'#' is not a number"),
        (ISLANDS, "? 1 2 ?\n? ? ? ?\n? ? ? ?", "does not join two islands"),
        (BLOCKS, "pzprv3/shikaku/2/3/3 . . /3 . . /0 0 /0 0 /1 0 0 /", "borders and joins of an unfinished"),
        ("genre: sudoku\n..\n..", "pzprv3/sudoku/2/. . /. . /. .[1,2] /. . /", r"notes .* at r1c2"),
        (HITORI, "https://puzz.link/p?hitori/3/1/123", "nothing of an answer"),
    ],
)
def test_what_cannot_be_given_is_refused(puzzle, given, cause, written):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.count(solvers.loads(puzzle), given=written("given.txt", given))


def test_a_hint_takes_back_a_line_that_was_wrongly_ruled_out(written):
    puzzle = solvers.loads("genre: slitherlink\n3 3")
    result = solvers.hint(puzzle, written("part.txt", "? -"))
    assert (result.verdict, result.advice[0]) == ("dead", "Take back the mark that r1c2 is outside the loop.")


def test_a_hint_for_regions_does_not_reuse_a_label(written):
    puzzle = solvers.loads("genre: shikaku\n2 . 2 . 1")
    result = solvers.hint(puzzle, written("part.txt", "? ? z ? ?"))
    second = solvers.hint(puzzle, result.followed)
    assert {result.next.cell, second.next.cell} == {(0, 0), (0, 1)}
    left, right, given = second.followed.cells[0][:3]
    assert left == right != given
