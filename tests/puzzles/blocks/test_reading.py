import pytest

import solvers
from benchmarks.declarations import HARDEST_RUSH_HOUR as BOARD
from puzzles.blocks import Blocks, Slide
from puzzles.blocks.answers import from_text
from puzzles.blocks.text import write_blocks

TRAY = "moves: slides\nAAB\n#.B\nC..\ngoal:\n...\n...\n.AA\n"
PLAIN = Blocks(("AAB", "#.B", "C.."), ("...", "...", ".AA"), "slides")


@pytest.mark.parametrize(
    "text",
    [
        TRAY,
        f"A small tray\n{TRAY}",
        TRAY.replace("\n", "  \r\n\r\n").replace("moves: slides", "Moves = Slides ; any distance"),
        TRAY.replace("AAB", "A A B").replace("...\n...", "...\n#.."),
        write_blocks(PLAIN),
    ],
)
@pytest.mark.parametrize("extension", ["blocks", ""])
def test_a_tray_as_people_type_it(text, extension):
    assert solvers.loads(text, extension) == PLAIN


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("#.B", "#.", 3, "has 2 cells, but the first has 3"),
        ("C..", "C?.", 4, "'?' is no block"),
        ("C..", "A..", 4, "block A is in several parts"),
        (".AA", "..A", 8, "another shape"),
        (".AA", ".ZZ", 8, "the tray has none"),
        (".AA", "...", 6, "shows no block"),
        ("...\n.AA", "AA.\n...", 7, "walls"),
        ("...\n.AA", ".AA", 7, "the goal has 2 rows"),
        ("slides", "slide", 1, "did you mean 'slides'"),
        ("moves: slides", "lanes: maybe", 1, "unknown answer"),
        ("goal:", "goal: AA", 5, "line of its own"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(solvers.PuzzleError) as error:
        solvers.loads(TRAY.replace(old, new), "blocks")
    assert error.value.line == line and cause in error.value.cause


def test_rush_hour_on_a_line_in_the_database_and_as_a_picture(tmp_path):
    picture = "\n".join(BOARD[first : first + 6] for first in range(0, 36, 6)).replace("o", ".")
    file = tmp_path / "boards.txt"
    file.write_text(f"{BOARD}\n60 {BOARD} 2332\n\nMy favourite\n{picture}\n")
    boards = [each.puzzle for each in solvers.load_all(file, genre="rushhour")]
    assert [board.name for board in boards] == ["1", "2", "My favourite"]
    assert set(boards) == {solvers.load("rush-hour"), solvers.loads(BOARD), solvers.load(file, problem=3)}
    assert len(set(boards)) == 1 and boards[0].goal[2] == "....AA"


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (BOARD[:-1], "has 35 characters"),
        (BOARD.replace("AA", "ZZ"), "the red car is A"),
        ("AA..........RR" + 22 * ".", "the red car is A or X"),
        ("............AA.XX" + 19 * ".", "the red car is A or X"),
        (BOARD.replace("Bxo", "BxZ"), "car Z is not a straight line"),
        (BOARD.replace("x", "?"), "'?' is no car"),
    ],
)
def test_a_bad_rush_hour_board(board, cause):
    with pytest.raises(solvers.PuzzleError) as error:
        solvers.loads(f"{BOARD}\n{board}\n", genre="rushhour")
    assert error.value.line == 2 and cause in error.value.cause


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("AA...O.....OXX...O...QQQ............", 3),
        ("..A.....A...XXA.....................", 2),
        ("AA..B.....B.........................", 2),
    ],
)
def test_the_red_car_is_the_one_that_faces_the_exit(board, moves):
    assert solvers.solve(solvers.loads(board)).cost == moves


def test_remarks_stand_anywhere_among_boards(tmp_path):
    (file := tmp_path / "set.rushhour").write_text(f"# A set\n\n# Hard\n{BOARD}\n{BOARD}\n# The end\n")
    assert [each.puzzle.name for each in solvers.load_all(file)] == ["Hard", "2"]


def test_moves_as_people_write_them():
    plan = from_text(PLAIN, "1. B down 1  2. C Right\nA+1 B-1; A down 2 left 1")
    assert plan.moves == (
        Slide("B", 1, 0),
        Slide("C", 0, 1),
        Slide("A", 0, 1),
        Slide("B", -1, 0),
        Slide("A", 2, -1),
    )
    with pytest.raises(solvers.PuzzleError, match="line 2: 'B sideways' is no move"):
        from_text(PLAIN, "B down\nB sideways")


@pytest.mark.parametrize(
    "board",
    [BOARD.lower(), " ".join(BOARD), " ".join(BOARD[first : first + 6] for first in range(0, 36, 6))],
)
def test_a_mistyped_board_is_not_the_title_of_the_next(board):
    with pytest.raises(solvers.PuzzleError, match="line 1: this is no board"):
        solvers.loads(f"{board}\n{BOARD}\n", genre="rushhour")
