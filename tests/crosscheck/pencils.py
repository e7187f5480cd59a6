"""Pencil puzzles of every genre."""

import json
from contextlib import suppress

import solvers
from encoders.pencil.genres import galaxies
from encoders.pencil.registry import GENRES
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Answer
from tests.crosscheck import pencil_givens
from tests.crosscheck.case import Check, Family, some_solution
from tests.support import pzprjs, random_sudoku
from tests.support.random_pencil import answers_of, random_pencil


def judged_by_pzprjs(trial):
    answers = [*list(trial.found)[:4], *pzprjs.near_misses(trial.puzzle, trial.rng, 3)]
    try:
        trial.faults += pzprjs.disagreements(trial.puzzle, answers)
    except solvers.Unsupported:
        return
    trial.reach("pzprjs")


def spare_clues(trial):
    if trial.question or len(trial.found) == 0:
        return
    puzzle = trial.puzzle
    if len(trial.found) > 1:
        trial.expect("the spare clues of a puzzle that is not unique", solvers.spare(puzzle).clues, None)
        return
    expected = []
    for layer in puzzle.clue_layers:
        content, blanks = puzzle[layer.key], layer.blanked(puzzle)
        for at, token in content.items():
            others = {other: each for other, each in content.items() if other != at}
            eased = puzzle.having(**{layer.key: {**blanks, **others}})
            with suppress(solvers.PuzzleError):
                if eased != puzzle and solvers.unique(eased, engine="cpsat").verdict == "unique":
                    expected.append(layer.clue(puzzle, at, token).name)
    trial.expect("the spare clues", [clue.name for clue in solvers.spare(puzzle).clues], expected)
    trial.reach("spare")


class Pencils(Family):
    name, share = "pencil", 13
    engines = ("sat", "cpsat")
    native_methods = ("sweep", "cover", "masks")
    FEATURES = ("numbers", "shading", "placing", "lines", "regions", "given", "walls")
    brute_force_chance = 0.25
    own_checks = (
        Check(pencil_givens.given_as_written, 1, pencil_givens.FEATURES),
        Check(spare_clues, 0.2, ("spare",)),
    )
    if pzprjs.is_at_hand():
        own_checks += (Check(judged_by_pzprjs, 0.5, ("pzprjs",)),)

    def draw(self, rng):
        if rng.random() < 0.15:
            keys = rng.sample(list(VARIANTS), rng.randint(1, 2))
            size, shape = rng.choice([(4, None), (4, None), (6, None), (6, None), (6, (4, 6)), (6, (3, 4))])
            return random_sudoku.with_variants(size, keys, rng, shape), {}
        genre = rng.choice(list(GENRES.values()))
        # Most random clues have no answer, so a few are tried.
        for _ in range(rng.choice([1, 12, 12])):
            puzzle = random_pencil(genre, rng)
            if genre.kind == "regions" and rng.random() < 0.5:
                # Only these leave many solutions for given labels to choose among.
                puzzle = puzzle.blanked()
            if answer := some_solution(puzzle, rng):
                break
        if len(list(solvers.all(puzzle, limit=200))) == 200:
            return self.draw(rng)
        if answer and rng.random() < 0.3:
            cells = {cell: value for cell, value in answer.values.items() if rng.random() < 0.4}
            return puzzle, {"given": Answer.of(puzzle, cells, answer.edges[:2])}
        return puzzle, {}

    def features(self, case):
        return [case.puzzle.genre.name, case.puzzle.genre.kind, *case.puzzle.content]

    def brute_force(self, case):
        given = json.dumps(case.question.get("given", Answer()).to_json())
        answers = random_sudoku.answers_of if case.puzzle.genre.name == "sudoku" else answers_of
        return dict.fromkeys(
            each
            for each in answers(case.puzzle)
            if pencil_givens.keeps_to_json_text(case.puzzle, given, each.to_json())
        )

    def as_if_large(self, rng):
        return [(galaxies, "_GALAXIES_FOR_A_CELL", rng.choice([0.05, 2]))]

    def smaller(self, puzzle):
        for key, content in puzzle.content.items():
            if key != "regions":
                for gone in content:
                    yield puzzle.having(**{key: {at: token for at, token in content.items() if at != gone}})
