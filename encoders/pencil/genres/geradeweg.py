from itertools import product

from encoders.pencil import (
    ClueEquals,
    Measure,
    OneLoop,
    PencilModel,
    Recipe,
    VisitsAll,
    arm_lengths,
    arms,
    longest_arm,
    require_equal_arms,
    turns_at,
)
from puzzles.pencil import UNKNOWN, Genre, InCells, Lines, Number, Switch
from puzzles.pencil.pzpr import ClueGrid, LineGrids, Link, Tokens
from puzzles.pencil.rule import ClueRule, Filled, Place


class EvenTurns(ClueRule):
    sentence = (
        "The loop passes through every circle. If it turns on one, the two straight lines that meet there "
        "are equally long."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        if clue.at not in filled.links:
            return f"the loop misses {clue}"
        one, other = arm_lengths(filled, clue.at).values()
        is_uneven = turns_at(filled, clue.at) and one != other
        return f"the lines from {clue} have lengths {one} and {other}" if is_uneven else None

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.clause([model.visits[clue.at]])
        arm = arms(model, clue.at, longest_arm(model, clue) + 1)
        for down, across in product("ns", "we"):
            require_equal_arms(model, arm[down], arm[across])


class StraightLength(Measure):
    words = (
        "the length, from turn to turn, of each straight line that passes through its circle or ends there"
    )

    def value(self, filled: Filled, clue: Place) -> int:
        lengths = arm_lengths(filled, clue.at)
        return max(sum(lengths.get(way, 0) for way in axis) for axis in ("ns", "we"))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if number > longest_arm(model, clue):
            model.require(False)
            return
        arm = arms(model, clue.at, number + 1)
        for back, on in ((arm["n"], arm["s"]), (arm["w"], arm["e"])):
            is_used = model.any_of([back[1], on[1]])
            for steps in range(number + 2):
                model.clause([~back[steps], ~on[number + 1 - steps]])
            for steps in range(number):
                model.clause([~is_used, back[steps + 1], on[number - steps]])


class Circle(Number):
    spellings = {"0": UNKNOWN}  # noqa: RUF012


GENRE = Genre(
    "geradeweg",
    layers=[InCells(Circle(unknown=True, circled=True))],
    answer=Lines(),
    rules=[OneLoop(), EvenTurns(), ClueEquals(StraightLength())],
    keys=[Switch("fill", VisitsAll())],
    link=Link("geradeweg", [Tokens()], [ClueGrid(), LineGrids()], flags={"f": ("fill", "yes")}),
    recipe=Recipe(share=0.7),
    collection="Geradeweg",
)
