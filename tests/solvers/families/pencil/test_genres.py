import json
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

import solvers
from encoders.pencil import Unknowns
from puzzles.pencil import Answer, Genre, puzzlink, pzprv3, rules
from puzzles.pencil.mirrors import images
from puzzles.pencil.text import write_pencil
from solvers.families.pencil import genres
from solvers.families.pencil.genres import GENRES
from tests.support.cli import run_cli
from tests.support.random_pencil import answers_of, random_pencil
from tests.support.reference import reference

every_genre = pytest.mark.parametrize("name", GENRES)
SUDOKU = "genre: sudoku\n.1..\n...2\n3...\n..3.\n"


@pytest.mark.slow
@every_genre
def test_tiny_puzzles_agree_with_brute_force(name):
    solvable = 0
    for seed in range(60):
        puzzle = random_pencil(GENRES[name], random.Random(seed))
        expected = answers_of(puzzle)
        assert set(solvers.all(puzzle)) == expected, write_pencil(puzzle)
        solvable += bool(expected)
    assert solvable


@every_genre
def test_every_format_reads_back_the_same(name):
    for seed in range(40):
        puzzle = random_pencil(GENRES[name], random.Random(seed))
        assert solvers.loads(write_pencil(puzzle)) == puzzle
        for write in (puzzlink.write, pzprv3.write):
            with suppress(solvers.Unsupported):
                text = write(puzzle)
                assert set(solvers.all(solvers.loads(text))) == set(solvers.all(puzzle)), text


@every_genre
def test_a_published_puzzle_through_every_verb(name, tmp_path):
    entry = min(
        json.loads(reference(f"pencil/{name}.json").read_text())["puzzles"].values(),
        key=lambda each: len(each["problem"]),
    )
    puzzle = solvers.loads(entry["problem"], genre=name)
    (tmp_path / "answer.txt").write_text(entry["solution"])
    result = solvers.unique(puzzle, proof=tmp_path / "proof")
    (answer,) = result.solutions
    assert solvers.check(puzzle, tmp_path / "answer.txt").solution == answer
    assert solvers.verify(tmp_path / "proof").valid
    assert solvers.forced(puzzle).to_json()["forced"].items() >= answer.to_json().items()
    assert solvers.hint(puzzle, Answer.of(puzzle, {})).verdict == "finishable"
    assert solvers.view(puzzle, tmp_path / "picture.svg").shown == 1


@pytest.mark.slow
@every_genre
def test_a_set_puzzle_is_unique_has_a_certificate_and_scores_as_its_mirror_image(name, tmp_path):
    side = {"starbattle": 6, "sudoku": 6, "killer": 4, "kakuro": 6, "hashi": 7}.get(name, 5)
    (made,) = solvers.generate_pencil(name, (side, side), out=tmp_path, workers=1).puzzles
    result = solvers.unique(made.file, engine="cpsat", proof=tmp_path / "proof")
    assert result.solutions == (made.solution,)
    assert solvers.verify(result.proof).valid
    for image in images(made.puzzle):
        explanation = solvers.solve(image, explain=True).explanation
        assert (explanation.unique, explanation.grade, explanation.score) == (True, made.grade, made.score)
    (again,) = solvers.generate_pencil(name, (side, side), solution=made.solution, seed=1, workers=1).puzzles
    assert solvers.unique(again.puzzle).solutions == (made.solution,)


def test_a_puzzle_is_set_from_a_drawn_picture(tmp_path):
    (picture := tmp_path / "drawn.txt").write_text(".#.#.\n#####\n#####\n.###.\n..#..\n")
    (made,) = run_cli("generate", "nonogram", "--from", str(picture), "--json").json["puzzles"]
    assert "left: 1,1 5 5 3 1" in made["text"]
    with pytest.raises(solvers.PuzzleError, match="no solution of a nurikabe: a 2x2 square is shaded"):
        solvers.generate_pencil("nurikabe", solution=picture)
    picture.write_text("#..\n.#.\n..#\n")
    result = solvers.generate_pencil("nonogram", solution=picture)
    assert (result.status, result.puzzles) == ("unsolvable", ())


