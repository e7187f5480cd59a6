"""What every genre must do. A new one joins by having its file."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import solvers
from docs import make_genres
from encoders.pencil import encode
from encoders.pencil.registry import BUILT_IN
from puzzles.pencil import Answer
from puzzles.pencil.keys import DIGITS
from puzzles.pencil.pzpr import address, board
from puzzles.pencil.text import write_pencil
from solvers.families.pencil.family import FAMILY
from solvers.web.drawings import drawing_of, puzzle_of
from tests.support.made_up_genres import BEADS, GAPS
from tests.support.random_pencil import answers_of, random_pencil

ROOT = Path(solvers.__file__).parent.parent
_MOST_ANSWERS = 60
MADE_UP = {"beads": BEADS, "gaps": GAPS}
pytestmark = pytest.mark.filterwarnings("ignore:.*separate places")


@pytest.fixture(params=[*BUILT_IN, *MADE_UP])
def genre(request):
    if request.param in MADE_UP:
        solvers.register_genre(MADE_UP[request.param])
    return MADE_UP.get(request.param) or BUILT_IN[request.param]


def tiny_puzzles(genre, number, effort):
    return [random_pencil(genre, random.Random(seed), effort) for seed in range(number)]


def puzzles_with_few_answers(genre, number, effort):
    """Most random clues have no answer, so for two in three several are tried."""
    for seed in range(number):
        rng = random.Random(f"{seed}/{effort}")
        for _ in range(20):
            puzzle = random_pencil(genre, rng, effort)
            count = len(list(solvers.all(puzzle, limit=_MOST_ANSWERS)))
            if count < _MOST_ANSWERS and (count or seed % 3 == 2):
                yield puzzle
                break


def require_brute_force(puzzle):
    """The plain model has just those answers, and so has the traced one, in which dropping loses none."""
    expected = answers_of(puzzle)
    assert set(solvers.all(puzzle)) == expected, write_pencil(puzzle)
    if expected:
        assert not any(FAMILY.fault(puzzle.blanked(), answer) for answer in expected), write_pencil(puzzle)
    traced = encode(puzzle, traced=True, largest_mark=len(puzzle.cells))
    assert set(map(traced.decode, solvers.all(traced.model, engine="sat"))) == expected, write_pencil(puzzle)
    return expected


def test_tiny_puzzles_agree_with_brute_force(genre):
    for puzzle in puzzles_with_few_answers(genre, 3, effort=128):
        require_brute_force(puzzle)


@pytest.mark.slow
def test_more_and_larger_puzzles_agree_with_brute_force_and_with_their_mirror_images(genre):
    solvable = 0
    for puzzle in [*puzzles_with_few_answers(genre, 24, 512), *puzzles_with_few_answers(genre, 6, 16384)]:
        count = len(require_brute_force(puzzle))
        assert solvers.count(random.Random(count).choice(puzzle.images())).count == count, write_pencil(
            puzzle
        )
        solvable += count > 0
    assert solvable


def test_every_format_reads_back_the_same(genre):
    for puzzle in tiny_puzzles(genre, 10, effort=10**9):
        assert solvers.loads(write_pencil(puzzle)) == puzzle
        assert puzzle_of(json.loads(json.dumps(drawing_of(puzzle)))) == puzzle
        for write in (address.write, board.write):
            with suppress(solvers.Unsupported):
                assert solvers.loads(write(puzzle)).content == puzzle.content


def test_each_constraint_is_put_down_to_a_rule_and_each_clue_has_its_own(genre):
    for puzzle in tiny_puzzles(genre, 3, effort=10**9):
        model = encode(puzzle, traced=True).model
        assert {origin.rule for origin in model.origins.values()} <= set(puzzle.rules)
        named = {index: origin.clue for index, origin in model.origins.items() if origin.clue}
        assert named == model.flat.clues
        assert not encode(puzzle.blanked(), traced=True).model.flat.clues


def test_the_printed_rules_say_what_each_key_changes(genre):
    (plain,) = tiny_puzzles(genre, 1, effort=10**9)
    plain = replace(plain, settings={})
    assert all(rule.words(plain).endswith(".") for rule in plain.rules)
    for key in genre.keys.values():
        values = [str(plain.rows)] if key is DIGITS else ["yes", "2"]
        if value := next((each for each in values if re.fullmatch(key.pattern, each)), None):
            assert replace(plain, settings={key.name: value}).instructions() != plain.instructions()


@pytest.mark.parametrize("name", BUILT_IN)
def test_its_example_is_unique_and_goes_through_every_format(name, tmp_path):
    puzzle = solvers.load(name)
    assert puzzle.genre is BUILT_IN[name]
    (answer,) = solvers.unique(puzzle).solutions
    assert FAMILY.draw(puzzle, answer).plain != FAMILY.draw(puzzle, None).plain
    assert FAMILY.picture(puzzle, answer).body != FAMILY.picture(puzzle, None).body
    if puzzle.genre.link:
        assert solvers.loads(address.write(puzzle)).content == puzzle.content
        assert FAMILY.from_text(puzzle, board.write(puzzle, answer)) == answer


def small_set_puzzle(genre, **options):
    """Of the first size at which the generator soon has one."""
    for side in (4, 5, 6, 7):
        if made := solvers.generate_pencil(
            genre.name, (side, side), patience=2, workers=1, **options
        ).puzzles:
            return made[0]
    raise AssertionError(f"no {genre.name} was made")


def test_a_set_puzzle_is_unique_and_has_a_certificate(genre, tmp_path):
    made = small_set_puzzle(genre, out=tmp_path)
    result = solvers.unique(made.file, proof=tmp_path / "proof")
    assert result.solutions == (made.solution,)
    assert solvers.verify(result.proof).valid


@pytest.mark.slow
def test_a_set_puzzle_scores_as_its_mirror_image_and_can_be_set_again_from_its_answer(genre):
    made = small_set_puzzle(genre, seed=1)
    assert solvers.unique(made.puzzle, engine="cpsat").solutions == (made.solution,)
    for image in made.puzzle.images():
        explanation = solvers.solve(image, explain=True).explanation
        assert (explanation.unique, explanation.grade, explanation.score) == (True, made.grade, made.score)
    assert solvers.hint(made.puzzle, Answer.of(made.puzzle, {})).verdict == "finishable"
    size = made.puzzle.rows, made.puzzle.columns
    again = solvers.generate_pencil(genre.name, size, solution=made.solution, seed=2, workers=1)
    assert solvers.unique(again.puzzles[0].puzzle).solutions == (made.solution,)


def test_shared_code_names_no_genre():
    """A name that is also a plain word counts only as a string of its own."""
    names = "|".join(sorted({*BUILT_IN, *(each.collection for each in BUILT_IN.values() if each.collection)}))
    naming = re.compile(rf"""["'`]({names})["'`]|genres\.({names})\b""")
    folders = [
        "puzzles/pencil",
        "puzzles/render",
        "encoders/pencil",
        "solvers/families/pencil",
        "solvers/web",
    ]
    files = [file for folder in folders for kind in ("*.py", "*.js") for file in (ROOT / folder).rglob(kind)]
    files += [ROOT / "solvers/verbs/generate_pencil.py", *ROOT.glob("benchmarks/pencil.py")]
    shared = [file for file in files if file.parent.name not in ("genres", "setters")]
    assert len(shared) > 50
    assert [
        (file.name, found[0]) for file in shared if (found := naming.search(file.read_text("utf-8")))
    ] == []


def test_the_page_of_genres_is_not_stale():
    stale = [path.name for path, text in make_genres.files().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m docs.make_genres"
