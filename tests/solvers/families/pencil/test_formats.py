from contextlib import suppress
from dataclasses import replace

import pytest

import solvers
from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleWarning
from puzzles.pencil import Pencil, answer_text
from puzzles.pencil.pzpr import address as puzzlink
from puzzles.pencil.pzpr import board as pzprv3
from puzzles.pencil.text import write_pencil
from solvers.core.family import PuzzleFile
from solvers.families.pencil.family import FAMILY
from tests.support.cli import run_cli

SUDOKU = "genre: sudoku\n.1..\n...2\n3...\n..3.\n"
OTHER = "https://puzz.link/p?sudoku/4/4/1u"
WIDTH_FIRST = "6 4\n2\n3\n1\n3\n2\n3\n1\n2 1 1\n1 3\n5"
COUNTRY = (
    "pzprv3.2\ncountry\n4\n4\n\n"
    + "0 1 0\n" * 4
    + "0 0 0 0\n1 1 1 1\n0 0 0 0\n4 . . .\n. . . .\n. . 2 .\n. . . .\n"
    + "0 0 0\n" * 4
    + "0 0 0 0\n" * 7
)


@pytest.mark.parametrize(
    "text",
    [
        "Genre: Sudoku\r\n; a remark\r\n- 1 - -\r\n- - - 2 ; here\r\n\r\n3 - - -\r\n- - 3 -",
        "```\n" + SUDOKU.replace("1", "１") + "```",
        "https://puzz.link/p?sudoku/4/4/g1k23k3g",
        "http://pzv.jp/p.html?sudoku_edit/4/4/g1k23k3\n",
        "pzprv3/sudoku/4/. 1 . . /. . . 2 /3 . . . /. . 3 . /",
        f"; first draft: {OTHER}\n{SUDOKU}",
        "[InternetShortcut]\r\nURL=https://puzz.link/p?sudoku/4/4/g1k23k3g\r\nIconIndex=0",
        "My first one\ngenre: sudoku\nhttps://puzz.link/p?sudoku/4/4/g1k23k3g (easy)",
        "[https://puzz.link/p?sudoku/4/4/g1k23k3g](https://puzz.link/p?sudoku/4/4/g1k23k3g)",
        "https://puzz.link/p?sudoku/4/4/g1k23k3g&fbclid=Iw-1_a&utm_source=x",
        "https://pzplus.example/p.html?type=editor&sudoku/4/4/g1k23k3g",
        "https://puzz.link/p?pzprv3/sudoku/4/.%201%20.%20./.%20.%20.%202/3%20.%20.%20./.%20.%203%20./",
        'pzprv3\nsudoku\n4\n. 1 . .\n. . . 2\n3 . . .\n. . 3 .\ninfo:{\n "metadata": {"source": "a/b"}\n}',
        f"name: after {OTHER}\n{SUDOKU}",
        f"https://puzz.link/p?sudoku/4/4/g1k23k3g ; better than {OTHER}",
    ],
)
def test_as_people_write_it(text):
    assert (
        solvers.loads(text, "pencil")
        == solvers.loads(SUDOKU)
        == solvers.loads("4 4\n- 1 - -\n- - - 2\n3 - - -\n- - 3 -", genre="sudoku")
    )


