"""Every value checks itself when it is built."""

from dataclasses import replace

import numpy as np
import pytest

import solvers
from puzzles.board import Board, Plan
from puzzles.cover import Cover, ExactCover, Item
from puzzles.garden import Garden, Raking
from puzzles.packing import SQUARE, Assembly, Packing, Piece
from solvers import PuzzleError

ENGINES = ["native", "sat", "cpsat"]
A, X = Item("a"), Item.secondary("x")
DOMINO = ((0, 0), (0, 1))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: ExactCover(tuple(map(Item, "vwxyz")), ((1, 1, 0, 0, 0),)), "option 0 repeats an item"),
        (lambda: ExactCover((A,), ((0,), (1,))), "option 1 has item 1"),
        (lambda: ExactCover((A,), ((-1,),)), "item -1"),
        (lambda: ExactCover((A,), (("a",),)), "whole number"),
        (lambda: ExactCover(("a",), ((0,),)), "must be an Item"),
        (lambda: ExactCover((A,), ((0,),), {(0, 0): "r"}), "primary item a cannot have a colour"),
        (lambda: ExactCover((A, X), ((0,),), {(0, 1): "r"}), "not in that option"),
        (lambda: ExactCover((A, X), ((0, 1),), {(-1, 1): "r"}), "not in that option"),
        (lambda: ExactCover((A, X), ((0, 1),), {(0, 1): ""}), "empty colour"),
        (lambda: Item("a", 2, 1), "2 or more"),
        (lambda: Item("a", -1, 1), "0 or more"),
        (lambda: X._replace(most=2), "cannot have a multiplicity"),
        (lambda: Garden(2.5, 2, (1, 0)), "whole number"),
        (lambda: Garden(2, 2, (1,)), "needs 2 numbers"),
        (lambda: Garden(2, 2, (1, 0), {(0.5, 0)}), "whole number"),
        (lambda: Garden(2, 2, (1, 0), (0, 1)), "must be a list"),
        (lambda: Garden(2, 2, (1, 0), rule=None), "unknown rule"),
        (lambda: Board("2", 1, (0, 1)), "whole number"),
        (lambda: Board.of([1, 0]), "must be a list"),
        (lambda: Board.of([[1, 0]], goal=[0, 1]), "a goal is text"),
        (lambda: Piece("p", ((0, 0.5),)), "whole number"),
        (lambda: Piece("p", DOMINO, colours=(1,)), "for each of its cells"),
        (lambda: Piece("p", DOMINO, groups=((1, -1),)), "groups"),
        (lambda: Packing("square", DOMINO, ()), "lattice"),
        (lambda: Packing(SQUARE, DOMINO, (DOMINO,)), "must be a Piece"),
        (lambda: Packing(SQUARE, DOMINO, (), max_holes=-1), "0 or more"),
        (lambda: Packing(SQUARE, DOMINO, (), target_colours={(5, 5): 1}), "cells of the target"),
        (lambda: Raking([(0, 0, 0)]), "needs 2 numbers"),
        (lambda: Plan("12"), "must be a list"),
        (lambda: Cover([0.5]), "whole number"),
        (lambda: Assembly([DOMINO]), "PlacedPiece"),
        (lambda: solvers.count("garden-3x3", max_cost="5"), "whole number"),
        (lambda: solvers.count("garden-3x3", workers=1.5), "whole number"),
    ],
)
def test_a_bad_value_is_refused(build, cause):
    with pytest.raises(PuzzleError, match=cause):
        build()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("x", [Item("x", primary=False), Item("x")._replace(primary=False)])
def test_an_item_that_is_not_primary_need_not_be_covered(engine, x):
    assert solvers.count(ExactCover((A, x), ((0,), (0, 1))), engine=engine).count == 2


def test_arrays_and_lists_make_the_same_values():
    grid = np.array([2, 5, 3, 4, 1, 6, 7, 0, 8]).reshape(3, 3)
    assert solvers.solve(Board.of(grid, goal="blank-last")).cost == 9
    garden = Garden(np.int64(2), 3, [1, 0], np.array([[0, 2]]))
    assert {garden} == {solvers.loads("..#\nG..")}
    assert solvers.count(garden, given={"path": np.array([[1, 0]])}, max_cost=np.int64(9)).count == 1
    tray = Packing(SQUARE, np.argwhere(np.ones((2, 3))), [Piece("domino", np.array(DOMINO), 3, 3)])
    assert solvers.count(tray, symmetry="fixed").count == 3
    assert solvers.count(ExactCover([A], np.zeros((2, 1), int))).count == 2


@pytest.mark.parametrize(
    "problem",
    [
        ExactCover((Item("row 1"), Item("a:b"), Item("#"), Item("")), ((0, 1), (), (2, 3))),
        ExactCover((A, A, Item("never", 0, 0)), ((0, 1, 2), (1, 0))),
        ExactCover((A, Item("b"), X), ((0, 2), (1, 2), (1, 2)), {(0, 2): "a b", (1, 2): "a b", (2, 2): "a"}),
        ExactCover((X,), ((0,),)),
    ],
)
@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
def test_a_certificate_is_for_the_same_cover_whatever_its_names(problem, tmp_path):
    result = solvers.unique(problem, proof=tmp_path)
    assert result.verdict == "unique" and solvers.verify(tmp_path).valid
    assert list(solvers.all(tmp_path / "puzzle.dlx")) == list(result.solutions)


def test_a_changed_burr_is_not_written_as_the_burr_that_it_was(tmp_path):
    changed = replace(solvers.load("blue-burr"), optional=frozenset(), merge_equal=False)
    solvers.solve(changed, proof=tmp_path)
    assert solvers.verify(tmp_path).subject == changed
