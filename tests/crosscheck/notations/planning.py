"""A plan's steps are the names of its moves."""

from collections import Counter
from itertools import groupby

from constraints.plans import Moves
from constraints.serial import dumps
from puzzles.blocks import Slide, Slides
from puzzles.sokoban import Walk
from tests.crosscheck.notations.notation import Notation


class PlanningNotation(Notation):
    is_sequence, has_clues = True, False
    TEXTS = ("names",)

    def steps(self, content):
        return tuple(content["moves"])

    def as_json(self, part):
        return {"moves": list(part)}

    def as_value(self, part):
        return Moves(part)

    def as_names(self, part, rng):
        return "\n".join(part)

    def strayed(self, part, rng):
        return (*part, rng.choice([*self.puzzle.moves, "no such move"]))

    def is_same_puzzle(self, other, format):
        return dumps(other) == dumps(self.puzzle)


class TrayNotation(Notation):
    is_sequence, has_clues = True, False
    TEXTS = ("printed", "commas")

    def steps(self, content):
        return tuple(content["moves"])

    def step(self, value):
        return str(value)

    def as_json(self, part):
        return {"moves": list(part)}

    def as_value(self, part):
        return Slides(tuple(map(_slide, part)))

    def as_commas(self, part, rng):
        return ", ".join(part)

    def strayed(self, part, rng):
        way = rng.choice(["up 1", "down 1", "left 1", "right 2", "down 1 right 1"])
        return (*part, f"{rng.choice([*self.puzzle.blocks, 'z'])} {way}")


def _slide(step):
    block, *words = step.split()
    legs = Counter(dict(zip(words[::2], map(int, words[1::2]), strict=True)))
    return Slide(block, legs["down"] - legs["up"], legs["right"] - legs["left"])


class LevelNotation(Notation):
    is_sequence, has_clues = True, False
    TEXTS = ("printed", "runs")

    def steps(self, content):
        return tuple(content["lurd"])

    def as_json(self, part):
        return {"lurd": "".join(part)}

    def as_value(self, part):
        return Walk("".join(part))

    def as_runs(self, part, rng):
        return " ".join(f"{len(list(run))}{letter}" for letter, run in groupby(part))

    def strayed(self, part, rng):
        return (*part, rng.choice("lurdLURD"))
