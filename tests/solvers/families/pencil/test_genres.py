import random
import re
from functools import cache

import pytest

import solvers
from benchmarks.pencil import valid_answer
from constraints import Grid
from encoders.pencil import Unknowns
from encoders.pencil import encode as encode_pencil
from encoders.pencil.registry import BUILT_IN, GENRES
from puzzles.pencil import Answer, Genre, Pencil, checking
from puzzles.pencil.text import write_pencil
from tests.support.cli import run_cli
from tests.support.random_pencil import random_pencil
from tests.support.reference import published_pencils

SUDOKU = "genre: sudoku\n.1..\n...2\n3...\n..3.\n"


def through_every_verb(puzzle, folder):
    """It returns the one answer."""
    (answer,) = solvers.unique(puzzle, proof=folder / "proof").solutions
    assert solvers.check(puzzle, answer.to_json()).valid
    assert solvers.verify(folder / "proof").valid
    assert solvers.forced(puzzle).to_json()["forced"].items() >= answer.to_json().items()
    assert solvers.hint(puzzle, Answer.of(puzzle, {})).verdict == "finishable"
    assert solvers.view(puzzle, folder / "picture.svg").shown == 1
    return answer


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_an_example_through_every_verb(name, tmp_path):
    through_every_verb(solvers.load(name), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BUILT_IN if BUILT_IN[name].collection])
def test_a_published_puzzle_through_every_verb(name, tmp_path):
    entries = sorted(published_pencils(BUILT_IN[name]), key=lambda each: len(each["problem"]))
    # A collection has misprints, and its folder may mix genres.
    entry = next(each for each in entries if valid_answer(name, each["problem"], each["solution"]))
    puzzle = solvers.loads(entry["problem"], genre=name)
    (tmp_path / "answer.txt").write_text(entry["solution"])
    assert solvers.check(puzzle, tmp_path / "answer.txt").solution == through_every_verb(puzzle, tmp_path)


def test_a_puzzle_is_set_from_a_drawn_picture(tmp_path):
    (picture := tmp_path / "drawn.txt").write_text(".#.#.\n#####\n#####\n.###.\n..#..\n")
    (made,) = run_cli("generate", "nonogram", "--from", str(picture), "--json").json["puzzles"]
    assert "left: 1,1 5 5 3 1" in made["text"]
    piped = run_cli("generate", "nonogram", "--from", "-", "--json", stdin=picture.read_text())
    assert piped.json["puzzles"][0]["text"] == made["text"]
    with pytest.raises(
        solvers.PuzzleError, match="no solution of a nurikabe: the 2x2 block at r2c1 is all shaded"
    ):
        solvers.generate_pencil("nurikabe", solution=picture)
    picture.write_text("#..\n.#.\n..#\n")
    result = solvers.generate_pencil("nonogram", solution=picture)
    assert (result.status, result.puzzles) == ("unsolvable", ())


def test_set_clues_are_minimal_or_symmetric_and_the_seed_decides_them():
    (made,) = solvers.generate_pencil("sudoku", "6x6", seed=3, workers=1).puzzles
    assert solvers.generate_pencil("sudoku", "6x6", seed=3, workers=2).puzzles == (made,)
    for gone in made.puzzle.clues:
        fewer = made.puzzle.having(
            clues={cell: clue for cell, clue in made.puzzle.clues.items() if cell != gone}
        )
        assert solvers.unique(fewer).verdict == "multiple"
    printed = run_cli(
        "generate", "sudoku", "--size", "6x6", "--symmetric", "--difficulty", "easy", "--json"
    ).json
    cells = solvers.loads(printed["puzzles"][0]["text"]).clues.keys()
    assert ({(5 - r, 5 - c) for r, c in cells}, printed["puzzles"][0]["grade"]) == (cells, "easy")


def test_check_conflict_and_hint_name_the_place():
    puzzle = solvers.loads(SUDOKU)
    wrong = {"cells": [[2, 1, 4, 3], [4, 3, 1, 2], [3, 4, 2, 1], [1, 2, 3, 3]]}
    assert solvers.check(puzzle, wrong).reason == "row 4 has two of 3, at r4c4"
    clash = solvers.conflict(puzzle.having(clues={**puzzle.clues, (0, 3): "1"})).to_json()["clues"]
    assert {"name": "the 1 at r1c4", "cells": [[0, 3]]} in clash
    hint = solvers.hint(puzzle, Answer.of(puzzle, {}))
    assert "No row, column or box has a number twice." in hint.advice[0]
    assert solvers.solve(puzzle).solution.values[hint.next.cell] == hint.next.value


