"""The rules that any grid of numbers may add."""

from random import Random

import pytest

import solvers
from encoders.pencil import encode
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Answer, checking
from puzzles.pencil.text import write_pencil
from solvers.families.pencil.family import FAMILY
from tests.support.random_sudoku import answers_of, with_variants

EMPTY = "....\n" * 4
GRID = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def require_brute_force(puzzle):
    expected = answers_of(puzzle)
    encoding = encode(puzzle)
    assert set(map(encoding.decode, solvers.all(encoding.model, engine="sat"))) == expected, write_pencil(
        puzzle
    )
    assert not any(checking.fault(puzzle.blanked(), answer) for answer in expected)
    assert solvers.loads(write_pencil(puzzle)) == puzzle
    return expected


@pytest.mark.parametrize("key", VARIANTS)
def test_each_rule_agrees_with_brute_force_alone_and_with_another(key):
    rng = Random(key)
    for size in (4, 6):
        require_brute_force(with_variants(size, [key], rng))
    puzzle = with_variants(4, [key, rng.choice(list(VARIANTS))], rng)
    count = len(require_brute_force(puzzle))
    assert len(answers_of(rng.choice(puzzle.images()))) == count
    assert FAMILY.picture(puzzle, None).body
    assert all(rule.words(puzzle).endswith(".") for rule in puzzle.rules)


@pytest.mark.parametrize("key", [name for name, key in VARIANTS.items() if key.layer is None])
def test_a_rule_for_the_whole_grid_agrees_with_brute_force_on_an_empty_one(key):
    require_brute_force(solvers.loads(f"genre: sudoku\n{key}: yes\n{EMPTY}"))


@pytest.mark.parametrize(
    ("key", "kept", "broken"),
    [
        ("slowthermo", "r1c3 r2c2 r3c3", "r1c3 r2c2 r2c3"),
        ("arrow", "r1c3 r1c2 r1c1", "r1c1 r1c2 r1c3"),
        ("pill", "2 r1c2 r1c1 r2c1 r2c2 r3c3 r4c4", "2 r1c2 r1c1 r2c1 r2c2"),
        ("doublearrow", "r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r1c3"),
        ("whisper", "r1c1 r2c1 r3c2 r2c2 r1c1", "3 r1c1 r2c1"),
        ("renban", "r1c2 r2c2 r1c3", "r1c1 r1c2 r2c2"),
        ("between", "r1c1 r1c2 r1c3", "r1c1 r1c2 r2c3"),
        ("lockout", "r1c1 r2c2 r2c1", "r1c1 r1c2 r1c3"),
        ("regionsum", "r1c1 r1c2 r1c3", "r1c2 r1c3"),
        ("zipper", "r1c1 r2c1 r3c1", "r1c1 r1c2 r1c3"),
        ("modular", "r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r2c2"),
        ("entropic", "r1c2 r1c3 r1c4", "r1c1 r1c2 r1c3"),
        ("maximum", "r1c3 r1c4", "r1c3"),
        ("minimum", "r1c1", "r1c2"),
        ("quad", "2,3 r1c2 r1c3 r2c2 r2c3", "3,3 r1c2 r1c3 r2c2 r2c3"),
        ("rowindex", "r1c1 r2c1", "r1c2"),
        ("littlekiller", "6 r0c1 r1c2", "10 r0c1 r1c2"),
        ("sandwich", "5 r1c0", "5 r2c0"),
        ("xsum", "3 r2c5", "3 r2c0"),
        ("skyscraper", "1 r1c5", "1 r1c0"),
        ("numberedroom", "1 r2c0", "3 r2c0"),
    ],
)
def test_what_a_rule_means(key, kept, broken):
    def fault(clue):
        puzzle = solvers.loads(f"genre: sudoku\n{key}: {clue}\n{EMPTY}")
        return checking.fault(puzzle, Answer(tuple(map(tuple, GRID))))

    assert fault(kept) is None
    assert key in fault(broken)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"genre: sudoku\nsandwich: 3 r1c1\n{EMPTY}", "line 2: .* just outside the grid"),
        (f"genre: sudoku\nmaximum: r1c1\nmaximum: r1c2\n{EMPTY}", "put them on one line"),
        (f"genre: sudoku\npill: 2 r1c1 r1c2\n{EMPTY}", "and then its arrow's"),
        (f"genre: latin\nregionsum: r1c1 r1c2\n{EMPTY}", "needs boxes or regions"),
        ("genre: sudoku\nwindoku: yes\n" + "......\n" * 6, "4x4, 9x9 or 16x16"),
        ("genre: samurai\n" + "......\n" * 6, "21x21"),
    ],
)
def test_a_rule_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.count(solvers.loads(text))


def test_a_dot_that_is_dropped_leaves_its_cells_free_where_all_dots_are_given():
    puzzle = solvers.loads(f"genre: sudoku\nallwhite: yes\nkropki: w r1c1 r1c2\n{EMPTY}")
    assert set(puzzle.blanked()["kropki"].values()) == {"?"}
