"""Pencil puzzles of every genre."""

from dataclasses import replace

import solvers
from puzzles.pencil import Answer
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.genres import GENRES
from tests.crosscheck.case import Family, some_solution
from tests.support.random_pencil import answers_of, random_pencil


class Pencils(Family):
    name, share = "pencil", 10
    engines = ("sat", "cpsat")
    FEATURES = (*GENRES, "given")

    def draw(self, rng):
        genre = rng.choice(list(GENRES.values()))
        # Most random clues have no answer, so a few are tried.
        for _ in range(rng.choice([1, 12, 12])):
            if answer := some_solution(puzzle := random_pencil(genre, rng), rng):
                break
        if len(list(solvers.all(puzzle, limit=200))) == 200:
            return self.draw(rng)
        if answer and rng.random() < 0.3:
            cells = {cell: value for cell, value in answer.values.items() if rng.random() < 0.4}
            return puzzle, {"given": Answer.of(puzzle, cells, answer.edges[:2])}
        return puzzle, {}

    def features(self, case):
        return [case.puzzle.genre.name]

    def brute_force(self, case):
        given = case.question.get("given", Answer())
        return dict.fromkeys(
            each for each in answers_of(case.puzzle) if FAMILY.completes(case.puzzle, each, given)
        )

    def smaller(self, puzzle):
        for gone in puzzle.clues:
            yield replace(puzzle, clues={cell: token for cell, token in puzzle.clues.items() if cell != gone})
