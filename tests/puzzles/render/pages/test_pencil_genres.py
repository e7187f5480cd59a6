"""The page of every genre: it can be played, and it judges marks as the rule checks do."""

import random
from itertools import product

import pytest

import solvers
from encoders.pencil.registry import BUILT_IN
from puzzles.pencil import Answer
from puzzles.pencil.checking import fault
from puzzles.pencil.geometry import walled
from puzzles.render.pages.pencil import slot_values
from solvers.families.pencil import game
from tests.support.browser import fits_screen
from tests.support.legibility import LEAST_PIXELS
from tests.support.made_up_genres import BEADS, GAPS
from tests.support.playing import Player
from tests.support.random_pencil import random_pencil

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*separate places")]
MADE_UP = {"beads": BEADS, "gaps": GAPS}
# For each list of marks: how many rules they break, whether they solve it, and the rule that Check names.
JUDGED = """async ([number, attempts]) => {
    await openGame(data.games[number]);
    const { referee } = table;
    return attempts.map((marks) => [
        referee.faults(marks).length,
        referee.solutionIn(marks) === undefined ? "unknown" : Boolean(referee.solutionIn(marks)),
        referee.faultIfFinished(marks)?.sentence ?? null,
    ]);
}"""


@pytest.fixture
def no_reasoning(monkeypatch):
    """It takes most of the time that a page takes to make."""
    monkeypatch.setattr(game.PencilGame, "_reason", lambda self, run: None)


@pytest.mark.parametrize("name", BUILT_IN)
def test_its_example_is_played_to_the_end(visit, no_reasoning, name):
    puzzle = solvers.load(name)
    page = visit(solvers.view(puzzle).content)
    player = Player(page)
    assert player.status == ""
    assert page.locator("#rules li").all_text_contents() == puzzle.instructions()
    player.play(puzzle, solvers.solve(puzzle).solution)
    assert player.status.startswith("Solved")
    page.keyboard.press("Control+z")
    assert not player.status.startswith("Solved")


def test_every_example_can_be_read_on_a_phone(visit, no_reasoning):
    page = visit(solvers.view(list(BUILT_IN), workers=1).content, "phone")
    for number, name in enumerate(BUILT_IN):
        page.evaluate("(number) => openGame(data.games[number]).then(ACTIONS.answer)", number)
        assert page.evaluate(LEAST_PIXELS) >= 10, name
        assert fits_screen(page), name


def changed(puzzle, answer, rng):
    """An answer with a few marks that differ. It seldom is a solution."""
    playing = puzzle.genre.answer.playing(puzzle)
    values, lines = dict(answer.values), list(answer.edges)
    if playing.are_borders:
        borders = {(a, b) for a, b in playing.lines if values[a] != values[b]}
        cell = rng.choice(list(values))
        borders ^= {pair for pair in playing.lines if cell in pair and rng.random() < 0.6}
        regions = walled(list(values), borders | (_all_pairs(puzzle) - set(playing.lines)))
        return Answer.of(puzzle, {cell: regions[cell] for cell in values})
    for cell in rng.sample(list(playing.cells), min(len(playing.cells), rng.randint(1, 2))):
        values[cell] = rng.choice(playing.cells[cell])
    if playing.lines:
        # To change the sides of a square keeps each point's number of lines even.
        (row, column), _ = ends = rng.choice(playing.lines)
        corners = set(product((row, row + 1), (column, column + 1)))
        square = [each for each in playing.lines if corners.issuperset(each)]
        for each in rng.choice([square, square, [ends]]):
            times = (lines.count(each) + 1) % (playing.most + 1)
            lines = [line for line in lines if line != each] + [each] * times
    return Answer.of(puzzle, values, lines)


def _all_pairs(puzzle):
    return {((r, c), other) for r, c in puzzle.cells for other in ((r + 1, c), (r, c + 1))}


def solvable_puzzles(name):
    """The example, and small random puzzles, most of which have several solutions."""
    genre = MADE_UP.get(name) or BUILT_IN[name]
    if name in MADE_UP:
        solvers.register_genre(genre)
        found = []
    else:
        found = [solvers.load(name)]
    rng = random.Random(name)
    wanted = 25 if genre is BUILT_IN["sudoku"] else 4  # Each has a variant or two.
    for _ in range(10 * wanted):
        if len(found) < wanted and solvers.solve(puzzle := random_pencil(genre, rng, 10**9)).solution:
            found.append(puzzle)
    return found


@pytest.mark.parametrize("name", [*BUILT_IN, *MADE_UP])
def test_random_marks_are_judged_as_the_rule_checks_judge_them(visit, name):
    """With `unsolved` the page holds no solution, and so must work from the constraints."""
    puzzles, rng = solvable_puzzles(name), random.Random(name)
    page = visit(solvers.view(puzzles, unsolved=True, workers=1).content)
    wrong = 0
    for number, puzzle in enumerate(puzzles):
        playing = puzzle.genre.answer.playing(puzzle)
        solutions = list(solvers.all(puzzle, limit=4))
        answers = solutions + [changed(puzzle, rng.choice(solutions), rng) for _ in range(12)]
        parts = [
            [value if rng.random() < share else None for value in slot_values(playing, rng.choice(solutions))]
            for share in (0, 0.1, 0.3, 0.5, 0.7, 0.9)
        ]
        verdicts = page.evaluate(JUDGED, [number, [slot_values(playing, each) for each in answers] + parts])
        assert [broken for broken, _, _ in verdicts[len(answers) :]] == [0] * len(parts), puzzle
        for answer, (broken, is_solved, sentence) in zip(answers, verdicts, strict=False):
            cause = fault(puzzle, answer)
            assert is_solved == (cause is None), (puzzle, answer, cause)
            assert (sentence is None) == (cause is None), (puzzle, answer, cause)
            assert cause or not broken, (puzzle, answer)
            wrong += bool(cause)
    assert wrong


# From some right marks, it takes hints until the puzzle is solved. It gives their texts.
HINTED = """async ([number, marks]) => {
    await openGame(data.games[number]);
    table.work.change(table.board.slots.map((slot) => [slot, marks[slot.index]]));
    table.changed();
    const texts = [];
    while (!table.work.isSolved && texts.length < 5000) {
        ACTIONS.hint();
        texts.push(byId("status").textContent);
        ACTIONS.take();
    }
    return texts;
}"""


def test_explained_hints_lead_from_a_players_marks_to_the_end_of_every_example(visit, monkeypatch):
    monkeypatch.setattr(game, "SECONDS_FOR_EACH", 600)
    page = visit(solvers.view(list(BUILT_IN), workers=1, time_limit=600).content)
    page.wait_for_selector("#grid")
    page.uncheck("#watching")
    rng = random.Random(0)
    for number, name in enumerate(BUILT_IN):
        puzzle = solvers.load(name)
        values = slot_values(puzzle.genre.answer.playing(puzzle), solvers.solve(puzzle).solution)
        texts = page.evaluate(HINTED, [number, [value if rng.random() < 0.4 else None for value in values]])
        assert 0 < len(texts) == len(set(texts)), name
        assert not [text for text in texts if "This page" in text or "wrong" in text], name