@pytest.mark.parametrize(
    ("text", "genre", "cause"),
    [
        (SUDOKU.replace("3.\n", "x.\n"), None, "line 5: 'x' is not a mark of sudoku"),
        (SUDOKU.replace("...2", "..2"), None, "line 3: this row needs 4 cells"),
        (SUDOKU.replace("sudoku", "sodoku"), None, "did you mean 'sudoku'"),
        (SUDOKU + "stars: 2", None, "line 6: unknown key"),
        (SUDOKU, "akari", "leave out --genre"),
        ("genre: lits\n....", None, "regions:"),
        ("3 3\n- - -\n- - -", "akari", "needs 3 rows"),
        ("3 3 X\n- - -", "akari", "the variant 'X'"),
        ("9999 9999\n-", "akari", "limit of 200"),
        ("https://puzz.link/p?masyu/f/2/2/0", None, "the variant 'f'"),
        ("https://puzz.link/p?sudoku/4/4/g1k23k3g77", None, "goes on past"),
        (SUDOKU + OTHER, None, "line 2: this holds both an address and a picture"),
        (f"genre: akari\n{OTHER}", None, "the address is of a sudoku"),
        (f"genre: lits\nregions:\nabab\n{OTHER}", None, "both an address and a picture"),
        ("https://puzz.link/p?nurikabe/5/5/g5k2\no1k3g", None, "line 1: this address may be broken"),
        ("https://puzz.link/p?nurikabe/5/5/g5k2 o1k3g", None, "line 1: this address may be broken"),
        ("pzprv3/nurikabe/3/3/2 . . /. . 1 /", None, "needs 3 rows, not 2"),
        ("pzprv3/tentaisho/2/2/1../../.../", None, "needs 3 cells"),
        ("pzprv3/tentaisho/1/2/1.z/", None, "'z' is not a mark"),
        ("pzprv3/skyscrapers/1/1/. . . /. zz . /. . . /", None, "'zz' is not a mark"),
        ("genre: heyawake\n0..\n...\nregions:\naa#\naa#", None, r"in a region, but r1c3 is not"),
        ("genre: jigsaw\n..\n..\nregions:\naa\nb#", None, "each cell of a jigsaw is in a region"),
        ("genre: nurikabe\n4  1\n    \n    \n2  2", None, "line 2: .* write . for an empty one"),
        ("genre: nurikabe\n4 1\n\n2 2", None, "line 3: .* write . for an empty one"),
        ("genre: shikaku\n2\t\t2\n2\t\t2", None, "write . for an empty one"),
        ("genre: shikaku\n 2\n2", None, "write . for an empty one"),
        (WIDTH_FIRST, "nonogram", "the rows and columns add up differently, to 19 and 9"),
        ("https://puzz.link/p?nonogram/1/1/.1", None, "a block of unknown length"),
        ("https://puzz.link/p?sudoku/8/8/1", None, "a sudoku of size 8 other boxes"),
        ("https://puzz.link/p?tentaisho/1/1/0g", None, "lies outside the puzzle"),
        ("https://puzz.link/p?fillomino/4/4/v1", None, "cut short"),
        ("http://www.kanpen.net/sudoku.html?problem=4/", "sudoku", "no address is ever opened"),
        ("pzprv3.2/country/1/2/country_empty/0 /. . /", None, "the variant 'country_empty'"),
        ("v:/pzprv3/nurikabe/1/1/1 /", "nurikabe", "marked as a variant"),
        ("pzprv3/nurikabe/1/2/1 . /. 1 /", None, "goes on past its last block"),
        ("pzprv3/nurikabe/1/1/1 /info:{}/pzprv3/nurikabe/1/1/. /", None, "several boards"),
        ("pzprv3/hashikake/1/2/1 1 /999999999 /", None, "'999999999' is not a mark"),
        ("pzprv3/shikaku/1/2/1 1 /X /", None, "'X' is not a mark"),
        ("pzprv3/tentaisho/1/2/1X1/", None, "'X' is not a mark"),
        ("https://puzz.link/p?kouchoku/4/4/", None, "'kouchoku' is not supported"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(text, genre, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(text, genre=genre)


def test_an_address_is_a_puzzle_and_an_export():
    url = run_cli("export", "-", "--to", "puzzlink", "--json", stdin=SUDOKU).json["url"]
    assert run_cli("unique", url).code == 0
    assert "no address is ever opened" in run_cli("solve", "https://example.invalid/a.samon").err


@pytest.mark.parametrize(
    "text", ["3\t2\n2\t-\n-\t-\n-\t-\n", f"; from {OTHER}\n3 2\n2 -\n- -\n- -", "2 .\n. .\n. ."]
)
def test_a_grid_with_no_genre_line(text):
    assert solvers.loads(text, genre="kuromasu") == solvers.loads("genre: kuromasu\n2.\n..\n..")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("genre: norinori\nregions:\naabbaa\naabbaa", "r1c1 lies in 2 separate places.*'a'"),
        ("genre: heyawake\nregions:\nab\nab\n1.\n..", "no picture of clues"),
    ],
)
def test_doubtful_regions_are_pointed_out(text, cause):
    with pytest.warns(PuzzleWarning, match=cause):
        solvers.loads(text)


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        ("genre: sudoku\n3...\n....\n....\n....", "3 4 1 2\n1 2 3 4\n4 3 2 1\n2 1 4 3"),
        ("genre: yajilin\n..#\n..#", "se sw #\nne nw #"),
        ("genre: nurikabe\n?..\n...\n..1", "? . x\n. x x\nx x 1"),
        ("genre: starbattle\nregions:\na", "pzprv3/starbattle/1/1/1/1/0 /# /"),
    ],
)
def test_a_right_answer_is_accepted_as_people_write_it(puzzle, answer, written):
    assert solvers.check(solvers.loads(puzzle), written("answer.txt", answer)).valid


