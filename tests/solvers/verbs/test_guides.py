from dataclasses import replace

import pypdf
import pytest

import solvers
from puzzles.packing.steps import Instructions
from puzzles.render.pictures.steps import StepPictures
from tests.support.box_puzzles import NOTCHED
from tests.support.legibility import points_on


def printed(tmp_path, puzzle, **options):
    assert solvers.export(puzzle, tmp_path / "steps.pdf", **options).status == "solved"
    pages = pypdf.PdfReader(tmp_path / "steps.pdf").pages
    assert min(size for page in pages for size in points_on(page)) >= 8
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize("name", ["blue-burr", "turning-cube"])
def test_the_pieces_come_first_and_then_each_step_with_its_compass(tmp_path, name):
    found, text = solvers.disassemble(name, turns=True), printed(tmp_path, name, turns=True)
    steps = Instructions(found.subject, found.solution).steps(found.moves, found.play, assemble=True)
    rest = text.split("The pieces")[1].split("Putting it together")[1]
    for step in steps:
        picture, sentence, rest = rest.partition(step.sentence)
        assert sentence
        assert "E N up" in picture


def test_each_picture_of_a_step_names_the_moving_piece_and_shows_how_it_goes():
    found = solvers.disassemble("turning-knot", turns=True)
    words = Instructions(found.subject, found.solution)
    pictures = StepPictures(found.subject, found.solution, words.labels)
    for step in words.steps(found.moves, found.play, assemble=True):
        drawn = [picture.body for picture in pictures.of(step)]
        for piece in step.move.pieces:
            assert all(f'text-anchor="middle">{words.labels[piece]}<' in body for body in drawn)
        assert 'stroke-width="1.8"' in drawn[0]
        axes = ['stroke-dasharray="5 ' in body for body in drawn[:-1]]
        assert axes[: len(step.stages)] == [stage.startswith("Turn") for stage in step.stages]


@pytest.mark.slow
def test_a_box_is_held_and_a_name_stays_text(tmp_path):
    name = "#pagebreak() *b* $x$"
    text = printed(tmp_path, replace(solvers.loads(NOTCHED), name=name))
    assert text.startswith(f"{name} 6 pieces and a box.")
    assert "Hold the box." in text


@pytest.mark.slow
def test_saved_moves_are_printed_with_no_search(tmp_path):
    saved = solvers.disassemble("turning-knot", turns=True).to_json()
    assert "in stages" in printed(tmp_path, "turning-knot", solution=saved)


@pytest.mark.slow
def test_several_puzzles_share_a_file(tmp_path):
    assert printed(tmp_path, ["knot", "soma"]).count("Putting it together") == 2


def test_nothing_is_written_for_a_puzzle_that_does_not_come_apart(tmp_path):
    result = solvers.export("turning-cube", tmp_path / "a.pdf")
    assert (result.status, list(tmp_path.iterdir())) == ("unsolvable", [])
    assert result.reason.endswith("try --turns")
    with pytest.raises(solvers.PuzzleError, match="not to a booklet"):
        solvers.export("pentominoes-6x10", tmp_path / "a.pdf", turns=True)