def test_a_user_registers_a_genre():
    def check(puzzle, answer):
        if sum(answer.values.values()) != 1:
            yield "shade just one cell"

    def encode(model, grid, puzzle):
        shaded = model.variables(grid.cells)
        model.exactly(1, shaded.values())
        return Unknowns(shaded)

    solvers.register_genre(Genre("one", "shading", check, encode))
    puzzle = solvers.loads("genre: one\n...\n...")
    assert solvers.count(puzzle).count == 6
    assert checking.fault(puzzle, Answer(((0,) * 3,) * 2)) == "shade just one cell"
    solvers.register_genre(Genre("sudoku", "shading", check, encode))
    assert solvers.count(solvers.loads("genre: sudoku\n..")).count == 2


@pytest.mark.parametrize("name", ["nurikabe", "fillomino", "shikaku", "kuromasu"])
def test_a_conflict_clashes_without_the_other_numbers_and_needs_each_of_its_own(name):
    conflicts = 0
    for seed in range(40):
        puzzle = random_pencil(GENRES[name], random.Random(seed))

        def is_solvable(kept, puzzle=puzzle):
            clues = {cell: token if cell in kept else "?" for cell, token in puzzle.clues.items()}
            return solvers.solve(puzzle.having(clues=clues)).solution is not None

        if (clues := solvers.conflict(puzzle).clues) is not None:
            cells = {clue.cells[0] for clue in clues}
            assert not is_solvable(cells), write_pencil(puzzle)
            assert all(is_solvable(cells - {cell}) for cell in cells), write_pencil(puzzle)
            conflicts += bool(cells)
    assert conflicts


@pytest.mark.slow
def test_a_fillomino_may_have_a_large_region_with_no_clue():
    @cache
    def ways(cells, before):
        return sum(ways(cells - size, size) for size in range(1, cells + 1) if size != before) if cells else 1

    assert solvers.count(solvers.loads("genre: fillomino\n" + "." * 21)).count == ways(21, 0)


def test_a_hint_is_never_a_printed_clue():
    puzzle = solvers.loads(SUDOKU)
    assert solvers.hint(puzzle, Answer.of(puzzle, {(0, 0): 2, (0, 1): 1})).next.cell not in puzzle.clues


def test_symmetric_clues_include_those_on_the_sides():
    (made,) = solvers.generate_pencil("skyscrapers", "4x4", symmetric=True, seed=1, workers=1).puzzles
    across = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
    assert {(across[side], 3 - place) for side, place in made.puzzle.margins} == made.puzzle.margins.keys()


@pytest.mark.slow
def test_a_numberlink_loses_no_solution_by_being_pulled_taut():
    unique_with_gaps = 0
    for seed in range(150):
        rng = random.Random(seed)
        grid = Grid(rng.randint(2, 4), rng.randint(4, 5))
        ends = rng.sample(grid.cells, 2 * rng.randint(2, 3))
        puzzle = Pencil(
            GENRES["numberlink"], grid.height, grid.width, {"clues": dict(zip(ends, "112233", strict=False))}
        )
        count = solvers.count(encode_pencil(puzzle).model, engine="sat").count
        found = list(solvers.all(puzzle))
        assert len(found) == len(set(found)) == count, write_pencil(puzzle)
        unique_with_gaps += count == 1 and len(found[0].lines) < len(grid.cells) - len(ends) // 2
        for answer in found[-1:]:
            given = Answer.of(puzzle, {}, rng.sample(answer.edges, 2))
            expected = {each for each in found if set(given.edges) <= set(each.edges)}
            assert set(solvers.all(puzzle, given=given)) == expected, write_pencil(puzzle)
    assert unique_with_gaps


def test_keys_are_set_for_the_puzzles_that_are_made():
    (made,) = run_cli("generate", "skyscrapers", "--size", "4x4", "--key", "tallest=3", "--json").json[
        "puzzles"
    ]
    assert solvers.loads(made["text"]).settings == {"tallest": "3"}
    assert sorted(made["solution"]["cells"][0]) == [0, 1, 2, 3]
    for key, cause in (
        ("talest=3", "did you mean 'tallest'"),
        ("tallest=x", "not a value"),
        ("3", "KEY=VALUE"),
    ):
        assert cause in run_cli("generate", "skyscrapers", "--key", key).err


def test_a_picture_and_a_gallery_give_the_genre_its_keys_and_its_rules(tmp_path):
    puzzle = solvers.loads("genre: slitherlink\nfill: yes\n3 . 3")
    for name in ("one.svg", "one.html"):
        solvers.view(puzzle, tmp_path / name, limit=2)
        words = " ".join(re.sub("<[^>]*>", " ", (tmp_path / name).read_text()).split())
        assert "Slitherlink, fill: yes." in words
        assert "through every dot" in words