def test_a_first_row_of_digits_is_not_a_line_of_sizes():
    rows = "3 4 1 2\n1 2 3 4\n4 3 2 1\n2 1 4 3"
    assert answer_text.size_of(rows) == answer_text.size_of(f"4 4\n{rows}") == (4, 4)


def test_an_open_cell_of_a_slitherlink_is_neither_inside_nor_outside(written):
    puzzle = solvers.loads("genre: slitherlink\n3 3")
    counts = [solvers.count(puzzle, given=written("part.txt", text)).count for text in ("x ?", "x -")]
    assert counts == [1, 0]


def test_an_address_keeps_a_clue_or_refuses_it():
    puzzle = solvers.loads("genre: hitori\n? 1295")
    assert solvers.loads(puzzlink.write(puzzle)) == puzzle
    for text in ("genre: hitori\n1296 .", "genre: yajilin\n256e ."):
        with pytest.raises(solvers.Unsupported, match="too large"):
            puzzlink.write(solvers.loads(text))


@pytest.mark.parametrize(
    ("address", "setting", "counts"),
    [
        ("slither/f/2/2/j", "fill: yes", (0, 13)),
        ("slither/f/3/1/i", "fill: yes", (1, 6)),
        ("fillomino/t/4/1/j", "largest: 3", (3, 4)),
        ("yajilin/o/3/3/i", "outside: yes", (4, 5)),
    ],
)
def test_a_flag_of_an_address_is_a_variant(address, setting, counts):
    puzzle = solvers.loads(url := f"https://puzz.link/p?{address}")
    assert setting in write_pencil(puzzle)
    assert (puzzlink.write(puzzle), solvers.loads(pzprv3.write(puzzle))) == (url, puzzle)
    assert (solvers.count(puzzle).count, solvers.count(replace(puzzle, settings={})).count) == counts


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (COUNTRY, 4),
        ("https://puzz.link/p?bridges/3/3/2g1i1h", 1),
        ("https://puzz.link/p?building/2/2/", 2),
        ("https://pzplus.tck.mn/p?nurikabe/3/3/2m3", 2),
        ("https://puzz.link/p?pzprv3/nurikabe/3/3/3%20.%20.%20/.%20.%20.%20/.%20.%202%20/", 2),
    ],
)
def test_other_versions_names_and_hosts_are_read(text, count):
    assert solvers.count(solvers.loads(text)).count == count


@pytest.mark.parametrize("write", [puzzlink.write, pzprv3.write])
def test_a_sudoku_is_exported_only_where_its_boxes_stay(write):
    def is_exported(size):
        with suppress(solvers.Unsupported):
            return bool(write(Pencil(GENRES["sudoku"], size, size)))
        return False

    assert [size for size in range(1, 17) if is_exported(size)] == [1, 2, 3, 4, 6, 9, 16]


def test_a_first_row_that_begins_with_two_givens_is_no_line_of_sizes():
    rows = "4 4 . .\n. . . .\n. . . .\n. . . ."
    assert solvers.loads(rows, genre="sudoku") == solvers.loads(f"genre: sudoku\n{rows}")


@pytest.mark.parametrize("piece", ["a.", "http://", "a=b&", " ", "?", "(", "/p?", "1,", "\n", "v:"])
def test_no_pattern_backtracks_on_a_long_text(piece):
    """Time that grew as the square of the length would be minutes here."""
    filler = piece * 90_000
    for text in (f"genre: sudoku\n{filler}!", f"{filler}\n{OTHER}?{filler}!", f"https://a/p?{filler}\n.."):
        with pytest.raises(solvers.PuzzleError):
            FAMILY.read(PuzzleFile(text, "pencil", genre="sudoku"))


def test_an_address_that_ends_early_is_read_with_a_warning():
    with pytest.warns(PuzzleWarning, match="may be cut short: it ends 2 places early"):
        assert solvers.loads("https://puzz.link/p?nurikabe/3/2/2i").clues == {(0, 0): "2"}
