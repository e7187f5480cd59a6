import random
import warnings

import pytest

import solvers
from puzzles.board import Board
from puzzles.board.slide import read_boards, write_board
from puzzles.errors import PuzzleError, PuzzleWarning
from tests.support.brute_boards import scrambled
from tests.support.reference import reference

EIGHT = Board.of([[8, 6, 7], [2, 5, 4], [3, 0, 1]], "blank-last")
CLEAN = "goal: blank-last\n8 6 7\n2 5 4\n3 0 1\n"
FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "shift-jis name": f"name: 箱入り娘\n{CLEAN}".encode("cp932"),
    "latin-1 name": f"name: Taquin à huit\n{CLEAN}".encode("latin-1"),
    "no last newline": CLEAN.strip(),
    "trailing spaces and blank lines": CLEAN.replace("\n", "  \n\n"),
    "indented": CLEAN.replace("\n", "\n    "),
    "title": f"My 8 puzzle\n{CLEAN}",
    "code fence": f"```text\n{CLEAN}```\n",
    "upper case": CLEAN.upper(),
    "full-width": "ｇｏａｌ：ｂｌａｎｋーｌａｓｔ\n８　６　７\n２、５、４\n３　＿　１\n",
    "commas": "goal: blank-last\n8,6,7\n2, 5, 4\n3,_,1,\n",
    "semicolons": "goal: blank-last\n8;6;7\n2;5;4\n3;0;1\n",
    "tabs": "goal: blank-last\n8\t6\t7\n2\t5\t4\n3\t0\t1\n",
    "spreadsheet": "sep=,\r\nMy board,,\r\n,,\r\ngoal: blank-last,,\r\n8,6,7\r\n2,5,4\r\n3,0,1\r\n,,",
    "quoted": 'goal: blank-last\n"8","6","7"\n"2","5","4"\n"3","0","1"',
    "comment": f"; 1 2 3\n{CLEAN}",
    "one line": "goal: blank-last\n8 6 7 2 5 4 3 0 1",
    "slashes": "goal: blank-last\n8 6 7/2 5 4/3 0 1",
    "json": "goal: blank-last\n[8, 6, 7, 2,\n 5, 4, 3, 0, 1]",
    "json rows": "goal: blank-last\n[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
    "table borders": "goal: blank-last\n| 8 | 6 | 7 |\n|---|---|---|\n| 2 | 5 | 4 |\n| 3 | _ | 1 |",
    "listed goal": "goal: 1 2 3 4 5 6 7 8 _\n8 6 7\n2 5 4\n3 0 1",
    "drawn goal": "8 6 7\n2 5 4\n3 0 1\ngoal:\n1 2 3\n4 5 6\n7 8 0",
}


def read_board(text):
    (board,) = read_boards(text)
    return board


@pytest.mark.parametrize("extension", ["slide", "", "samon"])
@pytest.mark.parametrize("form", FORMS)
def test_boards_are_read_as_people_type_them(form, extension):
    assert solvers.loads(FORMS[form], extension) == EIGHT


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("0", (1, 1)),
        ("1 0 2", (1, 3)),
        ("1\n0\n2", (3, 1)),
        ("1 0 2 3", (1, 4)),
        ("[1, 0, 2, 3]", (2, 2)),
        ("size: 2x3\n1 0 2 3 4 5", (2, 3)),
        ("size: 1x9\n1 0 2 3 4 5 6 7 8", (1, 9)),
    ],
)
def test_the_shape(text, shape):
    board = read_board(text)
    assert (board.rows, board.columns, board.goal_name) == (*shape, "blank-first")


