"""A plan's steps are the names of its moves."""

from constraints.plans import Moves
from constraints.serial import dumps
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
