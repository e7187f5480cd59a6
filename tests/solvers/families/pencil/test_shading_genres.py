"""What is particular to single genres of shading and stones."""

import pytest

import solvers
from puzzles.pencil.answer_text import from_tokens, part_from_tokens


def count(text):
    return solvers.count(solvers.loads(text)).count


@pytest.mark.parametrize(("key", "expected"), [("", 90), ("distinct: yes\n", 72)])
def test_binairo_has_unlike_lines_only_by_its_key(key, expected):
    assert count(f"genre: binairo\n{key}" + "....\n" * 4) == expected


def test_a_cave_may_be_written_by_its_walls_or_by_its_inside():
    puzzle = solvers.loads("genre: cave\n3 . .\n. . .")
    walls = from_tokens(puzzle, "- - -\nx x x")
    assert walls.cells == ((0, 0, 0), (1, 1, 1))
    assert from_tokens(puzzle, "x x x\n- - -") == walls
    assert part_from_tokens(puzzle, "? ? ?\nx ? ?").values == {(1, 0): 1}


def test_an_empty_cell_among_stones_is_open():
    puzzle = solvers.loads("genre: yinyang\nw .\n. .")
    assert part_from_tokens(puzzle, "w b\n- .").values == {(0, 0): 1, (0, 1): 2}


def test_tapa_clues_need_no_commas_and_must_fit():
    assert solvers.loads("genre: tapa\n. . .\n. 13 .\n. . .").clues == {(1, 1): "1,3"}
    with pytest.raises(solvers.PuzzleError, match="'1,7' is not a mark of tapa"):
        solvers.loads("genre: tapa\n. . .\n. 1,7 .\n. . .")


@pytest.mark.parametrize(("clue", "expected"), [("0", 1), ("3", 8), ("8", 1), ("?", 58), ("1,1", 0)])
def test_a_tapa_ring_has_one_block_in_each_place(clue, expected):
    assert count(f"genre: tapa\n. . .\n. {clue} .\n. . .") == expected


def test_a_maze_needs_its_start_and_goal():
    with pytest.raises(solvers.PuzzleError, match="one S and one G"):
        count("genre: nurimaze\nS .\n. .\nregions:\na b\nc d")


def test_a_generated_maze_keeps_only_the_signs_that_it_needs():
    (made,) = solvers.generate_pencil("nurimaze", "6x6", seed=2, workers=1).puzzles
    clues = made.puzzle.clues
    signs = [cell for cell, token in clues.items() if token in "ot"]
    assert signs
    for sign in signs:
        fewer = made.puzzle.having(clues={cell: clues[cell] for cell in clues if cell != sign})
        assert solvers.unique(fewer).verdict == "multiple"
