"""The formats that belong to one genre, and lists of puzzles."""

import gzip
import json
import random
from itertools import islice
from pathlib import Path

import pytest

import solvers
from puzzles import limits
from puzzles.errors import PuzzleWarning
from solvers import PuzzleError, Unsupported, load, load_all, loads
from tests.support.cli import run_cli

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads(FILES.with_suffix(".json").read_text())
LINE = (FILES / "one_line.txt").read_text().strip()
SOLVED = "".join(str(digit) for row in EXPECTED["one_line.txt"][0]["cells"] for digit in row)
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GRID = "\n".join(ROWS) + "\n"
SUDOKU = loads("genre: sudoku\n" + GRID)


def text_of(name):
    return (FILES / name).read_text()


def boxed(width, bar="|", rule="------+------+------"):
    lines = [bar.join(row[start : start + width] for start in range(0, 9, width)) for row in ROWS]
    return "\n".join([*lines[:3], rule, *lines[3:6], rule, *lines[6:]])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_form_gives_its_answers_with_or_without_its_genre(name):
    found = load_all(FILES / name)
    assert found == load_all(FILES / name, genre=found[0].puzzle.genre.name)
    for loaded, expected in zip(found, EXPECTED[name], strict=True):
        answers = solvers.unique(loaded).solutions
        assert (len(answers) == 1) == (expected["verdict"] == "unique")
        if "cells" in expected:
            assert answers[0].to_json()["cells"] == expected["cells"]
        else:
            assert solvers.count(loaded).count == expected["count"]


@pytest.mark.parametrize(
    "text",
    [
        LINE.replace(".", "0"),
        LINE.replace(".", "-"),
        f"# From a book\n{LINE}  # hard\n",
        f"id,solution,puzzle,rating\n7,{SOLVED},{LINE},2.5\n",
        f'"{LINE}";"{SOLVED}"',
        f"{'3fa9' * 10} {LINE}  7.2",
        GRID,
        GRID.replace(".", "-"),
        GRID.replace(".", "0").replace("\n", "\r\n"),
        "genre: sudoku\nname: Monday\n" + GRID.replace(".", "0"),
        f"genre: sudoku\n{LINE}",
        f"[Puzzle]\n{GRID}",
        boxed(3),
        boxed(3, " ", ""),
        boxed(3, "!", "---------"),
        boxed(3, "│", "───┼───┼───"),
        "\n".join("| " + " | ".join(row.replace(".", " ")) + " |\n" + "+---" * 9 + "+" for row in ROWS),
        "\n".join("\t".join(row).replace(".", "") for row in ROWS),
        f"sep=,\n{LINE},{SOLVED}",
        "sep=;\n" + "".join(";".join(row).replace(".", "") + ";\n" for row in ROWS),
        "Monday;;;;;;;;\n" + "\n".join(";".join(row).replace(".", "") for row in ROWS),
        ",\n".join(str([int(mark) for mark in row.replace(".", "0")]) for row in ROWS),
    ],
    ids=lambda text: text[:16],
)
def test_a_sudoku_is_the_same_however_it_is_written(text):
    assert loads(text) == SUDOKU


def test_a_game_in_play_is_not_a_second_puzzle():
    with pytest.warns(PuzzleWarning, match=r"\[State\]"):
        assert loads(f"[Puzzle]\n{GRID}[State]\n{GRID}", "sdk") == SUDOKU


def test_a_row_of_dashes_is_empty_where_dashes_mark_empty_cells():
    grid = GRID.replace(ROWS[4], "." * 9)
    assert loads(grid.replace(".", "-"), "sdk") == loads(grid, genre="sudoku")


def test_sixteen_digits_count_from_one_or_from_zero():
    letters = text_of("letters.txt")
    puzzle = loads(letters)
    assert loads(letters.replace(".", "0").lower()) == loads("".join(letters.split())) == puzzle
    from_zero = letters.translate(str.maketrans("123456789ABCDEFG", "0123456789ABCDEF"))
    with pytest.warns(PuzzleWarning, match="0 to F are shown as 1 to 16"):
        assert loads(from_zero, genre="sudoku") == puzzle
    with pytest.raises(PuzzleError, match="0 may be a digit"):
        loads(letters.replace(".", "0", 1), genre="sudoku")


