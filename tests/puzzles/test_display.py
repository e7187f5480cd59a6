import subprocess
import sys

import pytest

import solvers  # noqa: F401  It hands down the renderer.
from puzzles.board import Board
from puzzles.cover import ExactCover
from puzzles.cover.values import Item
from puzzles.garden import Garden
from puzzles.packing import CUBE, SQUARE, Packing, Piece
from tests.support.cli import ROOT
from tests.support.names import HOSTILE, MARKUP, SHOWN
from tests.support.svg import find, texts

PUZZLES = [
    Garden(1, 1, (0, 0), name=HOSTILE),
    Board(1, 1, (0,), name=HOSTILE),
    Packing(SQUARE, ((0, 0),), (Piece(HOSTILE, ((0, 0),)),), name=HOSTILE),
    Packing(CUBE, ((0, 0, 0),), (Piece("\ufffe\ud800", ((0, 0, 0),)),), name=HOSTILE),
    Packing(CUBE, ((0, 0, 0),), (), name=HOSTILE),
    ExactCover((Item("<b>"), Item.secondary("&")), ((0, 1),), {(0, 1): "<b>"}, name=HOSTILE),
    ExactCover((), (), name=HOSTILE),
]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: type(puzzle).__name__)
def test_every_puzzle_draws_itself_and_its_names_stay_text(puzzle):
    svg = puzzle._repr_svg_().encode()
    assert find(svg, "title")[0].text == SHOWN
    assert MARKUP in "".join(texts(svg))
    assert find(svg, "b") == find(svg, "script") == []


def test_a_large_cover_shows_one_corner_and_says_so():
    problem = ExactCover(tuple(Item(str(item)) for item in range(99)), tuple((item,) for item in range(99)))
    assert len(find(problem._repr_svg_(), "circle")) == 30
    assert texts(problem._repr_svg_())[-1] == "part of 99 options over 99 items"


def test_importing_solvers_is_enough_to_draw_and_loads_no_renderer():
    program = """
import sys
from puzzles.garden import Garden
assert Garden.empty(2, 2)._repr_svg_() is None
import solvers
assert "solvers.present.notebook" not in sys.modules
assert Garden.empty(2, 2)._repr_svg_().startswith("<svg")
assert "<table" in solvers.Result()._repr_html_()
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
