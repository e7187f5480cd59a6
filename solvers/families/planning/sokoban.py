"""Sokoban."""

import re
from collections.abc import Sequence

from encoders.sokoban import declare
from puzzles.errors import PuzzleError
from puzzles.render.pictures.sliding import sokoban_picture
from puzzles.sokoban import Sokoban, Walk, answers, rules, xsb
from puzzles.sokoban.values import LETTERS
from solvers.core.family import PuzzleFile
from solvers.families.planning.declared import Declared, read_collection
from solvers.families.planning.view import SlidingView


class Levels(Declared[Sokoban, Walk]):
    noun = "Sokoban level"
    inline_solution = re.compile(r"[lurdLURD0-9()\s]+")

    declare = staticmethod(declare)
    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(rules.fault)
    partial_fault = staticmethod(rules.partial_fault)
    draw = staticmethod(answers.draw)
    picture = staticmethod(sokoban_picture)
    view = staticmethod(SlidingView)

    def read(self, file: PuzzleFile) -> list[Sokoban | PuzzleError]:
        return read_collection(xsb.entries(file.text), file.problem)

    def write(self, level: Sokoban) -> tuple[str, str]:
        return "xsb", xsb.write_level(level)

    def plan_of(self, level: Sokoban, moves: Sequence[str]) -> Walk:
        return Walk("".join(moves))

    def instruction(self, move: str) -> str:
        return f"{'Push' if move.isupper() else 'Walk'} {LETTERS[move.lower()]}."

    def instructions(self, level: Sokoban) -> tuple[str, str]:
        return "Sokoban", "Push every box onto a goal. The keeper pushes one box at a time, and cannot pull."


FAMILY = Levels()