def test_set_clues_are_minimal_or_symmetric_and_the_seed_decides_them():
    (made,) = solvers.generate_pencil("sudoku", "6x6", seed=3, workers=1).puzzles
    assert solvers.generate_pencil("sudoku", "6x6", seed=3, workers=2).puzzles == (made,)
    for gone in made.puzzle.clues:
        fewer = replace(
            made.puzzle, clues={cell: clue for cell, clue in made.puzzle.clues.items() if cell != gone}
        )
        assert solvers.unique(fewer).verdict == "multiple"
    printed = run_cli(
        "generate", "sudoku", "--size", "6x6", "--symmetric", "--difficulty", "easy", "--json"
    ).json
    cells = solvers.loads(printed["puzzles"][0]["text"]).clues.keys()
    assert ({(5 - r, 5 - c) for r, c in cells}, printed["puzzles"][0]["score"]) == (cells, 0)


def test_check_conflict_and_hint_name_the_place():
    puzzle = solvers.loads(SUDOKU)
    wrong = {"cells": [[2, 1, 4, 3], [4, 3, 1, 2], [3, 4, 2, 1], [1, 2, 3, 3]]}
    assert solvers.check(puzzle, wrong).reason == "a row has two of 3, at [3, 3]"
    clash = solvers.conflict(replace(puzzle, clues={**puzzle.clues, (0, 3): "1"})).to_json()["clues"]
    assert {"name": "the 1 at [0, 3]", "cells": [[0, 3]]} in clash
    hint = solvers.hint(puzzle, Answer.of(puzzle, {}))
    assert "That follows from the " in hint.advice[0]
    assert solvers.solve(puzzle).solution.values[hint.next.cell] == hint.next.value


@pytest.mark.parametrize(
    "text",
    [
        "Genre: Sudoku\r\n; a remark\r\n- 1 - -\r\n- - - 2 ; here\r\n\r\n3 - - -\r\n- - 3 -",
        "```\n" + SUDOKU.replace("1", "１") + "```",
        "https://puzz.link/p?sudoku/4/4/g1k23k3g",
        "http://pzv.jp/p.html?sudoku_edit/4/4/g1k23k3\n",
        "pzprv3/sudoku/4/. 1 . . /. . . 2 /3 . . . /. . 3 . /",
    ],
)
def test_as_people_write_it(text):
    assert (
        solvers.loads(text)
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
        ("https://puzz.link/p?slither/f/2/2/h", None, "the variant 'f'"),
        ("https://puzz.link/p?sudoku/4/4/g1k23k3g77", None, "goes on past"),
        ("https://puzz.link/p?tapa/4/4/", None, "'tapa' is not supported"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(text, genre, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(text, genre=genre)


def test_an_address_is_a_puzzle_and_an_export():
    url = run_cli("export", "-", "--to", "puzzlink", "--json", stdin=SUDOKU).json["url"]
    assert run_cli("unique", url).code == 0
    assert "no address is ever opened" in run_cli("solve", "https://example.invalid/a.samon").err


def test_a_user_registers_a_genre(monkeypatch):
    def check(puzzle, answer):
        yield from ["shade just one cell"] * (sum(answer.values.values()) != 1)

    def encode(model, grid, puzzle):
        shaded = model.variables(grid.cells)
        model.exactly(1, shaded.values())
        return Unknowns(shaded)

    monkeypatch.setitem(genres.GENRES, "one", Genre("one", "shading", check, encode))
    solvers.register_genre(genres.GENRES["one"])
    puzzle = solvers.loads("genre: one\n...\n...")
    assert solvers.count(puzzle).count == 6
    assert rules.fault(puzzle, Answer(((0,) * 3,) * 2)) == "shade just one cell"
    with pytest.raises(solvers.PuzzleError, match="already"):
        solvers.register_genre(Genre("sudoku", "shading", check, encode))


@pytest.mark.parametrize("name", ["nurikabe", "fillomino", "shikaku", "kuromasu"])
def test_a_conflict_clashes_without_the_other_numbers_and_needs_each_of_its_own(name):
    conflicts = 0
    for seed in range(40):
        puzzle = random_pencil(GENRES[name], random.Random(seed))

        def is_solvable(kept, puzzle=puzzle):
            clues = {cell: token if cell in kept else "?" for cell, token in puzzle.clues.items()}
            return solvers.solve(replace(puzzle, clues=clues)).solution is not None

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