@pytest.mark.parametrize(
    ("extension", "text", "cause"),
    [
        ("sdm", LINE[1:], "line 1: .*not 80"),
        ("sdm", LINE.replace("9", "?", 1), r"line 1: '\?' in column 9"),
        ("sdm", f"{LINE} {'111222333' * 9}", "not a puzzle and its solution"),
        ("sdm", f"{LINE[1:]},{SOLVED}", "not 80"),
        ("sdm", f"diagonal: yes\n{LINE}", "line 1: a list takes no keys"),
        ("sdm", "# nothing", "holds no sudoku"),
        ("sdk", GRID + "thermo: r1c1 r1c2", "line 10: this looks like a rule"),
        ("sdk", GRID + "rule: no repeats", "line 10: keys need"),
        ("sdk", GRID + ".Thermo~R1C1~R1C2", "line 10: this looks like a rule"),
        ("sdk", "cage 7 r1c1 r1c2\n" + GRID, "line 1: this looks like a rule"),
        ("sdk", "Anti-knight\n" + GRID, "line 1: this looks like a rule"),
        ("txt", "genre: sudoku\nthermo r1c1 r1c2\n" + GRID, "line 2: this looks like a rule"),
        ("sdm", f".AntiKnight\n{LINE}", "line 1: this looks like a rule"),
        ("sdm", f"{LINE} antiknight: yes", "line 1: this looks like a rule"),
        ("sdk", GRID.replace(ROWS[2], ROWS[2][1:]), "line 3: this row needs 9 cells, not 8"),
        ("sdk", "\n".join(ROWS[1:]), "needs as many rows, not 8"),
        ("sdk", boxed(4), "do not draw boxes 3 high and 3 wide"),
        ("sdk", "12|..|..\n..|..|..\n" * 3, "do not draw boxes 2 high and 3 wide"),
        ("txt", "2x2x:d4a3_2d2_4b", "with diagonals is not supported"),
        ("txt", "3x2:zj", "3 high and 2 wide"),
        ("opensudoku", '<opensudoku>\n<game data="123"/></opensudoku>', "line 2: .*81 digits"),
        ("non", text_of("kite.non").replace("2,1", "2a,1b"), "line 9: .*in colours"),
        ("non", "color a #ff0000\n" + text_of("kite.non"), "line 1: .*in colours"),
        ("non", text_of("kite.non").replace("height 5", "height 4"), "line 5: the rows need 4 lines"),
        ("non", text_of("kite.non").replace("\n3\n", "\n"), "add up differently"),
        ("non", text_of("kite.non").replace("2,1", "2,?"), r"line 9: '\?' is not the length"),
        ("non", text_of("kite.non").replace("2,1", "2,2"), "line 9: these blocks do not fit"),
        ("non", text_of("kite.non").replace("width 4", "width 4000"), "line 2: too many cells"),
        ("nin", text_of("wide.nin").replace("6 4", "4 6"), "line 2: these blocks do not fit"),
        ("nin", text_of("wide.nin") + "1\n", "need 10 lines of clues, not 11"),
        ("mk", text_of("gate.mk").replace("#\n", ""), "a line of #"),
        ("cwd", text_of("wide.nin"), "line 1: this line should give the height"),
        ("xml", text_of("leaf.xml").replace("<count>3", '<count color="red">3'), "line 5: .*in colours"),
        ("xml", text_of("leaf.xml").replace('"grid"', '"triddler"'), "line 3: .*'triddler'"),
        ("xml", text_of("leaf.xml").replace("<count>1", "<count>0", 1), "line 5: .*blotted"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_refused_with_its_line_and_cause(extension, text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, extension)


def test_another_genre_s_grid_is_not_taken_for_a_sudoku():
    with pytest.raises(PuzzleError, match="--genre"):
        loads(GRID.replace(".", "2", 3))
    with pytest.raises(PuzzleError, match="this is a nonogram"):
        load(FILES / "kite.non", genre="sudoku")
    with pytest.raises(Unsupported, match="--problem"):
        load(FILES / "three.sdm", problem=2)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (LINE, LINE[:70]),
        (LINE, "not a puzzle"),
        (f"{LINE},{SOLVED}", f",{SOLVED}"),
        (f"{LINE},{SOLVED}", f"#N/A,{SOLVED}"),
        (GRID, "\n".join(ROWS[1:]) + "\n"),
        (f"Grid 1\n{GRID}", "Grid 2\n" + GRID.replace("9", "?")),
        (text_of("kite.non") + "====", "width 2\n===="),
        (text_of("solo_id.txt").strip(), "2x2:d4"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_puzzle_in_a_list_costs_only_itself(good, bad, written):
    file = written("list.txt", "\n".join([good, bad, good]))
    first, second, third = run_cli("unique", file, "--json").lines
    assert first["verdict"] == third["verdict"] == "unique"
    assert second["status"] == "error"
    assert "list.txt, line" in second["reason"]
    assert second["puzzle"].endswith("#2")
    with pytest.raises(PuzzleError):
        load_all(file)


def test_a_list_may_be_larger_than_another_file_and_is_read_as_it_is_used(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    file = tmp_path / "long.txt.gz"
    file.write_bytes(gzip.compress(f"{LINE}\n".encode() * 5_000))
    results = islice(solvers.each(solvers.unique, [file], parallel=False), 2)
    assert [result.puzzle for result in results] == [f"{file}#1", f"{file}#2"]
    with pytest.raises(PuzzleError, match="over 1,000 puzzles"):
        load(file)
    with pytest.raises(PuzzleError, match="past the limit"):
        loads("a b\n" * 5_000)


def test_a_folder_and_format_know_a_genre_s_extensions(written):
    file = written("wide.nin", text_of("wide.nin"))
    assert load(Path(file).parent) == loads(text_of("wide.nin"), format="nin")


def blocks(line):
    return [str(len(run)) for run in "".join(line).split()]


@pytest.mark.parametrize("seed", range(8))
def test_every_nonogram_format_holds_the_same_picture(seed):
    rng = random.Random(seed)
    height, width = rng.randint(1, 5), rng.randint(1, 5)
    picture = [rng.choices("#  ", k=width) for _ in range(height)]
    rows, columns = list(map(blocks, picture)), list(map(blocks, zip(*picture, strict=True)))

    def lines(clues, between=" ", empty="0"):
        return "".join((between.join(clue) or empty) + "\n" for clue in clues)

    def xml(side, clues):
        counts = ("".join(f"<count>{block}</count>" for block in clue) for clue in clues)
        return f'<clues type="{side}">' + "".join(f"<line>{each}</line>" for each in counts) + "</clues>"

    texts = {
        "nin": f"{width} {height}\n{lines(rows)}{lines(columns)}",
        "mk": f"{height} {width}\n{lines(rows)}#\n{lines(columns)}",
        "cwd": f"{height}\n{width}\n{lines(rows)}\n{lines(columns)}",
        "non": f"width {width}\nheight {height}\ncolumns\n{lines(columns, ',', '')}\n"
        f"rows\n{lines(rows, ',', '')}",
        "xml": '<?xml version="1.0"?>\n<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">\n<puzzleset><puzzle>'
        f"<note>&copy; &lt;</note>{xml('rows', rows)}{xml('columns', columns)}</puzzle></puzzleset>",
    }
    top, left = (lines(clues, ",").replace("\n", " ") for clues in (columns, rows))
    puzzle = loads(f"genre: nonogram\ntop: {top}\nleft: {left}")
    assert {name: loads(text, name) for name, text in texts.items()} == dict.fromkeys(texts, puzzle)


def test_flow_letters_are_numbers_and_need_not_fill_the_grid():
    flow = text_of("flow_letters.txt")
    with pytest.warns(PuzzleWarning, match="B G R are shown as 1 2 3.*fill: yes"):
        assert solvers.count(loads(flow, genre="numberlink")).count == 19
    with pytest.warns(PuzzleWarning, match="1 2 3$"):
        assert solvers.count(loads("genre: numberlink\nfill: yes\n" + flow)).count == 0
    with pytest.raises(PuzzleError, match="line 2: 'G' stands 1 time,"):
        loads(flow.replace("G...", "...."), genre="numberlink")


@pytest.mark.filterwarnings("ignore:the letters")
@pytest.mark.parametrize("letters", ["A.a\nB.b", "A.A\na.a", "1.1\nA.A"])
def test_letters_are_paired_by_case_only_where_they_must_be(letters):
    assert loads(letters, genre="numberlink") == loads("1.1\n2.2", genre="numberlink")


def test_a_sheet_may_have_decimals_and_blank_rows_that_leave_no_doubt():
    sheet, blank = text_of("sheet.csv"), ",,,,,,,,\n"
    decimals = "".join(f"{mark}.0" if mark.isdigit() else mark for mark in sheet)
    for text in (decimals, sheet + blank * 2, f"Monday{blank}{blank}{sheet}{blank}"):
        assert loads(text) == loads(sheet)
    with pytest.raises(PuzzleError, match="as many rows"):
        loads(blank + "".join(sheet.splitlines(keepends=True)[:8]) + blank, genre="sudoku")
