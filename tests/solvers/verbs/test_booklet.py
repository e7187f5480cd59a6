import re
from dataclasses import replace

import pypdf
import pytest

import solvers
from tests.support.cli import run_cli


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


def test_nothing_is_written_unless_every_puzzle_can_be_printed(tmp_path):
    book = tmp_path / "a.pdf"
    with pytest.raises(solvers.PuzzleError, match=r"soma.*a pdf each"):
        solvers.export(["sudoku", "soma"], book)
    assert solvers.export(["sudoku", solvers.loads("genre: sudoku\n11\n..")], book).status == "unsolvable"
    assert not book.exists()
    with pytest.raises(solvers.PuzzleError, match="takes one puzzle"):
        solvers.export(["sudoku", "akari"], tmp_path / "a.cnf")
