"""Rules on how a loop passes through circles. The others come after `THROUGH_CIRCLES`."""

from itertools import combinations, product

from encoders.pencil.measures.arms import arm_lengths, arms, longest_arm
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.lines import turns_at
from encoders.pencil.rules.single_cells import CluesAre
from encoders.pencil.states import ON_LOOP
from puzzles.pencil.geometry import beside
from puzzles.pencil.rule import ClueRule, Filled, Place, StepMarks
from puzzles.pencil.values import Pencil

_CIRCLES = {"": "a circle", "w": "a white circle", "b": "a black circle"}

THROUGH_CIRCLES = CluesAre(ON_LOOP).saying("The loop passes through every circle.")


class StraightOrTurning(ClueRule):
    sentence = "The loop goes straight through a white circle, and turns on a black one."

    def check(self, filled: Filled, clue: Place) -> str | None:
        if clue.token[0] == "w":
            return f"go straight through {clue}" if turns_at(filled, clue.at) else None
        return None if turns_at(filled, clue.at) else f"turn on {clue}"

    def demand(self, clue: Place, step: StepMarks) -> str:
        way = "go straight through" if clue.token[0] == "w" else "turn on"
        return f"the loop {'cannot' if step.is_clash else 'must'} {way} {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        up, down, left, right = (model.line(clue.at, cell) for cell in beside(clue.at))
        for back, on in ((up, down), (left, right)):
            model.require(back == on if clue.token[0] == "w" else back != on)


class TurnsBeside(ClueRule):
    """It comes after `StraightOrTurning`."""

    sentence = (
        "The loop turns in the cell before a white circle, or the one after it, or both. "
        "It goes straight through the cells before and after a black one."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        turns = any(turns_at(filled, at) for at in filled.links.get(clue.at, ()))
        if clue.token == "w":
            return None if turns else f"turn beside {clue}"
        return f"do not turn beside {clue}" if turns else None

    def demand(self, clue: Place, step: StepMarks) -> str:
        way = "turn next to" if clue.token == "w" else "go on straight for two cells from"
        return f"the loop {'cannot' if step.is_clash else 'must'} {way} {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        r, c = clue.at
        for down, across in ((1, 0), (0, 1)):
            cells = [(r + n * down, c + n * across) for n in range(-2, 3)]
            far_back, back, on, far_on = map(model.line, cells, cells[1:])
            if clue.token == "w":
                model.clause([~far_back, ~back, ~far_on])
            else:
                model.implies(back, far_back)
                model.implies(on, far_on)


class EqualArms(ClueRule):
    """The two straight lines that leave a circle are equally long: always, or just `at_turns`."""

    def __init__(self, *, at_turns: bool = False) -> None:
        self.at_turns = at_turns

    def words(self, puzzle: Pencil) -> str:
        circle = _CIRCLES[self.mark]
        if self.sentence:
            return self.sentence
        if self.at_turns:
            return f"If the loop turns on {circle}, the two straight lines that meet there are equally long."
        return f"The two straight lines that leave {circle} are equally long, each up to its first turn."

    def check(self, filled: Filled, clue: Place) -> str | None:
        lengths = list(arm_lengths(filled, clue.at).values())
        if len(set(lengths)) < 2 or (self.at_turns and not turns_at(filled, clue.at)):
            return None
        return f"the lines from {clue} have lengths {lengths[0]} and {lengths[1]}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        arm = arms(model, clue.at, longest_arm(model, clue) + 1)
        for one, other in product("ns", "we") if self.at_turns else combinations("nswe", 2):
            for here, there in zip(arm[one][2:], arm[other][2:], strict=True):
                model.clause([~arm[other][1], ~here, there])
                model.clause([~arm[one][1], ~there, here])


class UnequalArms(ClueRule):
    def words(self, puzzle: Pencil) -> str:
        circle = _CIRCLES[self.mark]
        return self.sentence or f"The two straight lines that leave {circle} differ in length."

    def check(self, filled: Filled, clue: Place) -> str | None:
        lengths = set(arm_lengths(filled, clue.at).values())
        return f"the lines from {clue} both have the length {min(lengths)}" if len(lengths) == 1 else None

    def encode(self, model: PencilModel, clue: Place) -> None:
        most = longest_arm(model, clue)
        for one, other in combinations(arms(model, clue.at, most).values(), 2):
            for length in range(1, most):
                model.clause([~one[length], one[length + 1], ~other[length], other[length + 1]])