def test_a_long_line_that_could_be_a_square_is_warned_of():
    with pytest.warns(PuzzleWarning, match="size: 6x6"):
        assert read_board(" ".join(map(str, range(36)))).rows == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1 2 3\n4 5 5\n7 8 0", 2, "tile 5 twice, and no tile 6"),
        ("1 2 3\n4 5 6\n7 9 0", 3, "tile 9 though its tiles end at 8, and no tile 8"),
        ("1 2 3\n4 5 6\n7 8 9", 3, "no blank"),
        ("1 2 3\n4 5\n7 8 0", 2, "2 tiles but the first has 3"),
        ("1 2\n3 x", 2, "'x' is not a tile"),
        ("1 blank 3\n4 5 6\n7 8 2", 1, "'blank' is not a tile"),
        ("Blank last\n1 0", 1, "write 'goal: blank-last'"),
        ("1 2\n-3 0", 2, "'-3' is not a tile"),
        ("gaol: blank-last\n1 0", 1, "did you mean 'goal'"),
        ("goal: blank-lsat\n1 0", 1, "did you mean 'blank-last'"),
        ("goal: 1 2 0\n1 0", 1, "must list 2 tiles"),
        ("size: 3x2\n1 2 3\n4 5 0", 1, "has 2 rows of 3"),
        ("size: 99999x99999\n1 0", 1, "too many cells"),
        ("[1, 2, 0]", 1, "no square"),
        ("0 1 2 3 4 5 6 7 8\n0 1 2 3 4 5 6 8 7\n0 1 2 3 4 5 6 7 7", 3, "tile 7 twice"),
        ("name: nothing", None, "no board here"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, line, cause):
    with pytest.raises(PuzzleError, match=cause) as caught:
        read_boards(text)
    assert caught.value.line == line


def test_a_board_past_the_limit_is_refused():
    rows = (" ".join(str(row * 70 + column) for column in range(70)) for row in range(70))
    with pytest.raises(PuzzleError, match="past the limit of 4,096"):
        read_board("\n".join(rows))


def test_a_list_has_a_board_on_each_line():
    boards = read_boards("goal: blank-last\n8 6 7 2 5 4 3 0 1\n\n6 4 7 8 5 0 3 2 1")
    assert [board.name for board in boards] == ["line 2", "line 4"]
    assert boards[0] == EIGHT
    with pytest.raises(PuzzleError, match="2 puzzles, where one is wanted"):
        solvers.loads("8 6 7 2 5 4 3 0 1\n6 4 7 8 5 0 3 2 1")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_has_a_column_of_tiles(separator):
    rows = [["ID", "Tiles", "goal", "size"], ["a", '"8,6,7,2,5,4,3,0,1"', "blank-last", ""]]
    first, second = read_boards("\n".join(map(separator.join, [*rows, ["b", "1 0 2 3 4 5", "", "3x2"]])))
    assert (first, first.name, second) == (EIGHT, "a", Board.of([[1, 0], [2, 3], [4, 5]]))


def test_the_reference_lists():
    korf = read_boards(reference("korf100.csv").read_text())
    assert [board.name for board in korf] == [str(number) for number in range(1, 101)]
    assert korf[0] == solvers.load("fifteen")
    assert len(read_boards(reference("eighty-moves-blank-last.txt").read_text())) == 7


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 9), (3, 16), (4, 4), (6, 4), (12, 11)])
def test_a_written_board_reads_back_equal(shape):
    for seed in range(20):
        board = scrambled(random.Random(seed), *shape, 30)
        assert solvers.loads(write_board(board)) == board


def test_any_text_gives_boards_or_a_clear_error():
    chance = random.Random(1)
    samples = [form for form in FORMS.values() if isinstance(form, str)]
    samples += ["id,tiles,size\n1,1 0 2 3,2x2\n", "0 1 2 3 4 5 6 7 8\n" * 3]
    scraps = [*'0123456789 _,;:[]/|"\t\n\r\0-.x²', "goal:", "size: 3x3\n", "tiles,", "9" * 5000, "\ud800"]
    read = 0
    for _ in range(3000):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice([*scraps, ""]) + text[at + chance.choice([0, 1, 1, 9]) :]
        with warnings.catch_warnings(action="ignore"):
            try:
                boards = read_boards(text)
            except PuzzleError:
                continue
        read += 1
        assert [read_board(write_board(board)) for board in boards] == boards
    assert 100 < read < 2900
