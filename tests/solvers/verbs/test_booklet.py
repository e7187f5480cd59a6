import io
import re
from dataclasses import replace

import pypdf
import pytest

import solvers
from encoders.pencil.registry import BUILT_IN
from puzzles.render.booklet import Entry, booklet_pdf
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import pencil_picture
from solvers.families import family_of
from tests.support.cli import run_cli
from tests.support.legibility import points_on

GOALS = ("blank-first", "blank-last")


def text_of(file):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(file).pages).split())


def test_puzzles_come_in_order_of_grade_and_their_answers_last(tmp_path):
    book = tmp_path / "week.pdf"
    assert run_cli("export", "eight", "arbour-12", "sudoku", "arbour-01", "-o", str(book)).code == 0
    puzzles, answers = text_of(book).split("Answers")
    grades = re.findall(r"(Easy|Medium|Hard)\.", puzzles)
    assert len(grades) == 3
    assert grades == sorted(grades, key=["Easy", "Medium", "Hard"].index)
    assert puzzles.rindex("Sliding board.") > puzzles.rindex("Hard.")
    assert "No row, column or box has a number twice." in puzzles
    assert all(f"{number}." in answers for number in range(1, 5))


def test_a_name_stays_text(tmp_path):
    name = '#read("/etc/hostname") *b* <i> $x$ \\'
    solvers.export(replace(solvers.load("sudoku"), name=name), tmp_path / "a.pdf")
    assert name in text_of(tmp_path / "a.pdf")


def test_a_very_long_name_is_cut_short(tmp_path):
    solvers.export(replace(solvers.load("latin"), name="word " * 20_000), tmp_path / "a.pdf")
    assert 20 < text_of(tmp_path / "a.pdf").count("word") < 60


def test_nothing_is_written_unless_every_puzzle_can_be_printed(tmp_path):
    book = tmp_path / "a.pdf"
    with pytest.raises(solvers.PuzzleError, match=r"soma.*a pdf each"):
        solvers.export(["sudoku", "soma"], book)
    assert solvers.export(["sudoku", solvers.loads("genre: sudoku\n11\n..")], book).status == "unsolvable"
    assert not book.exists()
    with pytest.raises(solvers.PuzzleError, match="takes one puzzle"):
        solvers.export(["sudoku", "akari"], tmp_path / "a.cnf")


def test_two_boards_each_have_their_own_goal_and_shared_rules_are_printed_once(tmp_path):
    boards = [solvers.load(solvers.loads("1 2 3\n0 4 5", "slide"), goal=goal) for goal in GOALS]
    solvers.export([*boards, boards[0]], tmp_path / "a.pdf")
    _, first, second, third = re.split(r"[123]\. (?=\w* ?\w* Sliding board)", text_of(tmp_path / "a.pdf"))
    assert "blank 1 2 / 3 4 5." in first
    assert "1 2 3 / 4 5 blank." in second
    assert "The rules are those of no. 1." in third
    solvers.export(["arbour-01", "arbour-02"], tmp_path / "a.pdf")
    assert text_of(tmp_path / "a.pdf").count("From the gate") == 1


@pytest.mark.filterwarnings("ignore:.*no grade")
def test_a_puzzle_with_several_solutions_says_so_and_a_unique_one_does_not(tmp_path):
    loose = solvers.loads("genre: latin\n..\n..")
    solvers.export(["sudoku", "arbour-01", loose, "garden-4x4"], tmp_path / "a.pdf")
    puzzles, answers = text_of(tmp_path / "a.pdf").split("Answers")
    assert re.findall("more than one [^.]*", puzzles) == [
        "more than one solution",
        "more than one raking with 6 turns",
    ]
    assert re.findall(r"One \w+ of several", answers) == ["One solution of several", "One raking of several"]


@pytest.mark.slow
def test_every_genre_and_family_is_printed_at_8_points_or_more():
    others = ["arbour-12", "eight", "rush-hour", "storeroom", "heptiamonds", "queens-6"]
    entries = []
    for name in [*BUILT_IN, *others]:
        puzzle = solvers.load(name)
        family, solution = family_of(puzzle), solvers.solve(puzzle, workers=1).solution
        unsolved, solved = (Card(family.picture(puzzle, shown), name) for shown in (None, solution))
        entries.append(Entry(unsolved, family.instructions(puzzle)[1], solved))
    pages = pypdf.PdfReader(io.BytesIO(booklet_pdf("All", entries))).pages
    assert min(size for page in pages for size in points_on(page)) >= 8
    assert len(pages) < 35


@pytest.mark.slow
def test_a_puzzle_too_large_to_read_on_a4_gets_a_larger_page():
    rows = "\n".join(" ".join("0" * 45) for _ in range(45))
    card = Card(pencil_picture(solvers.loads(f"genre: mosaic\n{rows}")))
    with pytest.warns(solvers.PuzzleWarning, match="its page is A3"):
        pages = pypdf.PdfReader(io.BytesIO(booklet_pdf("Large", [Entry(card, "", card)]))).pages
    assert [round(page.mediabox.width) for page in pages] == [842, 842]
    assert min(size for page in pages for size in points_on(page)) >= 8


@pytest.mark.slow
def test_hints_have_pages_of_their_own_before_the_answers(tmp_path):
    book = tmp_path / "a.pdf"
    ran = run_cli("export", "sudoku", "arbour-11", "eight", "--hints", "-o", str(book))
    assert (ran.code, "eight has no steps of reasoning" in ran.err) == (0, True)
    pages = pypdf.PdfReader(book).pages
    openings = [page.extract_text().split()[0] for page in pages]
    assert 0 < openings.index("Hints") < openings.index("Answers")
    hints = re.search("Hints(.*)Answers", text_of(book))[1]
    assert hints.count("A place to start.") == 2
    assert re.search(r"The hardest step\..*Look-ahead.*\(a\) .*Clash", hints)
    assert min(size for page in pages for size in points_on(page)) >= 8
    assert run_cli("export", "sudoku", "--hints", "-o", str(tmp_path / "a.cnf")).code == 2
